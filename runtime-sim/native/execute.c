/* Moves an intrinsic's values between their C types and registers. See
 * llvm-target/Intrinsics/NativeEmulation.cpp. */
#include "runtime-sim/native/native.h"

#include "lib/isa/shuffle_masks.h"
#include <string.h>

typedef struct {
  const char *name;
  const q7_intrinsic *intrinsic;
} q7_host_site;

typedef union {
  q7_accumulator accumulator;
  q7_vector vector;
  uint64_t bits;
  int32_t integer;
} any_register;

static _Thread_local q7_host_unit unit;

static size_t get_type_size(const q7_c_type *type) {
  if (type->kind == Q7_C_POINTER)
    return sizeof(void *);
  return ((type->lanes ? type->lanes : 1) * type->lane_bits + 7) / 8;
}

static q7_lane_width get_lane_width(const q7_c_type *type) {
  return type->value_bits == 24 ? Q7_LANES_24 : type->value_bits == 48 ? Q7_LANES_48 : Q7_LANES_64;
}

/* A mask has a bit for each lane in memory, and for each byte in a register. */
static uint64_t resample_mask(uint64_t mask, int from_bits, int to_bits) {
  uint64_t result = 0;
  for (int bit = 0; bit < to_bits; bit++)
    result |= (mask >> bit * from_bits / to_bits & 1) << bit;
  return result;
}

static void load_register(any_register *target, const q7_c_type *type, const void *value) {
  memcpy(target, value, get_type_size(type));
  if (type->kind == Q7_C_ACCUMULATOR)
    target->accumulator.width = get_lane_width(type);
  if (type->kind == Q7_C_MASK)
    target->bits = resample_mask(target->bits, type->lanes, 64);
}

static void store_register(void *value, const q7_c_type *type, any_register *source) {
  if (type->kind == Q7_C_ACCUMULATOR) {
    q7_accumulator *w = &source->accumulator;
    if (w->width != get_lane_width(type))
      *w = *q7_repack_accumulator(&unit.context, w, get_lane_width(type));
    for (int i = 0; i < type->lanes; i++)
      if (w->width == Q7_LANES_24)
        w->lanes24[i] = (int32_t)(w->lanes24[i] << 8) >> 8;
      else if (w->width == Q7_LANES_48)
        w->lanes48[i] = (int64_t)(w->lanes48[i] << 16) >> 16;
  } else if (type->lane_bits == 1) {
    source->bits = resample_mask(source->bits, 64, type->lanes ? type->lanes : 1);
  }
  memcpy(value, source, get_type_size(type));
}

/* The operands are the results, the sources, and the number of the pattern. */
static bool run_pattern(q7_opcode opcode, any_register registers[]) {
  int last = q7_instructions[opcode].operand_count - 1, results = last > 3 ? 2 : 1;
  q7_byte_maps maps;
  if (!q7_get_pattern_family(opcode) ||
      !q7_get_pattern_bytes(opcode, registers[last].integer, &maps))
    return false;
  for (int result = 0; result < results; result++)
    for (int byte = 0; byte < Q7_VECTOR_BYTES; byte++) {
      int source = maps.result[result][byte];
      if (source != Q7_KEEP_BYTE)
        registers[result].vector.bytes[byte] =
            registers[last - 1 - source / Q7_VECTOR_BYTES].vector.bytes[source % Q7_VECTOR_BYTES];
    }
  return true;
}

/* values[0] receives the result; the arguments follow. */
void q7_host_execute(q7_host_site *site, void *const values[]) {
  const q7_intrinsic *intrinsic = __atomic_load_n(&site->intrinsic, __ATOMIC_RELAXED);
  if (!intrinsic)
    __atomic_store_n(&site->intrinsic, intrinsic = q7_find_intrinsic(site->name), __ATOMIC_RELAXED);
  unit.intrinsic = intrinsic;

  any_register registers[Q7_MAX_OPERANDS];
  void *operands[Q7_MAX_OPERANDS];
  for (int i = 0; i < q7_instructions[intrinsic->opcode].operand_count; i++) {
    registers[i].vector = (q7_vector){0};
    operands[i] = &registers[i];
  }
  for (int i = 0; i < intrinsic->parameter_count; i++) {
    q7_parameter parameter = intrinsic->parameters[i];
    if (parameter.operand < 0 || !parameter.is_read)
      continue;
    any_register *target = &registers[parameter.operand];
    load_register(target, &q7_c_types[parameter.type], values[1 + i]);
    q7_error_text error;
    if (!q7_check_immediate(intrinsic, i, target->integer, &error))
      q7_raise_host_fault(&unit, error.text);
  }

  if (!run_pattern(intrinsic->opcode, registers))
    q7_run_host_operation(&unit, operands);

  for (int i = -1; i < intrinsic->parameter_count; i++) {
    q7_parameter parameter = i < 0 ? intrinsic->result : intrinsic->parameters[i];
    if (parameter.is_written)
      store_register(values[1 + i], &q7_c_types[parameter.type], &registers[parameter.operand]);
  }
}
