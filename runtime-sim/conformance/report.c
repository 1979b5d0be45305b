#include "runtime-sim/conformance/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORD "%63[A-Za-z0-9_.-]"
#define HEADER "q7-conformance "

enum { MAX_WORDS = 5 };

typedef struct {
  char words[MAX_WORDS][64];
  int word_count;
} report_line;

static int find_word(const char *word, const char *const *choices, int choice_count) {
  for (int index = 0; index < choice_count; index++)
    if (choices[index] && strcmp(word, choices[index]) == 0)
      return index;
  return -1;
}

static bool has_form(const report_line *line, const char *keyword, int word_count) {
  return line->word_count == word_count && strcmp(line->words[0], keyword) == 0;
}

static const char *copy_word(const report_line *line, int index) {
  return q7_format_text("%s", line->words[index]);
}

static bool parse_stalls(const char *word, int *stalls) {
  char *end;
  long value = strtol(word, &end, 10);
  *stalls = value;
  return !*end && value >= -1000000 && value <= 1000000;
}

static bool add_case(findings *found, const report_line *line, compiler_id compiler) {
  static const char *const names[VERDICT_COUNT] = {[MISSING] = "missing",
                                                   [RECORDED] = "recorded",
                                                   [PASSED] = "pass",
                                                   [FLAGS_DIFFER] = "flags",
                                                   [FAILED] = "fail"};
  int result = find_word(line->words[2], names, VERDICT_COUNT);
  if (result < 0)
    return false;
  semantics_case *test = q7_find_name(&found->case_names, line->words[1]);
  if (!test)
    Q7_APPEND(found->cases) = test =
        q7_intern_name(&found->case_names, copy_word(line, 1), sizeof *test);
  if (result > (int)test->verdicts[compiler])
    test->verdicts[compiler] = result;
  return true;
}

/* Returns false if the line is malformed. */
static bool add_line(findings *found, const report_line *line, compiler_id compiler) {
  if (has_form(line, "semantics", 3))
    return add_case(found, line, compiler);
  if (has_form(line, "stalls", 5)) {
    stall_probe *probe = &Q7_APPEND(found->probes);
    *probe = (stall_probe){copy_word(line, 1), copy_word(line, 2), 0, 0};
    return parse_stalls(line->words[3], &probe->expected_stalls) &&
           parse_stalls(line->words[4], &probe->measured_stalls);
  }
  if (has_form(line, "call", 4)) {
    int result = find_word(line->words[3], (const char *[]){"fail", "pass"}, 2);
    Q7_APPEND(found->calls) = (call_check){copy_word(line, 1), copy_word(line, 2), result > 0};
    return result >= 0;
  }
  return has_form(line, "constant", 3) || has_form(line, "values", 3);
}

static report_line split_line(const char *text) {
  report_line line = {0};
  char extra;
  for (int length; line.word_count < MAX_WORDS &&
                   sscanf(text, " " WORD "%n", line.words[line.word_count], &length) == 1;
       text += length)
    line.word_count++;
  if (sscanf(text, " %c", &extra) == 1)
    line.word_count = -1;
  return line;
}

static compiler_id parse_header(const char *path, unsigned line_number, const char *text) {
  report_line line = split_line(text);
  int compiler = find_word(line.words[2], (const char *[]){"vendor", "q7-clang"}, COMPILER_COUNT);
  if (line.word_count != 3 || strcmp(line.words[1], "1") != 0 || compiler < 0)
    q7_report_fatal_error("%s:%u: expected '" HEADER "1' and then 'vendor' or 'q7-clang'", path,
                          line_number);
  return compiler;
}

/* A log may have text before the header and after the end, and a memory dump has zeros there. */
void read_report(const char *path, findings *found) {
  q7_bytes file = q7_read_file(path);
  char *rest = memcpy(Q7_NEW(char, file.size + 1), file.bytes, file.size), *text;
  const char *header = NULL;
  unsigned line_number = 0;
  while (!header && (text = strsep(&rest, "\n"))) {
    line_number++;
    header = strstr(text, HEADER);
  }
  if (!header)
    q7_report_fatal_error("%s: not a report of the conformance kit: no line has '" HEADER "'",
                          path);
  compiler_id compiler = parse_header(path, line_number, header);
  while ((text = strsep(&rest, "\n"))) {
    line_number++;
    report_line line = split_line(text);
    if (has_form(&line, "end", 1))
      return;
    if (!rest && line.word_count >= 2)
      q7_report_fatal_error("%s:%u: the report ends within the check of %s, which did not return, "
                            "or KIT_REPORT_BYTES is too small",
                            path, line_number, line.words[1]);
    bool is_value = *text == ' ' || *text == '\t';
    if (rest && line.word_count && !is_value && !add_line(found, &line, compiler))
      q7_report_fatal_error("%s:%u: malformed line in the report", path, line_number);
  }
  q7_report_fatal_error("%s:%u: the report is truncated: expected 'end'", path, line_number);
}
