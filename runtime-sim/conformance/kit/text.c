/* Formats the report without stdio. Text beyond the buffer's capacity is dropped. */
#include "kit.h"

static char *report;
static size_t report_length, report_capacity;

void kit_set_buffer(char *buffer, size_t capacity) {
  report = buffer;
  report_capacity = capacity;
  report_length = 0;
}

size_t kit_get_free_bytes(void) { return report_capacity - report_length - 1; }

static void append_character(char character) {
  if (kit_get_free_bytes())
    report[report_length++] = character;
  report[report_length] = 0;
}

void kit_append_text(const char *text) {
  while (*text)
    append_character(*text++);
}

void kit_append_word(const char *word) {
  append_character(' ');
  kit_append_text(word);
}

static void append_digits(uint32_t magnitude) {
  if (magnitude >= 10)
    append_digits(magnitude / 10);
  append_character('0' + magnitude % 10);
}

void kit_append_number(int32_t number) {
  kit_append_word(number < 0 ? "-" : "");
  append_digits(number < 0 ? -(uint32_t)number : (uint32_t)number);
}

void kit_append_bytes(const void *bytes, size_t size) {
  static const char digits[] = "0123456789abcdef";
  append_character(' ');
  for (const uint8_t *byte = bytes; size--; byte++) {
    append_character(digits[*byte / 16]);
    append_character(digits[*byte % 16]);
  }
}

int kit_has_prefix(const char *text, const char *prefix) {
  while (*prefix && *prefix == *text)
    prefix++, text++;
  return !*prefix;
}
