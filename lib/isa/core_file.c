#include "lib/isa/core_file.h"

#include "lib/isa/core_reader.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 16 << 20, MIN_STACK_BYTES = 512, MAX_LATENCY_CHANGE = 32 };

const q7_core q7_default_core = {.values = {Q7_LOCAL_RAM_BYTES, 0, 0, 1, 32, 16}};
const q7_core *q7_loaded_core;
const char *const q7_core_parameter_names[Q7_CORE_PARAMETER_COUNT] = {
    "data_ram0_size", "data_ram1_size",     "local_stack_size",
    "dma_channels",   "system_ram_latency", "system_ram_width"};

static const struct {
  uint32_t minimum, maximum, multiple;
} ranges[Q7_CORE_PARAMETER_COUNT] = {
    [Q7_DATA_RAM0_SIZE] = {Q7_PAGE_BYTES, Q7_MAX_DATA_RAM_BYTES, Q7_PAGE_BYTES},
    [Q7_DATA_RAM1_SIZE] = {0, Q7_MAX_DATA_RAM_BYTES, Q7_PAGE_BYTES},
    [Q7_LOCAL_STACK_SIZE] = {0, Q7_MAX_DATA_RAM_BYTES, 1},
    [Q7_DMA_CHANNELS] = {1, Q7_MAX_DMA_CHANNELS, 1},
    [Q7_SYSTEM_RAM_LATENCY] = {0, Q7_MAX_MEMORY_LATENCY, 1},
    [Q7_SYSTEM_RAM_WIDTH] = {4, 64, 1}};

static const char *validate_parameter(q7_core_parameter parameter, unsigned long long value) {
  const char *name = q7_core_parameter_names[parameter];
  const __auto_type range = &ranges[parameter];
  if (value < range->minimum || value > range->maximum)
    return q7_format_core_error("%s must be from %u to %u, not %llu", name, range->minimum,
                                range->maximum, value);
  if (value % range->multiple)
    return q7_format_core_error("%s must be a multiple of %u, not %llu", name, range->multiple,
                                value);
  if (parameter == Q7_SYSTEM_RAM_WIDTH && value & (value - 1))
    return q7_format_core_error("%s must be a power of two, not %llu", name, value);
  if (parameter == Q7_LOCAL_STACK_SIZE && value && value < MIN_STACK_BYTES)
    return q7_format_core_error("%s must be at least %d, not %llu", name, MIN_STACK_BYTES, value);
  return NULL;
}

const char *q7_validate_core(const q7_core *core) {
  for (q7_core_parameter i = 0; i < Q7_CORE_PARAMETER_COUNT; i++) {
    const char *error = validate_parameter(i, core->values[i]);
    if (error)
      return error;
  }
  uint32_t last_size = core->values[Q7_DATA_RAM1_SIZE] ?: core->values[Q7_DATA_RAM0_SIZE];
  if (q7_get_data_ram_end(core) > Q7_SYSTEM_RAM)
    return q7_format_core_error("data_ram0_size and data_ram1_size must total at most %d, not %u",
                                Q7_MAX_DATA_RAM_BYTES, q7_get_data_ram_end(core) - Q7_DATA_RAM);
  if (core->values[Q7_LOCAL_STACK_SIZE] > last_size)
    return q7_format_core_error("local_stack_size is %u, but the last data RAM has %u bytes",
                                core->values[Q7_LOCAL_STACK_SIZE], last_size);
  return NULL;
}

static q7_core_parameter find_parameter(const char *name,
                                        int (*compare)(const char *, const char *)) {
  q7_core_parameter i = 0;
  while (i < Q7_CORE_PARAMETER_COUNT && compare(name, q7_core_parameter_names[i]))
    i++;
  return i;
}

q7_core_parameter q7_find_core_symbol(const char *name) {
  return strncmp(name, "__", 2) ? Q7_CORE_PARAMETER_COUNT : find_parameter(name + 2, strcmp);
}

typedef struct {
  const char *mnemonic;
  unsigned line_number;
  bool is_avoided;
  int latency_change;
} override;

typedef struct {
  q7_core *core;
  unsigned line_number;
  unsigned assigned; /* bit n is set once parameter n has had a line */
  enum { BEFORE_BLOCK, IN_BLOCK, AFTER_BLOCK } position;
  uint64_t block_hash;
  size_t override_count;
  override overrides[4 * Q7_MAX_OPCODES];
} file_reader;

static const char *parse_parameter(file_reader *reader, const char *line) {
  char name[64], number[32], extra;
  if (sscanf(line, " %63[A-Za-z0-9_] = %31s %c", name, number, &extra) != 2)
    return "expected NAME = NUMBER";
  q7_core_parameter parameter = find_parameter(name, strcasecmp);
  if (parameter == Q7_CORE_PARAMETER_COUNT)
    return q7_format_core_error("unknown parameter '%s'", name);
  if (reader->assigned >> parameter & 1)
    return q7_format_core_error("%s is set twice", name);
  reader->assigned |= 1U << parameter;
  char *suffix;
  unsigned long long value = strtoull(number, &suffix, strncasecmp(number, "0x", 2) ? 10 : 16);
  if (!isdigit((unsigned char)*number) || (*suffix && strcasecmp(suffix, "K") != 0))
    return q7_format_core_error("%s takes a number such as 4096, 0x1000 or 4K, not '%s'", name,
                                number);
  if (*suffix && value <= UINT32_MAX)
    value *= 1024;
  reader->core->values[parameter] = value;
  return validate_parameter(parameter, value);
}

