/* The register files, opcodes and placements of a core file, and its changes to the records. */
#include "lib/isa/core_reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_PLACEMENTS = UINT16_MAX,
  MAX_DECLARED_FILES = 24,
  MAX_FIELD_BITS = 32,
  MAX_WINDOW_RUNS = 1 << 21,
  /* These two keep a bundle's text within Q7_TEXT_SIZE. */
  MAX_MNEMONIC_LENGTH = 46,
  MAX_PREFIX_LENGTH = 8,
};

/* What the decoder compares. */
typedef struct {
  uint64_t operand_mask, word;
  uint16_t opcode;
  uint8_t slot;
} selector;

/* The tables. Only the pages that a core uses are touched. */
static q7_file files[Q7_MAX_FILES];
static q7_instruction instructions[Q7_MAX_OPCODES];
static uint16_t opcodes_by_mnemonic[Q7_MAX_OPCODES], first_codes[Q7_MAX_OPCODES];
static q7_operand operands[2 * Q7_MAX_OPCODES * Q7_MAX_OPERANDS], *free_operands = operands;
static q7_code codes[MAX_PLACEMENTS];
static q7_run windows[MAX_WINDOW_RUNS], *free_windows = windows;
static selector selectors[MAX_PLACEMENTS];

static struct {
  bool has_encodings, has_formats, has_opcode;
  q7_opcode opcode; /* Q7_NO_OPCODE if its placements are only counted */
  q7_slot_id last_slot;
  unsigned placement_count, code_count, file_count;
  bool is_declared[Q7_MAX_OPCODES];
  struct {
    const char *name;
    q7_file_id id;
  } files[MAX_DECLARED_FILES];
} state;

static void copy_records(void) {
  if (q7_instructions == instructions)
    return;
  q7_instructions = memcpy(instructions, q7_instructions, Q7_OPCODE_COUNT * sizeof *instructions);
  q7_opcodes_by_mnemonic = memcpy(opcodes_by_mnemonic, q7_opcodes_by_mnemonic,
                                  Q7_OPCODE_COUNT * sizeof *opcodes_by_mnemonic);
  q7_files = memcpy(files, q7_files, Q7_FILE_COUNT * sizeof *files);
}

/* Gives the instruction its own operands, which records otherwise share. */
static q7_operand *copy_operands(q7_instruction *instruction, const q7_operand *source) {
  q7_operand *copy = free_operands;
  for (unsigned i = 0; i < instruction->operand_count; i++)
    *free_operands++ = source[i];
  instruction->operands = copy;
  return copy;
}

const char *q7_begin_instruction_set(const q7_core_line *line) {
  state.has_encodings = line->count == 2 && !strcasecmp(line->tokens[1], "encodings");
  if (!state.has_encodings && (line->count != 2 || strcasecmp(line->tokens[1], "slots") != 0))
    return "expected isa encodings or isa slots";
  copy_records();
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++)
    instructions[opcode].slots = instructions[opcode].guessed_slots = 0;
  instructions[Q7_NO_OPCODE].mnemonic = "";
  files[Q7_IMMEDIATE] = (q7_file){.name = "", .prefix = ""};
  q7_opcode_limit = Q7_NO_OPCODE + 1;
  q7_file_limit = Q7_IMMEDIATE + 1;
  q7_codes = state.has_encodings ? codes : NULL;
  q7_first_codes = first_codes;
  q7_windows = windows;
  return NULL;
}

/* Q7_IMMEDIATE if there is none. */
static q7_file_id find_declared_file(const char *name) {
  for (unsigned i = 0; i < state.file_count; i++)
    if (!strcasecmp(name, state.files[i].name))
      return state.files[i].id;
  return Q7_IMMEDIATE;
}

