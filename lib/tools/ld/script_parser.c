/* Parses the commands of a linker script. */
#include "lib/tools/ld/script.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { MAX_INCLUDES = 256 };

typedef void item_parser(program *linked, lexer *source, statement_list *list);

static void parse_file(program *linked, const char *name, item_parser *parse_item,
                       statement_list *list, const lexer *includer);

static void parse_item_or_include(program *linked, lexer *source, item_parser *parse_item,
                                  statement_list *list) {
  if (accept_keyword(source, "INCLUDE"))
    parse_file(linked, expect_name(source, TOKEN_GLOB, "a file name"), parse_item, list, source);
  else if (!accept_text(source, ";"))
    parse_item(linked, source, list);
}

static void parse_file(program *linked, const char *name, item_parser *parse_item,
                       statement_list *list, const lexer *includer) {
  const char *path = access(name, F_OK) == 0 ? name : search_directories(&linked->options, name);
  if (includer && !path)
    report_script_error(includer->position, "cannot find %s in the working or -L directories",
                        name);
  if (includer && ++linked->script->include_count > MAX_INCLUDES)
    report_script_error(includer->position, "more than %d uses of INCLUDE", MAX_INCLUDES);
  protect_input(&linked->options, path ?: name);
  for (lexer source = open_script(path ?: name); peek_character(&source);)
    parse_item_or_include(linked, &source, parse_item, list);
}

static void parse_block(program *linked, lexer *source, item_parser *parse_item,
                        statement_list *list) {
  expect_text(source, "{");
  while (!accept_text(source, "}")) {
    if (!peek_character(source))
      report_syntax_error(source, "'}'");
    parse_item_or_include(linked, source, parse_item, list);
  }
}

static void reject_unsupported_keyword(lexer *source) {
  static const char *const keywords[] = {
      "OVERLAY",    "INSERT",     "NOCROSSREFS",         "NOCROSSREFS_TO", "VERSION",
      "OUTPUT",     "TARGET",     "LD_FEATURE",          "FILEHDR",        "PHDRS",
      "ONLY_IF_RO", "ONLY_IF_RW", "INPUT_SECTION_FLAGS", "COPY",           "INFO",
      "DSECT",      "READONLY"};
  for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
    if (accept_keyword(source, keywords[i]))
      report_script_error(source->position, "%s is not supported here", keywords[i]);
}

/* Parses KEYWORD(expression), if it follows. */
static const expression *accept_attribute(lexer *source, const char *keyword) {
  if (!accept_call(source, keyword))
    return NULL;
  const expression *value = parse_expression(source);
  expect_text(source, ")");
  return value;
}

/* The names up to a closing parenthesis. */
static name_list parse_names(lexer *source) {
  name_list names = {0};
  while (!accept_text(source, ")")) {
    const char *name = expect_name(source, TOKEN_GLOB, "a name or ')'");
    Q7_APPEND(names) = name;
    accept_text(source, ",");
  }
  return names;
}

static script_region *parse_region_name(program *linked, lexer *source) {
  const char *name = expect_name(source, TOKEN_SECTION, "the name of a memory region");
  script_region *region = q7_intern_name(&linked->script->regions_by_name, name, sizeof *region);
  if (!region->position.path) {
    region->position = source->position;
    Q7_APPEND(linked->script->regions) = region;
  }
  return region;
}

static script_region *declare_region(program *linked, lexer *source) {
  script_region *region = parse_region_name(linked, source);
  if (region->origin || region->aliased)
    report_script_error(source->position, "memory region '%s' is already defined", region->name);
  region->position = source->position;
  return region;
}

script_region *resolve_region(script_region *region) {
  return region && region->aliased ? region->aliased : region;
}

static const expression *parse_region_bound(lexer *source, const char *keyword,
                                            const char *short_form, const char *letter) {
  if (!accept_keyword(source, keyword) && !accept_keyword(source, short_form) &&
      !accept_keyword(source, letter))
    report_syntax_error(source, keyword);
  expect_text(source, "=");
  const expression *value = parse_expression(source);
  accept_text(source, ",");
  return value;
}

static void parse_region(program *linked, lexer *source, statement_list *list) {
  (void)list;
  script_region *region = declare_region(linked, source);
  bool is_inverted = false, has_attributes = accept_text(source, "(");
  for (; has_attributes && !accept_text(source, ")"); source->next++) {
    static const char letters[] = "rwxal";
    int letter = tolower((unsigned char)*source->next);
    const char *found = letter ? strchr(letters, letter == 'i' ? 'l' : letter) : NULL;
    if (letter == '!')
      is_inverted = !is_inverted;
    else if (found)
      *(is_inverted ? &region->excluded_attributes : &region->required_attributes) |=
          1U << (found - letters);
    else
      report_syntax_error(source, "one of the attributes r, w, x, a, i, l and !");
  }
  expect_text(source, ":");
  region->origin = parse_region_bound(source, "ORIGIN", "org", "o");
  region->length = parse_region_bound(source, "LENGTH", "len", "l");
}

