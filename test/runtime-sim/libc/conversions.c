// Number conversions give the host's values, text, end pointers and errno.
// RUN: %same_as_host -O2
// CASE_COUNT is the number of random cases of each kind; conversions-all.test runs more.
#include "Inputs/check.h"
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#ifndef CASE_COUNT
#define CASE_COUNT 400
#endif
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CHOOSE(...)                                                                                \
  ((const char *[]){__VA_ARGS__})[get_random(LENGTH(((const char *[]){__VA_ARGS__})))]

enum { TEXT_SIZE = 2048 };
static char text[TEXT_SIZE];
static wchar_t wide_text[TEXT_SIZE];

static unsigned get_random(unsigned limit) { return (unsigned)(draw_random_bits() >> 32) % limit; }

static void widen(wchar_t *destination, const char *source) {
  while ((*destination++ = (unsigned char)*source++))
    ;
}

static void append_text(const char *suffix) {
  memcpy(text + strlen(text), suffix, strlen(suffix) + 1);
}

static void append_digits(unsigned count, const char *digits) {
  char *end = text + strlen(text);
  while (count--)
    *end++ = digits[get_random(strlen(digits))];
  *end = 0;
}

/* Every NaN prints alike but for its sign, as C leaves the payload open. */
static void print_bits(double value) {
  printf(" %" PRIx64,
         __builtin_bit_cast(uint64_t, isnan(value) ? copysign(INFINITY, value) : value) +
             !!isnan(value));
}

#define PRINT_FLOAT_CONVERSION(function, string)                                                   \
  do {                                                                                             \
    __typeof__(&*string) end;                                                                      \
    errno = 0;                                                                                     \
    double value = function(string, &end);                                                         \
    printf(" %d,%d", errno == ERANGE, (int)(end - string));                                        \
    print_bits(value);                                                                             \
  } while (0)

/* The host's scanf consumes a number's incomplete suffix, so is_complete selects the scanf checks.
 */
static void parse_float(int is_complete) {
  widen(wide_text, text);
  printf("%.60s:", text);
  PRINT_FLOAT_CONVERSION(strtof, text);
  PRINT_FLOAT_CONVERSION(strtod, text);
  PRINT_FLOAT_CONVERSION(wcstof, wide_text);
  PRINT_FLOAT_CONVERSION(wcstod, wide_text);
  print_bits(atof(text));
#ifdef __Q7__
  print_bits(strtold(text, NULL));
  print_bits(wcstold(wide_text, NULL));
#else /* The host's long double is wider. */
  print_bits(strtod(text, NULL));
  print_bits(wcstod(wide_text, NULL));
#endif
  if (is_complete) {
    float floats[2] = {0};
    double doubles[2] = {0};
    int lengths[5] = {0};
    int count = sscanf(text, "%f%n", &floats[0], &lengths[0]) +
                sscanf(text, "%lg%n", &doubles[0], &lengths[1]) +
                swscanf(wide_text, L"%a%n", &floats[1], &lengths[2]) +
                swscanf(wide_text, L"%lE%n", &doubles[1], &lengths[3]) +
                sscanf(text, "%*e%n", &lengths[4]);
    printf(" %d %d %d %d %d %d", count, lengths[0], lengths[1], lengths[2], lengths[3], lengths[4]);
    for (int i = 0; i < 2; i++)
      print_bits(floats[i]), print_bits(doubles[i]);
  }
  puts("");
}

static double make_random_double(void) {
  uint64_t bits = draw_edge_case_bits() & ((1ULL << 52) - 1), sign = get_random(2);
  uint64_t exponent = get_random(4) ? 1023 - 40 + get_random(80) : 1 + get_random(2046);
  if (get_random(4) == 0) { /* short decimals and ties */
    double numerator = get_random(20000);
    return numerator / (double[]){1, 2, 8, 10, 1000, 1e7}[get_random(6)];
  }
  return __builtin_bit_cast(double, sign << 63 | exponent << 52 | bits);
}

/* Writes significand * 2^exponent in decimal, exactly, as digits and a power of ten. A nonzero
   offset moves it up or down by far less than its last digit. */
