/* Generates the overlay's tables. libisa's functions take no context, so each distinct window,
   value range and opcode word gets functions of its own. */
#include "lib/tools/overlay/export/generator.h"
#include "lib/isa/codes.h"
#include "lib/support/process.h"
#include "lib/tools/overlay/include/xtensa-isa.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LINK_OPERAND_COUNT = 2, MAX_SLOT_COUNT = 8 * sizeof(q7_slot_set) };

typedef struct {
  char *text;
  size_t size;
  FILE *file;
} text_stream;

/* Numbers distinct texts. */
typedef struct {
  q7_names names;
  unsigned count;
} numbering;

/* Until they are joined, the definitions and the rows of each table have a stream each. */
static text_stream definitions, getters, setters, operands, iclasses, encoders, opcodes;
static text_stream placements[MAX_SLOT_COUNT];
static numbering windows, value_maps, words;
static numbering fields = {.count = LINK_OPERAND_COUNT},
                 operand_rows = {.count = LINK_OPERAND_COUNT};

__attribute__((format(printf, 2, 3))) static void append_text(text_stream *stream,
                                                              const char *format, ...) {
  if (!stream->file && !(stream->file = open_memstream(&stream->text, &stream->size)))
    q7_report_fatal_error("out of memory");
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stream->file, format, arguments);
  va_end(arguments);
}

static char *finish_text(text_stream *stream) {
  append_text(stream, "%s", "");
  if (fclose(stream->file))
    q7_report_fatal_error("out of memory");
  q7_defer_release(free, stream->text);
  return stream->text;
}

/* Returns whether the text is new. */
static bool assign_number(numbering *set, const char *text, unsigned *number) {
  struct {
    const char *text;
    unsigned successor;
  } *entry = q7_intern_name(&set->names, text, sizeof *entry);
  bool is_new = !entry->successor;
  if (is_new)
    entry->successor = ++set->count;
  *number = entry->successor - 1;
  return is_new;
}

static unsigned define_once(numbering *set, const char *macro, const char *arguments) {
  unsigned number;
  if (assign_number(set, arguments, &number))
    append_text(&definitions, "%s(%u, %s)\n", macro, number, arguments);
  return number;
}

static const char *format_bits(q7_bits bits) {
  return q7_format_text("BITS(%#" PRIx64 ", %#" PRIx64 ")", (uint64_t)(bits >> 64), (uint64_t)bits);
}

static unsigned define_word(q7_bits bits) {
  return define_once(&words, "DEFINE_WORD", format_bits(bits));
}

/* Adds the bits to `*mask`, and leaves `*runs` after the list. */
static const char *format_runs(const q7_run **runs, q7_bits *mask) {
  text_stream list = {0};
  for (; (*runs)->width; ++*runs)
    for (int bit = (*runs)->first; bit < (*runs)->first + (*runs)->width; bit++) {
      append_text(&list, "%d, ", bit);
      *mask |= (q7_bits)1 << bit;
    }
  ++*runs;
  append_text(&list, "-1");
  return finish_text(&list);
}

/* A field is an operand's window in each slot of its opcode. `width` is that of the widest. */
typedef struct {
  unsigned windows[MAX_SLOT_COUNT], width;
} operand_field;

static unsigned define_field(const operand_field *field, q7_slot_set slots) {
  text_stream key = {0};
  for (q7_slot_set rest = slots; rest; rest &= rest - 1)
    append_text(&key, "%d=%u ", __builtin_ctzll(rest), field->windows[__builtin_ctzll(rest)]);
  unsigned number;
  if (assign_number(&fields, finish_text(&key), &number))
    for (; slots; slots &= slots - 1) {
      int slot = __builtin_ctzll(slots);
      append_text(&getters, "[%d][%u] = get_field_%u,\n", slot, number, field->windows[slot]);
      append_text(&setters, "[%d][%u] = set_field_%u,\n", slot, number, field->windows[slot]);
    }
  return number;
}

