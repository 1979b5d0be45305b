/* random-vectors FIRST COUNT prints a C program with one function of random vector operations for
   each seed. The program prints a hash for each, and no result in it is undefined, so every
   compiler for a little-endian machine must give the same output. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))
#define ONE_OF(...)                                                                                \
  ((const char *[]){__VA_ARGS__})[draw_below(LENGTH(((const char *[]){__VA_ARGS__})))]

typedef struct {
  char kind; /* s, u or f */
  int bits, lanes;
} shape;

enum { STEPS = 7, MOST_LANES = 128, MEMORY_BYTES = 2048 };

static const int LANE_COUNTS[] = {1, 2, 3, 4, 4, 7, 8, 8, 16, 16, 16, 24, 32, 32, 32, 64, 64, 128};

static uint64_t state;
static shape values[1024];
static int value_count;

static uint32_t generate_word(void) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)((state ^ state >> 29) >> 24);
}
static int draw_below(int limit) { return (int)(generate_word() % limit); }

/* The text lives until the program ends. */
__attribute__((format(printf, 1, 2))) static const char *format_text(const char *format, ...) {
  static char pool[1 << 20];
  static size_t used;
  if (used > sizeof pool / 2)
    used = 0;
  char *start = pool + used;
  va_list arguments;
  va_start(arguments, format);
  used += vsnprintf(start, sizeof pool - used, format, arguments) + 1;
  va_end(arguments);
  return start;
}

static const char *get_lane_type(shape s) { return format_text("%c%d", s.kind, s.bits); }
static const char *get_type(shape s) { return format_text("V(%s, %d)", get_lane_type(s), s.lanes); }
static shape change_kind(char kind, shape s) { return (shape){kind, s.bits, s.lanes}; }

/* 64-bit lanes are scalar code, so they are kept few. */
static shape generate_shape(int lanes) {
  int bits = 8 << draw_below(lanes <= 8 && !draw_below(3) ? 4 : 3);
  return (shape){"suf"[draw_below(bits == 8 ? 2 : 3)], bits, lanes};
}

static int define_value(shape s, const char *expression) {
  printf("  %s v%d = (%s)(%s);\n", get_type(s), value_count, get_type(s), expression);
  values[value_count] = s;
  return value_count++;
}

static int select_lanes(const char *mask, int yes, int no) {
  const char *bits = get_type(change_kind('s', values[yes]));
  int m = define_value(change_kind('s', values[yes]), mask);
  return define_value(values[yes],
                      format_text("(v%d & (%s)v%d) | (~v%d & (%s)v%d)", m, bits, yes, m, bits, no));
}

static int emit_splat(shape s, const char *scalar) {
  return define_value(s, format_text("(%s)(%s) - (%s){0}", get_lane_type(s), scalar, get_type(s)));
}

/* Machines differ in the bits of a NaN. */
static int replace_nan(int v) {
  if (values[v].kind != 'f')
    return v;
  return select_lanes(format_text("v%d == v%d", v, v), v, emit_splat(values[v], "7"));
}

static int emit_conversion(int v, shape to) {
  shape from = values[v];
  if (from.kind == 'f' && to.kind != 'f') {
    const char *limit = to.bits == 8 ? "127" : to.bits == 16 || from.bits == 16 ? "32000" : "2e9";
    const char *lowest = to.kind == 'u' ? "0" : format_text("-%s", limit);
    v = select_lanes(format_text("(v%d > v%d) & (v%d < v%d)", v, emit_splat(from, lowest), v,
                                 emit_splat(from, limit)),
                     v, emit_splat(from, "1"));
  }
  return define_value(to, format_text("__builtin_convertvector(v%d, %s)", v, get_type(to)));
}

static const char *generate_address(const char *memory, shape s) {
  int alignment = draw_below(2) ? 64 : s.bits / 8 << draw_below(4);
  return format_text("__builtin_assume_aligned(%s + offset * %d + %d, %d)", memory, alignment,
                     draw_below(256 / alignment) * alignment, alignment);
}

static int emit_load(shape s) {
  if (s.kind == 'f')
    return define_value(s,
                        format_text("__builtin_convertvector(v%d, %s) * (%s)0.375",
                                    emit_load(change_kind('s', s)), get_type(s), get_lane_type(s)));
  int v = define_value(s, format_text("(%s){0}", get_type(s)));
  printf("  __builtin_memcpy(&v%d, %s, %d);\n", v, generate_address("in", s), s.lanes * s.bits / 8);
  return v;
}

