/* Derives the values that an operand takes, and how its field holds them. */
#include "lib/tools/overlay/import/import.h"

#include <stdlib.h>

enum { MAX_ENUMERATED_BITS = 18, MAX_TABLE_BITS = 12, SAMPLE_PC = 0x40000000 };

typedef struct {
  uint32_t field;
  int32_t value;
} sample;
typedef Q7_LIST(sample) sample_list;

static uint32_t get_field_mask(unsigned width) { return (1ULL << width) - 1; }

static uint32_t get_offset(const xtensa_operand_internal *operand, uint32_t value, q7_origin origin,
                           uint32_t pc) {
  operand->to_address(&value, pc);
  return value - q7_get_origin_address(origin, pc);
}

/* The origins differ in how they round the pc. Q7_ORIGIN_ABSOLUTE if none fits. */
static q7_origin find_origin(const xtensa_operand_internal *operand) {
  static const q7_origin origins[] = {Q7_ORIGIN_NEXT_WORD, Q7_ORIGIN_CALL_WORD,
                                      Q7_ORIGIN_LITERAL_WORD};
  for (const q7_origin *origin = origins; origin < origins + 3; origin++) {
    uint32_t expected = get_offset(operand, 0, *origin, SAMPLE_PC), shift = 1;
    while (shift <= 4 && get_offset(operand, 0, *origin, SAMPLE_PC + shift) == expected)
      shift++;
    if (shift > 4)
      return *origin;
  }
  return Q7_ORIGIN_ABSOLUTE;
}

/* Sets the value, and returns whether an assembler accepts it. `*encoded` is the field that it
   then chooses. */
static bool decode_field(const xtensa_operand_internal *operand, q7_origin origin, sample *item,
                         uint32_t *encoded) {
  uint32_t value = item->field;
  if (operand->decode && operand->decode(&value))
    return false;
  *encoded = value;
  item->value =
      (int32_t)(origin == Q7_ORIGIN_ABSOLUTE ? value
                                             : get_offset(operand, value, origin, SAMPLE_PC));
  return !operand->encode || !operand->encode(encoded);
}

/* Takes every field value, or for a wide field those next to each power of two. */
static sample_list collect_samples(const xtensa_operand_internal *operand, q7_origin origin,
                                   unsigned width) {
  bool is_exhaustive = width <= MAX_ENUMERATED_BITS;
  uint32_t count = is_exhaustive ? 1U << width : 2 * width + 2, encoded;
  sample_list samples = {Q7_NEW(sample, count), 0};
  for (uint32_t i = 0; i < count; i++) {
    sample item = {.field = (is_exhaustive ? i : (1ULL << i / 2) - i % 2) & get_field_mask(width)};
    if (decode_field(operand, origin, &item, &encoded) &&
        (encoded & get_field_mask(width)) == item.field)
      samples.items[samples.count++] = item;
  }
  return samples;
}

static int64_t compute_gcd(int64_t first, int64_t second) {
  return second ? compute_gcd(second, first % second) : first;
}

static bool fit_step(value_map *map, const sample_list *samples, unsigned width, int64_t step) {
  int64_t bias = samples->items[0].value - step * samples->items[0].field;
  if (bias % (step * (1LL << width)) == 0)
    bias = 0;
  Q7_FOR_EACH(item, *samples)
  if (((item->value - bias) / step & get_field_mask(width)) != item->field)
    return false;
  map->step = (int32_t)step;
  map->bias = (int32_t)bias;
  return map->bias == bias;
}

static bool fit_range(value_map *map, const sample_list *samples, unsigned width) {
  int64_t step = 0;
  map->min = map->max = samples->items[0].value;
  Q7_FOR_EACH(item, *samples) {
    map->min = item->value < map->min ? item->value : map->min;
    map->max = item->value > map->max ? item->value : map->max;
    step = compute_gcd(step, llabs((int64_t)item->value - samples->items[0].value));
  }
  step = step ?: 1;
  bool has_gaps = width <= MAX_ENUMERATED_BITS &&
                  ((int64_t)map->max - map->min) / step + 1 != (int64_t)samples->count;
  /* Any two values are evenly spaced, but hardware scales by a power of two. */
  bool is_table = width <= MAX_TABLE_BITS && step & (step - 1);
  return !has_gaps && !is_table && step <= INT32_MAX &&
         (fit_step(map, samples, width, step) || fit_step(map, samples, width, -step));
}

static bool fit_table(value_map *map, const xtensa_operand_internal *operand, uint32_t last_field) {
  for (uint32_t field = 0, encoded; field <= last_field; field++) {
    sample item = {.field = field};
    if (!decode_field(operand, map->origin, &item, &encoded))
      return false;
    Q7_APPEND(map->table) = item.value;
  }
  return true;
}

const value_map *derive_value_map(const xtensa_operand_internal *operand, unsigned width) {
  value_map *map = Q7_NEW(value_map, 1);
  bool is_relative = operand->flags & XTENSA_OPERAND_IS_PCRELATIVE;
  map->origin = is_relative ? find_origin(operand) : Q7_ORIGIN_ABSOLUTE;
  sample_list samples = collect_samples(operand, map->origin, width);
  if (!samples.count || (is_relative && map->origin == Q7_ORIGIN_ABSOLUTE))
    return NULL;
  if (fit_range(map, &samples, width))
    return map;
  return width <= MAX_TABLE_BITS && fit_table(map, operand, samples.items[samples.count - 1].field)
             ? map
             : NULL;
}