static unsigned define_values(const q7_operand *operand, unsigned width) {
  q7_range range = operand->range.step
                       ? operand->range
                       : (q7_range){.max = q7_files[operand->file].count - 1, .step = 1};
  text_stream text = {0};
  append_text(&text, "%u, %d, %d, %d, %d, %u, (const int[]){", width, range.min, range.max,
              range.is_negated ? -range.step : range.step, range.bias, range.choice_count);
  for (unsigned i = 0; i < range.choice_count; i++)
    append_text(&text, "%d, ", range.choices[i]);
  append_text(&text, "0}");
  return define_once(&value_maps, "DEFINE_VALUES", finish_text(&text));
}

/* The id of immediates lies between those of the register files. */
static int get_file_index(q7_file_id file) { return (int)file - (file > Q7_IMMEDIATE); }

static unsigned define_operand(const q7_operand *operand, const operand_field *field,
                               q7_slot_set slots) {
  bool is_register = operand->file != Q7_IMMEDIATE, is_relative = q7_is_code_address(operand);
  unsigned values = define_values(operand, field->width), origin = operand->range.origin, number;
  const char *row = q7_format_text(
      "%u, %d, %d, %d, encode_%u, decode_%u, %s", define_field(field, slots),
      is_register ? get_file_index(operand->file) : XTENSA_UNDEFINED, is_register,
      is_register * XTENSA_OPERAND_IS_REGISTER | is_relative * XTENSA_OPERAND_IS_PCRELATIVE, values,
      values, is_relative ? q7_format_text("to_offset_%u, to_address_%u", origin, origin) : "0, 0");
  if (assign_number(&operand_rows, row, &number))
    append_text(&operands, "{\"operand%u\", %s},\n", number, row);
  return number;
}

static char get_direction(bool is_read, bool is_written) {
  return !is_written ? 'i' : is_read ? 'm' : 'o';
}

static void add_iclass(const q7_instruction *instruction, const operand_field *operand_fields) {
  append_text(&iclasses, "{%d, (xtensa_arg_internal[]){",
              instruction->operand_count + instruction->is_call);
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    append_text(&iclasses, "{{%u}, '%c'}, ",
                define_operand(operand, &operand_fields[i], instruction->slots),
                get_direction(operand->is_read, operand->is_written));
  }
  if (instruction->is_call)
    append_text(&iclasses, "{{%d}, 'o'}", strchr(instruction->mnemonic, '8') != NULL);
  unsigned states = instruction->reads | instruction->writes;
  append_text(&iclasses, "}, %d, (xtensa_arg_internal[]){", __builtin_popcount(states));
  for (; states; states &= states - 1) {
    int state = __builtin_ctz(states);
    append_text(&iclasses, "{{%d}, '%c'}, ", state,
                get_direction(instruction->reads >> state & 1, instruction->writes >> state & 1));
  }
  append_text(&iclasses, "}, 0, 0},\n");
}

static unsigned get_opcode_flags(const q7_instruction *instruction) {
  /* GNU as aborts on a loop instruction that it does not know, such as loop.w15. */
  if (!strncmp(instruction->mnemonic, "loop", 4))
    return strchr(instruction->mnemonic, '.') ? 0 : XTENSA_OPCODE_IS_LOOP;
  if (instruction->is_call)
    return XTENSA_OPCODE_IS_CALL;
  if (instruction->is_return || (instruction->is_branch && instruction->is_barrier))
    return XTENSA_OPCODE_IS_JUMP;
  return instruction->is_branch ? XTENSA_OPCODE_IS_BRANCH : 0;
}

