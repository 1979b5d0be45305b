/* --check: loads, stores and streams. */
#include "lib/timing/timing.h"
#include "runtime-sim/sim/check_operation.h"
#include "runtime-sim/sim/memory.h"

/* The line contents that aligning loads have read. A stream may overwrite its own input, so a
   valign that differs from memory is stale only if it never held this line. Each set keeps its
   newest hashes, so that a collision does not evict a line that a valign still holds. */
enum { PRIMED_SET_BITS = 14, PRIMED_WAY_COUNT = 4 };
static uint64_t primed_lines[1 << PRIMED_SET_BITS][PRIMED_WAY_COUNT];

static inline uint64_t hash_line(uint32_t line, const void *bytes) {
  uint64_t hash = line;
#pragma unroll
  for (unsigned i = 0; i < Q7_LINE_BYTES / sizeof hash; i++)
    hash += __builtin_rotateleft64(((const uint64_t *)bytes)[i], 7 * i + 3);
  return hash * 0x9e3779b97f4a7c15;
}

static inline uint64_t *get_primed_set(uint64_t hash) {
  return primed_lines[hash >> (64 - PRIMED_SET_BITS)];
}

static bool was_primed(uint64_t hash) {
  for (unsigned way = 0; way < PRIMED_WAY_COUNT; way++)
    if (get_primed_set(hash)[way] == hash)
      return true;
  return false;
}

static inline bool is_readable(const machine *m, uint32_t address) {
  return m->pages[address / Q7_PAGE_BYTES] & Q7_ACCESS_READ;
}

static inline void record_primed_line(const machine *m, uint32_t line) {
  if (is_readable(m, line)) {
    uint64_t hash = hash_line(line, m->memory + line), *set = get_primed_set(hash);
    if (*set != hash)
      memmove(set + 1, set, (PRIMED_WAY_COUNT - 1) * sizeof *set);
    *set = hash;
  }
}

/* One execution of a load or store. */
typedef struct {
  const operation_info *info;
  step *op;
  provenance source;
  finding_id poison;
  q7_vector previous_alignment;
} memory_operation;

static finding_id record_access(const machine *m, const memory_operation *access, finding_kind kind,
                                byte_range range) {
  return record_finding(m, kind, access->op->site, access->info->slot, range, access->source);
}

/* The twin's valign, if the load takes its first bytes from there. */
static uint8_t *find_twin_alignment(const memory_operation *access) {
  const step *op = access->op;
  int index = access->info->alignment;
  return index >= 0 && access->info->instruction->operands[index].is_read ? TWIN(index) : NULL;
}

static void poison_stale_alignment(const machine *m, memory_operation *access, byte_range used) {
  uint8_t *second_value = find_twin_alignment(access);
  uint32_t offset = used.address % Q7_LINE_BYTES, line = used.address - offset;
  uint32_t size = __builtin_elementwise_min(used.size, Q7_LINE_BYTES - offset);
  const uint8_t *held = access->previous_alignment.bytes;
  if (!second_value || !offset || !size || !memcmp(held + offset, m->memory + used.address, size))
    return;
  if (was_primed(hash_line(line, held)))
    return;
  memcpy(second_value + offset, m->memory + used.address, size);
  access->poison = record_access(m, access, STALE_ALIGNMENT_REGISTER, used);
}

static void poison_invalid_bytes(const machine *m, memory_operation *access, byte_range used) {
  uint8_t *second_value = find_twin_alignment(access);
  for (uint32_t address = used.address; address - used.address < used.size; address++)
    if (!is_in_bounds(access->source, address, 1)) {
      twin.memory[address] = m->memory[address] ^ choose_difference(address);
      if (second_value && address / Q7_LINE_BYTES == used.address / Q7_LINE_BYTES)
        second_value[address % Q7_LINE_BYTES] = twin.memory[address];
    }
  access->poison = record_access(m, access, INVALID_LOAD, used);
}

/* The bytes that a store stream holds back have their new value on the twin alone. */
static void poison_pending_bytes(machine *m, const memory_operation *access) {
  const step *op = access->op;
  int index = access->info->alignment;
  const uint8_t *held = REGISTER(index);
  uint32_t end = R(access->info->pointer), size = end % Q7_LINE_BYTES, line = end - size;
  if (held[Q7_LINE_BYTES - 1] && size && is_readable(m, line))
    poison_line_prefix(m, (byte_range){line, size}, held,
                       record_access(m, access, UNFLUSHED_STREAM, (byte_range){line, size}));
}

