/* The command line of q7-ld, which follows GNU ld's. */
#include "lib/tools/ld/link.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: q7-ld [OPTION]... FILE...\n"
    "Links objects and archives into a static program for the Vision Q7.\n"
    "\n"
    "  -o FILE                write the program here (default: a.out)\n"
    "  -l NAME, -l :FILE      link libNAME.a, or FILE, from the -L directories\n"
    "  -L DIR                 search DIR for libraries\n"
    "  -e SYMBOL, -e ADDRESS  start here (default: _start)\n"
    "  -u SYMBOL              link SYMBOL in, and keep it\n"
    "  --require-defined SYMBOL  the same, and fail if nothing defines it\n"
    "  --defsym NAME=EXPR     define a symbol\n"
    "  --core=FILE            link for the core that FILE describes\n"
    "  --wrap SYMBOL          refer to __wrap_SYMBOL instead; __real_SYMBOL is the original\n"
    "  -T FILE                read a linker script\n"
    "  --orphan-handling MODE  place, warn or error, for sections that the script omits\n"
    "  --section-start NAME=HEX, -Ttext HEX, -Tdata HEX, -Tbss HEX  set a section's address\n"
    "  -r                     write one relocatable object\n"
    "  -z muldefs             take the first of several definitions\n"
    "  --fatal-warnings       treat warnings as errors\n"
    "  --print-memory-usage   list the used bytes of each memory region\n"
    "  -t, --trace            list the objects that are loaded\n"
    "  -x, --discard-all      leave out the local symbols\n"
    "  --whole-archive        take every member of the archives that follow,\n"
    "  --no-whole-archive     up to here\n"
    "  --gc-sections          drop the sections that nothing refers to\n"
    "  --gc-prefix PREFIX     the same, but only in files whose paths start with PREFIX\n"
    "  --print-gc-sections    list them\n"
    "  -Map FILE, -M          write the link map, or print it\n"
    "  -S, --strip-debug      leave out DWARF\n"
    "  -s, --strip-all        leave out DWARF and the symbols\n"
    "  --help, --version\n"
    "\n"
    "Programs are static and archives are searched as one group, so --start-group, --as-needed,\n"
    "-rpath, -z relro and the like are accepted and change nothing.\n";

