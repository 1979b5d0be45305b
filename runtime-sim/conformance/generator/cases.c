/* Prints the statements that run each intrinsic, in the macros of kit/cases.c. */
#include "lib/isa/intrinsics.h"
#include "lib/isa/shuffle_masks.h"
#include "lib/support/tool.h"
#include "lib/timing/timing.h"
#include "runtime-sim/conformance/generator/generator.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static bool is_portable;

static int chosen_pattern, patterns_seen;
static q7_opcode pattern_user;

static void consider_pattern(q7_opcode opcode, const char *name, int number) {
  (void)name;
  if (opcode == pattern_user && random() % ++patterns_seen == 0)
    chosen_pattern = number;
}

static int generate_immediate(q7_opcode opcode, const q7_range *range) {
  if (q7_get_pattern_family(opcode)) {
    pattern_user = opcode;
    patterns_seen = 0;
    q7_visit_patterns(consider_pattern);
    return chosen_pattern;
  }
  if (range->choice_count)
    return range->choices[random() % range->choice_count];
  int count = (range->max - range->min) / range->step + 1;
  if (q7_instructions[opcode].mode != Q7_MODE_NO_ADDRESS && count > 4)
    count = 4;
  return range->min + random() % count * range->step;
}

/* Prints a test for each intrinsic or pattern that the statements name. */
static void print_guards(const char *statements) {
  for (const char *word = statements; *word; word += strspn(word, NAME_CHARACTERS) ?: 1)
    if (strncmp(word, "IVP_", 4) == 0 || strncmp(word, "XT_", 3) == 0)
      printf(" && defined(%.*s)", (int)strspn(word, NAME_CHARACTERS), word);
}

/* `kind` is CASE or RECORD. */
static void print_case(const char *kind, const char *name, int alignment, const char *statements) {
  static unsigned index;
  bool is_recorded = strcmp(kind, "RECORD") == 0;
  printf("#if KIT_IS_IN_PART(%u)%s\n#if !defined(KIT_OMIT_%s)", index++,
         is_recorded ? " && KIT_RECORDS_UNKNOWN" : "", name);
  if (strstr(statements, q7_format_text("%s(", name)) && *name > 'Z')
    printf(" && defined(%s)", name);
  print_guards(statements);
  bool accesses_memory = strstr(statements, "pointer") || strstr(statements, "FIRST_BYTE");
  printf("\n%s(%s, %d, %s)\n#else\nMISSING(%s)\n#endif\n#endif\n", kind, name,
         accesses_memory ? alignment : 0, statements, name);
}

static int get_alignment(const q7_instruction *instruction) {
  return instruction->is_aligning || !instruction->access_bytes ? 1 : instruction->access_bytes;
}

static const q7_operand *find_operand(const q7_instruction *instruction, q7_file_id file) {
  for (int i = 0; i < instruction->operand_count; i++)
    if (instruction->operands[i].file == file)
      return &instruction->operands[i];
  return NULL;
}

/* Whether it saves or restores an alignment register, whose layout in memory is unknown. */
static bool copies_alignment_register(const q7_instruction *instruction) {
  return find_operand(instruction, Q7_FILE_VALIGN) && instruction->access_bytes &&
         !instruction->is_aligning;
}

/* In a portable case, the local variable that stands for a value of an opaque type. */
static const char *format_variable(const q7_instruction *instruction, const q7_c_type *type,
                                   const char *position) {
  if (is_portable && type->kind == Q7_C_OPAQUE && !copies_alignment_register(instruction))
    return strcmp(type->name, "valign") == 0 ? "stream" : "gathered";
  return q7_format_text("VALUE(%s, %s)", type->name, position);
}