static void parse_segment(program *linked, lexer *source, statement_list *list) {
  (void)list;
  static const char *const types[] = {"PT_NULL", "PT_LOAD",  "PT_DYNAMIC", "PT_INTERP",
                                      "PT_NOTE", "PT_SHLIB", "PT_PHDR",    "PT_TLS"};
  script_segment segment = {.name = expect_name(source, TOKEN_SECTION, "a segment name")};
  while (!accept_keyword(source, types[segment.type]))
    if (++segment.type == sizeof types / sizeof *types)
      report_syntax_error(source, "a segment type such as PT_LOAD");
  reject_unsupported_keyword(source);
  segment.flags = accept_attribute(source, "FLAGS");
  segment.load_address = accept_attribute(source, "AT");
  segment.flags = segment.flags ?: accept_attribute(source, "FLAGS");
  expect_text(source, ";");
  Q7_APPEND(linked->script->segments) = segment;
}

static section_pattern parse_pattern(lexer *source, sort_key *sort, const char *description) {
  static const struct {
    const char *name;
    sort_key key;
  } sorts[] = {{"SORT", SORT_NAME},
               {"SORT_BY_NAME", SORT_NAME},
               {"SORT_BY_ALIGNMENT", SORT_ALIGNMENT},
               {"SORT_BY_INIT_PRIORITY", SORT_PRIORITY},
               {"SORT_NONE", SORT_NONE}};
  bool is_sorted = false;
  for (size_t i = 0; i < sizeof sorts / sizeof *sorts && !is_sorted; i++)
    if ((is_sorted = accept_call(source, sorts[i].name)))
      *sort = sorts[i].key;
  section_pattern pattern = {0};
  if (accept_call(source, "EXCLUDE_FILE"))
    pattern.excluded_files = parse_names(source);
  pattern.glob = expect_name(source, TOKEN_GLOB, description);
  if (is_sorted)
    expect_text(source, ")");
  return pattern;
}

static input_description *parse_input_description(lexer *source) {
  input_description *input = Q7_NEW(input_description, 1);
  input->is_kept = accept_call(source, "KEEP");
  reject_unsupported_keyword(source);
  input->file = parse_pattern(source, &input->sort, "an input section or an assignment");
  if (input->sort)
    input->sort = SORT_FILE;
  /* Constructors are in sections, so this keyword matches nothing. */
  if (strcmp(input->file.glob, "CONSTRUCTORS") == 0)
    return input;
  expect_text(source, "(");
  do {
    section_pattern pattern = parse_pattern(source, &input->sort, "a section pattern");
    Q7_APPEND(input->patterns) = pattern;
    accept_text(source, ",");
  } while (!accept_text(source, ")"));
  if (input->is_kept)
    expect_text(source, ")");
  return input;
}

static void parse_section_item(program *linked, lexer *source, statement_list *list) {
  (void)linked;
  if (accept_assignment(source, list))
    return;
  static const struct {
    const char *name;
    unsigned byte_count;
  } directives[] = {{"BYTE", 1}, {"SHORT", 2}, {"LONG", 4}, {"QUAD", 8}, {"SQUAD", 8}, {"FILL", 0}};
  statement item = {.position = source->position, .is_active = true};
  for (size_t i = 0; i < sizeof directives / sizeof *directives && !item.value; i++) {
    item.value = accept_attribute(source, directives[i].name);
    item.byte_count = directives[i].byte_count;
  }
  item.kind = !item.value ? STATEMENT_INPUT : item.byte_count ? STATEMENT_DATA : STATEMENT_FILL;
  if (!item.value)
    item.input = parse_input_description(source);
  Q7_APPEND(*list) = item;
}

static bool accept_noload(lexer *source) {
  lexer ahead = *source;
  if (!accept_text(&ahead, "("))
    return false;
  reject_unsupported_keyword(&ahead);
  if (!accept_keyword(&ahead, "NOLOAD"))
    return false;
  *source = ahead;
  expect_text(source, ")");
  return true;
}

