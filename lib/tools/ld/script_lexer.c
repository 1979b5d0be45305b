/* The tokens of a linker script. The parser says which kind it expects, because the same
   characters are operators in an expression and wildcards in a pattern. */
#include "lib/tools/ld/script.h"

#include <ctype.h>
#include <string.h>

lexer open_script(const char *path) {
  q7_bytes content = q7_read_file(path);
  lexer source = {.next = q7_format_text("%.*s", (int)content.size, (const char *)content.bytes),
                  .position = {path, 1}};
  if (strlen(source.next) != content.size)
    report_script_error(source.position, "the file has a NUL byte, so it is not a UTF-8 script");
  accept_text(&source, "\xef\xbb\xbf");
  return source;
}

static void skip_to(lexer *source, const char *end) {
  for (; source->next < end; source->next++)
    source->position.line += *source->next == '\n';
}

char peek_character(lexer *source) {
  for (;;) {
    const char *next = source->next;
    if (isspace((unsigned char)*next)) {
      skip_to(source, next + 1);
    } else if (*next == '#') {
      skip_to(source, strchrnul(next, '\n'));
    } else if (next[0] == '/' && next[1] == '*') {
      const char *end = strstr(next + 2, "*/");
      if (!end)
        report_script_error(source->position, "unterminated comment");
      skip_to(source, end + 2);
    } else {
      return *next;
    }
  }
}

static size_t measure_token(const char *text, token_kind kind) {
  static const char *const punctuation[] = {"_.$", "_.$/-+", "_.$/-+\\~=[]*?!^:"};
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || (unsigned char)text[length] > 127 ||
         (text[length] && strchr(punctuation[kind], text[length])))
    length++;
  return length;
}

bool accept_text(lexer *source, const char *text) {
  if (peek_character(source) != *text || strncmp(source->next, text, strlen(text)) != 0)
    return false;
  source->next += strlen(text);
  return true;
}

bool accept_keyword(lexer *source, const char *keyword) {
  return peek_character(source) == *keyword &&
         measure_token(source->next, TOKEN_SYMBOL) == strlen(keyword) &&
         accept_text(source, keyword);
}

bool accept_call(lexer *source, const char *keyword) {
  peek_character(source);
  lexer ahead = *source;
  if (!accept_keyword(&ahead, keyword) || !accept_text(&ahead, "("))
    return false;
  *source = ahead;
  return true;
}

void report_syntax_error(lexer *source, const char *expected) {
  if (!peek_character(source))
    report_script_error(source->position, "expected %s, found the end of the file", expected);
  report_script_error(source->position, "expected %s, found '%.*s'", expected,
                      (int)(measure_token(source->next, TOKEN_SYMBOL) ?: 1), source->next);
}

void expect_text(lexer *source, const char *text) {
  if (!accept_text(source, text))
    report_syntax_error(source, q7_format_text("'%s'", text));
}

const char *accept_name(lexer *source, token_kind kind) {
  bool is_quoted = accept_text(source, "\"");
  const char *start = source->next;
  size_t length = is_quoted ? strcspn(start, "\"") : measure_token(start, kind);
  if (is_quoted && !start[length])
    report_script_error(source->position, "unterminated string");
  skip_to(source, start + length + is_quoted);
  return length || is_quoted ? q7_format_text("%.*s", (int)length, start) : NULL;
}

const char *expect_name(lexer *source, token_kind kind, const char *description) {
  const char *name = accept_name(source, kind);
  if (!name)
    report_syntax_error(source, description);
  return name;
}