static void emit_store(int v) {
  v = replace_nan(v);
  printf("  __builtin_memcpy(%s, &v%d, %d);\n  mix();\n", generate_address("out", values[v]), v,
         values[v].lanes * values[v].bits / 8);
}

/* A splat, a short period, a sequence, or noise with a few lanes that are not constant. */
static int emit_literal(shape s) {
  int period = draw_below(2) ? 1 << draw_below(4) : s.lanes, style = draw_below(4),
      pattern[MOST_LANES];
  const char *list = "";
  for (int i = 0; i < s.lanes; i++) {
    pattern[i] = i >= period  ? pattern[i - period]
                 : style == 0 ? i + 3
                 : style == 1 ? draw_below(40) - 8
                              : (int)generate_word() >> draw_below(32);
    bool is_variable = style == 3 && !draw_below(4);
    list = format_text("%s(%s)%s, ", list, get_lane_type(s),
                       is_variable ? format_text("in[%d]", draw_below(3))
                                   : format_text("%d", pattern[i]));
  }
  return define_value(s, format_text("(%s){%s}", get_type(s), list));
}

static int choose_operand(shape s) {
  for (int tries = 0; value_count && tries < 4; tries++) {
    int v = draw_below(value_count);
    if (values[v].lanes == s.lanes)
      return emit_conversion(v, s);
  }
  int choice = draw_below(4);
  return choice == 0   ? emit_literal(s)
         : choice == 1 ? emit_splat(s, format_text("in[%d]", draw_below(9)))
                       : emit_load(s);
}

static const char *generate_comparison(int a) {
  return format_text("v%d %s v%d", a, ONE_OF("<", "<=", ">", ">=", "==", "!="),
                     choose_operand(values[a]));
}

/* One bit a lane. */
static const char *generate_mask(int lanes) {
  const char *first = generate_comparison(choose_operand(generate_shape(lanes)));
  first = format_text("__builtin_convertvector(%s, B(%d))", first, lanes);
  return draw_below(3) ? first
                       : format_text("(%s %s%s)", first, ONE_OF("&", "|", "^", "& ~", "| ~"),
                                     generate_mask(lanes));
}

static int emit_integer_operation(int a) {
  shape s = values[a];
  const char *wrapping = get_type(change_kind('u', s));
  int b = draw_below(3) ? choose_operand(s)
                        : emit_splat(s, format_text("%d", (int)generate_word() >> draw_below(32)));
  switch (draw_below(8)) {
  case 0:
    return define_value(s, format_text("v%d %s (v%d & %d)", a,
                                       s.kind == 'u' ? ONE_OF("<<", ">>") : ">>", b, s.bits - 1));
  case 1:
    b = select_lanes(format_text("(v%d == 0) | (~v%d == 0)", b, b), emit_splat(s, "3"), b);
    return define_value(s, format_text("v%d %s v%d", a, ONE_OF("/", "%"), b));
  case 2:
    return define_value(s, format_text("__builtin_elementwise_%s(v%d, v%d)",
                                       ONE_OF("min", "max", "add_sat", "sub_sat"), a, b));
  case 3:
    if (draw_below(2))
      return define_value(s,
                          format_text("__builtin_elementwise_%s(v%d, v%d)", ONE_OF("clzg", "ctzg"),
                                      a, emit_splat(s, format_text("%d", s.bits))));
    return define_value(s, format_text("__builtin_elementwise_%s((%s)v%d)",
                                       ONE_OF("popcount", "bitreverse", "abs"),
                                       get_type(change_kind('s', s)), a));
  case 4:
    return define_value(s, format_text("__builtin_elementwise_%s(v%d, v%d, v%d)",
                                       ONE_OF("fshl", "fshr"), a,
                                       draw_below(3) ? a : choose_operand(s), b));
  case 5: {
    if (s.bits == 64 || (s.bits == 32 && s.lanes > 16))
      return a;
    shape wide = {s.kind, 2 * s.bits, s.lanes};
    int x = emit_conversion(a, wide), y = emit_conversion(b, wide);
    const char *exact[] = {format_text("v%d * v%d >> %d", x, y, s.bits),
                           format_text("(v%d + v%d + %d) >> 1", x, y, draw_below(2)),
                           format_text("__builtin_elementwise_abs((%s)(v%d - v%d))",
                                       get_type(change_kind('s', wide)), x, y)};
    return emit_conversion(define_value(wide, exact[draw_below(LENGTH(exact))]), s);
  }
  default:
    return define_value(s, format_text("(%s)v%d %s (%s)v%d", wrapping, a,
                                       ONE_OF("+", "-", "*", "&", "|", "^", "& ~", "* -"), wrapping,
                                       b));
  }
}