/* `touched` is read or written; the program asked for the bytes of `used`. */
static void check_ranges(machine *m, memory_operation *access, const byte_range *touched,
                         const byte_range *used, unsigned count) {
  const operation_info *info = access->info;
  bool is_store = info->instruction->may_store, has_invalid_load = false;
  finding_id in_memory = 0;
  for (unsigned i = 0; i < count; i++) {
    in_memory = in_memory ?: find_poison(touched[i]);
    if (is_in_bounds(access->source, used[i].address, used[i].size))
      continue;
    if (is_store)
      report_finding(m, record_access(m, access, INVALID_STORE, used[i]), NULL);
    has_invalid_load = !is_store;
  }
  if (!is_store)
    access->poison = access->poison ?: in_memory;
  /* Priming delivers nothing, so the finding belongs to the load that follows it. */
  bool is_priming = info->alignment == 0 && info->instruction->is_aligning;
  if (!is_store && !is_priming && access->poison == UNINITIALIZED)
    access->poison = record_access(m, access, UNINITIALIZED_LOAD, touched[0]);
  if (is_store && info->instruction->may_load) /* it cannot be repeated on the twin */
    access->poison = in_memory = 0;
  if (!access->poison && !in_memory && !has_invalid_load) {
    clear_outputs(info);
    return;
  }
  for (unsigned i = 0; i < count; i++)
    copy_lines_to_twin(m, touched[i]);
  for (unsigned i = 0; has_invalid_load && i < count; i++)
    if (!is_in_bounds(access->source, used[i].address, used[i].size))
      poison_invalid_bytes(m, access, used[i]);
  run_on_twin(m, info, access->op, access->poison);
  for (unsigned i = 0; is_store && i < count; i++)
    copy_lines_from_twin(m, touched[i], used[i], access->poison);
}

/* Reports poison in the address operands, and returns their provenance. */
static provenance check_address_operands(machine *m, const operation_info *info, const step *op) {
  const q7_instruction *instruction = info->instruction;
  provenance source = NO_PROVENANCE;
  for (int i = 0; i < instruction->operand_count; i++) {
    const q7_operand *operand = &instruction->operands[i];
    if (operand->file == Q7_IMMEDIATE || !operand->is_read)
      continue;
    if (operand->file == Q7_FILE_AR && (i == info->pointer || q7_is_vector_access(instruction))) {
      require_clean_operand(m, op, op->operands[i]);
      if (i == info->pointer || instruction->mode != Q7_MODE_POST_COUNT)
        source = add_provenances(source, SHADOW(i).source);
    }
  }
  return source;
}

/* The twin must access the same elements, so it gets the real operands of a gather or scatter. */
static void copy_gather_inputs_to_twin(machine *m, const operation_info *info) {
  for (unsigned i = 0; i < info->inputs.count; i++)
    get_register_shadow(info->inputs.items[i].offset)->poison = 0;
  copy_inputs_to_twin(m, info);
}

static void check_stream(machine *m, memory_operation *access, uint32_t start) {
  const step *op = access->op;
  const q7_instruction *instruction = access->info->instruction;
  uint32_t line = start & -Q7_LINE_BYTES;
  if (instruction->may_store) {
    bool is_flush = access->info->alignment == 0;
    byte_range used = {start, is_flush ? 0 : R(access->info->pointer) - start};
    check_ranges(m, access, &(byte_range){line, Q7_LINE_BYTES}, &used, 1);
    poison_pending_bytes(m, access);
    return;
  }
  byte_range used = {start, instruction->access_bytes > Q7_VECTOR_BYTES ? instruction->access_bytes
                                                                        : m->unaligned_access.size};
  uint32_t first = used.size ? line : op->address;
  byte_range lines = {first, op->address + Q7_LINE_BYTES - first};
  poison_stale_alignment(m, access, used);
  check_ranges(m, access, &lines, &used, 1);
  if (!find_twin_alignment(access))
    record_primed_line(m, first);
  record_primed_line(m, op->address);
}

