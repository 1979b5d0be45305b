/* Compiles the run-time libraries for a core, one needed member at a time, into a cache.

   The source of DIR/libc.a(printf.o) is DIR/sources/libc.a/printf.bc, which is optimized bitcode,
   or printf.s. That of DIR/crt0.o is DIR/sources/crt0.o/crt0.s. The compiler renames a finished
   object to its path, so parallel links need no lock. */
#include "lib/support/process.h"
#include "lib/tools/ld/link.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *get_parent_directory(const char *path) { return dirname(q7_format_text("%s", path)); }

/* A file's size and modification time stand for its contents. */
static uint64_t hash_file_version(uint64_t hash, const char *path) {
  struct stat status;
  if (stat(path, &status))
    q7_report_fatal_error("%s: %m", path);
  hash = q7_combine_hashes(hash, status.st_size);
  return q7_combine_hashes(q7_combine_hashes(hash, status.st_mtim.tv_sec), status.st_mtim.tv_nsec);
}

static void create_directories(const char *path) {
  if (!access(path, F_OK))
    return;
  create_directories(get_parent_directory(path));
  if (mkdir(path, 0777) && errno != EEXIST)
    q7_report_fatal_error(
        "cannot create the library cache %s: %m; set XDG_CACHE_HOME to a writable "
        "directory",
        path);
}

static const char *get_cache_directory(void) {
  const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
  if (!cache || *cache != '/') {
    if (!home || *home != '/')
      q7_report_fatal_error("the library cache needs an absolute path in XDG_CACHE_HOME or HOME");
    cache = q7_format_text("%s/.cache", home);
  }
  uint64_t compiler = hash_file_version(hash_file_version(0, q7_get_sibling_path("q7-clang")),
                                        q7_get_sibling_path("../lib/q7/libQ7Target.so"));
  return q7_format_text("%s/q7/libraries/%016" PRIx64 "-%016" PRIx64, cache,
                        q7_loaded_core->content_hash, compiler);
}

/* The flags are those of q7_compile in runtime-sim/libc/Libraries.cmake. */
static void compile_source(const char *source, const char *output, const char *object_name) {
  const char *arguments[] = {q7_get_sibling_path("q7-clang"),
                             q7_format_text("--core=%s", q7_loaded_core->path),
                             "-Qunused-arguments",
                             "-O2",
                             "-ffunction-sections",
                             "-fdata-sections",
                             "-Xclang",
                             "-disable-llvm-passes",
                             "-c",
                             source,
                             "-o",
                             output,
                             NULL};
  if (!q7_run_program(arguments, STDERR_FILENO, STDERR_FILENO))
    q7_report_fatal_error("cannot build %s for the core of %s", object_name, q7_loaded_core->path);
}

/* Returns NULL if the object has no source. */
static const char *find_source(const char *path, const char *stem) {
  for (const char *const *suffix = (const char *const[]){"bc", "s", NULL}; *suffix; suffix++) {
    const char *source = q7_format_text("%s/sources/%s/%s.%s", get_parent_directory(path),
                                        basename(q7_format_text("%s", path)), stem, *suffix);
    if (!access(source, F_OK))
      return source;
  }
  return NULL;
}

const q7_object *rebuild_for_core(const q7_object *object, const char *path,
                                  const char *member_name) {
  if (!q7_loaded_core || !q7_loaded_core->changes_code)
    return object;
  char *stem = basename(q7_format_text("%s", member_name ?: path));
  *(strrchr(stem, '.') ?: strchr(stem, 0)) = 0;
  const char *source = find_source(path, stem);
  if (!source)
    return object;
  const char *directory = get_cache_directory();
  const char *cached =
      q7_format_text("%s/%s-%016" PRIx64 ".o", directory, stem, hash_file_version(0, source));
  if (access(cached, F_OK)) {
    create_directories(directory);
    compile_source(source, cached, object->name);
  }
  return q7_read_object(q7_open_elf(cached), object->name);
}
