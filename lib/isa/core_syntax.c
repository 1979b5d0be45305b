/* The tokens of a core file. strtol and sscanf would take most of the time to load one. */
#include "lib/isa/core_file.h"
#include "lib/isa/core_reader.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TABLE_ENTRIES = 4096, MAX_TOTAL_TABLE_ENTRIES = 1 << 20, MAX_LIST_BITS = 64 };

const char *const q7_origin_keywords[Q7_ORIGIN_COUNT] = {[Q7_ORIGIN_ABSOLUTE] = "imm",
                                                         [Q7_ORIGIN_CALL_WORD] = "call",
                                                         [Q7_ORIGIN_LITERAL_WORD] = "literal",
                                                         [Q7_ORIGIN_NEXT_WORD] = "pc"};

const char *q7_format_core_error(const char *format, ...) {
  static char message[PATH_MAX + 256];
  char text[sizeof message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return memcpy(message, text, strlen(text) + 1);
}

bool q7_split_core_line(char *text, q7_core_line *line) {
  for (line->count = line->hash = 0;;) {
    while (*text && (unsigned char)*text <= ' ')
      *text++ = 0;
    if (!*text || line->count == Q7_MAX_CORE_TOKENS)
      return !*text;
    line->tokens[line->count++] = text;
    uint64_t hash = 0;
    for (; (unsigned char)*text > ' '; text++)
      hash = hash * 131 + (*text | 0x20);
    line->hash = q7_combine_hashes(line->hash, hash);
  }
}

/* Returns 16 for a character that is no digit. */
static unsigned get_digit_value(char character) {
  unsigned digit = character - '0', letter = (character | 0x20) - 'a';
  return digit < 10 ? digit : letter < 6 ? letter + 10 : 16;
}

/* These two move *text past the number. */
static bool scan_unsigned(const char **text, q7_bits *value) {
  unsigned base = (*text)[0] == '0' && ((*text)[1] | 0x20) == 'x' ? 16 : 10;
  const char *first = *text + (base == 16 ? 2 : 0), *end = first;
  q7_bits total = 0;
  for (unsigned digit; (digit = get_digit_value(*end)) < base; end++) {
    if (total >> 124)
      return false;
    total = total * base + digit;
  }
  *value = total;
  *text = end;
  return end > first;
}

static bool scan_signed(const char **text, int64_t minimum, int64_t maximum, int64_t *value) {
  bool is_negative = **text == '-';
  *text += is_negative || **text == '+';
  q7_bits magnitude;
  if (!scan_unsigned(text, &magnitude) || magnitude > INT64_MAX)
    return false;
  *value = is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
  return *value >= minimum && *value <= maximum;
}

static bool skip_character(const char **text, char expected) {
  bool is_present = **text == expected;
  *text += is_present;
  return is_present;
}

bool q7_parse_core_number(const char *token, int64_t minimum, int64_t maximum, int64_t *value) {
  return scan_signed(&token, minimum, maximum, value) && !*token;
}

bool q7_parse_core_word(const char *token, unsigned width, q7_bits *value) {
  return scan_unsigned(&token, value) && !*token && (width == 128 || !(*value >> width));
}

/* A decimal bit position. Without one, the result is above any limit. */
static unsigned scan_position(const char **text) {
  const char *first = *text, *end = first;
  unsigned position = 0;
  for (; *end >= '0' && *end <= '9' && position <= UINT8_MAX; end++)
    position = 10 * position + (*end - '0');
  *text = end;
  return end > first ? position : UINT_MAX;
}

static bool scan_run(const char **text, unsigned limit, q7_run *run) {
  unsigned first = scan_position(text),
           last = skip_character(text, '-') ? scan_position(text) : first;
  *run = (q7_run){first, last - first + 1};
  return first <= last && last < limit;
}

const char *q7_parse_bit_list(const char *token, unsigned limit, q7_run **runs, q7_bits *mask) {
  q7_bits listed = 0;
  q7_run *next = *runs;
  const char *text = token;
  unsigned width = 0;
  for (bool has_run = !skip_character(&text, '-'); has_run; has_run = skip_character(&text, ',')) {
    q7_run run;
    if (!scan_run(&text, limit, &run))
      return q7_format_core_error("expected bits below %u, as in 4-7,12, not '%s'", limit, token);
    if ((width += run.width) > MAX_LIST_BITS)
      return q7_format_core_error("'%s' has more than %d bits", token, MAX_LIST_BITS);
    q7_bits bits = (q7_bits)(UINT64_MAX >> (MAX_LIST_BITS - run.width)) << run.first;
    if (listed & bits)
      return q7_format_core_error("'%s' has a bit twice", token);
    listed |= bits;
    /* The encoder shifts a 64-bit value by the width of a run. */
    if (run.width == MAX_LIST_BITS) {
      *next++ = (q7_run){run.first++, 1};
      run.width--;
    }
    *next++ = run;
  }
  *next++ = (q7_run){0, 0};
  *runs = next;
  *mask = listed;
  return *text ? q7_format_core_error("unexpected text in the bit list '%s'", token) : NULL;
}

static const char *parse_table(const char *text, q7_range *range) {
  static int32_t entries[MAX_TOTAL_TABLE_ENTRIES];
  static size_t entry_count;
  *range = (q7_range){INT32_MAX, INT32_MIN, .step = 1, .choices = entries + entry_count};
  do {
    int64_t value;
    if (!scan_signed(&text, INT32_MIN, INT32_MAX, &value))
      return "a table has signed 32-bit numbers";
    if (range->choice_count++ == MAX_TABLE_ENTRIES || entry_count == MAX_TOTAL_TABLE_ENTRIES)
      return q7_format_core_error("a table has at most %d entries, and all tables %d",
                                  MAX_TABLE_ENTRIES, MAX_TOTAL_TABLE_ENTRIES);
    entries[entry_count++] = (int32_t)value;
    range->min = value < range->min ? (int32_t)value : range->min;
    range->max = value > range->max ? (int32_t)value : range->max;
  } while (skip_character(&text, ','));
  return *text ? q7_format_core_error("unexpected '%s' in a table", text) : NULL;
}

const char *q7_parse_value_map(const char *token, q7_range *range) {
  const char *text = token;
  if (skip_character(&text, '='))
    return parse_table(text, range);
  int64_t min, max, step, bias;
  if (!scan_signed(&text, INT32_MIN, INT32_MAX, &min) || !skip_character(&text, ',') ||
      !scan_signed(&text, min, INT32_MAX, &max) || !skip_character(&text, ',') ||
      !scan_signed(&text, -INT32_MAX, INT32_MAX, &step) || !skip_character(&text, ',') ||
      !scan_signed(&text, INT32_MIN, INT32_MAX, &bias) || *text)
    return q7_format_core_error("expected MIN,MAX,STEP,BIAS with MIN at most MAX, not '%s'", token);
  if (!step || (min - bias) % step || (max - bias) % step)
    return q7_format_core_error("in '%s', STEP must divide MIN - BIAS and MAX - BIAS", token);
  *range = (q7_range){(int32_t)min, (int32_t)max, (int32_t)(step < 0 ? -step : step), (int32_t)bias,
                      .is_negated = step < 0};
  return NULL;
}
