/* ResMII: the lower bound that slots and formats put on the initiation interval. */
#ifndef Q7_LIB_TIMING_RESOURCE_MII_H
#define Q7_LIB_TIMING_RESOURCE_MII_H

#include "lib/isa/bundle.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bundles per iteration, in lowest terms. Unrolling by the denominator can reach it. */
typedef struct {
  unsigned numerator, denominator;
  char reason[200]; /* as in "4 MACs, only in F4" */
} q7_mii;

/* The slots that a list of operations needs. Each must have a slot under the rules. */
typedef struct q7_slot_requirements q7_slot_requirements;

q7_slot_requirements *q7_create_slot_requirements(const q7_rules *rules, const q7_opcode *opcodes,
                                                  unsigned count);
void q7_free_slot_requirements(q7_slot_requirements *requirements);

q7_mii q7_compute_resource_mii(const q7_slot_requirements *requirements);

/* Looks for a format for each of `count` bundles such that every operation has a slot. The seed
   picks among the answers. */
bool q7_choose_formats(const q7_slot_requirements *requirements, unsigned count, unsigned seed,
                       q7_format_id *formats);

#ifdef __cplusplus
}
#endif

#endif
