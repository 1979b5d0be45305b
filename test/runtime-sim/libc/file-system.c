// Every file system call gives the host's result and error, on each kind of path.
// RUN: rm -rf %t && mkdir -p %t/fixture/empty %t/fixture/full && cd %t/fixture
// RUN: echo text > file && echo other > full/member && ln file hard
// RUN: ln -s file link && ln -s empty directory-link && ln -s absent dangling && ln -s cycle cycle
// RUN: cd .. && cp -a fixture on-host && cp -a fixture on-simulator
// RUN: clang-22 %s -o host && q7-clang -O1 %s -o program
// RUN: cd on-host && ../host > ../expected && find . -printf '%%p %%y\n' | sort >> ../expected
// RUN: cd ../on-simulator && %sim ../program > ../actual
// RUN: find . -printf '%%p %%y\n' | sort >> ../actual && diff ../expected ../actual
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const paths[] = {
    "file/",          "file/x", "link/", "dangling/",  "empty/.",  "directory-link/",
    "missing/x",      "",       "cycle", "link",       "dangling", "full",
    "directory-link", "empty/", "file",  "missing/./", "new/",     "missing"};

static void print_result(const char *call, const char *path, int result) {
  int error = errno;
  const char *name = error == ENOTEMPTY ? "ENOTEMPTY" : error == ELOOP ? "ELOOP" : NULL;
  if (result < 0 && name)
    printf("%s '%s': %s\n", call, path, name);
  else
    printf("%s '%s': %d\n", call, path, result < 0 ? error : 0);
}

#define CHECK_ALL_PATHS(call)                                                                      \
  for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {                                      \
    const char *path = paths[i];                                                                   \
    print_result(#call, path, call);                                                               \
  }

int main(void) {
  struct stat file, hard, other;
  stat("file", &file);
  fstat(open("hard", O_RDONLY), &hard);
  stat("full/member", &other);
  printf("%d %d %d %d %d\n", file.st_ino == hard.st_ino, file.st_ino == other.st_ino,
         (int)file.st_nlink, (int)file.st_size, file.st_mtime > 0);
  CHECK_ALL_PATHS(stat(path, &file))
  CHECK_ALL_PATHS(access(path, R_OK))
  CHECK_ALL_PATHS(access(path, X_OK))
  CHECK_ALL_PATHS(open(path, O_RDONLY))
  CHECK_ALL_PATHS(open(path, O_RDONLY | O_DIRECTORY))
  CHECK_ALL_PATHS(open(path, O_RDONLY | O_NOFOLLOW))
  CHECK_ALL_PATHS(rename(path, "full/"))
  CHECK_ALL_PATHS(rmdir(path))
  CHECK_ALL_PATHS(mkdir(path, 0777))
  CHECK_ALL_PATHS(open(path, O_WRONLY | O_CREAT | O_EXCL, 0666))
  print_result("creat", "dangling", creat("dangling", 0666));
  CHECK_ALL_PATHS(unlink(path))
  CHECK_ALL_PATHS(remove(path))
}
