/* What the records say about an instruction: for --explain, and as the reference in docs/. */
#include "lib/isa/diagnostics.h"
#include "lib/isa/intrinsics.h"
#include "runtime-sim/inspector/views.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  const char *name, *about;
} family;

typedef struct {
  unsigned family;
  const char *summary;
} note;

#include "q7_notes.inc"

typedef Q7_LIST(const char *) string_list;

static const struct {
  const char *name, *meaning;
} evidence[Q7_EVIDENCE_COUNT] = {
    [Q7_EVIDENCE_OBSERVED] = {"observed",
                              "rests on published values, code or tables of the vendor's model"},
    [Q7_EVIDENCE_USAGE] = {"usage", "rests on how production code uses it"},
    [Q7_EVIDENCE_INFERRED] = {"inferred", "rests on a sibling instruction, or on prose"},
    [Q7_EVIDENCE_UNKNOWN] =
        {"unknown",
         "is not established: the compiler never picks it, and the simulator stops at it"},
};

static const char *join_strings(string_list parts, const char *separator) {
  const char *text = "";
  Q7_FOR_EACH(part, parts) { text = q7_format_text("%s%s%s", text, *text ? separator : "", *part); }
  return text;
}

static const char *describe_syntax(const q7_instruction *instruction) {
  string_list names = {0};
  for (unsigned i = 0; i < instruction->operand_count; i++)
    Q7_APPEND(names) = instruction->operands[i].name;
  return q7_format_text("%s%s%s", instruction->mnemonic, names.count ? " " : "",
                        join_strings(names, ", "));
}

static string_list describe_operands(const q7_instruction *instruction) {
  string_list lines = {0};
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    q7_message line = {0};
    q7_append_format(&line, "%s: ", operand->name);
    if (operand->file == Q7_IMMEDIATE) {
      q7_append_format(&line, "%s",
                       operand->range.origin == Q7_ORIGIN_ABSOLUTE ? "" : "a label, at an offset ");
      q7_append_range(&line, &operand->range);
    } else {
      q7_append_format(&line, "%s", q7_files[operand->file].name);
      if (operand->lanes && operand->file == Q7_FILE_VEC)
        q7_append_format(&line, " %ux%s%u", operand->lanes, operand->is_float ? "f" : "",
                         operand->lane_bits);
      if (operand->is_read)
        q7_append_format(&line, ", read %u", operand->use_stage);
      if (operand->is_written)
        q7_append_format(&line, ", written %u", operand->def_stage);
    }
    Q7_APPEND(lines) = q7_format_text("%s", line.text);
  }
  return lines;
}

/* To the usual consumer of each result; an operand that is also read may feed itself sooner. */
static string_list describe_latencies(const q7_instruction *instruction) {
  enum { ADDRESS_STAGE = 1, SCALAR_STAGE = 4, VECTOR_STAGE = 10 };
  string_list lines = {0};
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    if (!operand->is_written)
      continue;
    bool is_scalar = operand->file == Q7_FILE_AR || operand->file == Q7_FILE_BR;
    int ready = q7_get_ready_stage(instruction, operand->def_stage);
    int usual = q7_compute_latency(ready, is_scalar ? SCALAR_STAGE : VECTOR_STAGE);
    int to_itself = q7_compute_latency(ready, operand->use_stage);
    int to_address = q7_compute_latency(ready, ADDRESS_STAGE);
    q7_message line = {0};
    q7_append_format(&line, "%s: %d", operand->name, usual);
    if (operand->is_read && to_itself != usual)
      q7_append_format(&line, ", %d to itself", to_itself);
    if (operand->file == Q7_FILE_AR && to_address != usual)
      q7_append_format(&line, ", %d to an address", to_address);
    Q7_APPEND(lines) = q7_format_text("%s", line.text);
  }
  return lines;
}

