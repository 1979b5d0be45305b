#include "random-expression.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const c_type types[] = {{"int8_t", 1, INT8_MIN, INT8_MAX},    {"uint8_t", 1, 0, UINT8_MAX},
                        {"int16_t", 2, INT16_MIN, INT16_MAX}, {"uint16_t", 2, 0, UINT16_MAX},
                        {"int32_t", 4, INT32_MIN, INT32_MAX}, {"uint32_t", 4, 0, UINT32_MAX},
                        {"int64_t", 8, INT64_MIN, INT64_MAX}, {"float", 4, 0, 0}};

struct loop_state current;

int draw_below(int limit) { return (int)((draw_random(&current.random) >> 4) % limit); }
bool draw_one_in(int odds) { return !draw_below(odds); }

const char *format_text(const char *pattern, ...) {
  va_list arguments;
  char *text;
  va_start(arguments, pattern);
  if (vasprintf(&text, pattern, arguments) < 0)
    abort();
  va_end(arguments);
  return text;
}

static wide get_minimum(wide a, wide b) { return a < b ? a : b; }
static wide get_maximum(wide a, wide b) { return a > b ? a : b; }
static bool fits_type(int type, wide low, wide high) {
  return low >= types[type].low && high <= types[type].high;
}

static expression make_constant(wide value) {
  return (expression){format_text("(%lld)", (long long)value), value, value};
}

const char *format_element(int array, int offset) {
  current.is_used[array] = true;
  array_shape shape = current.loop.shapes[array];
  return format_text("a%d[%d * (%s >> %d) + %d]", array, shape.stride,
                     current.is_reversed[array] ? "(n - 1 - i)" : "i", shape.slowness, offset);
}

expression convert_expression(int type, expression e) {
  e.text = format_text("(%s)%s", types[type].name, e.text);
  if (!fits_type(type, e.low, e.high))
    e.low = types[type].low, e.high = types[type].high;
  return e;
}

/* The type in which both keep their values. */
static void unify_types(expression *a, expression *b) {
  wide low = get_minimum(a->low, b->low), high = get_maximum(a->high, b->high);
  int type = fits_type(S32, low, high)   ? S32
             : fits_type(U32, low, high) ? U32
             : draw_one_in(4)            ? S64
                                         : S32;
  *a = convert_expression(type, *a), *b = convert_expression(type, *b);
}

static expression make_arithmetic(expression a, char sign, expression b) {
  wide corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
  expression e = {0, a.low + b.low, a.high + b.high};
  if (sign == '-')
    e.low = a.low - b.high, e.high = a.high - b.low;
  if (sign == '*') {
    e.low = get_minimum(get_minimum(corners[0], corners[1]), get_minimum(corners[2], corners[3]));
    e.high = get_maximum(get_maximum(corners[0], corners[1]), get_maximum(corners[2], corners[3]));
  }
  wide low = get_minimum(e.low, get_minimum(a.low, b.low)),
       high = get_maximum(e.high, get_maximum(a.high, b.high));
  int type = fits_type(S32, low, high)                             ? S32
             : fits_type(S64, 2 * low, 2 * high) && draw_one_in(2) ? S64
                                                                   : U32;
  e.text = format_text("(%s %c %s)", convert_expression(type, a).text, sign,
                       convert_expression(type, b).text);
  if (type == U32 && !fits_type(U32, e.low, e.high))
    e.low = 0, e.high = UINT32_MAX;
  return type == U32 && draw_one_in(2) ? convert_expression(S32, e) : e;
}

static expression narrow_expression(expression e) {
  return fits_type(S32, e.low, e.high) || fits_type(U32, e.low, e.high)
             ? e
             : convert_expression(S32, e);
}

static expression make_full_range(int type, const char *text) {
  return (expression){text, types[type].low, types[type].high};
}

static const char *generate_element(int array) {
  return format_element(array, draw_below(current.loop.shapes[array].reach + 1));
}

static expression convert_from_float(const char *text) {
  int limit = draw_one_in(2) ? 127 : 30000;
  return (expression){format_text("(int)bound(%s, %d.0f)", text, limit), -limit, limit};
}

static expression generate_load(void) {
  int array = draw_below(current.inputs), type = current.element_types[array];
  return type == F32 ? convert_from_float(generate_element(array))
                     : make_full_range(type, generate_element(array));
}

static expression generate_scalar(void) {
  static const int favorites[] = {1,   2,   3,  4,  5,    7,    16,    77,    127,   128,
                                  255, 256, -1, -2, -128, 1000, 32767, 40000, -32768};
  switch (draw_below(8)) {
  case 0:
    return convert_expression(draw_below(U32), make_full_range(S32, "p0"));
  case 1:
    return (expression){"p1", -200, 400};
  case 2:
    return (expression){"gain", -128, 127};
  case 3:
    return make_constant(draw_below(300) - 100);
  default:
    return make_constant(favorites[draw_below(sizeof favorites / sizeof *favorites)]);
  }
}

