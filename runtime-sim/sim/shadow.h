/* --check: the shadow state. Correct code loads bytes that it then ignores, so a suspect byte is
   not reported but poisoned: it gets a second value. An operation with a poisoned input also runs
   on the twin machine, which holds the second values, and its result is poisoned where the two
   differ. */
#ifndef Q7_RUNTIME_SIM_SIM_SHADOW_H
#define Q7_RUNTIME_SIM_SIM_SHADOW_H

#include "runtime-sim/sim/findings.h"

typedef struct {
  finding_id poison; /* if set, the twin's register holds the second value */
  provenance source;
} register_shadow;

/* Local RAM that has not been written has this poison, which a load turns into a finding. */
#define UNINITIALIZED UINT32_MAX

typedef struct {
  uint32_t pointer; /* `source` applies while the word still has this value */
  provenance source;
} pointer_shadow;

extern machine twin;
extern pointer_shadow *pointer_shadows; /* by address / 4 */
extern uint8_t *byte_differences;       /* by address: the XOR of a byte's two values */
/* By a register's offset in the machine / 4. SAR is the last. */
extern register_shadow register_shadows[offsetof(machine, sar) / sizeof(uint32_t) + 1];

static inline register_shadow *get_register_shadow(int32_t offset) {
  return &register_shadows[(uint32_t)offset / sizeof(uint32_t)];
}

/* The XOR of a suspect byte's two values. It varies, so that thresholds and sums are affected. */
static inline uint8_t choose_difference(uint32_t address) {
  return address * 0x9e3779b1 >> 24 | 0x41;
}

void create_shadow_memory(const machine *m);

/* Of the aligned word that holds the address. */
static inline uint32_t get_word_difference(uint32_t address) {
  return ((const uint32_t *)byte_differences)[address / sizeof(uint32_t)];
}

/* Whether none of the 64 bytes from `address` is poisoned. */
static inline bool is_vector_clean(uint32_t address) {
  typedef uint64_t words __attribute__((vector_size(Q7_LINE_BYTES), aligned(1), may_alias));
  return !__builtin_reduce_or(*(const words *)(byte_differences + address));
}

/* Gives the start of a line the second values of `values`, which has a whole line. */
void poison_line_prefix(const machine *m, byte_range prefix, const uint8_t *values,
                        finding_id poison);

/* For a range within one line. */
void clear_line_poison(byte_range range);

/* The poison of a byte in the range, or 0. */
finding_id find_poison(byte_range range);

/* For bytes that the host or DMA has written. Does nothing without --check. */
void clear_poison(byte_range range);

/* Copy whole lines between the shadow memory and the twin's memory. Stored bytes that differ
   get the given poison. */
void copy_lines_to_twin(const machine *m, byte_range range);
void copy_lines_from_twin(const machine *m, byte_range range, byte_range stored, finding_id poison);

/* Mirror the rotation by entry and by retw. Called before the instruction. */
void enter_shadow_window(const machine *m);
void leave_shadow_window(const machine *m);

#endif