static string_list describe_slots(q7_opcode opcode) {
  const q7_instruction *instruction = &q7_instructions[opcode];
  q7_slot_set sets[] = {instruction->slots & ~instruction->guessed_slots,
                        instruction->guessed_slots};
  string_list lines = {0};
  for (unsigned is_guessed = 0; is_guessed < 2; is_guessed++)
    if (sets[is_guessed]) {
      q7_message line = {0};
      q7_append_slots(&line, sets[is_guessed]);
      Q7_APPEND(lines) = q7_format_text("%s%s", is_guessed ? "guessed: " : "", line.text);
    }
  return lines;
}

static const char *describe_encoding(q7_opcode opcode) {
  q7_slot_set exact = 0;
  for (q7_slot_id slot = 0; slot < q7_slot_count; slot++)
    if (q7_instructions[opcode].slots >> slot & 1 &&
        q7_get_placement_match(opcode, slot) == Q7_MATCH_EXACT)
      exact |= 1ULL << slot;
  if (!exact || exact == q7_instructions[opcode].slots)
    return exact ? "the vendor's" : "not known to be the vendor's";
  q7_message text = {0};
  q7_append_slots(&text, exact);
  return q7_format_text("the vendor's only in %s", text.text);
}

static const char *describe_signature(const q7_intrinsic *intrinsic) {
  const q7_operand *operands = q7_instructions[intrinsic->opcode].operands;
  string_list parameters = {0};
  for (unsigned i = 0; i < intrinsic->parameter_count; i++) {
    q7_parameter parameter = intrinsic->parameters[i];
    const char *type = q7_c_types[parameter.type].name;
    Q7_APPEND(parameters) =
        q7_format_text("%s%s%s%s",
                       !parameter.is_written ? ""
                       : parameter.is_read   ? "inout "
                                             : "out ",
                       type, type[strlen(type) - 1] == '*' ? "" : " ",
                       parameter.operand < 0 ? "hint" : operands[parameter.operand].name);
  }
  return q7_format_text("%s %s(%s)", q7_c_types[intrinsic->result.type].name, intrinsic->name,
                        join_strings(parameters, ", "));
}

static string_list describe_intrinsics(q7_opcode opcode) {
  string_list lines = {0};
  for (size_t i = 0; i < q7_intrinsic_count; i++)
    if (q7_intrinsics[i].opcode == opcode)
      Q7_APPEND(lines) = describe_signature(&q7_intrinsics[i]);
  return lines;
}

static q7_opcode find_opcode(const char *name) {
  char *upper = q7_format_text("%s", name);
  for (char *letter = upper; *letter; letter++)
    *letter = toupper((unsigned char)*letter);
  const char *prefixed = q7_format_text("IVP_%s", upper), *spellings[] = {upper, prefixed};
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
    q7_opcode opcode = q7_find_mnemonic(spellings[i], strlen(spellings[i]));
    const q7_intrinsic *intrinsic = q7_find_intrinsic(spellings[i]);
    if (opcode > Q7_NO_OPCODE)
      q7_report_fatal_error("the core file gives only the encoding of %s, which has no record",
                            name);
    if (opcode != Q7_NO_OPCODE || (intrinsic && (opcode = intrinsic->opcode) != Q7_NO_OPCODE))
      return opcode;
  }
  enum { MAX_SUGGESTIONS = 12 };
  string_list similar = {0};
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT && similar.count < MAX_SUGGESTIONS; opcode++)
    if (strcasestr(q7_instructions[opcode].mnemonic, name))
      Q7_APPEND(similar) = q7_instructions[opcode].mnemonic;
  q7_report_fatal_error("no single instruction is called %s%s%s", name,
                        similar.count ? "; similar: " : "", join_strings(similar, ", "));
}

static void print_field(FILE *out, const char *title, string_list lines) {
  Q7_FOR_EACH(line, lines) {
    fprintf(out, "  %-10s %s\n", line == lines.items ? title : "", *line);
  }
}