static int emit_float_operation(int a) {
  shape s = values[a];
  int b = replace_nan(choose_operand(s));
  switch (draw_below(s.bits == 32 ? 5 : 4)) {
  case 0:
    return define_value(
        s, format_text("__builtin_elementwise_%s(v%d)",
                       ONE_OF("abs", "sqrt", "floor", "ceil", "trunc", "round", "rint"), a));
  case 1:
    return define_value(
        s,
        format_text("__builtin_elementwise_%s(v%d, v%d)",
                    s.bits == 64 ? "copysign" : ONE_OF("copysign", "minimumnum", "maximum"), a, b));
  case 4:
    return define_value(s, format_text("__builtin_elementwise_fma(%sv%d, v%d, v%d)",
                                       ONE_OF("", "-"), a, b, choose_operand(s)));
  default:
    return define_value(s, format_text("v%d %s v%d", a, ONE_OF("+", "-", "*", "/", "* -"), b));
  }
}

static int emit_arithmetic(int a) {
  return values[a].kind == 'f' ? emit_float_operation(a) : emit_integer_operation(a);
}

static int emit_shuffle(int a) {
  shape s = values[a];
  int b = choose_operand(s), sources = s.lanes << draw_below(2), start = draw_below(sources),
      style = draw_below(5);
  if (!draw_below(2))
    s.lanes = LANE_COUNTS[draw_below(s.bits == 64 ? 8 : LENGTH(LANE_COUNTS))];
  const char *list = "";
  for (int i = 0; i < s.lanes; i++) {
    int picks[] = {start, start + i, i + draw_below(2) * values[a].lanes, 2 * i,
                   draw_below(sources)};
    list = format_text("%s, %d", list, picks[style] % sources);
  }
  return define_value(s, format_text("__builtin_shufflevector(v%d, v%d%s)", a, b, list));
}

static const char *generate_lane_index(shape s) {
  return draw_below(2) ? format_text("%d", draw_below(s.lanes))
                       : format_text("in[%d] %% %d", draw_below(9), s.lanes);
}

/* The masked builtins insist on ext_vector_type. */
static const char *cast_to_ext_vector(int v) {
  return format_text("(E(%s, %d))v%d", get_lane_type(values[v]), values[v].lanes, v);
}

static int emit_masked_operation(int a) {
  shape s = values[a];
  const char *active = generate_mask(s.lanes);
  switch (draw_below(4)) {
  case 0:
    if (s.kind == 'f')
      return a;
    return define_value(s, format_text("__builtin_masked_load(%s, (const %s *)%s, %s)", active,
                                       get_lane_type(s), generate_address("in", s),
                                       cast_to_ext_vector(a)));
  case 1:
    printf("  __builtin_masked_store(%s, %s, (%s *)%s);\n  mix();\n", active,
           cast_to_ext_vector(replace_nan(a)), get_lane_type(s), generate_address("out", s));
    return a;
  case 2:
    if (s.lanes == 8 || s.lanes == 16 || s.lanes == 32 || s.lanes == 64) {
      const char *bits = format_text("__builtin_bit_cast(u%d, %s)", s.lanes, active);
      const char *uses[] = {
          format_text("%s != 0", bits), format_text("%s == (u%d)-1", bits, s.lanes),
          format_text("__builtin_popcountll(%s)", bits), format_text("%s >> 3", bits)};
      if (draw_below(2))
        return emit_splat(s, uses[draw_below(LENGTH(uses))]);
      active = format_text("__builtin_bit_cast(B(%d), (u%d)(%s * 5U))", s.lanes, s.lanes, bits);
    }
    /* fall through */
  default:
    return select_lanes(
        format_text("__builtin_convertvector(%s, %s) != 0", active, get_type(change_kind('s', s))),
        emit_arithmetic(a), choose_operand(s));
  }
}