static expression generate_leaf(void) {
  if (current.local_count && draw_one_in(3))
    return current.locals[draw_below(current.local_count)];
  return draw_one_in(25)  ? (expression){"i", 0, 100000}
         : draw_one_in(8) ? generate_scalar()
                          : generate_load();
}

static expression make_min_max(expression a, char sign, expression b) {
  unify_types(&a, &b);
  wide (*pick)(wide, wide) = sign == '<' ? get_minimum : get_maximum;
  return (expression){format_text("%s(%s, %s)", sign == '<' ? "MIN" : "MAX", a.text, b.text),
                      pick(a.low, b.low), pick(a.high, b.high)};
}

expression clamp_to_type(int type, expression e) {
  wide low = types[type].low, high = types[type].high;
  if (draw_one_in(5))
    low += draw_below(20), high -= draw_below(20);
  if (type >= S32 || draw_one_in(2))
    return make_min_max(make_min_max(e, '>', make_constant(low)), '<', make_constant(high));
  e = convert_expression(fits_type(S32, e.low, e.high) ? S32 : S64, e);
  return (expression){format_text("CLAMP(%s, %d, %d)", e.text, (int)low, (int)high), low, high};
}

static expression shift_right(expression e) {
  bool is_long = !fits_type(S32, e.low, e.high) && !fits_type(U32, e.low, e.high);
  expression amount = draw_one_in(5) ? (expression){"shift", 1, 15}
                                     : make_constant(1 + draw_below(is_long ? 40 : 16));
  if (draw_one_in(10))
    amount = (expression){format_text("(%s & 15)", generate_load().text), 0, 15};
  else if (draw_one_in(2))
    e = make_arithmetic(
        e, '+',
        (expression){format_text("((%s)1 << (%s - 1))", is_long ? "int64_t" : "int", amount.text),
                     (wide)1 << (amount.low - 1), (wide)1 << (amount.high - 1)});
  e = convert_expression(amount.high > 31                ? S64
                         : fits_type(S32, e.low, e.high) ? S32
                         : fits_type(U32, e.low, e.high) ? U32
                                                         : S64,
                         e);
  return (expression){format_text("(%s >> %s)", e.text, amount.text),
                      get_minimum(e.low >> amount.low, e.low >> amount.high),
                      get_maximum(e.high >> amount.low, e.high >> amount.high)};
}

expression generate_products(int depth) {
  expression sum = draw_one_in(4) ? generate_scalar() : make_constant(0);
  int style = draw_below(4);
  for (int terms = 1 + draw_below(draw_one_in(3) ? 9 : 3); terms; terms--) {
    expression term = draw_one_in(5) ? narrow_expression(generate_integer(depth)) : generate_load();
    if (style && !draw_one_in(6))
      term = make_arithmetic(term, '*',
                             style == 1   ? generate_leaf()
                             : style == 2 ? make_constant(draw_below(40) - 10)
                                          : generate_scalar());
    sum = make_arithmetic(sum, draw_one_in(4) ? '-' : '+', term);
  }
  return sum;
}

const char *generate_condition(int depth) {
  static const char *const tests[] = {"<", "<=", ">", ">=", "==", "!="};
  if (depth && draw_one_in(4)) {
    const char *first = generate_condition(depth - 1), *join = draw_one_in(2)   ? "&&"
                                                               : draw_one_in(2) ? "||"
                                                                                : "!=";
    return format_text("(%s %s %s)", first, join, generate_condition(depth - 1));
  }
  if (draw_one_in(12)) {
    const char *first = generate_float(0), *test = tests[draw_below(6)];
    return format_text("(%s %s %s)", first, test, generate_float(0));
  }
  expression a = narrow_expression(generate_integer(depth)),
             b = draw_one_in(2) ? generate_scalar() : generate_leaf();
  unify_types(&a, &b);
  return format_text("(%s %s %s)", a.text, tests[draw_below(6)], b.text);
}

const char *generate_float(int depth) {
  int array = draw_below(current.inputs);
  if (!depth)
    return current.element_types[array] == F32 ? generate_element(array)
           : draw_one_in(4) ? format_text("(float)%s / 8", generate_scalar().text)
                            : format_text("(float)%s", narrow_expression(generate_leaf()).text);
  const char *a = generate_float(depth - 1), *b = generate_float(draw_below(depth));
  switch (draw_below(7)) {
  case 0:
    return format_text("(%s / (__builtin_fabsf(%s) + 1))", a, b);
  case 1:
    return format_text("(%s ? %s : -(%s))", generate_condition(0), a, b);
  case 2:
    return format_text("MAX(%s, %s)", a, b);
  default:
    return format_text("((%s) %c (%s))", a, "+-*"[draw_below(3)], b);
  }
}

