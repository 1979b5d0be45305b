/* Finds the overlay's files, and compiles them for the host. */
#include "lib/tools/overlay/import/import.h"

#include <fnmatch.h>
#include <ftw.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef Q7_LIST(const char *) path_list;
static path_list modules_paths, core_isa_paths;

static bool run_program(const char *const *arguments) {
  return q7_run_program(arguments, STDERR_FILENO, STDERR_FILENO);
}

static char *resolve_path(const char *path) {
  char *resolved = realpath(path, NULL);
  if (!resolved)
    q7_report_fatal_error("cannot read %s: %m", path);
  q7_defer_release(free, resolved);
  return resolved;
}

/* QEMU adds ".inc" to the name. */
static bool has_source_name(const char *path, const char *stem) {
  return !fnmatch(q7_format_text("*/%s.c?(.inc)", stem), path, FNM_EXTMATCH | FNM_CASEFOLD);
}

static int collect_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)type;
  if (S_ISREG(status->st_mode) && has_source_name(path, "xtensa-modules"))
    Q7_APPEND(modules_paths) = q7_format_text("%s", path);
  if (S_ISREG(status->st_mode) && !strcasecmp(path + walk->base, "core-isa.h"))
    Q7_APPEND(core_isa_paths) = q7_format_text("%s", path);
  return 0;
}

/* An overlay has a copy of a file for each of several GNU packages. Returns NULL for none. */
static const char *select_copy(const path_list *paths, size_t prefix_length, const char *remedy) {
  if (!paths->count)
    return NULL;
  q7_bytes first = q7_read_file(paths->items[0]);
  Q7_FOR_EACH(path, *paths) {
    q7_bytes other = q7_read_file(*path);
    if (other.size != first.size || memcmp(other.bytes, first.bytes, first.size) != 0)
      q7_report_fatal_error("the overlay's %s and %s differ: %s", paths->items[0] + prefix_length,
                            *path + prefix_length, remedy);
  }
  return paths->items[0];
}

overlay_files find_overlay_files(const char *path, const char *core_isa) {
  const char *root = resolve_path(path);
  struct stat status;
  if (stat(root, &status) || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
    q7_report_fatal_error("%s is neither a regular file nor a directory", path);
  if (S_ISREG(status.st_mode) && has_source_name(root, "*")) {
    const char *sibling = q7_format_text("%s/core-isa.h", dirname(q7_format_text("%s", root)));
    return (overlay_files){root, core_isa ?: access(sibling, F_OK) ? NULL : sibling};
  }
  if (S_ISREG(status.st_mode)) {
    const char *scratch = q7_create_scratch_directory();
    if (!run_program((const char *[]){"tar", "-xf", root, "-C", scratch, "--no-same-owner", NULL}))
      q7_report_fatal_error("%s is neither a C file nor a complete tar archive", path);
    root = scratch;
  }
  if (nftw(root, collect_entry, FOPEN_MAX, FTW_PHYS))
    q7_report_fatal_error("cannot search %s: %m", path);
  if (!modules_paths.count)
    q7_report_fatal_error("%s is not an overlay: it has no xtensa-modules.c", path);
  size_t prefix_length = strlen(root) + 1;
  return (overlay_files){
      select_copy(&modules_paths, prefix_length, "pass one of them as OVERLAY"),
      core_isa ?: select_copy(&core_isa_paths, prefix_length, "select one with --core-isa")};
}

void compile_overlay_file(const char *path, const char *const flags[2], const char *output) {
  if (!run_program((const char *[]){q7_get_sibling_path("q7-clang"), "--host", "-ffreestanding",
                                    "-nostdlibinc", "-fPIC", "-w", "-ferror-limit=3", "-I",
                                    q7_get_sibling_path("../lib/q7/overlay"), "-o", output, "-xc",
                                    resolve_path(path), flags[0], flags[1], NULL}))
    q7_report_fatal_error("%s does not compile: it is truncated, or is not from an overlay", path);
}
