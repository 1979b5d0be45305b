/* random-loops FIRST COUNT prints plain-C loops for run-loops.c. A loop's number is its seed. */
#include "random-expression.h"
#include <stdio.h>
#include <stdlib.h>

/* The text of a loop, in the order in which it is printed. */
static const char *before, *body, *after;

static void append_text(const char **text, const char *more) {
  *text = format_text("%s%s", *text, more);
}

static void choose_arrays(void) {
  int usual = draw_below(S64);
  current.inputs = 1 + draw_below(draw_one_in(4) ? INPUTS : 2);
  for (int a = 0; a < ARRAYS; a++) {
    int type = draw_one_in(12) && a != GUARDED && a != TABLE ? F32
               : draw_one_in(2)                              ? usual
                                                             : draw_below(S64);
    array_shape shape = {.stride = draw_one_in(4) ? 2 + draw_below(draw_one_in(4) ? 9 : 3) : 1};
    shape.reach = a >= FIRST_OUTPUT || draw_one_in(2) ? shape.stride - 1
                                                      : draw_below(draw_one_in(8) ? 80 : 9);
    if (a >= GATE && a <= TABLE)
      shape = (array_shape){.stride = a != TABLE,
                            .is_half = a == GUARDED,
                            .reach = a == TABLE ? TABLE_LENGTH - 1 : 0};
    else
      current.is_reversed[a] = shape.stride == 1 && draw_one_in(15);
    if (a < INPUTS && draw_one_in(12))
      shape.slowness = 1 + draw_below(3);
    if (a == FIRST_OUTPUT && (current.loop.may_overlap = draw_one_in(4)))
      type = current.element_types[0];
    current.element_types[a] = type = a == GATE ? U8 : type;
    shape.size = types[type].size, shape.is_float = type == F32;
    current.loop.shapes[a] = shape;
  }
}

static void add_store(int array) {
  array_shape *shape = &current.loop.shapes[array];
  int type = current.element_types[array];
  bool has_gaps = draw_one_in(6);
  shape->is_half = array > FIRST_OUTPUT && !current.is_reversed[array] && draw_one_in(4);
  const char *guard = shape->is_half   ? format_element(GATE, 0)
                      : draw_one_in(6) ? generate_condition(1)
                                       : "1";
  append_text(&body, format_text("    if (%s) {\n", guard));
  for (int offset = 0; offset < shape->stride; offset++) {
    if (offset && has_gaps && draw_one_in(2)) {
      shape->reach -= offset == shape->reach && offset == shape->stride - 1;
      continue;
    }
    int depth = shape->stride > 2 ? draw_below(2) : draw_below(4);
    const char *value = generate_float(depth);
    if (type != F32)
      value = draw_one_in(3) ? clamp_to_type(type, generate_integer(depth)).text
                             : generate_integer(depth).text;
    else if (current.loop.may_overlap)
      value = format_text("bound(%s, 1000)", value);
    append_text(&body, format_text("      %s %s %s;\n", format_element(array, offset),
                                   type < S32 && draw_one_in(8) ? "^=" : "=", value));
  }
  append_text(&body, draw_one_in(10) && !shape->is_half && type != F32
                         ? format_text("    } else\n      %s = %s;\n", format_element(array, 0),
                                       generate_integer(1).text)
                         : "    }\n");
}

static void add_reduction(int r) {
  int type = draw_below(S64), form = draw_below(12);
  const char *name = format_text("r%d", r), *start = draw_one_in(2) ? "p1" : "0";
  const char *guard = draw_one_in(5) ? generate_condition(0) : "1";
  expression input = form < 3 ? generate_products(0) : generate_integer(draw_below(3));
  const char *declared = types[type].name, *step;
  if (form < 6) {
    declared = draw_one_in(5)   ? "uint64_t"
               : draw_one_in(5) ? types[U8 + 2 * draw_below(2)].name
                                : "uint32_t";
    step = format_text("%s %c= (%s)%s;", name, "++-"[draw_below(3)], declared, input.text);
  } else if (form == 6) {
    step = format_text("%s %c= %s;", name, "&|^"[draw_below(3)], input.text);
  } else if (form == 7) {
    declared = "int",
    step = format_text("if (%s) %s = %s;", generate_condition(1), name, draw_one_in(3) ? "1" : "i");
  } else if (form == 8) {
    /* Small whole numbers add up exactly in any order. */
    declared = "float";
    step = format_text("{ _Pragma(\"clang fp reassociate(on)\") %s += (float)(%s & 63); }", name,
                       input.text);
  } else {
    const char *where = format_text("where%d", r);
    append_text(&before, format_text("  int %s = -1;\n", where));
    append_text(&after,
                format_text("  results[%d] += %s;\n", RESULTS - 1, form == 9 ? where : "0"));
    step = format_text("{ %s v = %s; if (v %s %s) %s = v, %s = i; }", declared, input.text,
                       (const char *[]){"<", ">", "<=", ">="}[draw_below(4)], name, name, where);
  }
  append_text(&before, format_text("  %s %s = %s;\n", declared, name, start));
  append_text(&body, format_text("    if (%s) %s\n", guard, step));
  append_text(&after, format_text("  results[%d] = %s;\n", r, name));
}