static const char *parse_register_file(const q7_core_line *line) {
  int64_t count, bits;
  if (line->count != 5 || strlen(line->tokens[2]) > MAX_PREFIX_LENGTH ||
      !q7_parse_core_number(line->tokens[3], 1, UINT8_MAX, &count) ||
      !q7_parse_core_number(line->tokens[4], 1, UINT16_MAX, &bits))
    return q7_format_core_error(
        "expected regfile NAME PREFIX COUNT BITS, with at most %d characters "
        "in PREFIX and a COUNT from 1 to %d",
        MAX_PREFIX_LENGTH, UINT8_MAX);
  const char *name = line->tokens[1], *prefix = line->tokens[2];
  if (find_declared_file(name) != Q7_IMMEDIATE)
    return q7_format_core_error("register file %s is declared twice", name);
  if (state.file_count == MAX_DECLARED_FILES)
    return q7_format_core_error("a core has at most %d register files", MAX_DECLARED_FILES);
  q7_file_id id = 0;
  while (id < Q7_FILE_COUNT &&
         (strcasecmp(prefix, files[id].prefix) != 0 || count < files[id].count))
    id++;
  if (id == Q7_FILE_COUNT)
    files[id = q7_file_limit++] = (q7_file){name, prefix, count, bits};
  state.files[state.file_count].name = name;
  state.files[state.file_count++].id = id;
  return NULL;
}

static const char *parse_register_operand(const char *direction, char *text, q7_operand *operand) {
  operand->is_written = !strcasecmp(direction, "out") || !strcasecmp(direction, "inout");
  operand->is_read = strcasecmp(direction, "out") != 0;
  if (!operand->is_written && strcasecmp(direction, "in") != 0)
    return q7_format_core_error("unknown operand kind '%s'", direction);
  const char *name = strsep(&text, ":");
  if ((operand->file = find_declared_file(name)) == Q7_IMMEDIATE)
    return q7_format_core_error("unknown register file '%s'", name);
  int last = files[operand->file].count - 1;
  operand->range = (q7_range){.max = last, .step = 1};
  const char *error = text ? q7_parse_value_map(text, &operand->range) : NULL;
  if (!error && (operand->range.min < 0 || operand->range.max > last))
    return q7_format_core_error("an operand of %s takes registers from 0 to %d", name, last);
  return error;
}

static const char *parse_operand(char *text, q7_operand *operand) {
  *operand = (q7_operand){.name = "", .is_read = true, .file = Q7_IMMEDIATE};
  const char *kind = strsep(&text, ":");
  if (!text)
    return q7_format_core_error("expected an operand such as in:AR or imm:0,15,1,0, not '%s'",
                                kind);
  for (q7_origin origin = 0; origin < Q7_ORIGIN_COUNT; origin++)
    if (!strcasecmp(kind, q7_origin_keywords[origin])) {
      const char *error = q7_parse_value_map(text, &operand->range);
      operand->range.origin = origin;
      return error;
    }
  return parse_register_operand(kind, text, operand);
}

static bool matches_record(const q7_instruction *record, const q7_operand *parsed, unsigned count) {
  for (unsigned i = 0; i < count && i < record->operand_count; i++)
    if (parsed[i].file != record->operands[i].file ||
        parsed[i].range.origin != record->operands[i].range.origin ||
        parsed[i].is_written > record->operands[i].is_written)
      return false;
  return count == record->operand_count;
}

/* The opcode replaces a record of the same mnemonic. */
static void index_mnemonic(q7_opcode opcode) {
  const char *mnemonic = instructions[opcode].mnemonic;
  uint16_t *position = opcodes_by_mnemonic, *end = position + q7_mnemonic_count;
  for (size_t count = q7_mnemonic_count; count; count /= 2)
    if (strcmp(instructions[position[count / 2]].mnemonic, mnemonic) < 0)
      position += count-- / 2 + 1;
  if (position == end || strcmp(instructions[*position].mnemonic, mnemonic) != 0) {
    memmove(position + 1, position, (end - position) * sizeof *position);
    q7_mnemonic_count++;
  }
  *position = opcode;
}

