/* Converts text to float or double in integer arithmetic, with a single rounding. */
#include "parse_float.h"
#include "runtime-sim/libc/helpers/softfloat.h"
#include <errno.h>
#include <string.h>

enum {
  /* A midpoint between doubles has at most 768 significant decimal digits, or 15 hexadecimal ones.
     Of later digits it matters only whether all are zero. */
  DECIMAL_DIGIT_LIMIT = 768,
  HEXADECIMAL_DIGIT_LIMIT = 17,
  /* Every number above 10^RANGE_LIMIT overflows, and every one below its inverse rounds to zero. */
  RANGE_LIMIT = 325,
  LIMB_BITS = 16,
  /* What divide_by_power_of_five() needs for the largest exponent. */
  LIMB_LIMIT = (DECIMAL_DIGIT_LIMIT + RANGE_LIMIT) * 7 / 3 / LIMB_BITS + 8
};

/* limbs * 2^exponent, least significant limb first; is_inexact says that the value is a little
   larger. Limbs of 16 bits make each step one 32-bit multiplication or division. */
typedef struct {
  uint16_t limbs[LIMB_LIMIT];
  int limb_count, exponent;
  bool is_inexact;
} big_number;

typedef struct {
  character_reader *read_character;
  void *input;
  size_t index;
  int character;        /* the one at index, with letters in lower case */
  size_t number_length; /* of the longest prefix so far that is a number */
} scanner;