/* Runs a load or store, and returns the step after it. */
__attribute__((noinline)) static step *check_memory_operation(machine *m, step *check) {
  operation_info *info = get_info(check);
  const q7_instruction *instruction = info->instruction;
  step *op = check + 1;
  bool is_gather = q7_is_gather_or_scatter(instruction);
  memory_operation access = {info, op, .source = check_address_operands(m, info, op)};
  uint32_t start = info->pointer < 0 ? 0 : R(info->pointer);
  if (is_gather)
    copy_gather_inputs_to_twin(m, info);
  else
    copy_inputs_to_twin(m, info);
  access.poison = find_input_poison(info);
  if (info->alignment >= 0)
    access.previous_alignment = *(q7_vector *)REGISTER(info->alignment);
  op->size = m->unaligned_access.size = 0;
  run_step(m, op);

  byte_range range = get_accessed_range(op);
  if (is_gather)
    check_ranges(m, &access, m->elements, m->elements, m->element_count);
  else if (instruction->is_aligning && instruction->mode != Q7_MODE_OFFSET && info->alignment >= 0)
    check_stream(m, &access, start);
  else
    check_ranges(m, &access, &(byte_range){range.address, range.size ?: 1}, &range, 1);

  for (int i = 0; i < instruction->operand_count; i++)
    if (instruction->operands[i].is_written)
      SHADOW(i).source = i == info->pointer ? access.source : NO_PROVENANCE;
  if (IS(L32R))
    SHADOW(0).source = get_constant_provenance(info, R(0));
  return op + 1;
}

HANDLER(check_access) { GO_TO(check_memory_operation(m, op)); }

/* The fast checks of vector accesses, for clean operands and clean memory. */

static inline uint32_t read_register(machine *m, uint16_t shadow_index) {
  return *(uint32_t *)get_register_address(m, shadow_index * sizeof(uint32_t));
}

static inline provenance get_address_provenance(const check_operands *operands) {
  return add_provenances(register_shadows[operands->pointer].source,
                         register_shadows[operands->displacement].source);
}

static inline void set_clean_results(const check_operands *operands, provenance source) {
  clear_output_shadows(operands);
  register_shadows[operands->stepped_pointer].source = source;
}

static HANDLER(check_clean_access) {
  const check_operands *operands = get_check_operands(op);
  bool is_displaced = operands->mode == Q7_MODE_OFFSET || operands->mode == Q7_MODE_INDEX;
  uint32_t address = read_register(m, operands->pointer) +
                     (is_displaced ? read_register(m, operands->displacement) : 0);
  provenance source = get_address_provenance(operands);
  if (merge_input_shadows(operands).poison || !is_vector_clean(address) ||
      !is_in_bounds(source, address, operands->access_bytes))
    GO_TO_GENERAL_CHECK();
  set_clean_results(operands, source);
  GO_TO(op + 1);
}

static HANDLER(check_clean_stream_load) {
  const check_operands *operands = get_check_operands(op);
  const operation_info *info = operands->info;
  uint32_t start = read_register(m, operands->pointer), line = start & -Q7_LINE_BYTES;
  int32_t size = operands->mode == Q7_MODE_POINTER ? 0 : operands->access_bytes;
  if (operands->mode == Q7_MODE_POST_COUNT)
    size = __builtin_elementwise_max(
        0, __builtin_elementwise_min(
               size, *(int32_t *)get_register_address(m, op[1].operands[info->pointer + 1])));
  bool spans_lines = start != line && operands->mode != Q7_MODE_POINTER;
  provenance source = get_address_provenance(operands);
  if (merge_input_shadows(operands).poison || !is_vector_clean(line) ||
      !is_in_bounds(source, start, size))
    GO_TO_GENERAL_CHECK();
  if (spans_lines) {
    const void *held = get_register_address(m, op[1].operands[info->alignment]);
    if (!is_readable(m, line) || !is_vector_clean(line + Q7_LINE_BYTES) ||
        (operands->reads_alignment && memcmp(held, memory + line, Q7_LINE_BYTES) != 0))
      GO_TO_GENERAL_CHECK();
    record_primed_line(m, line + Q7_LINE_BYTES);
  }
  if (!spans_lines || !operands->reads_alignment)
    record_primed_line(m, line);
  set_clean_results(operands, source);
  GO_TO(op + 1);
}

/* The stream store that is running. */
static struct {
  step *check;
  uint32_t start;
} stream_store;

/* Follows the copy of a stream store whose operands are clean, as the bytes that it wrote now are.
 */