static q7_opcode add_opcode(const char *mnemonic, const q7_operand *parsed, unsigned count) {
  q7_opcode opcode = q7_opcode_limit++;
  q7_instruction *added = &instructions[opcode];
  *added = (q7_instruction){.mnemonic = mnemonic,
                            .name = mnemonic,
                            .operand_count = count,
                            .evidence = Q7_EVIDENCE_UNKNOWN,
                            .mode = Q7_MODE_NO_ADDRESS,
                            .has_side_effects = true};
  added->wide_form = added->narrow_form = added->early_form = added->inverse_form =
      added->index_form = added->post_offset_form = added->post_index_form = Q7_NO_OPCODE;
  q7_operand *copy = copy_operands(added, parsed);
  int8_t next_index = 0;
  for (unsigned i = 0; i < count; i++)
    copy[i].def_index = (int8_t)(copy[i].is_written ? next_index++ : -1);
  for (unsigned i = 0; i < count; i++)
    copy[i].use_index = (int8_t)(copy[i].is_read ? next_index++ : -1);
  index_mnemonic(opcode);
  return opcode;
}

/* Binds the opcode to its record, or adds it. */
static const char *define_opcode(const char *mnemonic, const q7_operand *parsed, unsigned count) {
  q7_instruction *record = &instructions[state.opcode];
  if (q7_has_record(state.opcode) && matches_record(record, parsed, count)) {
    q7_operand *copy = copy_operands(record, record->operands);
    for (unsigned i = 0; i < count; i++)
      copy[i].range = parsed[i].range;
  } else if (q7_opcode_limit < Q7_MAX_OPCODES) {
    state.opcode = add_opcode(mnemonic, parsed, count);
  } else {
    return q7_format_core_error("more than %d opcodes have no record",
                                Q7_MAX_OPCODES - Q7_NO_OPCODE - 1);
  }
  first_codes[state.opcode] = state.code_count;
  return NULL;
}

static const char *parse_opcode(const q7_core_line *line) {
  if (line->count < 2 || line->count > 2 + (state.has_encodings ? Q7_MAX_OPERANDS : 0))
    return state.has_encodings
               ? q7_format_core_error("expected opcode MNEMONIC and at most %d operands",
                                      Q7_MAX_OPERANDS)
               : "expected opcode MNEMONIC";
  char *mnemonic = line->tokens[1];
  size_t length = 0;
  for (; mnemonic[length]; length++)
    mnemonic[length] = (char)tolower((unsigned char)mnemonic[length]);
  if (length > MAX_MNEMONIC_LENGTH ||
      mnemonic[strspn(mnemonic, "abcdefghijklmnopqrstuvwxyz0123456789_.")])
    return q7_format_core_error("a mnemonic has at most %d letters, digits, dots and underscores",
                                MAX_MNEMONIC_LENGTH);
  state.has_opcode = true;
  state.opcode = q7_find_mnemonic(mnemonic, length);
  if (state.opcode != Q7_NO_OPCODE && state.is_declared[state.opcode])
    return q7_format_core_error("opcode %s is declared twice", mnemonic);
  q7_operand parsed[Q7_MAX_OPERANDS];
  const char *error = NULL;
  for (unsigned i = 2; i < line->count && !error; i++)
    error = parse_operand(line->tokens[i], &parsed[i - 2]);
  if (!error && state.has_encodings)
    error = define_opcode(mnemonic, parsed, line->count - 2);
  state.is_declared[state.opcode] = true;
  return error;
}

static const char *parse_fields(char *const *tokens, unsigned slot_width, uint64_t *operand_mask) {
  const q7_instruction *instruction = &instructions[state.opcode];
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    if (windows + MAX_WINDOW_RUNS - free_windows <= UINT8_MAX)
      return q7_format_core_error("the operand fields have more than %d runs of bits",
                                  MAX_WINDOW_RUNS);
    q7_bits mask;
    const char *error = q7_parse_bit_list(tokens[i], slot_width, &free_windows, &mask);
    if (error)
      return error;
    *operand_mask |= mask;
    const q7_range *range = &instruction->operands[i].range;
    int width = __builtin_popcountll(mask);
    if (width > MAX_FIELD_BITS)
      return q7_format_core_error("an operand has at most %d bits, not %d", MAX_FIELD_BITS, width);
    if (range->choice_count ? range->choice_count > 1LL << width
                            : (int64_t)range->max - range->min >= (int64_t)range->step << width)
      return q7_format_core_error("the values of operand %u of %s do not fit in %d bits", i + 1,
                                  instruction->mnemonic, width);
  }
  return NULL;
}

