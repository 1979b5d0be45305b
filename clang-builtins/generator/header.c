/* Prints the parts of <xtensa/tie/xt_ivpn.h> that follow from the instruction descriptors: with the
   argument "names" its types and macros, and with "prototypes" what other compilers need to read
   it. */
#include "lib/isa/constants.h"
#include "lib/isa/intrinsics.h"
#include "lib/isa/shuffle_masks.h"
#include <stdio.h>
#include <string.h>

#define EACH_TYPE(type)                                                                            \
  for (const q7_c_type *type = q7_c_types; type < q7_c_types + q7_c_type_count; type++)
#define EACH_INTRINSIC(intrinsic)                                                                  \
  for (const q7_intrinsic *intrinsic = q7_intrinsics;                                              \
       intrinsic < q7_intrinsics + q7_intrinsic_count; intrinsic++)

static const char *get_lane_name(const q7_c_type *type) {
  if (type->is_float)
    return type->lane_bits == 16 ? "__q7_half" : "float";
  switch (type->lane_bits) {
  case 1:
    return "__q7_bit";
  case 8:
    return type->is_signed ? "signed char" : "unsigned char";
  case 16:
    return type->is_signed ? "short" : "unsigned short";
  case 32:
    return type->is_signed ? "int" : "unsigned";
  default:
    return "long long";
  }
}

static const char *get_sign_suffix(const q7_c_type *type) { return type->is_signed ? "" : "U"; }

static void print_type(const q7_c_type *type) {
  int bytes = type->lanes * type->lane_bits / 8;
  if (type->kind == Q7_C_ACCUMULATOR || type->kind == Q7_C_OPAQUE)
    /* Lanes of their own keep a user's vector out of these register files. With a negative
       enumerator, gdb prints them as numbers and not as flags. */
    printf("enum __q7_lane_%1$s : %2$s { __q7_rare_%1$s = -0x7f654321 };\ntypedef enum "
           "__q7_lane_%1$s ",
           type->name, get_lane_name(type));
  else
    printf("typedef %s ", get_lane_name(type));
  if (type->lanes)
    printf("__attribute__((__ext_vector_type__(%d), __aligned__(%d))) ", type->lanes,
           bytes < Q7_VECTOR_BYTES ? bytes : Q7_VECTOR_BYTES);
  printf("%s;\n", type->name);

  static const char *const accesses[] = {"loadi",  "loadx",  "loadip",  "loadxp",
                                         "storei", "storex", "storeip", "storexp"};
  for (size_t i = 0; i < sizeof accesses / sizeof *accesses; i++)
    printf("#define %1$s_%2$s(...) __q7_%3$s%4$s(%1$s, __VA_ARGS__)\n", type->name, accesses[i],
           i < 4 ? "load" : "store", strchr(accesses[i], 'p') ? "_and_step" : "");
  if (type->kind == Q7_C_VECTOR || type->kind == Q7_C_ACCUMULATOR)
    printf("#define IVP_ZERO%s%s() ((%s)0)\n", type->shape, get_sign_suffix(type), type->name);
}

static bool is_vec_register_type(const q7_c_type *type) {
  return type->kind == Q7_C_VECTOR || (type->kind == Q7_C_SCALAR && *type->shape);
}

static const q7_c_type *get_vector_type(const q7_c_type *type) {
  return q7_find_c_type(Q7_C_VECTOR, 8 * Q7_VECTOR_BYTES / type->lane_bits, type->is_signed,
                        type->is_float);
}

/* A scalar is lane 0 of its register. It goes to every lane, under zeros if those are wider. */
static void print_reinterpretation(const q7_c_type *to, const q7_c_type *from) {
  printf("#define IVP_MOV%s%s_FROM%s%s(...) ((%s)(%s)(__q7_bits)", to->shape, get_sign_suffix(to),
         from->shape, get_sign_suffix(from), to->name, get_vector_type(to)->name);
  if (!from->lanes && from->lane_bits < to->lane_bits)
    printf("(%s)(%s)(%s)(__q7_bits)",
           q7_find_c_type(Q7_C_VECTOR, 8 * Q7_VECTOR_BYTES / to->lane_bits, false, false)->name,
           from->lane_bits == 8 ? "xb_int8U" : "xb_int16U",
           q7_find_c_type(Q7_C_VECTOR, 8 * Q7_VECTOR_BYTES / from->lane_bits, false, false)->name);
  printf("(%s)(%s)(__VA_ARGS__))\n", get_vector_type(from)->name, from->name);
}