static void add_local(void) {
  expression e = generate_integer(1 + draw_below(2));
  int type = e.low >= INT32_MIN && e.high <= INT32_MAX ? S32 : draw_below(S64),
      number = current.local_count;
  e = convert_expression(type, e);
  append_text(&body, format_text("    %s t%d = %s;\n", types[type].name, number, e.text));
  e.text = format_text("t%d", number);
  if (draw_one_in(5)) {
    /* The value of the iteration before. */
    append_text(&before, format_text("  %s last%d = 0;\n", types[type].name, number));
    append_text(&body, format_text("    %s old%d = last%d;\n    last%d = t%d;\n", types[type].name,
                                   number, number, number, number));
    e = (expression){format_text("old%d", number), e.low < 0 ? e.low : 0, e.high > 0 ? e.high : 0};
  } else if (draw_one_in(6)) {
    int total = U8 + 2 * draw_below(3);
    append_text(&before, format_text("  %s total%d = p0;\n", types[total].name, number));
    append_text(&body, format_text("    total%d += t%d;\n", number, number));
    e = (expression){format_text("total%d", number), 0, types[total].high};
  }
  current.locals[current.local_count++] = e;
}

/* A local that an inner loop, or two, folds from a window of the first input and the table. */
static void add_inner_loop(void) {
  int number = current.local_count, spacing = draw_one_in(2) ? 1 : 1 + draw_below(9),
      type = current.element_types[0];
  bool is_double = draw_one_in(4);
  array_shape *shape = &current.loop.shapes[0];
  if (shape->reach < 14 * spacing + 2 * is_double)
    shape->reach = 14 * spacing + 2 * is_double;
  current.is_used[TABLE] = true;
  const char *sample =
      format_text("(&%s)[k * %d%s]", format_element(0, 0), spacing, is_double ? " + j" : "");
  const char *tap = format_text("a%d[%s]", TABLE,
                                draw_one_in(4) ? "100 - k"
                                : is_double    ? "3 * k + j"
                                               : "k");
  const char *steps[] = {"s += (uint32_t)%s * %s", "s += (uint32_t)%s * %s",
                         "s -= (uint32_t)%s + %s", "s = MAX(s, (uint32_t)%s ^ %s)",
                         "s = s * 3 + %s + (%s > k)"};
  const char *step =
      format_text(type == F32 ? "s += %s * (int8_t)%s" : steps[draw_below(5)], sample, tap);
  append_text(
      &body,
      format_text("    int t%d;\n    { %s s = %s; for (int k = 0; k < shift - %d; k++) %s %s; "
                  "t%d = %s; }\n",
                  number, type == F32 ? "float" : "uint32_t", draw_one_in(2) ? "0" : "p1",
                  draw_one_in(4), is_double ? "for (int j = 0; j < (p1 & 3); j++)" : "", step,
                  number, type == F32 ? "(int)s" : "s"));
  current.locals[current.local_count++] =
      (expression){format_text("t%d", number), INT32_MIN, INT32_MAX};
  append_text(&before, "  uint32_t total = 0;\n");
  append_text(&body, format_text("    total += t%d;\n", number));
  append_text(&after, format_text("  results[%d] = total;\n", RESULTS - 2));
}

static const char *print_loop(int number) {
  current = (struct loop_state){.random = number * 2654435761U + 12345};
  draw_below(2), draw_below(2);
  before = body = after = "";
  current.loop.length =
      draw_one_in(8) ? (draw_one_in(2) ? 16 << draw_below(5) : 1 + draw_below(300)) : 0;
  choose_arrays();
  if (draw_one_in(8))
    add_inner_loop();
  for (int locals = draw_one_in(3) ? 1 + draw_below(2) : 0; locals; locals--)
    add_local();
  int outputs = draw_one_in(3) ? 0 : draw_one_in(5) ? 2 + draw_below(2) : 1;
  for (int o = 0; o < outputs; o++)
    add_store(FIRST_OUTPUT + o);
  for (int r = !outputs || draw_one_in(8) ? 1 + draw_one_in(4) : 0; r--;)
    add_reduction(r);

  const char *parameters = "", *arguments = "", *shapes = "";
  bool is_restricted = !current.loop.may_overlap && draw_one_in(2);
  current.is_used[0] = true;
  for (int a = 0; a < ARRAYS; a++) {
    array_shape s = current.loop.shapes[a];
    if (!current.is_used[a])
      continue;
    append_text(&parameters, format_text("%s *%s a%d, ", types[current.element_types[a]].name,
                                         is_restricted ? "restrict" : "", a));
    append_text(&arguments, format_text("a[%d], ", a));
    append_text(&shapes, format_text("[%d] = {%d, %d, %d, %d, %d, %d}, ", a, s.size, s.stride,
                                     s.is_float, s.is_half, s.slowness, s.reach));
  }
  printf("__attribute__((noinline)) void loop%d(%sint n, const int *p, int64_t *results) {\n"
         "  int p0 = p[0], p1 = p[1], shift = p[2], gain = p[3];\n%s%s"
         "  for (int i = 0; i < n; i++) {\n%s  }\n%s}\n",
         number, parameters,
         current.loop.length ? format_text("  n = %d;\n", current.loop.length) : "", before, body,
         after);
  printf("static void call%d(void *const *a, int n, const int *p, int64_t *results) {\n"
         "  loop%d(%sn, p, results);\n}\n",
         number, number, arguments);
  return format_text("  {call%d, %d, %d, %d, {%s}},\n", number, number, current.loop.length,
                     current.loop.may_overlap, shapes);
}

int main(int argc, char **argv) {
  if (argc != 3)
    return fputs("usage: random-loops FIRST COUNT\n", stderr), 2;
  int first = (int)strtol(argv[1], NULL, 10), count = (int)strtol(argv[2], NULL, 10);
  const char *table = "";
  puts("#include \"loop-macros.h\"");
  for (int number = first; number < first + count; number++)
    append_text(&table, print_loop(number));
  printf("const random_loop loops[] = {\n%s};\nconst int loop_count = %d;\n", table, count);
}