void explain_instruction(const char *name, FILE *out) {
  q7_opcode opcode = find_opcode(name);
  const q7_instruction *instruction = &q7_instructions[opcode];
  fprintf(out, "%s\n  semantics  %s\n", describe_syntax(instruction), notes[opcode].summary);
  print_field(out, "operands", describe_operands(instruction));
  print_field(out, "slots", describe_slots(opcode));
  print_field(out, "latency", describe_latencies(instruction));
  print_field(out, "intrinsic", describe_intrinsics(opcode));
  fprintf(out, "  evidence   %s: the result %s\n  encoding   %s\n",
          evidence[instruction->evidence].name, evidence[instruction->evidence].meaning,
          describe_encoding(opcode));
}

/* In a Markdown table, even code needs its bars escaped. */
static void write_cell(FILE *out, string_list lines, const char *quote) {
  fputs("| ", out);
  Q7_FOR_EACH(line, lines) {
    fprintf(out, "%s%s", line == lines.items ? "" : "<br>", quote);
    for (const char *letter = *line; *letter; letter++)
      fprintf(out, *letter == '|' ? "\\%c" : "%c", *letter);
    fputs(quote, out);
  }
  fputc(' ', out);
}

#define ONE(text) ((string_list){(const char *[]){text}, 1})

static size_t write_family(unsigned index, FILE *out) {
  fprintf(out, "# %s\n\n%s The [index](README.md) explains the columns.\n\n", families[index].name,
          families[index].about);
  fputs("| Instruction | Semantics | Operands | Slots | Latency | Intrinsics | Evidence "
        "|\n|---|---|---|---|---|---|---|\n",
        out);
  size_t count = 0;
  for (q7_opcode opcode = 0; opcode < Q7_OPCODE_COUNT; opcode++) {
    const q7_instruction *instruction = &q7_instructions[opcode];
    if (notes[opcode].family != index)
      continue;
    write_cell(out, ONE(describe_syntax(instruction)), "`");
    write_cell(out, ONE(notes[opcode].summary), "`");
    write_cell(out, describe_operands(instruction), "");
    write_cell(out, describe_slots(opcode), "");
    write_cell(out, describe_latencies(instruction), "");
    write_cell(out, describe_intrinsics(opcode), "`");
    fprintf(out, "| %s |\n", evidence[instruction->evidence].name);
    count++;
  }
  return count;
}

void write_reference(const char *directory) {
  mkdir(directory, ACCESSPERMS);
  buffered_file index;
  FILE *out = begin_file(&index);
  fputs("# Instruction and intrinsic reference\n\n"
        "Generated from the records in `TableGen/` by `ninja -C build reference`.\n"
        "`q7-bundles --explain NAME` shows one entry, with its encoding.\n\n"
        "| Family | Instructions | Holds |\n|---|--:|---|\n",
        out);
  for (unsigned i = 0; i < sizeof families / sizeof *families; i++) {
    buffered_file page;
    size_t count = write_family(i, begin_file(&page));
    finish_file(&page, q7_format_text("%s/%s.md", directory, families[i].name));
    fprintf(out, "| [%1$s](%1$s.md) | %2$zu ", families[i].name, count);
    write_cell(out, ONE(families[i].about), "");
    fputs("|\n", out);
  }
  fputs("\n## Columns\n\n"
        "- **Operands** give the register file, the lanes, and the pipeline stages in which each "
        "is read and written.\n"
        "- **Slots** that are guessed are used like the others, but no source lists them.\n"
        "- **Latency** is in cycles of the [timing model](../timing.md); 1 is back to back.\n"
        "- **Intrinsics** take a variable for each `out` and `inout` parameter.\n",
        out);
  for (q7_evidence kind = 0; kind < Q7_EVIDENCE_COUNT; kind++)
    fprintf(out, "- **Evidence** `%s`: the result %s.\n", evidence[kind].name,
            evidence[kind].meaning);
  finish_file(&index, q7_format_text("%s/README.md", directory));
}