/* C leaves a float undefined that is too large for an integer; as a vector's lane it saturates. */
static void print_conversion(const char *from, const char *from_type, const char *to,
                             const char *to_type, bool truncates) {
  printf("#define %s_rtor_%s(...) ((%s)%s(%s)(__VA_ARGS__))\n", from, to, to_type,
         truncates ? "(xb_vecN_2xf32)" : "", from_type);
}

static void print_conversions(const q7_c_type *from) {
  bool is_one_float = from->is_float && !from->lanes;
  EACH_TYPE(to) {
    if (to == from)
      continue;
    if (is_vec_register_type(to) && is_vec_register_type(from) && (to->lanes || from->lanes))
      print_reinterpretation(to, from);
    if (*to->shape && *from->shape && to->lanes == from->lanes && to->kind != Q7_C_MASK &&
        from->kind != Q7_C_MASK)
      print_conversion(from->name, from->name, to->name, to->name, is_one_float && !to->is_float);
  }
  static const char *const integers[][2] = {{"int8", "signed char"}, {"uint8", "unsigned char"},
                                            {"int16", "short"},      {"uint16", "unsigned short"},
                                            {"int32", "int"},        {"uint32", "unsigned"}};
  for (size_t i = 0; is_vec_register_type(from) && i < sizeof integers / sizeof *integers; i++) {
    print_conversion(from->name, from->name, integers[i][0], integers[i][1], is_one_float);
    print_conversion(integers[i][0], integers[i][1], from->name, from->name, false);
  }
}

/* A gather and the read of its result, in one. */
static void print_combined_gather(const char *start) {
  const char *tail = start + strlen("IVP_GATHERA");
  size_t length = strlen(tail) - (strstr(tail, "_V") ? 2 : 0);
  length -= tail[length - 1] == 'T';
  printf("#define IVP_GATHER%s(...) " Q7_INTRINSIC_PREFIX "IVP_GATHERD%.*s(" Q7_INTRINSIC_PREFIX
         "%s(__VA_ARGS__))\n",
         tail, (int)length, tail, start);
}

static void print_pattern(q7_opcode opcode, const char *name, int number) {
  (void)opcode;
  printf("#define %s %#x\n", name, number);
}

static void print_names(void) {
  EACH_TYPE(type) {
    if (type->lane_bits && strcmp(type->name, "int") != 0) {
      print_type(type);
      print_conversions(type);
    }
  }
  EACH_INTRINSIC(intrinsic) {
    if (intrinsic->opcode != Q7_NO_OPCODE)
      printf("#define %1$s " Q7_INTRINSIC_PREFIX "%1$s\n", intrinsic->name);
    if (strstr(intrinsic->name, "IVP_GATHERA"))
      print_combined_gather(intrinsic->name);
  }
  q7_visit_patterns(print_pattern);
}

/* Stock clang lacks the dialect's conversions. So a second overload takes any arguments, and vector
   results are GNU vectors, which it converts freely. */
static void print_prototype(const q7_intrinsic *intrinsic) {
  const q7_c_type *result = &q7_c_types[intrinsic->result.type];
  char head[128];
  snprintf(head, sizeof head, "__attribute__((__overloadable__)) %s%s " Q7_INTRINSIC_PREFIX "%s",
           result->kind == Q7_C_VECTOR ? "__q7_any_" : "", result->name, intrinsic->name);
  printf("%s(", head);
  for (int i = 0; i < intrinsic->parameter_count; i++) {
    q7_parameter parameter = intrinsic->parameters[i];
    const q7_c_type *type = &q7_c_types[parameter.type];
    printf("%s%s%s %s%s", i ? ", " : "", type->kind == Q7_C_POINTER ? "const " : "", type->name,
           !parameter.is_written ? "__"
           : parameter.is_read   ? "__inout_"
                                 : "__out_",
           parameter.operand < 0
               ? "hint"
               : q7_instructions[intrinsic->opcode].operands[parameter.operand].name);
  }
  printf(intrinsic->parameter_count ? ");\n%s(...);\n" : "void);\n", head);
}

static void print_prototypes(void) {
  EACH_TYPE(type) {
    if (type->kind == Q7_C_VECTOR)
      printf("typedef %s __attribute__((__vector_size__(64))) __q7_any_%s;\n", get_lane_name(type),
             type->name);
  }
  EACH_INTRINSIC(intrinsic) {
    if (intrinsic->opcode != Q7_NO_OPCODE)
      print_prototype(intrinsic);
  }
}

int main(int argc, char **argv) {
  if (argc != 3 || !freopen(argv[2], "w", stdout))
    return 1;
  puts("/* Generated from the machine description. Include <xtensa/tie/xt_ivpn.h> instead. */");
  if (strcmp(argv[1], "names") == 0)
    print_names();
  else
    print_prototypes();
  return fclose(stdout) != 0;
}