static void read_character_at(scanner *text, size_t index) {
  int character = text->read_character(text->input, text->index = index);
  text->character = character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool accept_character(scanner *text, int expected) {
  if (text->character != expected)
    return false;
  read_character_at(text, text->index + 1);
  return true;
}

static bool accept_word(scanner *text, const char *word) {
  for (; *word; word++)
    if (!accept_character(text, *word))
      return false;
  text->number_length = text->index;
  return true;
}

/* Returns whether the sign is negative. */
static bool accept_sign(scanner *text) {
  return !accept_character(text, '+') && accept_character(text, '-');
}

/* Returns the digit's value, or -1. */
static int accept_digit(scanner *text, int base) {
  int character = text->character;
  int digit = character >= '0' && character <= '9' ? character - '0'
              : character >= 'a'                   ? character - 'a' + 10
                                                   : base;
  return digit < base && accept_character(text, character) ? digit : -1;
}

/* Returns the exponent that follows marker, or 0. It saturates far beyond any count of digits. */
static int64_t accept_exponent(scanner *text, int marker) {
  if (!accept_character(text, marker))
    return 0;
  bool is_negative = accept_sign(text);
  int64_t exponent = 0;
  for (int digit; (digit = accept_digit(text, 10)) >= 0; text->number_length = text->index)
    if (exponent < 1LL << 40)
      exponent = exponent * 10 + digit;
  return is_negative ? -exponent : exponent;
}

static void multiply_and_add(big_number *number, uint32_t factor, uint32_t carry) {
  for (int i = 0; i < number->limb_count; i++) {
    carry += number->limbs[i] * factor;
    number->limbs[i] = (uint16_t)carry;
    carry >>= LIMB_BITS;
  }
  if (carry)
    number->limbs[number->limb_count++] = (uint16_t)carry;
}

/* Returns the largest power of five that fits a limb and *exponent, and reduces *exponent by it. */
static uint32_t take_power_of_five(int *exponent) {
  static const uint16_t powers[] = {1, 5, 25, 125, 625, 3125, 15625};
  int step = *exponent < 6 ? *exponent : 6;
  *exponent -= step;
  return powers[step];
}

static void divide_by_power_of_five(big_number *number, int exponent, format target) {
  /* The quotient must keep two more bits than target; log2(5) is less than 7 / 3. */
  int padding =
      exponent * 7 / 3 / LIMB_BITS + target.fraction_bits / LIMB_BITS + 3 - number->limb_count;
  if (padding > 0) {
    memmove(number->limbs + padding, number->limbs, number->limb_count * sizeof(uint16_t));
    memset(number->limbs, 0, padding * sizeof(uint16_t));
    number->limb_count += padding;
    number->exponent -= padding * LIMB_BITS;
  }
  while (exponent > 0) {
    uint32_t divisor = take_power_of_five(&exponent), remainder = 0;
    for (int i = number->limb_count - 1; i >= 0; i--) {
      uint32_t dividend = remainder << LIMB_BITS | number->limbs[i];
      number->limbs[i] = (uint16_t)(dividend / divisor);
      remainder = dividend % divisor;
    }
    number->limb_count -= number->limbs[number->limb_count - 1] == 0;
    number->is_inexact |= remainder != 0;
  }
}

static int clamp_magnitude(int64_t value, int limit) {
  return value > limit ? limit : value < -limit ? -limit : (int)value;
}

/* Reads a decimal or hexadecimal number without its sign. */
static void accept_finite_number(scanner *text, big_number *number, format target) {
  int base = accept_word(text, "0") && accept_character(text, 'x') ? 16 : 10;
  bool has_digits = base == 10 && text->number_length, is_fraction = false;
  int digit_count = 0;
  int64_t point_position = 0; /* counted from before the first significant digit */
  for (;;) {
    int digit = accept_digit(text, base);
    if (digit >= 0) {
      has_digits = true;
      if (!digit_count && !digit) {
        point_position -= is_fraction;
      } else if (digit_count < (base == 10 ? DECIMAL_DIGIT_LIMIT : HEXADECIMAL_DIGIT_LIMIT)) {
        multiply_and_add(number, base, digit);
        digit_count++;
      } else {
        number->is_inexact |= digit != 0;
      }
      point_position += digit_count && !is_fraction;
    } else if (!is_fraction && accept_character(text, '.')) {
      is_fraction = true;
    } else {
      break;
    }
  }
  if (!has_digits)
    return;
  text->number_length = text->index;
  int64_t exponent = accept_exponent(text, base == 10 ? 'e' : 'p');
  if (!digit_count)
    return;
  if (base == 16) {
    number->exponent =
        clamp_magnitude(exponent + 4 * point_position, 4 * RANGE_LIMIT) - 4 * digit_count;
    return;
  }
  int power = clamp_magnitude(exponent + point_position, RANGE_LIMIT) - digit_count;
  number->exponent = power;
  if (power < 0)
    divide_by_power_of_five(number, -power, target);
  while (power > 0)
    multiply_and_add(number, take_power_of_five(&power), 0);
}

/* Returns the bits of number, which is not zero, rounded to target. */
static uint64_t round_number(const big_number *number, bool is_negative, format target,
                             int *error_number) {
  unpacked value = {.exponent = number->exponent + 63};
  bool is_inexact = number->is_inexact;
  for (int i = number->limb_count - 1; i >= 0; i--) {
    /* Take as many of the limb's bits as fit. */
    int free_bits = __builtin_clzg(value.significand, 64);
    int dropped_bits = free_bits < LIMB_BITS ? LIMB_BITS - free_bits : 0;
    value.significand =
        value.significand << (LIMB_BITS - dropped_bits) | number->limbs[i] >> dropped_bits;
    value.exponent += dropped_bits;
    is_inexact |= (number->limbs[i] & ((1 << dropped_bits) - 1)) != 0;
  }
  value = normalize_number(is_negative, value.exponent, value.significand);
  value.significand |= is_inexact;
  uint64_t bits = round_and_pack(target, value);

  /* Underflow is an inexact result that would be subnormal even at full precision. */
  int lost_bits = 1 - get_bias(target) - value.exponent,
      kept_bits = target.fraction_bits + 1 - lost_bits;
  bool is_tiny = lost_bits > (~value.significand >> (62 - target.fraction_bits) == 0);
  bool is_overflow = value.exponent > get_bias(target) || is_infinite(target, bits);
  if (is_overflow || (is_tiny && (kept_bits <= 0 || value.significand << kept_bits)))
    *error_number = ERANGE;
  return bits;
}

size_t __q7_parse_float(character_reader *read_character, void *input, bool is_double, void *result,
                        int *error_number) {
  format target = is_double ? DOUBLE : SINGLE;
  scanner text = {.read_character = read_character, .input = input};
  read_character_at(&text, 0);
  bool is_negative = accept_sign(&text);
  uint64_t bits = 0;
  if (text.character == 'i') {
    if (accept_word(&text, "inf")) {
      bits = get_infinity_bits(target);
      accept_word(&text, "inity");
    }
  } else if (text.character == 'n') {
    if (accept_word(&text, "nan")) {
      bits = get_default_nan(target);
      if (accept_character(&text, '(')) {
        while (accept_digit(&text, 36) >= 0 || accept_character(&text, '_'))
          ;
        accept_word(&text, ")");
      }
    }
  } else {
    big_number number;
    number.limb_count = number.exponent = number.is_inexact = 0;
    accept_finite_number(&text, &number, target);
    if (number.limb_count)
      bits = round_number(&number, is_negative, target, error_number);
  }
  bits |= make_signed_zero(target, is_negative && text.number_length);
  if (is_double)
    *(double *)result = make_double(bits);
  else
    *(float *)result = make_float((uint32_t)bits);
  return text.number_length;
}
