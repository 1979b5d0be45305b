/* See <uchar.h>. wchar_t holds a whole code point, as char32_t does. */
#include <errno.h>
#include <limits.h>
#include <uchar.h>

enum {
  HIGH_SURROGATE = 0xd800,
  LOW_SURROGATE = 0xdc00,
  SURROGATE_BITS = 10,
  FIRST_PAIRED = 0x10000
};
/* Marks a state that holds half of a surrogate pair; newlib's own counts are small. */
enum { HOLDS_SURROGATE = -1 };

size_t mbrtoc32(char32_t *result, const char *text, size_t size, mbstate_t *state) {
  return mbrtowc((wchar_t *)result, text, size, state);
}

size_t c32rtomb(char *text, char32_t wide, mbstate_t *state) { return wcrtomb(text, wide, state); }

size_t mbrtoc16(char16_t *result, const char *text, size_t size, mbstate_t *state) {
  static mbstate_t own;
  state = state ? state : &own;
  char32_t wide = state->__value.__wch;
  size_t used = (size_t)-3;
  if (state->__count == HOLDS_SURROGATE)
    state->__count = 0;
  else if ((used = mbrtoc32(&wide, text, size, state)) > MB_LEN_MAX || !text)
    return used;
  if (wide >= FIRST_PAIRED) {
    *state = (mbstate_t){HOLDS_SURROGATE, {LOW_SURROGATE + wide % (1 << SURROGATE_BITS)}};
    wide = HIGH_SURROGATE + ((wide - FIRST_PAIRED) >> SURROGATE_BITS);
  }
  if (result)
    *result = wide;
  return used;
}

size_t c16rtomb(char *text, char16_t unit, mbstate_t *state) {
  static mbstate_t own;
  state = state ? state : &own;
  char32_t wide = text ? unit : 0, kind = wide >> SURROGATE_BITS << SURROGATE_BITS;
  if ((state->__count == HOLDS_SURROGATE) != (kind == LOW_SURROGATE)) {
    errno = EILSEQ;
    return (size_t)-1;
  }
  if (kind == HIGH_SURROGATE) {
    *state = (mbstate_t){HOLDS_SURROGATE, {FIRST_PAIRED + ((wide - kind) << SURROGATE_BITS)}};
    return 0;
  }
  if (kind == LOW_SURROGATE) {
    wide += state->__value.__wch - kind;
    state->__count = 0;
  }
  return c32rtomb(text, wide, state);
}