/* Returns an earlier opcode with the same selector, or Q7_NO_OPCODE. */
static q7_opcode add_selector(selector added) {
  enum { INDEX_BITS = 17 };
  static uint16_t table[1 << INDEX_BITS]; /* 1 + an index into selectors */
  size_t index =
      ((added.word * Q7_MAX_SLOT_IDS + added.slot) * 0x9e3779b97f4a7c15) >> (64 - INDEX_BITS);
  for (; table[index]; index = (index + 1) % (1 << INDEX_BITS)) {
    const selector *other = &selectors[table[index] - 1];
    if (other->slot == added.slot && other->word == added.word &&
        other->operand_mask == added.operand_mask)
      return other->opcode;
  }
  selectors[state.code_count] = added;
  table[index] = state.code_count + 1;
  return Q7_NO_OPCODE;
}

static const char *parse_code(const q7_core_line *line, q7_slot_id slot) {
  const q7_instruction *instruction = &instructions[state.opcode];
  const char *last = line->tokens[line->count - 1];
  bool ignores_bits =
      !isdigit((unsigned char)*last) && !strncasecmp(last, "ignore=", strlen("ignore="));
  if (line->count != 3U + instruction->operand_count + ignores_bits)
    return q7_format_core_error("expected in SLOT WORD and the bits of the %d operands of %s",
                                instruction->operand_count, instruction->mnemonic);
  unsigned width = q7_get_slot_width(slot);
  q7_bits word, ignored = 0;
  if (!q7_parse_core_word(line->tokens[2], width, &word) ||
      (ignores_bits && !q7_parse_core_word(last + strlen("ignore="), width, &ignored)))
    return q7_format_core_error("a word of slot %s is a number of at most %u bits", line->tokens[1],
                                width);
  q7_code code = {word, free_windows - windows, state.opcode, Q7_MATCH_EXACT};
  uint64_t mask = 0;
  const char *error = parse_fields(line->tokens + 3, width, &mask);
  if (error || word & mask)
    return error ?: "WORD has a bit set within an operand's field";
  mask |= ignored;
  q7_opcode twin = add_selector((selector){mask, word & ~mask, state.opcode, slot});
  if (twin != Q7_NO_OPCODE)
    return q7_format_core_error("%s and %s have the same encoding in slot %s",
                                instructions[twin].mnemonic, instruction->mnemonic,
                                line->tokens[1]);
  /* An opcode's codes are in the order of their slots. */
  unsigned later_count = __builtin_popcountll(instruction->slots >> slot);
  q7_code *position = &codes[state.code_count++ - later_count];
  memmove(position + 1, position, later_count * sizeof *position);
  *position = code;
  return NULL;
}

static const char *parse_placement(const q7_core_line *line) {
  if (!state.has_opcode)
    return "an in line must follow an opcode line";
  if (line->count < 2 || (!state.has_encodings && line->count > 2))
    return state.has_encodings ? "expected in SLOT WORD BITS..." : "expected in SLOT";
  if (state.placement_count++ == MAX_PLACEMENTS)
    return q7_format_core_error("a core has at most %d placements", MAX_PLACEMENTS);
  q7_slot_id slot = state.last_slot = q7_find_core_slot(line->tokens[1], state.last_slot + 1);
  if (slot == Q7_MAX_SLOT_IDS)
    return q7_format_core_error("unknown slot '%s'", line->tokens[1]);
  if (state.opcode == Q7_NO_OPCODE)
    return NULL;
  q7_instruction *instruction = &instructions[state.opcode];
  if (instruction->slots >> slot & 1)
    return q7_format_core_error("%s is in slot %s twice", instruction->mnemonic, line->tokens[1]);
  const char *error = state.has_encodings ? parse_code(line, slot) : NULL;
  instruction->slots |= (q7_slot_set)1 << slot;
  return error;
}

static const char *finish_formats(void) {
  bool is_first_call = !state.has_formats;
  state.has_formats = true;
  return is_first_call ? q7_install_formats() : NULL;
}