/* An amount within the range that docs/isa.md gives, or NULL if the operand is no such amount. */
static const char *format_amount(const q7_instruction *instruction, const q7_operand *operand,
                                 const q7_c_type *type, int position) {
  int minimum = 0, maximum;
  if (strcmp(operand->name, "n") != 0)
    return NULL;
  if (strncmp(instruction->name, "IVP_PACKV", strlen("IVP_PACKV")) == 0) {
    maximum = strstr(instruction->name, "X24") ? 23 : strstr(instruction->name, "X48") ? 32 : 54;
  } else if (strncmp(instruction->name, "IVP_S", strlen("IVP_S")) == 0 && type->lanes) {
    minimum = -2 * type->lane_bits;
    maximum = 2 * type->lane_bits - 1;
  } else {
    return NULL;
  }
  return q7_format_text("BOUNDED(%s, %d, %d, %d, %d)", type->name, position, type->lane_bits / 8,
                        minimum, maximum);
}

/* The operand that follows the pointer keeps addresses in the kit's memory, and aligned. */
static const char *format_offset(const q7_instruction *instruction, const q7_operand *operand,
                                 const q7_c_type *type, int position) {
  int alignment = get_alignment(instruction);
  if (operand->file != Q7_FILE_AR)
    return is_portable
               ? q7_format_text("OFFSETS(%s, %d, %d, %d)", type->name, position,
                                type->lane_bits / 8, alignment)
               : q7_format_text("VALUE(%s, %d) & (256 - %d)", type->name, position, alignment);
  if (is_portable && instruction->is_aligning && instruction->mode != Q7_MODE_POST_COUNT)
    return q7_format_text("BOUNDED(int, %d, 4, 0, %d)", position, Q7_VECTOR_BYTES);
  return q7_format_text("(VALUE(int, %d) %% 100 & -%d)", position, alignment);
}

static const char *format_argument(const q7_intrinsic *intrinsic, int position) {
  q7_parameter parameter = intrinsic->parameters[position];
  if (parameter.operand < 0)
    return "1";
  const q7_instruction *instruction = &q7_instructions[intrinsic->opcode];
  const q7_operand *operand = &instruction->operands[parameter.operand];
  const q7_c_type *type = &q7_c_types[parameter.type];
  if (operand->file == Q7_IMMEDIATE)
    return q7_format_text("%d", generate_immediate(intrinsic->opcode, &operand->range));
  if (operand->is_pointer)
    return "pointer";
  int pointer = q7_find_pointer_operand(instruction);
  if (pointer >= 0 && parameter.operand == pointer + 1 &&
      (operand->file == Q7_FILE_AR || instruction->mode == Q7_MODE_SCATTERED))
    return format_offset(instruction, operand, type, position);
  const char *amount = is_portable ? format_amount(instruction, operand, type, position) : NULL;
  return amount ?: format_variable(instruction, type, q7_format_text("%d", position));
}

/* Surrounds a call with the statements that set up and observe state that has no portable layout.
   They use the positions 5 to 7, which no such intrinsic has. */
static const char *add_state_accesses(const q7_instruction *instruction, const char *call) {
#define STORE_TO_STREAM(position)                                                                  \
  "IVP_SAV2NX8_XP(VALUE(xb_vec2Nx8, " #position "), stream, pointer, BOUNDED(int, 5, 4, 0, 63))"
  const char *before = "", *after = "";
  const q7_operand *stream = find_operand(instruction, Q7_FILE_VALIGN),
                   *gathered = find_operand(instruction, Q7_FILE_GVR);
  if (copies_alignment_register(instruction))
    return call;
  if (stream && (instruction->may_store || instruction == &q7_instructions[Q7_OP_IVP_ZALIGN])) {
    before = stream->is_read ? "valign stream = IVP_ZALIGN(); " STORE_TO_STREAM(6) "; "
                             : "valign stream; ";
    if (!stream->is_read || find_operand(instruction, Q7_FILE_VEC))
      after = "; " STORE_TO_STREAM(7) "; IVP_SAPOS2NX8_FP(stream, pointer)";
  } else if (stream) {
    before = "valign stream = IVP_LA2NX8_PP(pointer); ";
    after = "; IVP_LA2NX8_IP(VALUE(xb_vec2Nx8, 7), stream, pointer)";
  } else if (gathered && gathered->is_read) {
    before = "xb_gsr gathered = IVP_GATHERANX16(pointer, OFFSETS(xb_vecNx16U, 6, 2, 2)); ";
  } else if (gathered && strstr(call, "gathered")) {
    before = "xb_gsr gathered; ";
    after = "; VALUE(xb_vecNx16, 7) = IVP_GATHERDNX16(gathered)";
  } else if (q7_is_gather_or_scatter(instruction) && instruction->may_store) {
    after = "; IVP_SCATTERW()";
  } else if ((instruction->reads | instruction->writes) & 0xff << Q7_STATE_FS0) {
    before = "IVP_MOVFSV(VALUE(xb_vec2Nx8, 6)); ";
    after = "; VALUE(xb_vec2Nx8, 7) = IVP_MOVVFS()";
  }
  return q7_format_text("%s%s%s", before, call, after);
}