static const char short_options[] = "-o:l:L:e:u:T:O:z:m:b:MgsSrtxXEvVnNq()";
/* SATISFIED asks for what always holds; IGNORED gets a warning. */
enum {
  SATISFIED,
  IGNORED = 256,
  UNSUPPORTED,
  VERSION,
  REQUIRE_DEFINED,
  WRAP,
  CORE,
  SECTION_START,
  NAMED_SECTION_START,
  ORPHAN_HANDLING,
  MULTIPLE_DEFINITIONS,
  FATAL_WARNINGS,
  NO_FATAL_WARNINGS,
  MEMORY_USAGE,
  BUILD_ID
};

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"entry", required_argument, NULL, 'e'},
    {"undefined", required_argument, NULL, 'u'},
    {"defsym", required_argument, NULL, 'D'},
    {"whole-archive", no_argument, NULL, 'W'},
    {"no-whole-archive", no_argument, NULL, 'w'},
    {"gc-sections", no_argument, NULL, 'G'},
    {"no-gc-sections", no_argument, NULL, 'K'},
    {"gc-prefix", required_argument, NULL, 'F'},
    {"print-gc-sections", no_argument, NULL, 'P'},
    {"Map", required_argument, NULL, 'A'},
    {"print-map", no_argument, NULL, 'M'},
    {"strip-debug", no_argument, NULL, 'S'},
    {"strip-all", no_argument, NULL, 's'},
    {"script", required_argument, NULL, 'T'},
    {"relocatable", no_argument, NULL, 'r'},
    {"library", required_argument, NULL, 'l'},
    {"library-path", required_argument, NULL, 'L'},
    {"trace", no_argument, NULL, 't'},
    {"discard-all", no_argument, NULL, 'x'},
    {"require-defined", required_argument, NULL, REQUIRE_DEFINED},
    {"core", required_argument, NULL, CORE},
    {"wrap", required_argument, NULL, WRAP},
    {"section-start", required_argument, NULL, SECTION_START},
    {"Ttext", required_argument, NULL, NAMED_SECTION_START},
    {"Tdata", required_argument, NULL, NAMED_SECTION_START},
    {"Tbss", required_argument, NULL, NAMED_SECTION_START},
    {"orphan-handling", required_argument, NULL, ORPHAN_HANDLING},
    {"allow-multiple-definition", no_argument, NULL, MULTIPLE_DEFINITIONS},
    {"fatal-warnings", no_argument, NULL, FATAL_WARNINGS},
    {"no-fatal-warnings", no_argument, NULL, NO_FATAL_WARNINGS},
    {"print-memory-usage", no_argument, NULL, MEMORY_USAGE},
    {"build-id", optional_argument, NULL, BUILD_ID},
    {"shared", no_argument, NULL, UNSUPPORTED},
    {"pie", no_argument, NULL, UNSUPPORTED},
    {"emit-relocs", no_argument, NULL, UNSUPPORTED},
    {"oformat", required_argument, NULL, UNSUPPORTED},
    /* Without an entry, getopt would read most of these as short options, as -s -o name=FILE. */
    {"soname", required_argument, NULL, UNSUPPORTED},
    {"EB", no_argument, NULL, UNSUPPORTED},
    {"Ttext-segment", required_argument, NULL, UNSUPPORTED},
    {"Trodata-segment", required_argument, NULL, UNSUPPORTED},
    {"unresolved-symbols", required_argument, NULL, UNSUPPORTED},
    {"unique", optional_argument, NULL, IGNORED},
    {"stats", no_argument, NULL, IGNORED},
    {"undefined-version", no_argument, NULL, SATISFIED},
    {"enable-new-dtags", no_argument, NULL, SATISFIED},
    {"export-dynamic-symbol", required_argument, NULL, SATISFIED},
    {"dn", no_argument, NULL, SATISFIED},
    {"dy", no_argument, NULL, SATISFIED},
    {"cref", no_argument, NULL, IGNORED},
    {"icf", required_argument, NULL, IGNORED},
    {"relax", no_argument, NULL, IGNORED},
    {"sort-common", optional_argument, NULL, IGNORED},
    {"sort-section", required_argument, NULL, IGNORED},
    {"warn-common", no_argument, NULL, IGNORED},
    {"verbose", no_argument, NULL, IGNORED},
    {"no-as-needed", no_argument, NULL, SATISFIED},
    {"Bdynamic", no_argument, NULL, SATISFIED},
    {"Bsymbolic", no_argument, NULL, SATISFIED},
    {"Bsymbolic-functions", no_argument, NULL, SATISFIED},
    {"EL", no_argument, NULL, SATISFIED},
    {"nostdlib", no_argument, NULL, SATISFIED},
    {"no-pie", no_argument, NULL, SATISFIED},
    {"no-dynamic-linker", no_argument, NULL, SATISFIED},
    {"rpath", required_argument, NULL, SATISFIED},
    {"rpath-link", required_argument, NULL, SATISFIED},
    {"hash-style", required_argument, NULL, SATISFIED},
    {"export-dynamic", no_argument, NULL, SATISFIED},
    {"exclude-libs", required_argument, NULL, SATISFIED},
    {"allow-shlib-undefined", no_argument, NULL, SATISFIED},
    {"no-allow-shlib-undefined", no_argument, NULL, SATISFIED},
    {"eh-frame-hdr", no_argument, NULL, SATISFIED},
    {"discard-locals", no_argument, NULL, SATISFIED},
    {"check-sections", no_argument, NULL, SATISFIED},
    {"no-warn-rwx-segments", no_argument, NULL, SATISFIED},
    {"no-warn-execstack", no_argument, NULL, SATISFIED},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {"start-group", no_argument, NULL, SATISFIED},
    {"end-group", no_argument, NULL, SATISFIED},
    {"static", no_argument, NULL, SATISFIED},
    {"Bstatic", no_argument, NULL, SATISFIED},
    {"as-needed", no_argument, NULL, SATISFIED},
    {"no-undefined", no_argument, NULL, SATISFIED},
    {"no-relax", no_argument, NULL, SATISFIED},
    {0}};

static void print_version(void) {
  /* Meson and libtool look for "GNU". */
  (void)puts("q7-ld " Q7_VERSION " (compatible with GNU linkers)");
}

static void add_section_start(link_options *options, const char *text) {
  const char *equals = strrchr(text, '=');
  char *end = NULL;
  unsigned long long address = equals ? strtoull(equals + 1, &end, 16) : 0;
  if (!equals || end == equals + 1 || *end || address > UINT32_MAX)
    q7_report_fatal_error("expected SECTION=ADDRESS with a 32-bit hexadecimal address, not %s",
                          text);
  Q7_APPEND(options->section_starts) =
      (section_start){q7_format_text("%.*s", (int)(equals - text), text), address};
}

/* The index of `word` in the NULL-terminated list, or -1. */
static int find_word(const char *const *words, const char *word) {
  for (int i = 0; words[i]; i++)
    if (strcmp(words[i], word) == 0)
      return i;
  return -1;
}

static void warn_of_ignored_option(link_options *options, const char *option, const char *value) {
  Q7_APPEND(options->warnings) = q7_format_text("%s%s is ignored", option, value);
}

