/* Writes the counters of -fprofile-instr-generate when the program exits. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t __llvm_profile_get_size_for_buffer(void);
int __llvm_profile_write_buffer(char *buffer);
extern const char __llvm_profile_filename[];

/* Each instrumented object refers to this symbol, which links this file. */
int __llvm_profile_runtime;

/* A specifier such as %p or %m keeps the counts of every run. Here it expands to nothing, and the
   runs append to one file, which llvm-profdata sums. Returns whether `path` had one. */
static bool remove_specifiers(char *path) {
  bool has_specifier = false;
  for (char *start; (start = strchr(path, '%')); has_specifier = true) {
    char *end = start + 1 + strspn(start + 1, "0123456789");
    end += *end != '\0';
    memmove(start, end, strlen(end) + 1);
  }
  return has_specifier;
}

/* The priority makes this the last destructor, so that the others are counted. */
__attribute__((destructor(101))) static void write_profile(void) {
  const char *pattern = *__llvm_profile_filename ? __llvm_profile_filename : "default.profraw";
  char path[strlen(pattern) + 1];
  bool appends = remove_specifiers(memcpy(path, pattern, sizeof path));
  size_t size = __llvm_profile_get_size_for_buffer();
  char *buffer = calloc(size, 1);
  FILE *file = fopen(path, appends ? "ab" : "wb");
  bool is_written = buffer && file && __llvm_profile_write_buffer(buffer) == 0 &&
                    fwrite(buffer, 1, size, file) == size;
  if ((file && fclose(file) != 0) || !is_written) {
    fputs("cannot write the profile ", stderr);
    perror(path);
  }
  free(buffer);
}
