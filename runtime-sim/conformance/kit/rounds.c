/* Gives a case its seeded inputs, and hashes what it wrote. An input depends only on the case's
   name, the round and its position, and not on the order of evaluation or on other cases. */
#include "kit.h"
#include <xtensa/tie/xt_ivpn.h>

enum { VECTOR_BYTES = 64, MEMORY = KIT_RESULT + 1, CONTROL, FIRST_FLAG_BIT = 7 };

/* Small lanes make equal ones likely, and counts useful. Set bits make floats of a moderate size,
   and then infinities and NaNs. */
static const struct {
  uint32_t kept, set;
} round_bits[KIT_ROUND_COUNT] = {{0xffffffff, 0},         {0x0000000f, 0}, {0x0000007f, 0},
                                 {0x80038003, 0},         {0xff0fff0f, 0}, {0x87ff9fff, 0x40004000},
                                 {0x80418201, 0x7f807c00}};

uint32_t kit_memory[KIT_MEMORY_WORDS] KIT_ALIGNED __attribute__((section(KIT_DATA_SECTION)));
static uint32_t values[KIT_RESULT + 1][KIT_VALUE_WORDS] KIT_ALIGNED;

/* By position. A size of 0 means that the round has not used the position. */
static size_t sizes[MEMORY + 1];
static uint32_t input_hashes[MEMORY + 1];
static uint32_t round_seed;
static int current_round, is_appending;

static uint32_t mix_word(uint32_t hash, uint32_t word) {
  hash = (hash ^ word) * 0x2c1b3c6d;
  return hash ^ hash >> 15;
}

uint32_t kit_draw_random(uint32_t *state) {
  *state += 0x9e3779b9;
  return mix_word(mix_word(*state, *state >> 16), 0);
}

static uint32_t get_seed(int position) { return mix_word(round_seed, position); }

static uint32_t *get_words(int position) {
  return position == MEMORY ? kit_memory : values[position];
}

static uint32_t hash_variable(int position) {
  uint32_t hash = 1, *words = get_words(position);
  for (size_t i = 0; 4 * i < sizes[position]; i++)
    hash = mix_word(hash, words[i]);
  return hash;
}

static void append_variable(const char *direction, int position) {
  kit_append_text(direction);
  if (position < KIT_RESULT)
    kit_append_number(position);
  else
    kit_append_word(position == MEMORY ? "memory" : "result");
  kit_append_bytes(get_words(position), sizes[position]);
  kit_append_text("\n");
}

/* Returns 0 if the variable is initialized already. */
static int fill_variable(int position, size_t size) {
  if (sizes[position])
    return 0;
  uint32_t state = get_seed(position), *words = get_words(position);
  sizes[position] = size;
  for (size_t i = 0; 4 * i < size; i++)
    words[i] =
        (kit_draw_random(&state) & round_bits[current_round].kept) | round_bits[current_round].set;
  return 1;
}

static void record_input(int position) {
  if (!is_appending || position == KIT_RESULT)
    return;
  input_hashes[position] = hash_variable(position);
  append_variable("  input", position);
}

static void set_lane(int position, size_t lane, size_t lane_size, uint32_t value) {
  uint8_t *bytes = (uint8_t *)values[position] + lane * lane_size;
  for (size_t i = 0; i < lane_size; i++)
    bytes[i] = value >> 8 * i;
}

void *kit_get_bounded_lanes(int position, size_t size, size_t lane_size, int minimum, int maximum) {
  if (fill_variable(position, size)) {
    uint32_t state = get_seed(position);
    for (size_t lane = 0; lane < size / lane_size; lane++)
      set_lane(position, lane, lane_size,
               minimum + kit_draw_random(&state) % (maximum - minimum + 1));
    record_input(position);
  }
  return values[position];
}

void *kit_get_value(int position, size_t size, const char *type) {
  if (kit_has_prefix(type, "vbool1"))
    return kit_get_bounded_lanes(position, size, size, 0, 1);
  if (fill_variable(position, size))
    record_input(position);
  return values[position];
}

void *kit_get_offsets(int position, size_t lane_size, uint32_t alignment) {
  if (fill_variable(position, VECTOR_BYTES)) {
    uint32_t first = get_seed(position), odd_stride = first >> 8 | 1;
    for (size_t lane = 0; lane < VECTOR_BYTES / lane_size; lane++)
      set_lane(position, lane, lane_size, (first + lane * odd_stride) * alignment % 256);
    record_input(position);
  }
  return values[position];
}

static void append_outputs(int start_offset, int end_offset, int rounding_mode, uint32_t flags) {
  for (int position = 0; position <= MEMORY; position++)
    if (sizes[position] &&
        (position == KIT_RESULT || hash_variable(position) != input_hashes[position]))
      append_variable("  output", position);
  if (sizes[MEMORY]) {
    kit_append_text("  pointer");
    kit_append_number(start_offset);
    kit_append_number(end_offset);
    kit_append_text("\n");
  }
  kit_append_text("  float");
  kit_append_number(rounding_mode);
  kit_append_number(flags);
  kit_append_text("\n");
}

static void set_float_state(int rounding_mode) {
#ifdef XT_WUR_FCR
  XT_WUR_FCR(rounding_mode);
  XT_WUR_FSR(0);
#endif
}

static uint32_t get_float_flags(void) {
#ifdef XT_RUR_FSR
  return XT_RUR_FSR() >> FIRST_FLAG_BIT & KIT_FLAGS_MASK;
#else
  return 0;
#endif
}

uint32_t kit_run_round(const kit_case *test, int round, int appends_values) {
  uint32_t name_hash = 0;
  for (const char *letter = test->name; *letter; letter++)
    name_hash = mix_word(name_hash, *letter);
  round_seed = mix_word(name_hash, round);
  current_round = round;
  is_appending = appends_values;
  for (int position = 0; position <= MEMORY; position++)
    sizes[position] = 0;
  if (test->alignment) {
    fill_variable(MEMORY, sizeof kit_memory);
    record_input(MEMORY);
  }

  /* The lower-case names are casts, which have only the default rounding and no defined flags. */
  int is_cast = test->name[0] > 'Z', rounding_mode = is_cast ? 0 : (name_hash + round) % 4;
  int start_offset = 256 + (get_seed(CONTROL) % 128 & -test->alignment);
  set_float_state(rounding_mode);
  int end_offset = (char *)test->run((char *)kit_memory + start_offset) - (char *)kit_memory;
  uint32_t flags = is_cast ? 0 : get_float_flags();
  set_float_state(0);

  if (appends_values)
    append_outputs(start_offset, end_offset, rounding_mode, flags);
  uint32_t hash = mix_word(0, end_offset);
  for (int position = 0; position <= MEMORY; position++)
    hash = mix_word(hash, hash_variable(position));
  return (hash & ~(uint32_t)KIT_FLAGS_MASK) | flags;
}