static void apply_keyword(link_options *options, const char *keyword) {
  static const char *const satisfied[] = {
      "defs", "now",    "lazy",   "relro",    "norelro",   "noexecstack", "execstack",
      "text", "notext", "origin", "nodelete", "combreloc", "nocombreloc", NULL};
  if (strcmp(keyword, "muldefs") == 0)
    options->allows_multiple_definitions = true;
  else if (find_word(satisfied, keyword) < 0)
    warn_of_ignored_option(options, "-z ", keyword);
}

static void check_relocatable_options(const link_options *options) {
  if (options->scripts.count || options->definitions.count || options->section_starts.count ||
      options->entry || options->removes_unused_sections || options->map ||
      options->prints_memory_usage || options->strips_symbols || options->strips_locals ||
      options->must_be_defined.count)
    q7_report_fatal_error("-r takes none of -T, -e, -s, -x, -Map, --defsym, --section-start, "
                          "--gc-sections, --require-defined and --print-memory-usage");
}

bool parse_options(link_options *options, int count, char **arguments) {
  options->output = "a.out";
  bool is_whole = false, has_printed_version = false;
  for (int flag, index = 0;
       (flag = getopt_long_only(count, arguments, short_options, long_options, &index)) >= 0;)
    switch (flag) {
    case 1:
    case 'l':
      Q7_APPEND(options->inputs) = (input_name){optarg, flag == 'l', is_whole};
      break;
    case 'o':
      options->output = optarg;
      break;
    case CORE:
      options->core_path = optarg;
      break;
    case 'L':
      Q7_APPEND(options->library_directories) = optarg;
      break;
    case 'e':
      options->entry = optarg;
      break;
    case 'u':
      Q7_APPEND(options->required) = optarg;
      break;
    case 'D':
      Q7_APPEND(options->definitions) = optarg;
      break;
    case 'W':
    case 'w':
      is_whole = flag == 'W';
      break;
    case 'G':
    case 'K':
      options->removes_unused_sections = flag == 'G';
      break;
    case 'F':
      options->collected_prefix = optarg;
      break;
    case 'P':
      options->prints_unused_sections = true;
      break;
    case 'A':
    case 'M':
      options->map = flag == 'A' ? optarg : "-";
      break;
    case 's':
    case 'S':
      options->strips_symbols |= flag == 's';
      options->strips_debug = true;
      break;
    case 'T':
      Q7_APPEND(options->scripts) = optarg;
      break;
    case 'r':
      options->is_relocatable = true;
      break;
    case 't':
      options->prints_inputs = true;
      break;
    case 'x':
      options->strips_locals = true;
      break;
    case 'z':
    case MULTIPLE_DEFINITIONS:
      apply_keyword(options, flag == 'z' ? optarg : "muldefs");
      break;
    case 'm':
      if (strcmp(optarg, "elf32xtensa") != 0)
        q7_report_fatal_error("-m takes only elf32xtensa, not %s", optarg);
      break;
    case REQUIRE_DEFINED:
      Q7_APPEND(options->required) = optarg;
      Q7_APPEND(options->must_be_defined) = optarg;
      break;
    case WRAP:
      Q7_APPEND(options->wrapped) = optarg;
      break;
    case SECTION_START:
      add_section_start(options, optarg);
      break;
    case NAMED_SECTION_START:
      add_section_start(options, q7_format_text(".%s=%s", long_options[index].name + 1, optarg));
      break;
    case ORPHAN_HANDLING: {
      int mode = find_word((const char *[]){"place", "warn", "error", NULL}, optarg);
      if (mode < 0)
        q7_report_fatal_error("--orphan-handling takes place, warn or error, not %s", optarg);
      options->orphan_handling = mode;
      break;
    }
    case FATAL_WARNINGS:
    case NO_FATAL_WARNINGS:
      options->has_fatal_warnings = flag == FATAL_WARNINGS;
      break;
    case MEMORY_USAGE:
      options->prints_memory_usage = true;
      break;
    case BUILD_ID:
    case IGNORED:
      if (!optarg || strcmp(optarg, "none") != 0)
        warn_of_ignored_option(options, "--", long_options[index].name);
      break;
    case 'b':
    case 'n':
    case 'N':
    case 'q':
      q7_report_fatal_error("-%c is not supported", flag);
    case UNSUPPORTED:
      q7_report_fatal_error(
          "--%s is not supported; the output is a static ELF program or, with -r, an object",
          long_options[index].name);
    case 'v':
    case 'V':
      print_version();
      has_printed_version = true;
      break;
    case VERSION:
      print_version();
      return false;
    case 'h':
      (void)fputs(usage, stdout);
      return false;
    case '?':
      q7_report_fatal_error("see q7-ld --help");
    }
  while (optind < count)
    Q7_APPEND(options->inputs) = (input_name){arguments[optind++], false, is_whole};
  if (options->is_relocatable)
    check_relocatable_options(options);
  return options->inputs.count || !has_printed_version;
}