static void write_exact_decimal(uint64_t significand, int exponent, int offset) {
  enum { BASE = 10000 };
  unsigned limbs[200], limb_count = 0;
  for (; significand; significand /= BASE)
    limbs[limb_count++] = significand % BASE;
  for (int remaining = abs(exponent); remaining;) {
    unsigned factor = 1, carry = 0;
    for (; remaining && factor <= BASE / 5; remaining--)
      factor *= exponent < 0 ? 5 : 2;
    for (unsigned i = 0; i < limb_count; i++, carry /= BASE)
      limbs[i] = (carry += limbs[i] * factor) % BASE;
    if (carry)
      limbs[limb_count++] = carry;
  }
  for (unsigned i = 0; offset < 0 && limbs[i]-- == 0; i++)
    limbs[i] = BASE - 1;
  char *end = text;
  while (limb_count)
    end += sprintf(end, "%04u", limbs[--limb_count]);
  sprintf(end, ".%se%d",
          offset < 0 ? "99999999999999999999"
          : offset   ? "00000000000000000001"
                     : "",
          exponent < 0 ? exponent : 0);
}

static void parse_floats(void) {
  static const char *const complete[] = {"0",
                                         "-0",
                                         "+.5",
                                         "5.",
                                         " \t\n1e1",
                                         "inf",
                                         "-INFINITY",
                                         "nan",
                                         "-NaN",
                                         "0x1.8p1",
                                         "0X.8",
                                         "0x1.P-1",
                                         "7.038531e-26",
                                         "3.4028235677973366e38",
                                         "3.4028235677973367e38",
                                         "1.7976931348623158e308",
                                         "1.7976931348623159e308",
                                         "2.2250738585072011e-308",
                                         "2.2250738585072012e-308",
                                         "2.2250738585072013e-308",
                                         "2.4703282292062327e-324",
                                         "2.4703282292062328e-324",
                                         "0x1p-1074",
                                         "0x1p-1075",
                                         "0x1.00000000000000000001p-1075",
                                         "0x1p-149",
                                         "0x1.000001p0",
                                         "0x1.00000100000000000000001p0",
                                         "0x1.fffffep-127",
                                         "0x1.ffffffp-127",
                                         "0x1.ffffffp127",
                                         "1e99999999999999999999",
                                         "1e-99999999999999999999",
                                         "0e99999999999999999999",
                                         "0x1p4294967296",
                                         "1e23",
                                         "9007199254740993",
                                         "1.5.5",
                                         "1,5",
                                         "1\xe9",
                                         "00x1",
                                         "",
                                         " ",
                                         "x",
                                         "-",
                                         "-x",
                                         ".",
                                         "+.e1",
                                         "e5"};
  static const char *const incomplete[] = {
      "1e", "1e+", "1e+x",    "0x", "-0x",  "0xg",   "0x.",       "0x.p1",    "0x1p", "0x1p-",
      "in", "-in", "infinit", "na", "nan(", "nan()", "nan(a_Z9)", "nan(a-b)", "- 1",  "+-1"};
  for (size_t i = 0; i < LENGTH(complete) + LENGTH(incomplete); i++) {
    snprintf(text, sizeof text, "%s",
             i < LENGTH(complete) ? complete[i] : incomplete[i - LENGTH(complete)]);
    parse_float(i < LENGTH(complete));
  }
  for (int i = 0; i < CASE_COUNT; i++) {
    int is_hexadecimal = get_random(3) == 0;
    unsigned length_limit = get_random(20) ? 12 : 600;
    const char *digits = is_hexadecimal ? CHOOSE("0123456789abcdefABCDEF", "fff7")
                                        : CHOOSE("0123456789", "0001", "9");
    text[0] = 0;
    append_text(CHOOSE("", "-", " +"));
    append_text(is_hexadecimal ? "0x" : "");
    append_digits(1 + get_random(length_limit), digits);
    append_text(CHOOSE("", ".", "."));
    append_digits(get_random(length_limit), digits);
    int range = get_random(2) ? 50 : 350;
    if (get_random(4))
      sprintf(text + strlen(text), is_hexadecimal ? "p%d" : "E%+d",
              ((int)get_random(2 * range) - range) * (is_hexadecimal ? 4 : 1));
    append_text(CHOOSE("", " 1", "z"));
    parse_float(1);
  }
  for (int i = 0; i < CASE_COUNT / 4;
       i++) { /* at and beside the midpoints between floats or doubles */
    int precision = i % 2 ? FLT_MANT_DIG : DBL_MANT_DIG, minimum = i % 2 ? -150 : -1075,
        range = i % 2 ? 254 : 2046;
    int exponent = get_random(8) ? minimum + (int)get_random(range) : minimum;
    uint64_t significand = (draw_edge_case_bits() & ((1ULL << precision) - 1)) |
                           (uint64_t)(exponent > minimum) << precision | 1;
    write_exact_decimal(significand, exponent, i % 3 - 1);
    parse_float(1);
  }
  snprintf(text, sizeof text, "1.2500x10p1-7e112inf");
  FILE *file = tmpfile();
  setvbuf(file, NULL, _IONBF, 0);
  fputs(text, file);
  rewind(file);
  double values[5] = {0};
  printf("fields: %d", fscanf(file, "%5lf%lf%4lf%lf%lf", &values[0], &values[1], &values[2],
                              &values[3], &values[4]));
  for (int i = 0; i < 5; i++)
    print_bits(values[i]);
  printf(" %d\n", fscanf(file, "%lf", values));
  fclose(file);
}