static void add_opcode(q7_opcode opcode, unsigned index) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  operand_field operand_fields[Q7_MAX_OPERANDS] = {0};
  for (q7_slot_set slots = instruction->slots; slots; slots &= slots - 1) {
    int slot = __builtin_ctzll(slots);
    const q7_code *code = q7_get_placement_code(opcode, slot);
    const q7_run *runs = &q7_windows[code->windows];
    uint64_t free_bits = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
      q7_bits mask = 0;
      operand_fields[i].windows[slot] =
          define_once(&windows, "DEFINE_WINDOW", format_runs(&runs, &mask));
      operand_fields[i].width = MAX(operand_fields[i].width, (unsigned)__builtin_popcountg(mask));
      free_bits |= mask;
    }
    append_text(&placements[slot], "{%#" PRIx64 ", %#" PRIx64 ", %u},\n", free_bits, code->word,
                index);
    append_text(&encoders, "[%u][%d] = store_%u,\n", index, slot, define_word(code->word));
  }
  add_iclass(instruction, operand_fields);
  append_text(&opcodes, "{\"%s\", %u, %u, encoders[%u], %d, memory_unit_uses},\n",
              instruction->mnemonic, index, get_opcode_flags(instruction), index,
              instruction->memory_units);
}

static void add_table(const char *declaration, text_stream *rows) {
  append_text(&definitions, "static %s = {\n%s};\n", declaration, finish_text(rows));
}

static const char *get_nop_mnemonic(unsigned slot) {
  for (const q7_opcode *nop = (q7_opcode[]){Q7_OP_NOP, Q7_OP_NOP_N, Q7_NO_OPCODE};
       *nop != Q7_NO_OPCODE; nop++)
    if (q7_instructions[*nop].slots >> slot & 1)
      return q7_instructions[*nop].mnemonic;
  return "";
}

static void add_slots(void) {
  text_stream rows = {0};
  for (unsigned i = 0; i < q7_slot_count; i++) {
    for (unsigned link = 0; link < LINK_OPERAND_COUNT; link++) {
      append_text(&getters, "[%u][%u] = get_a%u,\n", i, link, 8 * link);
      append_text(&setters, "[%u][%u] = set_nothing,\n", i, link);
    }
    append_text(&placements[i], "{0, 0, XTENSA_UNDEFINED}");
    add_table(q7_format_text("const placement placements_%u[]", i), &placements[i]);
    const q7_run *runs = q7_slot_codes[i].bits;
    append_text(&definitions, "DEFINE_SLOT(%u, %s)\n", i, format_runs(&runs, &(q7_bits){0}));
    const char *format = q7_formats[q7_slots[i].format].name;
    append_text(&rows,
                "{\"%s_S%d\", \"%s\", %d, get_slot_%u, set_slot_%u, getters[%u], setters[%u], "
                "decode_slot_%u, \"%s\"},\n",
                format, q7_slots[i].position, format, q7_slots[i].position, i, i, i, i, i,
                get_nop_mnemonic(i));
  }
  add_table(q7_format_text("const xtensa_get_field_fn getters[][%u]", fields.count), &getters);
  add_table(q7_format_text("const xtensa_set_field_fn setters[][%u]", fields.count), &setters);
  add_table("xtensa_slot_internal slots[]", &rows);
}

static void add_formats(void) {
  text_stream rows = {0}, tests = {0};
  for (unsigned i = 0; i < q7_format_count; i++) {
    const q7_format *format = &q7_formats[i];
    append_text(&rows, "{\"%s\", %d, store_%u, %d, (const int[]){", format->name, format->bytes,
                define_word(q7_format_codes[i].pattern | q7_format_codes[i].ignored_ones),
                format->slot_count);
    for (int position = 0; position < format->slot_count; position++)
      append_text(&rows, "%d, ", format->first_slot + position);
    append_text(&rows, "}},\n");
    append_text(&tests, "  if (match_bytes(bytes, %s, %s)) return %u;\n",
                format_bits(q7_format_codes[i].mask), format_bits(q7_format_codes[i].pattern), i);
  }
  add_table("xtensa_format_internal formats[]", &rows);
  append_text(&definitions,
              "static int find_format(const unsigned char *bytes) {\n"
              "%s  return XTENSA_UNDEFINED;\n}\n"
              "static int decode_format(const xtensa_insnbuf bundle) {\n"
              "  return find_format((const unsigned char *)bundle);\n}\n"
              "static int decode_length(const unsigned char *bytes) {\n"
              "  int format = find_format(bytes);\n"
              "  return format < 0 ? format : formats[format].length;\n}\n",
              finish_text(&tests));
}