/* q7-clang turns these intrinsics into a plain access or a copy, also at -O0. */
static bool is_expanded(q7_opcode opcode) {
  q7_opcode offset_form = q7_get_offset_form(opcode);
  const char *generic = q7_operation_infos[opcode].generic;
  return (offset_form != Q7_NO_OPCODE && offset_form != opcode) ||
         (generic && strcmp(generic, "copy") == 0);
}

/* The call as inline assembly. `values` has the C expression of each operand. A vec operand may
   have a scalar type, so it goes through a whole vector. */
static const char *format_assembly(const q7_instruction *instruction, const char *const values[]) {
  static const char constraints[Q7_FILE_COUNT] = {[Q7_FILE_AR] = 'a',     [Q7_FILE_VEC] = 'v',
                                                  [Q7_FILE_VBOOL] = 'y',  [Q7_FILE_WVEC] = 'w',
                                                  [Q7_FILE_VALIGN] = 'u', [Q7_FILE_PR] = 'q'};
  const char *text = instruction->mnemonic, *lists[2] = {"", ""}, *before = "", *after = "";
  for (int i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    const char *value = values[i], **list = &lists[operand->is_written];
    text = q7_format_text("%s%s %s", text, i ? "," : "",
                          operand->file == Q7_IMMEDIATE ? value : q7_format_text("%%[o%d]", i));
    if (operand->file == Q7_IMMEDIATE)
      continue;
    if (operand->file == Q7_FILE_VEC && operand->is_written) {
      before = "xb_vec2Nx8 lanes; ";
      after = q7_format_text("; %1$s = *(__typeof__(%1$s) *)&lanes", value);
      value = "lanes";
    } else if (operand->file == Q7_FILE_VEC) {
      value = q7_format_text("*(xb_vec2Nx8 *)&%s", value);
    }
    const char *direction = !operand->is_written ? "" : operand->is_read ? "+" : "=&";
    *list = q7_format_text("%s%s[o%d] \"%s%c\"(%s)", *list, **list ? ", " : "", i, direction,
                           constraints[operand->file], value);
  }
  return q7_format_text("%s__asm__ volatile(\"%s\" : %s : %s : \"memory\")%s", before, text,
                        lists[1], lists[0], after);
}

/* A pattern, if there is one, is the last argument. Without `result`, the macro gives the type. */
static void print_call(const char *name, const char *macro, const q7_intrinsic *intrinsic,
                       const q7_parameter *result, const char *pattern) {
  const q7_instruction *instruction = &q7_instructions[intrinsic->opcode];
  const char *call = q7_format_text("%s(", macro), *values[Q7_MAX_OPERANDS] = {0};
  for (int i = 0; i < intrinsic->parameter_count; i++) {
    const char *argument =
        pattern && i == intrinsic->parameter_count - 1 ? pattern : format_argument(intrinsic, i);
    call = q7_format_text("%s%s%s", call, i ? ", " : "", argument);
    if (intrinsic->parameters[i].operand >= 0)
      values[intrinsic->parameters[i].operand] = argument;
  }
  call = q7_format_text(result ? "%s)" : "KEEP(%s))", call);
  if (result && result->is_written) {
    values[result->operand] = format_variable(instruction, &q7_c_types[result->type], "RESULT");
    call = q7_format_text("%s = %s", values[result->operand], call);
  }
  if (is_portable && is_expanded(intrinsic->opcode))
    call = q7_format_text("INTRINSIC_OR_ASSEMBLY((%s), %s)", call,
                          format_assembly(instruction, values));
  bool is_unknown =
      (instruction->evidence == Q7_EVIDENCE_UNKNOWN && !q7_get_pattern_family(intrinsic->opcode)) ||
      (is_portable && copies_alignment_register(instruction));
  bool needs_gather = is_portable && find_operand(instruction, Q7_FILE_GVR) &&
                      !q7_is_gather_or_scatter(instruction);
  print_case(is_unknown ? "RECORD" : "CASE", name, needs_gather ? 2 : get_alignment(instruction),
             is_portable ? add_state_accesses(instruction, call) : call);
}

