/* Defines strtod and strtof, or wcstod and wcstof, and their variants. The including file defines
   CHARACTER, IS_SPACE, and NAME(prefix, suffix). Every locale's decimal point is a period. */
#include "parse_float.h"
#include <locale.h>
#include <reent.h>

static int read_character(void *input, size_t index) { return ((const CHARACTER *)input)[index]; }

static void convert_string(struct _reent *state, const CHARACTER *string, CHARACTER **end,
                           bool is_double, void *result) {
  const CHARACTER *start = string;
  while (IS_SPACE(*start))
    start++;
  size_t length =
      __q7_parse_float(read_character, (void *)start, is_double, result, &state->_errno);
  if (end)
    *end = (CHARACTER *)(length ? start + length : string);
}

#define DEFINE_CONVERSIONS(type, letter)                                                           \
  type NAME(_, letter##_r)(struct _reent * state, const CHARACTER *string, CHARACTER **end) {      \
    type result;                                                                                   \
    convert_string(state, string, end, sizeof result == sizeof(double), &result);                  \
    return result;                                                                                 \
  }                                                                                                \
  type NAME(, letter)(const CHARACTER *string, CHARACTER **end) {                                  \
    return NAME(_, letter##_r)(_REENT, string, end);                                               \
  }                                                                                                \
  type NAME(, letter##_l)(const CHARACTER *string, CHARACTER **end, locale_t) {                    \
    return NAME(, letter)(string, end);                                                            \
  }

DEFINE_CONVERSIONS(float, f)
DEFINE_CONVERSIONS(double, d)

/* newlib's strtold calls this. */
double NAME(_, d_l)(struct _reent *state, const CHARACTER *string, CHARACTER **end, locale_t) {
  return NAME(_, d_r)(state, string, end);
}
