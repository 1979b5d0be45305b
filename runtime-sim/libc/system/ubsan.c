/* The handlers that clang calls under -fsanitize=undefined. Each prints the check, its values and
   its source line. The form with the suffix _abort then stops the program. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *file;
  uint32_t line, column;
} source_location;

enum { INTEGER_TYPE, FLOAT_TYPE };
typedef struct {
  uint16_t kind;
  uint16_t size_code; /* an integer's log2(bits) << 1 | is_signed; a float's bits */
  char name[];
} type_descriptor;

/* Every check's data starts with a location, and most continue with types. */
typedef struct {
  source_location location;
  const type_descriptor *types[2];
} check_data;

/* The value itself if it fits, and otherwise its address. */
typedef uintptr_t value_handle;

typedef struct {
  char text[48];
} value_text;

static value_text format_value(const type_descriptor *type, value_handle value) {
  value_text result = {"<value>"};
  unsigned bits = type->kind == INTEGER_TYPE ? 1U << (type->size_code >> 1) : type->size_code;
  if (type->kind > FLOAT_TYPE || bits > 64)
    return result;
  union {
    uint64_t integer;
    _Float16 half;
    float single;
    double wide;
  } number = {value};
  if (bits > 32)
    memcpy(&number, (const void *)value, sizeof number);
  if (type->kind == FLOAT_TYPE)
    snprintf(result.text, sizeof result.text, "%g",
             bits == 16   ? (double)number.half
             : bits == 32 ? number.single
                          : number.wide);
  else if (type->size_code & 1)
    snprintf(result.text, sizeof result.text, "%lld",
             (long long)(number.integer << (64 - bits)) >> (64 - bits));
  else
    snprintf(result.text, sizeof result.text, "%llu", (unsigned long long)number.integer);
  return result;
}

#define FORMAT(index, value) format_value(data->types[index], value).text
#define TYPE_NAME(index) data->types[index]->name

/* Reports each location once. Its column, which is writable, records that. */
__attribute__((format(printf, 2, 3))) static void report_error(source_location *location,
                                                               const char *format, ...) {
  if (location->column == UINT32_MAX)
    return;
  fprintf(stderr, "%s:%lu:%lu: runtime error: ", location->file ?: "<unknown>",
          (unsigned long)location->line, (unsigned long)location->column);
  location->column = UINT32_MAX;
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
}

/* Clang passes up to three values; a handler ignores the registers that it does not use. */
#define PARAMETERS(data_type)                                                                      \
  data_type *data, [[maybe_unused]] value_handle first, [[maybe_unused]] value_handle second,      \
      [[maybe_unused]] value_handle third
#define DEFINE_HANDLER(name, data_type)                                                            \
  static void report_##name(PARAMETERS(data_type));                                                \
  __attribute__((weak)) void __ubsan_handle_##name(PARAMETERS(data_type)) {                        \
    report_##name(data, first, second, third);                                                     \
  }                                                                                                \
  __attribute__((weak)) void __ubsan_handle_##name##_abort(PARAMETERS(data_type)) {                \
    report_##name(data, first, second, third);                                                     \
    abort();                                                                                       \
  }                                                                                                \
  static void report_##name(PARAMETERS(data_type))
#define DEFINE_MESSAGE(name, ...)                                                                  \
  DEFINE_HANDLER(name, check_data) { report_error(&data->location, __VA_ARGS__); }

#define DEFINE_OVERFLOW(name, symbol)                                                              \
  DEFINE_MESSAGE(name##_overflow, "integer overflow: %s " symbol " %s does not fit in type %s",    \
                 FORMAT(0, first), FORMAT(0, second), TYPE_NAME(0))

DEFINE_OVERFLOW(add, "+")
DEFINE_OVERFLOW(sub, "-")
DEFINE_OVERFLOW(mul, "*")
DEFINE_MESSAGE(negate_overflow, "integer overflow: -(%s) does not fit in type %s", FORMAT(0, first),
               TYPE_NAME(0))
DEFINE_MESSAGE(divrem_overflow, "%s: %s / %s in type %s",
               strcmp(FORMAT(0, second), "-1") ? "division by zero" : "integer overflow",
               FORMAT(0, first), FORMAT(0, second), TYPE_NAME(0))
DEFINE_MESSAGE(shift_out_of_bounds, "shift out of bounds: %s of type %s is shifted by %s",
               FORMAT(0, first), TYPE_NAME(0), FORMAT(1, second))
DEFINE_MESSAGE(out_of_bounds, "index %s is out of bounds for type %s", FORMAT(1, first),
               TYPE_NAME(0))
DEFINE_MESSAGE(vla_bound_not_positive,
               "variable-length array has the size %s, which is not positive", FORMAT(0, first))
DEFINE_MESSAGE(float_cast_overflow, "float cast overflow: %s is outside the range of type %s",
               FORMAT(0, first), TYPE_NAME(1))
DEFINE_MESSAGE(load_invalid_value, "load of the value %s, which is invalid for type %s",
               FORMAT(0, first), TYPE_NAME(0))
DEFINE_MESSAGE(implicit_conversion, "implicit conversion from type %s to type %s changes %s to %s",
               TYPE_NAME(0), TYPE_NAME(1), FORMAT(0, first), FORMAT(1, second))
DEFINE_MESSAGE(pointer_overflow, "pointer overflow: arithmetic on %#010x gives %#010x", first,
               second)
DEFINE_MESSAGE(function_type_mismatch, "call of the function at %#010x through the wrong type %s",
               first, TYPE_NAME(0))
DEFINE_MESSAGE(alignment_assumption, "assumed alignment of %u does not hold for address %#010x",
               second, first - third)
DEFINE_MESSAGE(invalid_builtin, "invalid argument of a built-in function: 0 or false")
DEFINE_MESSAGE(nonnull_arg, "null pointer passed as an argument that is declared nonnull")
DEFINE_MESSAGE(nullability_arg, "null pointer passed as an argument that is declared _Nonnull")

DEFINE_HANDLER(nonnull_return_v1, check_data) {
  (void)data;
  report_error((source_location *)first, "null pointer returned in spite of returns_nonnull");
}

DEFINE_HANDLER(nullability_return_v1, check_data) {
  (void)data;
  report_error((source_location *)first, "null pointer returned in spite of _Nonnull");
}

typedef struct {
  source_location location;
  const type_descriptor *type;
  uint8_t alignment_log2;
} type_mismatch_data;

DEFINE_HANDLER(type_mismatch_v1, type_mismatch_data) {
  unsigned alignment = 1U << data->alignment_log2;
  const char *type = data->type->name;
  if (!first)
    report_error(&data->location, "null pointer to type %s is used", type);
  else if (first % alignment)
    report_error(&data->location, "misaligned address %#010x for type %s, which has alignment %u",
                 first, type, alignment);
  else
    report_error(&data->location, "the object at %#010x is too small for type %s", first, type);
}

/* These have no form that continues. */

__attribute__((weak)) void __ubsan_handle_builtin_unreachable(source_location *location) {
  report_error(location, "execution reached unreachable code");
  abort();
}

__attribute__((weak)) void __ubsan_handle_missing_return(source_location *location) {
  report_error(location, "execution reached the end of a function that must return a value");
  abort();
}

/* This check has no source location; the backtrace gives it. */

__attribute__((weak)) void __ubsan_handle_local_out_of_bounds(void) {
  fputs("runtime error: access is out of bounds\n", stderr);
}

__attribute__((weak)) void __ubsan_handle_local_out_of_bounds_abort(void) {
  __ubsan_handle_local_out_of_bounds();
  abort();
}
