/* The static linker's data, and its steps in the order in which they run. */
#ifndef Q7_LIB_TOOLS_LD_LINK_H
#define Q7_LIB_TOOLS_LD_LINK_H

#include "lib/elf/object.h"
#include "lib/isa/core_file.h"

typedef struct input_file input_file;
typedef struct output_section output_section;
typedef struct output_segment output_segment;
typedef struct symbol symbol;
typedef struct linker_script linker_script;
typedef Q7_LIST(const char *) name_list;

typedef struct {
  const symbol *target;
  int32_t addend;
} veneer;

typedef struct {
  const q7_section *header;
  input_file *file;
  bool is_discarded; /* a second copy of a COMDAT group, or of no use in a program */
  bool is_live, is_common;
  bool is_matched, is_retained; /* by a script's pattern; by one inside KEEP */
  output_section *output;
  uint32_t order, address;  /* the first counts within the output section */
  Q7_LIST(veneer) veneers;  /* which lie just before it */
  uint32_t *veneer_indices; /* by relocation: 1 + the index of its veneer, or 0; may be NULL */
} input_section;

struct input_file {
  const q7_object *object;
  const char *archive_path, *member_name; /* NULL outside an archive */
  input_section *sections;
  symbol **symbols;
};

typedef struct {
  const char *path;
  Elf *elf;
} archive;

struct symbol {
  const char *name;
  q7_symbol definition;
  input_file *file;       /* that defines it */
  input_section *section; /* if its kind is Q7_IN_SECTION */
  bool is_known, is_needed, is_provided, is_reported;
  const archive *library; /* the first whose index lists it */
  size_t member_offset;
  const q7_object *thin_member;  /* instead of member_offset */
  const char *wrapped_name;      /* what --wrap turns an undefined reference into */
  bool is_scripted, is_retained; /* a script assigns it; uses it */
  const output_section *base;    /* that a script's value is relative to */
  symbol *overridden;            /* an input's definition, which the script replaces */
  unsigned assigned_pass;
  uint32_t output_index;            /* in the symbol table of -r */
  const input_section *veneer_user; /* the last that made a veneer to it, and which one */
  uint32_t last_veneer;
};

/* In order of address. */
typedef enum {
  RANK_INSTRUCTION_RAM,
  RANK_DATA_RAM_0,
  RANK_DATA_RAM_1,
  RANK_CODE,
  RANK_CONSTANTS,
  RANK_DATA,
  RANK_ZEROS,
  RANK_UNLOADED,
} section_rank;

/* A script's data or fill: the little-endian pattern repeats over `size` bytes. */
typedef struct {
  uint32_t offset, size, pattern_size;
  uint64_t pattern;
} section_patch;

struct output_section {
  const char *name;
  section_rank rank;
  uint32_t type, flags, alignment, address, load_address, size, index, file_offset;
  Q7_LIST(input_section *) inputs;
  Q7_LIST(section_patch) patches;
  const output_segment *segment; /* that loads it */
};

struct output_segment {
  const char *name;
  uint32_t type, size, file_size;
  int64_t flags, load_address; /* -1 derives them from the sections */
  Q7_LIST(output_section *) sections;
};

typedef struct {
  const char *name;
  uint64_t origin, length, used_bytes;
} memory_usage;

typedef struct {
  const char *name;
  uint32_t address;
} section_start;

typedef struct {
  const char *name;
  bool is_library, is_whole; /* given with -l; given after --whole-archive */
} input_name;

typedef struct {
  const char *output, *map, *entry, *core_path;
  Q7_LIST(input_name) inputs;
  Q7_LIST(const char *) library_directories;
  Q7_LIST(const char *) required; /* -u */
  Q7_LIST(char *) definitions;    /* --defsym */
  const char *collected_prefix;   /* --gc-prefix */
  bool removes_unused_sections, prints_unused_sections, strips_debug, strips_symbols;
  name_list scripts, wrapped, must_be_defined;
  name_list warnings; /* about the command line */
  Q7_LIST(section_start) section_starts;
  enum { ORPHANS_PLACE, ORPHANS_WARN, ORPHANS_ERROR } orphan_handling;
  bool is_relocatable, has_fatal_warnings, allows_multiple_definitions, strips_locals;
  bool prints_inputs, prints_memory_usage;
} link_options;