static void parse_output_section(program *linked, lexer *source, statement_list *list) {
  if (accept_assignment(source, list))
    return;
  reject_unsupported_keyword(source);
  script_section *section = Q7_NEW(script_section, 1);
  section->position = source->position;
  section->output.name = expect_name(source, TOKEN_SECTION, "an output section or an assignment");
  if (!(section->is_noload = accept_noload(source)) && peek_character(source) != ':') {
    section->address = parse_expression(source);
    section->is_noload = accept_noload(source);
  }
  expect_text(source, ":");
  section->load_address = accept_attribute(source, "AT");
  section->alignment = accept_attribute(source, "ALIGN");
  section->aligns_with_input = accept_keyword(source, "ALIGN_WITH_INPUT");
  section->input_alignment = accept_attribute(source, "SUBALIGN");
  reject_unsupported_keyword(source);
  parse_block(linked, source, parse_section_item, &section->body);
  if (accept_text(source, ">"))
    section->region = parse_region_name(linked, source);
  if (accept_keyword(source, "AT")) {
    expect_text(source, ">");
    section->load_region = parse_region_name(linked, source);
    if (section->load_address)
      report_script_error(source->position, "section %s has both AT() and AT>",
                          section->output.name);
  }
  while (accept_text(source, ":")) {
    const char *name = expect_name(source, TOKEN_SECTION, "a segment name");
    Q7_APPEND(section->segment_names) = name;
  }
  if (accept_text(source, "="))
    section->fill = parse_expression(source);
  accept_text(source, ",");
  Q7_APPEND(*list) = (statement){.kind = STATEMENT_SECTION, .section = section};
}

static void parse_input_files(link_options *options, lexer *source) {
  name_list names = parse_names(source);
  Q7_FOR_EACH(name, names) {
    bool is_library = strncmp(*name, "-l", 2) == 0;
    const char *path = is_library                 ? *name + 2
                       : access(*name, F_OK) == 0 ? *name
                                                  : search_directories(options, *name);
    if (!path)
      report_script_error(source->position, "cannot find %s in the working or -L directories",
                          *name);
    Q7_APPEND(options->inputs) = (input_name){path, is_library, false};
  }
}

static void parse_command(program *linked, lexer *source, statement_list *list) {
  link_options *options = &linked->options;
  if (accept_keyword(source, "SECTIONS")) {
    linked->script->has_sections = true;
    parse_block(linked, source, parse_output_section, list);
  } else if (accept_keyword(source, "MEMORY")) {
    parse_block(linked, source, parse_region, list);
  } else if (accept_keyword(source, "PHDRS")) {
    parse_block(linked, source, parse_segment, list);
  } else if (accept_call(source, "ENTRY")) {
    const char *name = expect_name(source, TOKEN_SYMBOL, "a symbol");
    options->entry = options->entry ?: name;
    expect_text(source, ")");
  } else if (accept_call(source, "REGION_ALIAS")) {
    script_region *alias = declare_region(linked, source);
    expect_text(source, ",");
    script_region *target = resolve_region(parse_region_name(linked, source));
    if (!target->origin)
      report_script_error(source->position, "memory region '%s' is not defined", target->name);
    alias->aliased = target;
    expect_text(source, ")");
  } else if (accept_call(source, "EXTERN")) {
    name_list names = parse_names(source);
    Q7_FOR_EACH(name, names) { Q7_APPEND(options->required) = *name; }
  } else if (accept_call(source, "SEARCH_DIR")) {
    name_list names = parse_names(source);
    Q7_FOR_EACH(name, names) { Q7_APPEND(options->library_directories) = *name; }
  } else if (accept_call(source, "INPUT") || accept_call(source, "GROUP")) {
    parse_input_files(options, source);
  } else if (accept_call(source, "OUTPUT_FORMAT") || accept_call(source, "OUTPUT_ARCH")) {
    name_list names = parse_names(source);
    if (!names.count ||
        (strcmp(names.items[0], "xtensa") != 0 && strcmp(names.items[0], "elf32-xtensa-le") != 0))
      report_script_error(source->position,
                          "the only architecture is xtensa, and the only format elf32-xtensa-le");
  } else if (!accept_assignment(source, list)) {
    reject_unsupported_keyword(source);
    report_syntax_error(source, "a command or an assignment");
  }
}

void read_scripts(program *linked) {
  linker_script *script = linked->script = Q7_NEW(linker_script, 1);
  Q7_FOR_EACH(definition, linked->options.definitions) {
    lexer source = {.next = q7_format_text("%s;", *definition), .position = {"--defsym", 1}};
    if (!accept_assignment(&source, &script->statements) || peek_character(&source))
      q7_report_fatal_error("--defsym takes NAME=EXPRESSION, not %s", *definition);
  }
  Q7_FOR_EACH(name, linked->options.scripts) {
    parse_file(linked, *name, parse_command, &script->statements, NULL);
  }
  Q7_FOR_EACH(region, script->regions) {
    if (!resolve_region(*region)->origin)
      report_script_error((*region)->position, "memory region '%s' is not defined",
                          (*region)->name);
  }
  linked->has_scripted_layout = script->has_sections;
}
