/* The command line of q7-objdump, which follows GNU objdump's. */
#include "lib/tools/objdump/dump.h"

#include "lib/elf/core_check.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: q7-objdump OPTION... FILE...\n"
    "Shows Vision Q7 objects, programs, archives and raw code.\n"
    "\n"
    "  -d, --disassemble[=SYMBOL]  disassemble the code, or one function\n"
    "  -D, --disassemble-all       the same for every loaded section\n"
    "  -S, --source                with the source text, if built with -g\n"
    "  -l, --line-numbers          with file names and line numbers\n"
    "  -r, --reloc                 show relocations\n"
    "  -t, --syms                  show symbols\n"
    "  -h, --section-headers       show sections\n"
    "  -f, --file-headers          show the entry point, and whose encodings the file holds\n"
    "  -j, --section=NAME          disassemble only this section\n"
    "  -b, --target=binary         FILE is raw code\n"
    "  --adjust-vma=ADDRESS        where that code starts\n"
    "  --start-address=ADDRESS, --stop-address=ADDRESS\n"
    "  --core=FILE                 decode for the core that FILE describes\n"
    "  --show-formats              name each bundle's format, as q7-as takes it\n"
    "  --no-show-raw-insn          leave out the bytes\n"
    "  --help, --version\n";

static const struct option long_options[] = {{"disassemble", optional_argument, NULL, 'd'},
                                             {"disassemble-all", no_argument, NULL, 'D'},
                                             {"source", no_argument, NULL, 'S'},
                                             {"line-numbers", no_argument, NULL, 'l'},
                                             {"reloc", no_argument, NULL, 'r'},
                                             {"syms", no_argument, NULL, 't'},
                                             {"section-headers", no_argument, NULL, 'h'},
                                             {"file-headers", no_argument, NULL, 'f'},
                                             {"section", required_argument, NULL, 'j'},
                                             {"target", required_argument, NULL, 'b'},
                                             {"architecture", required_argument, NULL, 'm'},
                                             {"adjust-vma", required_argument, NULL, 'A'},
                                             {"start-address", required_argument, NULL, '<'},
                                             {"stop-address", required_argument, NULL, '>'},
                                             {"core", required_argument, NULL, 'C'},
                                             {"show-formats", no_argument, NULL, 'F'},
                                             {"no-show-raw-insn", no_argument, NULL, 'N'},
                                             {"help", no_argument, NULL, 'H'},
                                             {"version", no_argument, NULL, 'V'},
                                             {0}};

static uint32_t parse_address(const char *text) {
  char *end;
  unsigned long long value = strtoull(text, &end, 0);
  if (end == text || *end || value > UINT32_MAX)
    q7_report_fatal_error("'%s' is not a 32-bit address", text);
  return value;
}

static void apply_option(dump_options *options, int flag) {
  const struct {
    int flag;
    bool *setting;
  } switches[] = {{'D', &options->disassembles_all}, {'S', &options->shows_source},
                  {'l', &options->shows_lines},      {'r', &options->shows_relocations},
                  {'t', &options->shows_symbols},    {'h', &options->shows_sections},
                  {'f', &options->shows_header},     {'F', &options->shows_formats},
                  {'N', &options->hides_bytes},      {'b', &options->is_raw}};
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
    *switches[i].setting |= switches[i].flag == flag;
  options->disassembles |= flag == 'd' || flag == 'D' || flag == 'S';
  switch (flag) {
  case 'd':
    options->only_symbol = optarg ? optarg : options->only_symbol;
    break;
  case 'j':
    Q7_APPEND(options->only_sections) = optarg;
    break;
  case 'b':
    if (strcmp(optarg, "binary") != 0)
      q7_report_fatal_error("-b takes only 'binary'");
    break;
  case 'C':
    q7_require_core_file(optarg, q7_default_core);
    break;
  case 'A':
    options->base = parse_address(optarg);
    break;
  case '<':
    options->start = parse_address(optarg);
    break;
  case '>':
    options->stop = parse_address(optarg);
    break;
  case '?':
    q7_report_fatal_error("see q7-objdump --help");
  }
}

static void dump_object(const q7_object *object, const dump_options *options) {
  printf("\n%s:     file format %s\n", object->name, object->elf ? "elf32-xtensa-le" : "binary");
  if (options->shows_header && object->elf)
    print_header(object);
  if (options->shows_sections)
    print_sections(object);
  if (options->shows_symbols)
    print_symbols(object);
  if (options->disassembles && object->elf)
    q7_check_instruction_set(object);
  if (options->disassembles)
    disassemble_object(object, options);
  else if (options->shows_relocations)
    print_relocations(object);
}

static void dump_raw_file(const char *path, const dump_options *options) {
  q7_bytes content = q7_read_file(path);
  if (!content.size)
    q7_report_fatal_error("%s: the file is empty", path);
  if (content.size > UINT32_MAX - options->base)
    q7_report_fatal_error("%s: the code would end beyond 4 GiB", path);
  q7_section sections[] = {{.name = ""},
                           {.name = ".data",
                            .flags = SHF_ALLOC | SHF_EXECINSTR,
                            .address = options->base,
                            .size = content.size,
                            .alignment = 1,
                            .bytes = content.bytes}};
  dump_object(&(q7_object){.name = path, .sections = sections, .section_count = 2}, options);
}

static void dump_elf_file(const char *path, const dump_options *options) {
  Elf *elf = q7_open_elf(path);
  if (elf_kind(elf) == ELF_K_NONE)
    q7_report_fatal_error("%s: not an ELF file; for raw code, add -b binary", path);
  if (elf_kind(elf) == ELF_K_ELF) {
    dump_object(q7_read_object(elf, path), options);
    return;
  }
  size_t offset = 0;
  for (const q7_object *member; (member = q7_read_member(elf, path, &offset));)
    dump_object(member, options);
}

static void dump_files(int count, char **arguments) {
  dump_options options = {.stop = UINT64_MAX};
  for (int flag;
       (flag = getopt_long(count, arguments, "dDSlrthfj:b:m:w", long_options, NULL)) >= 0;) {
    if (flag == 'H' || flag == 'V') {
      (void)fputs(flag == 'H' ? usage : "q7-objdump " Q7_VERSION "\n", stdout);
      return;
    }
    apply_option(&options, flag);
  }
  if (!options.disassembles && !options.shows_relocations && !options.shows_header &&
      !options.shows_sections && !options.shows_symbols)
    q7_report_fatal_error("say what to show, such as -d; see q7-objdump --help");
  if (optind == count)
    q7_report_fatal_error("no input files");
  for (int i = optind; i < count; i++)
    (options.is_raw ? dump_raw_file : dump_elf_file)(arguments[i], &options);
}

int q7_run_objdump(int count, char **arguments) {
  return q7_run_tool("q7-objdump", dump_files, count, arguments);
}