const char *q7_parse_instruction_set_line(const q7_core_line *line) {
  const char *keyword = line->tokens[0];
  if (q7_is_same_word(keyword, "in"))
    return parse_placement(line);
  if (!strcasecmp(keyword, "opcode"))
    return finish_formats() ?: parse_opcode(line);
  if (!strcasecmp(keyword, "regfile"))
    return parse_register_file(line);
  bool is_format = !strcasecmp(keyword, "format");
  if (!is_format && strcasecmp(keyword, "slot") != 0)
    return q7_format_core_error("unexpected '%s' before the end line of the isa block", keyword);
  if (state.has_formats)
    return "formats and slots must precede the first opcode";
  return (is_format ? q7_parse_format_line : q7_parse_slot_line)(line, state.has_encodings);
}

/* The decoder tries the selectors that test the most bits first. */
static int compare_selectors(const void *left, const void *right) {
  const selector *a = &selectors[*(const uint16_t *)left],
                 *b = &selectors[*(const uint16_t *)right];
  if (a->operand_mask == b->operand_mask)
    return a->word < b->word ? -1 : 1;
  return __builtin_popcountll(a->operand_mask) - __builtin_popcountll(b->operand_mask)
             ?: a->operand_mask < b->operand_mask ? -1
                                                  : 1;
}

static void build_decoder_tables(void) {
  static q7_code_group groups[MAX_PLACEMENTS + Q7_MAX_SLOT_IDS];
  static uint16_t members[MAX_PLACEMENTS];
  /* A counting sort by slot leaves each slot's end in `ends`. */
  unsigned ends[Q7_MAX_SLOT_IDS + 1] = {0};
  for (unsigned i = 0; i < state.code_count; i++)
    ends[selectors[i].slot + 1]++;
  for (q7_slot_id slot = 0; slot < q7_slot_count; slot++)
    ends[slot + 1] += ends[slot];
  for (unsigned i = 0; i < state.code_count; i++)
    members[ends[selectors[i].slot]++] = i;

  q7_code_group *group = groups;
  uint16_t *member = members;
  for (q7_slot_id slot = 0; slot < q7_slot_count; slot++) {
    qsort(member, members + ends[slot] - member, sizeof *member, compare_selectors);
    q7_set_slot_groups(slot, group);
    for (; member < members + ends[slot]; member++) {
      const selector *next = &selectors[*member];
      group += group->count && group->operand_mask != next->operand_mask;
      if (!group->count++)
        *group = (q7_code_group){next->operand_mask, 1, member};
      *member = q7_get_placement_code(next->opcode, slot) - codes;
    }
    group += group->count ? 2 : 1;
  }
}

const char *q7_end_instruction_set(const q7_core_line *line) {
  int64_t count;
  if (line->count != 2 || !q7_parse_core_number(line->tokens[1], 0, INT64_MAX, &count))
    return "expected end PLACEMENT_COUNT";
  if (count != state.placement_count)
    return q7_format_core_error("the isa block has %u placements, but its end line says %s",
                                state.placement_count, line->tokens[1]);
  const char *error = finish_formats();
  if (error)
    return error;
  q7_mark_required_slots();
  build_decoder_tables();
  return NULL;
}

void q7_avoid_instruction(q7_opcode opcode) {
  copy_records();
  instructions[opcode].is_avoided = true;
}

bool q7_change_latency(q7_opcode opcode, int change) {
  copy_records();
  q7_instruction *instruction = &instructions[opcode];
  q7_operand *copy = copy_operands(instruction, instruction->operands);
  bool has_result = instruction->writes;
  for (q7_operand *operand = copy; operand < copy + instruction->operand_count; operand++) {
    if (!operand->is_written || operand->is_pointer)
      continue;
    if (operand->def_stage + change < 0)
      return false;
    operand->def_stage += change;
    has_result = true;
  }
  /* The stage of an access tells scalar from vector, so only its operands change. */
  if (instruction->may_load || instruction->may_store)
    return has_result;
  int stage = instruction->def_stage + change;
  instruction->def_stage = stage;
  return has_result && stage >= 0;
}