static HANDLER(finish_stream_store) {
  byte_range stored = get_accessed_range(op - 1);
  const check_operands *operands = get_check_operands(stream_store.check);
  op = stream_store.check + 1;
  op->address = stored.address;
  op->size = stored.size;
  const operation_info *info = operands->info;
  memory_operation access;
  access.info = info;
  access.op = op;
  access.source = get_address_provenance(operands);
  byte_range used = {stream_store.start,
                     info->alignment == 0 ? 0 : R(info->pointer) - stream_store.start};
  if (!is_in_bounds(access.source, used.address, used.size))
    report_finding(m, record_access(m, &access, INVALID_STORE, used), NULL);
  if (stored.size)
    clear_line_poison(stored);
  poison_pending_bytes(m, &access);
  set_clean_results(operands, access.source);
  GO_TO(op + 1);
}

static HANDLER(check_clean_stream_store) {
  const check_operands *operands = get_check_operands(op);
  operation_info *info = operands->info;
  if (merge_input_shadows(operands).poison)
    GO_TO_GENERAL_CHECK();
  if (!info->continuation)
    info->continuation =
        memcpy(Q7_NEW(step, 2), (step[]){op[1], {.run = finish_stream_store}}, 2 * sizeof(step));
  stream_store.check = op;
  stream_store.start = read_register(m, operands->pointer);
  info->continuation->size = 0;
  GO_TO(info->continuation);
}

handler *choose_fast_access_check(step *check) {
  check_operands *operands = get_check_operands(check);
  const operation_info *info = operands->info;
  const q7_instruction *instruction = info->instruction;
  const step *op = check + 1;
  q7_addressing mode = instruction->mode;
  if (!q7_is_vector_access(instruction) || mode == Q7_MODE_SCATTERED || info->pointer < 0 ||
      instruction->access_bytes > Q7_VECTOR_BYTES || scalar_handlers[instruction - q7_instructions])
    return NULL;
  bool has_displacement =
      mode == Q7_MODE_OFFSET || mode == Q7_MODE_INDEX || mode == Q7_MODE_POST_INDEX;
  operands->pointer = IMM(info->pointer) / sizeof(uint32_t);
  operands->displacement =
      has_displacement ? IMM(info->pointer + 1) / sizeof(uint32_t) : CLEAN_SHADOW;
  operands->stepped_pointer =
      instruction->operands[info->pointer].is_written ? operands->pointer : UNUSED_SHADOW;
  operands->access_bytes = instruction->access_bytes;
  operands->mode = mode;
  if (!instruction->is_aligning)
    return check_clean_access;
  if (info->alignment < 0)
    return NULL;
  operands->reads_alignment = instruction->operands[info->alignment].is_read;
  return instruction->may_store ? check_clean_stream_store : check_clean_stream_load;
}

/* Scalar loads and stores need the general path only if they involve poison or a finding. */
static inline bool is_plain_access(const step *op, uint32_t address, uint32_t size) {
  return !(SHADOW(1).poison | get_word_difference(address)) &&
         is_in_bounds(SHADOW(1).source, address, size);
}

HANDLER(check_scalar_load) {
  uint32_t size = get_info(op++)->instruction->access_bytes, address = R(1) + IMM(2);
  if (!is_plain_access(op, address, size))
    GO_TO(check_memory_operation(m, op - 1));
  const pointer_shadow *word = &pointer_shadows[address / sizeof(uint32_t)];
  bool is_pointer = word->source && size == sizeof(uint32_t) && is_readable(m, address) &&
                    address % size == 0 &&
                    !memcmp(&word->pointer, memory + address, sizeof word->pointer);
  SHADOW(0) = (register_shadow){.source = is_pointer ? word->source : NO_PROVENANCE};
  GO_TO(op);
}

HANDLER(check_scalar_store) {
  uint32_t size = get_info(op++)->instruction->access_bytes, address = R(1) + IMM(2);
  pointer_shadow *word = &pointer_shadows[address / sizeof(uint32_t)];
  if (word->source | SHADOW(0).source) {
    word->pointer = R(0);
    word->source = size == sizeof(uint32_t) ? SHADOW(0).source : NO_PROVENANCE;
  }
  if (SHADOW(0).poison || !is_plain_access(op, address, size))
    GO_TO(check_memory_operation(m, op - 1));
  GO_TO(op);
}
