/* Every operation of a bundle reads the values from before it. Running readers ahead of writers
   gives that for free; only where they form a cycle does a source have to be copied first. */
#ifndef Q7_RUNTIME_SIM_SIM_ORDER_H
#define Q7_RUNTIME_SIM_SIM_ORDER_H

#include "lib/isa/encode.h"

typedef struct {
  unsigned count;
  uint8_t slots[Q7_MAX_SLOTS];  /* in the order to run them, without nops; a branch is last */
  uint8_t copied[Q7_MAX_SLOTS]; /* by slot: bit n is set if operand n must be read from a copy */
} bundle_order;

bundle_order order_bundle(const q7_bundle *bundle);

#endif