static bool print_pattern(const char *name, long number) {
  for (const q7_intrinsic *user = q7_intrinsics; user < q7_intrinsics + q7_intrinsic_count; user++)
    if (user->opcode != Q7_NO_OPCODE &&
        q7_get_pattern_bytes(user->opcode, number, &(q7_byte_maps){0})) {
      print_call(name, user->name, user, &user->result, name);
      printf("#if KIT_RECORDS_UNKNOWN && KIT_PART == 0 && defined(%1$s)\nCONSTANT(%1$s)\n#endif\n",
             name);
      return true;
    }
  return false;
}

static bool print_gather(const char *name) {
  char start[64] = "IVP_GATHERA";
  if (sscanf(name, "IVP_GATHER%50s", start + strlen(start)) != 1)
    return false;
  print_call(name, name, q7_find_intrinsic(start), NULL, NULL);
  return true;
}

/* The last cast in the body gives the argument's type. */
static bool print_conversion(const char *name, char *body) {
  if (!strstr(name, "_rtor_") && !strstr(name, "_FROM"))
    return false;
  *strstr(body, ")(__VA_ARGS__)") = 0;
  print_case("CASE", name, 1,
             q7_format_text("KEEP(%s(VALUE(%s, 0)))", name, strrchr(body, '(') + 1));
  return true;
}

static void print_access(const char *name, const char *body) {
  char helper[32], type[32];
  if (sscanf(body, "(...) __q7_%31[a-z_](%31[^,]", helper, type) != 2 ||
      (!strstr(helper, "load") && !strstr(helper, "store")) ||
      (is_portable && (strcmp(type, "valign") == 0 || strcmp(type, "xb_gsr") == 0)))
    return;
  print_case(
      "CASE", name, Q7_VECTOR_BYTES,
      q7_format_text(strcmp(helper, "load") == 0
                         ? "(STORED(%2$s), KEEP(%1$s((void *)((char *)pointer - STEP), STEP)))"
                         : "(STORED(%2$s), %1$s(VALUE(%2$s, 0), pointer, STEP))",
                     name, type));
}

static void print_macro_case(const char *name, char *body) {
  const q7_intrinsic *intrinsic = q7_find_intrinsic(name);
  if (intrinsic)
    print_call(name, name, intrinsic, &intrinsic->result, NULL);
  else if (strstr(name, "IVP_ZERO"))
    print_case("CASE", name, 1, q7_format_text("KEEP(%s())", name));
  else if (!print_pattern(name, strtol(body, NULL, 0)) && !print_gather(name) &&
           !print_conversion(name, body))
    print_access(name, body);
}

static bool is_intrinsic_macro(const char *name) {
  if (*name >= 'a')
    return strstr(name, "_rtor_") || strstr(name, "_load") || strstr(name, "_store");
  return strncmp(name, "IVP_", 4) == 0 || strncmp(name, "XT_", 3) == 0;
}

void print_cases(bool are_portable) {
  is_portable = are_portable;
  char line[4096], name[64];
  for (int body_offset; fgets(line, sizeof line, stdin);)
    if (sscanf(line, "#define %63[^ (]%n", name, &body_offset) == 1 && is_intrinsic_macro(name))
      print_macro_case(name, line + body_offset);
  puts("/* Sequences and scalar instructions. */");
#define CASE(name, alignment, ...) print_case("CASE", #name, alignment, #__VA_ARGS__);
#define UNPORTABLE_CASE(...)                                                                       \
  if (!is_portable)                                                                                \
  CASE(__VA_ARGS__)
#include "runtime-sim/conformance/generator/sequence_cases.def"
}