static const char *parse_override(file_reader *reader, const q7_core_line *line, bool is_avoided) {
  int64_t change = 0;
  if (is_avoided && line->count != 2)
    return "expected avoid MNEMONIC";
  if (!is_avoided &&
      (line->count != 3 || !strchr("+-", *line->tokens[2]) ||
       !q7_parse_core_number(line->tokens[2], -MAX_LATENCY_CHANGE, MAX_LATENCY_CHANGE, &change)))
    return q7_format_core_error(
        "expected latency MNEMONIC CHANGE, with a signed CHANGE from -%d to +%d",
        MAX_LATENCY_CHANGE, MAX_LATENCY_CHANGE);
  if (reader->override_count == sizeof reader->overrides / sizeof *reader->overrides)
    return q7_format_core_error("more than %zu avoid and latency lines", reader->override_count);
  reader->overrides[reader->override_count++] =
      (override){line->tokens[1], reader->line_number, is_avoided, (int)change};
  reader->core->changes_code |= is_avoided;
  return NULL;
}

static const char *parse_option(const q7_core_line *line, q7_core *core) {
  int64_t value;
  if (line->count != 3 || !q7_parse_core_number(line->tokens[2], -INT64_MAX, INT64_MAX, &value))
    return "expected option NAME NUMBER";
  core->is_big_endian |= value && !strcasecmp(line->tokens[1], "XCHAL_HAVE_BE");
  return NULL;
}

/* Whether the first word is followed by an equals sign. */
static bool is_assignment(const char *text) {
  text += strspn(text, " \t");
  text += strcspn(text, " \t=");
  return text[strspn(text, " \t")] == '=';
}

static const char *parse_line(file_reader *reader, char *text) {
  *strchrnul(text, '#') = 0;
  if (strchr(text, '=') && is_assignment(text))
    return parse_parameter(reader, text);
  q7_core_line line;
  if (!q7_split_core_line(text, &line))
    return q7_format_core_error("a line has at most %d words", Q7_MAX_CORE_TOKENS);
  if (!line.count)
    return NULL;
  reader->core->content_hash = q7_combine_hashes(reader->core->content_hash, line.hash);
  const char *keyword = line.tokens[0];
  if (reader->position == IN_BLOCK) {
    reader->block_hash = q7_combine_hashes(reader->block_hash, line.hash);
    if (q7_is_same_word(keyword, "option"))
      return parse_option(&line, reader->core);
    if (!q7_is_same_word(keyword, "end"))
      return q7_parse_instruction_set_line(&line);
    reader->position = AFTER_BLOCK;
    reader->core->instruction_set_hash = (reader->block_hash >> 32) ?: 1;
    return q7_end_instruction_set(&line);
  }
  if (!strcasecmp(keyword, "avoid") || !strcasecmp(keyword, "latency"))
    return parse_override(reader, &line, !strcasecmp(keyword, "avoid"));
  if (strcasecmp(keyword, "isa") != 0)
    return "expected NAME = NUMBER, or a line that starts with isa, avoid or latency";
  if (reader->position == AFTER_BLOCK)
    return "a core file has at most one isa block";
  reader->position = IN_BLOCK;
  reader->core->changes_code = true;
  return q7_begin_instruction_set(&line);
}

/* These wait for the whole file, since its instruction set decides what a mnemonic stands for. */
static const char *apply_overrides(file_reader *reader) {
  bool has_latency[Q7_MAX_OPCODES] = {0};
  for (size_t i = reader->override_count; i--;) {
    const override *line = &reader->overrides[i];
    reader->line_number = line->line_number;
    q7_opcode opcode = q7_find_mnemonic(line->mnemonic, strlen(line->mnemonic));
    if (opcode == Q7_NO_OPCODE)
      return q7_format_core_error("unknown instruction '%s'", line->mnemonic);
    if (line->is_avoided)
      q7_avoid_instruction(opcode);
    else if (!has_latency[opcode] && !q7_change_latency(opcode, line->latency_change))
      return q7_format_core_error("%s has no result whose latency can change by %+d",
                                  line->mnemonic, line->latency_change);
    has_latency[opcode] |= !line->is_avoided;
  }
  return NULL;
}

static const char *parse_text(file_reader *reader, char *text) {
  char *rest = text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3);
  while (rest && *rest) {
    reader->line_number++;
    const char *error = parse_line(reader, strsep(&rest, "\n"));
    if (error)
      return error;
  }
  return reader->position == IN_BLOCK ? "the file is truncated: the isa block has no end line"
                                      : apply_overrides(reader);
}

const char *q7_load_core_file(const char *path, q7_core *core) {
  /* The tables point into the text. */
  static char text[MAX_FILE_BYTES + 1];
  static file_reader reader;
  static q7_core loaded;
  if (reader.core)
    return q7_format_core_error("%s: only one core file can be used at a time", path);
  reader.core = core;
  FILE *file = fopen(path, "r");
  size_t size = file ? fread(text, 1, sizeof text, file) : 0;
  const char *error = !file || ferror(file) ? q7_format_core_error("%s: %m", path) : NULL;
  if (file)
    fclose(file);
  if (error)
    return error;
  if (size > MAX_FILE_BYTES || memchr(text, 0, size))
    return q7_format_core_error("%s: a core file is UTF-8 text of at most %d bytes", path,
                                MAX_FILE_BYTES);
  if ((error = parse_text(&reader, text)))
    return q7_format_core_error("%s:%u: %s", path, reader.line_number, error);
  if ((error = q7_validate_core(core)))
    return q7_format_core_error("%s: %s", path, error);
  for (q7_core_parameter i = 0; i < Q7_CORE_PARAMETER_COUNT; i++)
    core->content_hash = q7_combine_hashes(core->content_hash, core->values[i]);
  core->path = strdup(path);
  loaded = *core;
  q7_loaded_core = &loaded;
  return NULL;
}