static void add_registers(void) {
  text_stream files = {0}, states = {0};
  for (unsigned i = 0; i < q7_file_limit; i++)
    if (i != Q7_IMMEDIATE)
      append_text(&files, "{\"%s\", \"%s\", %d, %d, %d},\n", q7_files[i].name, q7_files[i].prefix,
                  get_file_index(i), q7_files[i].bits, q7_files[i].count);
  add_table("xtensa_regfile_internal files[]", &files);
  for (unsigned i = 0; i < Q7_STATE_COUNT; i++)
    append_text(&states, "{\"%s\", 32, 0},\n", q7_states[i].name);
  add_table("xtensa_state_internal states[]", &states);
  append_text(&definitions, "static xtensa_funcUnit_internal units[] = {{\"LSU\", %d}};\n",
              Q7_MEMORY_UNITS);
}

static const char *read_installed_file(const char *name) {
  return q7_read_text(q7_get_sibling_path(q7_format_text("../lib/q7/overlay/%s", name)));
}

q7_bytes generate_overlay(void) {
  int max_bytes = 0;
  for (unsigned i = 0; i < q7_format_count; i++)
    max_bytes = MAX(max_bytes, q7_formats[i].bytes);
  append_text(&definitions,
              "/* An overlay for GNU binutils, generated by q7-export-overlay. */\n"
              "enum { MAX_BYTES = %d, BUFFER_WORDS = (MAX_BYTES + 3) / 4 };\n%s%s"
              "DEFINE_ORIGIN(%d, pc + 4)\nDEFINE_ORIGIN(%d, (pc & ~3) + 4)\n"
              "DEFINE_ORIGIN(%d, (pc + 3) & ~3)\n",
              max_bytes, read_installed_file("xtensa-isa.h"), read_installed_file("prelude.inc"),
              Q7_ORIGIN_NEXT_WORD, Q7_ORIGIN_CALL_WORD, Q7_ORIGIN_LITERAL_WORD);
  for (unsigned link = 0; link < LINK_OPERAND_COUNT; link++)
    append_text(&operands, "{\"ar%u\", %u, %d, 1, %d, keep_value, keep_value, 0, 0},\n", 8 * link,
                link, Q7_FILE_AR, XTENSA_OPERAND_IS_REGISTER | XTENSA_OPERAND_IS_INVISIBLE);
  unsigned opcode_count = 0;
  for (unsigned opcode = 0; opcode < q7_opcode_limit; opcode++)
    if (q7_instructions[opcode].slots)
      add_opcode(opcode, opcode_count++);
  add_slots();
  add_formats();
  add_registers();
  add_table("xtensa_operand_internal operands[]", &operands);
  add_table("xtensa_iclass_internal iclasses[]", &iclasses);
  add_table(q7_format_text("const xtensa_opcode_encode_fn encoders[][%u]", q7_slot_count),
            &encoders);
  add_table("xtensa_opcode_internal opcodes[]", &opcodes);
  append_text(&definitions,
              "xtensa_isa_internal xtensa_modules = {0, MAX_BYTES, 0,\n"
              "  %u, formats, decode_format, decode_length, %u, slots, %u, %u, operands,\n"
              "  %u, iclasses, %u, opcodes, 0, %u, files, %d, states, 0,\n"
              "  sizeof sysregs / sizeof *sysregs, sysregs, 0, {255, 255}, {0, 0},\n"
              "  0, 0, 0, 1, units, 0};\n",
              q7_format_count, q7_slot_count, fields.count, operand_rows.count, opcode_count,
              opcode_count, get_file_index(q7_file_limit), Q7_STATE_COUNT);
  char *text = finish_text(&definitions);
  return (q7_bytes){(uint8_t *)text, definitions.size};
}