#ifndef __Q7__ /* The host's long is wider, so these saturate its results to 32 bits. */
static long long saturate_signed(long long value) {
  return value == (int)value ? value : (errno = ERANGE, value < 0 ? INT_MIN : INT_MAX);
}

static unsigned saturate_unsigned(unsigned long long value) {
  unsigned long long magnitude = text[strspn(text, " \t")] == '-' ? -value : value;
  return errno == ERANGE || magnitude > UINT_MAX ? (errno = ERANGE, UINT_MAX) : (unsigned)value;
}
#else
#define saturate_signed
#define saturate_unsigned
#endif

#define PRINT_INTEGER_CONVERSION(saturate, function, string)                                       \
  do {                                                                                             \
    __typeof__(&*string) end;                                                                      \
    errno = 0;                                                                                     \
    long long value = (long long)saturate(function(string, &end, base));                           \
    printf(" %d,%d,%llx", errno, (int)(end - string), value);                                      \
  } while (0)
#define PRINT_INTEGER_CONVERSIONS(prefix, string)                                                  \
  PRINT_INTEGER_CONVERSION(saturate_signed, prefix##l, string);                                    \
  PRINT_INTEGER_CONVERSION(saturate_unsigned, prefix##ul, string);                                 \
  PRINT_INTEGER_CONVERSION(, prefix##ll, string);                                                  \
  PRINT_INTEGER_CONVERSION(, prefix##ull, string);                                                 \
  PRINT_INTEGER_CONVERSION(, prefix##imax, string);                                                \
  PRINT_INTEGER_CONVERSION(, prefix##umax, string)

static void parse_integers(void) {
  for (int i = 0; i < CASE_COUNT; i++) {
    int base = (int[]){0, 0, 2, 8, 10, 10, 16, 16, 34, 36}[get_random(10)];
    text[0] = 0;
    append_text(CHOOSE("", "", "-", " \t+", " -"));
    const char *prefix = CHOOSE("", "", "", "0", "00", "0x", "0X");
    append_text(prefix);
    if (get_random(3))
      append_digits(get_random(i % 2 ? 4 : 24), CHOOSE("01", "0123456789", "09afAF", "1gzZ"));
    else
      append_text(CHOOSE("2147483647", "2147483648", "2147483649", "4294967295", "4294967296",
                         "9223372036854775807", "9223372036854775808", "9223372036854775809",
                         "18446744073709551615", "18446744073709551616", "80000000",
                         "ffffffffffffffff"));
    append_text(CHOOSE("", " ", "x", "\xe9", "-"));
    widen(wide_text, text);
    printf("%s in base %d:", text, base);
    PRINT_INTEGER_CONVERSIONS(strto, text);
    PRINT_INTEGER_CONVERSIONS(wcsto, wide_text);
    if (atoll(text) == (int)atoll(text))
      printf(" %d %ld", atoi(text), atol(text));
    /* The host's scanf consumes the x of a prefix that no digit follows. */
    const char *letter = strpbrk(text, "xX");
    if (!letter || (letter[1] && strchr("0123456789afAF", letter[1]))) {
      char format[16];
      wchar_t wide_format[16];
      const char *width = CHOOSE("", "", "5", "9");
      sprintf(format, "%%%sll%s%%n", width, CHOOSE("d", "i", "u", "o", "x"));
      widen(wide_format, format);
      long long values[2] = {0};
      int lengths[2] = {0};
      int count = sscanf(text, format, &values[0], &lengths[0]),
          wide_count = swscanf(wide_text, wide_format, &values[1], &lengths[1]);
      printf(" %s %d,%d,%llx %d,%d,%llx", format, count, lengths[0], values[0], wide_count,
             lengths[1], values[1]);
    }
    puts("");
  }
  signed char byte;
  short half;
  int word;
  size_t size;
  intmax_t maximum;
  long double real;
  int count = sscanf("-128 -32768 -0x10 77 -5000000000 0x.8", "%hhd%hi%i%zo%jd%Lf", &byte, &half,
                     &word, &size, &maximum, &real);
  printf("sizes: %d %d %d %d %zu %jd %Lg\n", count, byte, half, word, size, maximum, real);
}

/* Writes a random conversion specification to format and wide_format. */
static void make_format(char *format, wchar_t *wide_format, const char *flags,
                        const char *conversion) {
  char *end = format;
  *end++ = '%';
  for (; *flags; flags++)
    if (get_random(4) == 0)
      *end++ = *flags;
  if (get_random(2))
    end += sprintf(end, "%u", 1 + get_random(30));
  if (get_random(4))
    end += sprintf(end, ".%u", get_random(get_random(16) ? 20 : 800));
  sprintf(end, "%s", conversion);
  widen(wide_format, format);
}

#define PRINT_FORMATTED(value)                                                                     \
  do {                                                                                             \
    int length = snprintf(text, TEXT_SIZE, format, value),                                         \
        wide_length = swprintf(wide_text, TEXT_SIZE, wide_format, value);                          \
    printf("%s: %d [%s] %d [%ls]\n", format, length, text, wide_length, wide_text);                \
  } while (0)

static void format_numbers(void) {
  static const double specials[] = {
      0,        -0.0,         INFINITY,       -INFINITY, NAN,  -NAN, DBL_MAX,
      DBL_MIN,  DBL_TRUE_MIN, 0x1.234p-1030,  0.5,       1.5,  2.5,  9.5,
      0.05,     1e-4,         0.000099999999, 99999.95,  1e15, 1e23, 0x1.fffffffffffffp0,
      0x1.08p0, 0x1.18p0};
  char format[32];
  wchar_t wide_format[32];
  for (int i = 0; i < 4 * CASE_COUNT; i++) {
    double value = i % 3 ? make_random_double() : specials[get_random(LENGTH(specials))];
    const char *conversion = CHOOSE("f", "F", "e", "E", "g", "G", "a", "A", "lf", "Le");
    /* C leaves the first digit of a subnormal's %a open. */
    if (fpclassify(value) == FP_SUBNORMAL && strchr("aA", *conversion))
      conversion = "e";
    make_format(format, wide_format, "-+ #0", conversion);
    if (*conversion == 'L')
      PRINT_FORMATTED((long double)value);
    else
      PRINT_FORMATTED(value);
  }
  for (int i = 0; i < CASE_COUNT; i++) {
    uint64_t value = get_random(8) ? draw_edge_case_bits() : 0;
    const char *size = CHOOSE("", "h", "hh", "ll", "j"),
               *letter = CHOOSE("d", "i", "u", "o", "x", "X");
    char conversion[4];
    sprintf(conversion, "%s%s", size, letter);
    make_format(format, wide_format, strchr("oxX", *letter) ? "-+ #0" : "-+ 0", conversion);
    if (*size == 'l' || *size == 'j')
      PRINT_FORMATTED(value);
    else
      PRINT_FORMATTED((int)value);
  }
}

int main(void) {
  parse_floats();
  parse_integers();
  format_numbers();
}
