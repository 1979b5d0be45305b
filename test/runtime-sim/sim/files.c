// A program reaches the working directory and those given with --dir, and nothing else.
// RUN: rm -rf %t && mkdir -p %t/work/sub %t/work-too %t/given %t/secret && cd %t/work
// RUN: touch inside ../work-too/file ../given/file ../secret/file
// RUN: ln -s ../secret/file out && ln -s ../secret outdir && ln -s ../secret/new dangling
// RUN: ln -s %t/work/inside absolute && ln -s ../given/file to-given
// RUN: %clang -O2 %s -o ../program
// RUN: %sim --dir=../given --stats=../stats ../program %t/work/inside %t/secret/file
// RUN: ls ../secret | grep -x file && ls ../secret | count 1

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static int error_of(int result) { return result < 0 ? errno : 0; }
static int reading(const char *path) { return error_of(open(path, O_RDONLY)); }
static int creating(const char *path) { return error_of(open(path, O_WRONLY | O_CREAT, 0666)); }

int main(int argc, char **argv) {
  assert(argc == 3);
  assert(error_of(write(3, "x", 1)) == EBADF); // the simulator's own --stats file
  assert(error_of(write(1, NULL, 1)) == EFAULT);

  assert(!reading("inside") && !reading("sub/../inside") && !reading("../work/inside"));
  assert(!reading(argv[1]) && !reading("absolute"));
  assert(!reading("../given/file") && !reading("to-given"));
  assert(!creating("sub/new") && !creating("../given/new"));
  assert(reading("missing") == ENOENT && creating("missing/new") == ENOENT);

  assert(reading("..") == EACCES && reading("../work-too/file") == EACCES);
  assert(reading(argv[2]) == EACCES && reading("sub/../../secret/file") == EACCES);
  assert(reading("out") == EACCES && reading("outdir/file") == EACCES);
  assert(reading("../secret/missing/file") == EACCES);
  assert(creating("outdir/new") == EACCES && creating("dangling"));
  assert(error_of(unlink("outdir/file")) == EACCES);
  assert(error_of(rename("inside", "../secret/new")) == EACCES);
  assert(error_of(rename("outdir/file", "taken")) == EACCES);

  assert(!unlink("out")); // the link, not what it leads to
  assert(!rename("inside", "../given/moved") && !reading("../given/moved"));
}