static int emit_operation(int a) {
  shape s = values[a];
  switch (draw_below(14)) {
  case 0:
  case 1:
    return emit_conversion(a, generate_shape(s.lanes));
  case 2:
    return emit_shuffle(a);
  case 3: {
    shape to = generate_shape(s.lanes);
    to.lanes = s.lanes * s.bits / to.bits;
    bool fits = to.lanes * to.bits == s.lanes * s.bits && to.lanes <= MOST_LANES;
    return fits ? replace_nan(define_value(to, format_text("v%d", replace_nan(a)))) : a;
  }
  case 4: {
    int b = choose_operand(s), v = define_value(s, format_text("v%d", a));
    printf("  v%d[%s] = v%d[%s];\n", v, generate_lane_index(s), b, generate_lane_index(s));
    return v;
  }
  case 5:
    if (s.kind == 'f')
      return emit_splat(s, format_text("v%d[%s]", a, generate_lane_index(s)));
    return emit_splat(s, format_text("__builtin_reduce_%s(v%d)",
                                     ONE_OF("add", "add", "min", "max", "and", "or", "xor", "mul"),
                                     a));
  case 6: {
    int b = choose_operand(s);
    return define_value(s, format_text("v%d[0] %s v%d[%s] ? v%d : v%d", a,
                                       ONE_OF("<", ">=", "==", "!="), b, generate_lane_index(s),
                                       emit_arithmetic(a), b));
  }
  case 7: {
    /* Carries the value from one block to another. Those defined inside go out of scope. */
    int v = define_value(s, format_text("v%d", a));
    printf("  for (int i = 0; i < offset + 1; i++) {\n");
    printf("  v%d = v%d;\n  }\n", v, emit_arithmetic(v));
    value_count = v + 1;
    return v;
  }
  case 8:
    return select_lanes(generate_comparison(a), emit_arithmetic(a), a);
  case 9:
  case 10:
    return emit_masked_operation(a);
  default:
    return emit_arithmetic(a);
  }
}

static const char PRELUDE[] =
    "#include <stdint.h>\n"
    "#include <stdio.h>\n"
    "#pragma STDC FP_CONTRACT OFF\n"
    "#define V(lane, count) __typeof__(lane __attribute__((vector_size(count * sizeof(lane)))))\n"
    "#define E(lane, count) __typeof__(lane __attribute__((ext_vector_type(count))))\n"
    "#define B(count) bits##count\n"
    "typedef int8_t s8; typedef int16_t s16; typedef int32_t s32; typedef int64_t s64;\n"
    "typedef uint8_t u8; typedef uint16_t u16; typedef uint32_t u32; typedef uint64_t u64;\n"
    "typedef _Float16 f16; typedef float f32; typedef double f64;\n"
    "u8 in[BYTES] __attribute__((aligned(64))), out[BYTES] __attribute__((aligned(64)));\n"
    "static u32 hash;\n"
    "__attribute__((noinline)) static void mix(void) {\n"
    "  for (volatile u8 *p = out; p < out + BYTES; p++) hash = (hash ^ *p) * 16777619, *p = 0xa5;\n"
    "}\n"
    "static void run(int seed, void test(int)) {\n"
    "  u32 x = seed;\n"
    "  mix();\n"
    "  hash = 0;\n"
    "  for (int offset = 0; offset < 3; offset++) {\n"
    "    for (volatile u8 *p = in; p < in + BYTES; p++) {\n"
    "      x = x * 1664525 + 1013904223;\n"
    "      *p = x >> 22 & offset ? \"\\0\\0\\0\\1\\xff\\xff\\x80\\x7f\"[x >> 29] : x >> 24;\n"
    "    }\n"
    "    test(offset);\n"
    "  }\n"
    "  printf(\"%d %08x\\n\", seed, (unsigned)hash);\n"
    "}\n";

int main(int argc, char **argv) {
  if (argc != 3)
    return fputs("usage: random-vectors FIRST COUNT\n", stderr), 2;
  int first = (int)strtol(argv[1], NULL, 10), end = first + (int)strtol(argv[2], NULL, 10);
  printf("#define BYTES %d\n%s", MEMORY_BYTES, PRELUDE);
  for (int lanes = 1; lanes <= MOST_LANES; lanes++)
    printf("typedef _Bool bits%d __attribute__((ext_vector_type(%d)));\n", lanes, lanes);
  for (int seed = first; seed < end; seed++) {
    state = seed * 0x9e3779b97f4a7c15U;
    value_count = 0;
    printf("__attribute__((noinline)) void test%d(int offset) {\n", seed);
    int v = emit_load(generate_shape(LANE_COUNTS[draw_below(LENGTH(LANE_COUNTS))]));
    for (int i = 0; i < STEPS; i++) {
      v = emit_operation(v);
      if (i == STEPS - 1 || draw_below(2))
        emit_store(v);
    }
    puts("}");
  }
  puts("int main(void) {");
  for (int seed = first; seed < end; seed++)
    printf("  run(%d, test%d);\n", seed, seed);
  puts("}");
}