typedef struct {
  link_options options;
  Q7_LIST(input_file *) files;
  q7_names symbols_by_name, groups, outputs_by_name;
  Q7_LIST(symbol *) globals; /* in order of first mention */
  Q7_LIST(symbol *) needed;  /* to look for in archives */
  symbol *entry;
  Q7_LIST(output_section *) outputs;
  size_t searched_count; /* of `needed` */
  q7_names loaded_members;
  Q7_LIST(output_segment) segments;
  Q7_LIST(memory_usage) memories;
  linker_script *script;
  bool has_scripted_layout;
  unsigned layout_pass;
} program;

enum { VENEER_BYTES = 12, SYSTEM_RAM = Q7_SYSTEM_RAM };

/* Returns false if nothing is left to do, as after --help. */
bool parse_options(link_options *options, int count, char **arguments);
/* Also parses --defsym. */
void read_scripts(program *linked);
void load_inputs(program *linked);
void match_script_sections(program *linked);
void mark_live_sections(program *linked);
/* One of these two, by has_scripted_layout. */
void gather_sections(program *linked);
void gather_script_sections(program *linked);
/* Repeats with add_veneers until that adds none. */
void assign_addresses(program *linked);
void run_script(program *linked);
void define_boundary_symbols(program *linked);
bool add_veneers(program *linked);
void check_references(const program *linked);
void check_script(program *linked);
void finish_layout(program *linked);
q7_bytes build_relocatable_object(program *linked);
q7_bytes build_image(program *linked);
q7_bytes describe_layout(const program *linked);
void print_memory_usage(const program *linked);

/* The whole of q7-ld. */
int q7_run_linker(int count, char **arguments);

/* link.c. With --fatal-warnings, a warning is an error. */
void report_warning(const program *linked, const char *message);

/* inputs.c */
/* The path of `file` in the first -L directory that has it, or NULL. */
const char *search_directories(const link_options *options, const char *file);
void protect_input(const link_options *options, const char *path);

/* core.c */
/* Loads the file of --core, and defines the symbols that carry it. */
void load_core(program *linked);
/* The parameters that the program's symbols give. */
q7_core get_linked_core(const program *linked);
void check_cores(const program *linked);

/* runtime_libraries.c */
/* Returns `object`, or its replacement if it has a source and the core needs other code. `path` is
   its archive, or else its own file. */
const q7_object *rebuild_for_core(const q7_object *object, const char *path,
                                  const char *member_name);

/* thin_archives.c */
bool is_thin_archive(const char *path);
name_list list_thin_members(const char *path);

/* script_symbols.c. Returns whether another assignment has become active. */
bool declare_script_symbols(program *linked, bool includes_provide);

/* addresses.c */
const section_start *find_section_start(const program *linked, const char *name);

/* segments.c */
uint32_t get_file_size(const output_section *output);

/* writer.c */
uint32_t merge_flags(const program *linked);

/* symbols.c */
symbol *intern_global_symbol(program *linked, const char *name);
void require_symbol(program *linked, symbol *required);
void add_symbols(program *linked, input_file *file);
void allocate_commons(program *linked);
bool is_in_program(const symbol *named);
uint32_t get_symbol_address(const symbol *named);
/* "a.o: in function 'main'", or "a.o: in section .data+0x10". */
const char *describe_site(const input_section *section, uint32_t offset);

/* sections.c */
bool has_prefix(const char *name, const char *prefix);
const char *get_output_name(const q7_section *header);
bool is_literal_pool(const q7_section *header);
bool is_constructor_array(const char *output_name);
long get_init_priority(const input_section *section);
section_rank compute_rank_from_flags(const output_section *output);
output_section *find_output_section(const program *linked, const char *name);
void append_input_section(output_section *output, input_section *section);
/* Visits the sections that are not discarded, in link order. */
void visit_input_sections(program *linked, void (*visit)(program *, input_section *));
/* For __start_X and __stop_X, X; otherwise NULL. */
const char *get_bounded_section_name(const char *symbol_name);

/* relocations.c */
uint32_t get_veneer_address(const input_section *section, size_t index);
/* `bytes` is where the section lies in the image. */
void write_section(const input_section *section, uint8_t *bytes);

#endif
