/* math-calls COUNT [FUNCTION]: calls each function on special values and on COUNT random
   arguments per type, and writes a call_record for each call. */
#include "check.h"
#include "math-functions.h"
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double make_random_real(int type) {
  int maximum_exponent = type == FLOAT ? FLT_MAX_EXP : DBL_MAX_EXP;
  int precision = type == FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
  double fraction = (double)((int64_t)draw_random_bits() >> 10) * 0x1p-53;
  int choice = (int)(draw_random_bits() >> 40);
  int small_integer = choice / 16 % 81 - 40;
  switch (choice % 10) {
  case 0: /* any exponent, subnormals included */
    return ldexp(fraction, choice / 16 % (2 * maximum_exponent + precision) - maximum_exponent -
                               precision + 1);
  case 1:
    return ldexp(fraction, small_integer * 3 / 2);
  case 2: /* near 1 or -1 */
    return copysign(1 + ldexp(fraction, -(choice / 16 % precision)), small_integer);
  case 3: /* near an integer or a tie */
    return small_integer * 0.5 +
           (choice >> 20 & 1 ? 0 : ldexp(fraction, -(choice / 16 % precision)));
  case 4: /* near a multiple of pi / 2 */
    return small_integer * (choice >> 20 & 1 ? 1 : choice >> 12) * M_PI_2;
  case 5: /* up to where exponentials overflow and underflow */
    return fraction * maximum_exponent * 1.1;
  default:
    return ldexp(fraction, choice / 16 % 7 - 1);
  }
}

/* Returns special value number index, or a random value if index is negative. */
static double make_argument(char kind, int type, int index) {
  static const int exponents[] = {0, 1, 24, 127, 149, 150, 277, 1023, 1074, 1075, 2098, 0x7fffff80};
  if (kind == 'o')
    return index < 0 ? (int)(draw_random_bits() >> 40) % 41 - 20 : index % 8 - 3;
  if (kind == 'i')
    return index < 0 ? ((int)(draw_random_bits() >> 40) % 601 - 300) * (type == FLOAT ? 1 : 7)
                     : exponents[index / 2] * (index % 2 ? -1 : 1);
  if (index < 0)
    return type == FLOAT ? (float)make_random_real(type) : make_random_real(type);
  int is_float = type == FLOAT;
  const double values[] = {0,
                           1,
                           INFINITY,
                           NAN,
                           2,
                           0.5,
                           3,
                           is_float ? FLT_MAX : DBL_MAX,
                           is_float ? FLT_TRUE_MIN : DBL_TRUE_MIN,
                           is_float ? FLT_MIN : DBL_MIN,
                           is_float ? 89.25 : 710.25,
                           is_float ? 0x1p23 + 1 : 0x1p52 + 1};
  return index % 2 ? -values[index / 2] : values[index / 2];
}

/* Calls the function with the special values that the digits of combination select in base
   special_count, or with random values if special_count is 0. */
static void record_call(int function, int type, int special_count, int combination) {
  call_record record = {.function = (int16_t)function, .type = (int16_t)type};
  const char *kinds = functions[function].argument_kinds;
  for (int i = 0; kinds[i]; i++) {
    record.arguments[i] =
        make_argument(kinds[i], type, special_count ? combination % special_count : -1);
    combination /= special_count ? special_count : 1;
  }
  if (function == INDEX_pow && !special_count && draw_random_bits() >> 63) {
    /* An exponent for which the result has any magnitude in range. */
    double exponent = (double)(int64_t)draw_random_bits() * 0x1p-63 * (type == FLOAT ? 150 : 1075) /
                      log2(fabs(record.arguments[0]));
    record.arguments[1] = type == FLOAT ? (float)exponent : exponent;
  }
  long double results[2];
  record.error_number = call_function(function, type, record.arguments, results);
  record.results[0] = (double)results[0];
  record.results[1] = (double)results[1];
  fwrite(&record, sizeof record, 1, stdout);
}

int main(int argc, char **argv) {
  int random_count = (int)strtol(argv[1], NULL, 10);
  for (int function = 0; function < FUNCTION_COUNT; function++) {
    if (argc > 2 && strcmp(argv[2], functions[function].name) != 0)
      continue;
    int arity = (int)strlen(functions[function].argument_kinds);
    for (int type = 0; type < TYPE_COUNT; type++) {
      /* The long double functions are aliases, which need fewer calls. */
      int special_count = arity == 4 ? 4 : arity == 3 || type == LONG_DOUBLE ? 8 : 24;
      for (int i = 0, count = (int)pow(special_count, arity); i < count; i++)
        record_call(function, type, special_count, i);
      for (int i = 0; i < (type == LONG_DOUBLE ? random_count / 8 : random_count); i++)
        record_call(function, type, 0, 0);
    }
  }
}