static expression generate_bit_operation(expression e) {
  const char *word = convert_expression(U32, e).text;
  switch (draw_below(7)) {
  case 0:
    return (expression){format_text("__builtin_popcount(%s)", word), 0, 32};
  case 1:
    return (expression){format_text("__builtin_clz(%s | 1)", word), 0, 31};
  case 2:
    return (expression){format_text("__builtin_ctz(%s | 0x10000)", word), 0, 16};
  case 3:
    return draw_one_in(2) ? make_full_range(U32, format_text("__builtin_bswap32(%s)", word))
                          : make_full_range(U16, format_text("__builtin_bswap16(%s)", word));
  case 4: {
    int type = U8 + 2 * draw_below(3);
    return make_full_range(type, format_text("ROTATE(%s, %s, %s)", types[type].name, word,
                                             draw_one_in(2) ? make_constant(draw_below(32)).text
                                                            : generate_load().text));
  }
  case 5:
    return make_full_range(
        U32, format_text("(%s << (%s & %d))", word, generate_leaf().text, draw_one_in(2) ? 7 : 31));
  default:
    return make_full_range(U32, format_text("(~%s)", word));
  }
}

static expression generate_division(expression e) {
  e = narrow_expression(e);
  expression divisor = make_constant(draw_one_in(2)   ? 2 + draw_below(12)
                                     : draw_one_in(2) ? 255
                                                      : 1 + draw_below(100000));
  if (draw_one_in(6))
    divisor =
        (expression){format_text("(%s | 1)", convert_expression(U8, generate_leaf()).text), 1, 255};
  const char *type = types[fits_type(S32, e.low, e.high) ? S32 : U32].name;
  return (expression){
      format_text("((%s)%s %c %s)", type, e.text, draw_one_in(4) ? '%' : '/', divisor.text),
      get_minimum(e.low, 0), get_maximum(e.high, 0)};
}

static expression generate_table_lookup(expression index) {
  current.is_used[GATE] = current.is_used[GATE] || draw_one_in(4);
  int array = current.is_used[GATE] && draw_one_in(2) ? GUARDED : TABLE,
      type = current.element_types[array];
  current.is_used[array] = true;
  if (array == GUARDED)
    return make_full_range(
        type, format_text("(%s ? %s : 1)", format_element(GATE, 0), format_element(GUARDED, 0)));
  if (index.low < -TABLE_LENGTH / 2 || index.high >= TABLE_LENGTH / 2)
    index = convert_expression(draw_one_in(2) ? U8 : S8, index);
  return make_full_range(type, format_text("a%d[%d + %s]", TABLE, TABLE_LENGTH / 2, index.text));
}

expression generate_integer(int depth) {
  if (!depth)
    return generate_leaf();
  int form = draw_below(24);
  if (form < 4)
    return form ? shift_right(generate_products(depth - 1)) : generate_products(depth - 1);
  if (form == 4)
    return convert_from_float(generate_float(1 + draw_below(2)));
  expression a = generate_integer(depth - 1),
             b = draw_one_in(3) ? generate_scalar() : generate_integer(draw_below(depth));
  switch (form) {
  case 5:
  case 6:
    return clamp_to_type(draw_below(S64), a);
  case 7:
  case 8:
    return convert_expression(draw_below(S64), a);
  case 9:
    return shift_right(a);
  case 10:
    return make_min_max(narrow_expression(a), "<>"[draw_below(2)], narrow_expression(b));
  case 11:
    a = make_arithmetic(a, '-', b);
    a = convert_expression(fits_type(S32, a.low - 1, a.high) ? S32 : S64, a);
    return (expression){format_text("ABS(%s)", a.text), 0, get_maximum(a.high, -a.low)};
  case 12:
  case 13:
    unify_types(&a, &b);
    return (expression){
        format_text("(%s ? %s : %s)", generate_condition(depth - 1), a.text, b.text),
        get_minimum(a.low, b.low), get_maximum(a.high, b.high)};
  case 14:
  case 15: {
    int type = draw_below(S64);
    return make_full_range(type, format_text("(%s)(%s %c %s)", types[type].name, a.text,
                                             "&|^"[draw_below(3)], b.text));
  }
  case 16:
    return generate_bit_operation(a);
  case 17:
    return generate_division(a);
  case 18:
    return generate_table_lookup(a);
  case 19:
    return (expression){generate_condition(depth - 1), 0, 1};
  default:
    return make_arithmetic(a, "++-*"[draw_below(4)], b);
  }
}
