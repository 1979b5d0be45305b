// The C library beside the host's: formatting, files, memory, sorting, time, and the order of exit.
// RUN: %same_as_host -O2

#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

static __attribute__((constructor(200))) void second(void) { puts("constructor 200"); }
static __attribute__((constructor(101))) void first(void) { puts("constructor 101"); }
static __attribute__((destructor)) void last(void) { printf("destructor, with no newline"); }
static void at_end(void) { puts("atexit"); }
static void on_signal(int number) { printf("signal %d\n", number == SIGINT); }
static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void formats(void) {
  printf("%d %5u %-4x| %lld %zu %hhd %jd %c %.3s\n", -7, 7U, 255, INT64_MIN, sizeof(short), 257,
         (intmax_t)5, 'q', "abcdef");
  printf("%f %.17g %e %a %Lf %g %g\n", 1.5, 0.1, 6.02214076e23, 1.75, 2.5L, INFINITY, 5e-324);
  int n;
  long long big;
  double real;
  char word[8];
  printf("%d", sscanf("12 -9000000000 2.5e-3 word", "%d %lld %lf %7s", &n, &big, &real, word));
  printf(" %d %lld %g %s\n", n, big, real, word);
  errno = 0;
  big = strtoll("99999999999999999999", NULL, 10);
  printf("%lld %d %.17g\n", big, errno == ERANGE, strtod("1.7976931348623157e308", NULL));
  volatile double negative = -1;
  real = log(negative);
  printf("%d %d\n", !!isnan(real), errno == EDOM);
  errno = 0;
  real = sqrtf((float)-negative);
  printf("%g %d", real, errno);
  real = sqrtf((float)negative);
  printf(" %d %d\n", !!isnan(real), errno == EDOM);
  wchar_t wide[16];
  char32_t letter;
  swprintf(wide, 16, L"%d%lc", 42, towupper(L'x'));
  mbrtoc32(&letter, "z", 1, &(mbstate_t){});
  printf("%ls %c\n", wide, toupper((int)letter));
}

static void unicode(void) {
  setlocale(LC_CTYPE, "C.UTF-8");
  char16_t units[2];
  char text[8] = "";
  mbstate_t state = {};
  for (int i = 0; i < 2; i++)
    printf("%d ", (int)mbrtoc16(&units[i], "\U0001f600", 4, &state));
  for (int i = 0; i < 2; i++)
    printf("%x %d ", units[i], (int)c16rtomb(text, units[i], &state));
  puts(text);
}

static void files(void) {
  FILE *file = fopen("one", "w+");
  fputs("first line\nsecond line\n", file);
  char line[32];
  fseek(file, -12, SEEK_END);
  printf("%ld ", ftell(file));
  printf("%s", fgets(line, sizeof line, file));
  fclose(file);
  printf("%d\n", rename("one", "two"));
  file = fopen("two", "a");
  fputs("third", file);
  file = freopen("two", "r", file);
  printf("%zu\n", fread(line, 1, sizeof line, file));
  fclose(file);
  printf("%d\n", remove("two"));
  file = fopen("two", "r");
  printf("%d %s\n", file == NULL, strerror(errno));
  file = tmpfile();
  fputc('t', file);
  rewind(file);
  printf("%c\n", fgetc(file));
}

static void memory(void) {
  static void *volatile block;
  volatile size_t huge = SIZE_MAX / 2 + 2;
  printf("%d", (block = calloc(huge, 2)) == NULL);
  printf(" %d", (block = malloc(huge - 100000)) == NULL);
  printf(" %d", (int)((uintptr_t)(block = aligned_alloc(256, 512)) % 256));
  free(block);
  int *numbers = calloc(1000, sizeof(int));
  for (int i = 0; i < 1000; i++)
    numbers[i] += i * 7919 % 1009;
  block = realloc(numbers, 40 << 20);
  numbers = block;
  qsort(numbers, 1000, sizeof(int), by_value);
  printf(" %d\n",
         (int)((int *)bsearch(&(int){500}, numbers, 1000, sizeof(int), by_value) - numbers));
  free(numbers);
}

int main(void) {
  atexit(at_end);
  formats();
  unicode();
  files();
  memory();
  signal(SIGINT, on_signal);
  raise(SIGINT);
  char text[40];
  strftime(text, sizeof text, "%a %F %T", gmtime(&(time_t){1700000000}));
  struct timespec now;
  printf("%s %d %d\n", text, timespec_get(&now, TIME_UTC) == TIME_UTC, time(NULL) > 1700000000);
  printf("%d\n", clock() > 0);
}
