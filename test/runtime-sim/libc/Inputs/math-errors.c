/* math-errors PAGE: reads call_records, and compares them with the host's C library, whose
   long double functions have 11 more bits than double. Prints the largest error of each function,
   and fails if a call exceeds the bound that the table in PAGE states. */
#include "math-functions.h"
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "the reference needs a long double wider than double");

static struct {
  double bound, largest_error;
  int call_count, failure_count;
} statistics[FUNCTION_COUNT][2];

/* Reads the rows "| `name`, `name` | float bound | double bound |". "exact" reads as 0. */
static void read_bounds(FILE *page) {
  char line[1024], names[1024], bounds[2][16], quoted_name[32];
  while (fgets(line, sizeof line, page)) {
    if (sscanf(line, "| %1023[^|]| %15s | %15s |", names, bounds[0], bounds[1]) != 3)
      continue;
    for (int function = 0; function < FUNCTION_COUNT; function++) {
      snprintf(quoted_name, sizeof quoted_name, "`%s`", functions[function].name);
      for (int type = FLOAT; type <= DOUBLE && strstr(names, quoted_name); type++)
        statistics[function][type].bound = strtod(bounds[type], NULL);
    }
  }
}

static int is_identical(long double a, long double b) {
  return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* Returns the error in units in the last place of scale. Infinity counts as the power of two
   above the largest number, unless the reference is itself infinite. */
static double measure_error(int type, long double actual, long double reference,
                            long double scale) {
  if (!isfinite(reference) || isnan(actual) || (reference == 0 && actual == 0))
    return is_identical(actual, reference) ? 0 : INFINITY;
  if (actual == 0 && !signbit(actual) != !signbit(reference) && scale == fabsl(reference))
    return INFINITY;
  long double limit = type == FLOAT ? 0x1p128L : 0x1p1024L;
  long double difference =
      fminl(fmaxl(actual, -limit), limit) - fminl(fmaxl(reference, -limit), limit);
  scale = fminl(fmaxl(scale, type == FLOAT ? FLT_MIN : DBL_MIN), limit / 2);
  return (double)ldexpl(fabsl(difference),
                        (type == FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG) - 1 - ilogbl(scale));
}

/* Annex G leaves some signs open where a part of the argument is infinite or NaN: that of a zero
   or an infinity beside a NaN, and those of the zeros that have no limit. It states none for cpow.
 */
static int has_unspecified_sign(const call_record *record, const long double *reference, int part) {
  const double *in = record->arguments;
  return functions[record->function].error_kind == NORMWISE &&
         (isnan(in[0]) || isnan(in[1]) || isnan(reference[!part]) ||
          (reference[part] == 0 &&
           ((isinf(in[0]) && isinf(in[1])) || record->function == INDEX_cpow)));
}

static void check_call(const call_record *record) {
  int function = record->function, type = record->type == FLOAT ? FLOAT : DOUBLE;
  int error_kind = functions[function].error_kind;
  __auto_type entry = &statistics[function][type];
  long double expected[2], reference[2];
  int expected_errno = call_function(function, type, record->arguments, expected);
  call_function(function, LONG_DOUBLE, record->arguments, reference);

  double error = 0;
  for (int part = 0; part < 2; part++) {
    long double actual = record->results[part], scale = fabsl(reference[part]);
    if (error_kind == ABSOLUTE)
      scale = fmaxl(scale, 1);
    if (error_kind == REFLECTED && record->arguments[0] < 0)
      scale = fmaxl(scale, fmaxl(1, lgammal(1 - record->arguments[0])));
    if (error_kind == NORMWISE)
      scale = fmaxl(scale, fabsl(reference[!part]));
    if (has_unspecified_sign(record, reference, part))
      actual = copysignl(actual, reference[part]);
    if (entry->bound == 0 && error_kind != NORMWISE)
      error = fmax(error, is_identical(actual, expected[part]) ? 0 : INFINITY);
    else
      error = fmax(error, measure_error(type, actual, reference[part], scale));
  }
  /* errno is optional on underflow and in complex functions. At the threshold of overflow, either
     result can be within the bound. */
  int is_underflow = fabsl(expected[0]) <= (type == FLOAT ? FLT_MIN : DBL_MIN) &&
                     (expected_errno | record->error_number) == ERANGE;
  int is_errno_valid = record->error_number == expected_errno || is_underflow ||
                       error_kind == NORMWISE || isinf(expected[0]) != isinf(record->results[0]);

  entry->call_count++;
  entry->largest_error = fmax(entry->largest_error, error);
  if ((error > entry->bound || !is_errno_valid) && entry->failure_count++ < 3)
    fprintf(stderr, "%s%s(%a, %a): %a, %a, errno %d; expected %a, %a, errno %d; %.3g ulp\n",
            functions[function].name, (const char *[]){"f", "", "l"}[record->type],
            record->arguments[0], record->arguments[1], record->results[0], record->results[1],
            record->error_number, (double)expected[0], (double)expected[1], expected_errno, error);
}

int main(int argc, char **argv) {
  FILE *page = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!page) {
    fputs("usage: math-errors PAGE <RECORDS\n", stderr);
    return 2;
  }
  read_bounds(page);
  fclose(page);
  call_record record;
  while (fread(&record, sizeof record, 1, stdin) == 1)
    check_call(&record);
  int failure_count = 0;
  for (int function = 0; function < FUNCTION_COUNT; function++) {
    __auto_type entries = statistics[function];
    int count =
        entries[FLOAT].failure_count + entries[DOUBLE].failure_count + !entries[DOUBLE].call_count;
    printf("%-10s %8.3g %8.3g ulp, %d failures\n", functions[function].name,
           entries[FLOAT].largest_error, entries[DOUBLE].largest_error, count);
    failure_count += count;
  }
  return failure_count != 0;
}
