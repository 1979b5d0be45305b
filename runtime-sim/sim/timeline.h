/* --timeline: calls and DMA transfers in Chrome's trace event format. A microsecond is a cycle. */
#ifndef Q7_RUNTIME_SIM_SIM_TIMELINE_H
#define Q7_RUNTIME_SIM_SIM_TIMELINE_H

#include "runtime-sim/platform/engine.h"
#include "runtime-sim/sim/machine.h"

void begin_timeline(const machine *m);

/* A call of `target` that ends now. */
void add_call_event(const machine *m, uint32_t target, uint64_t start_time);

void add_transfer_event(const machine *m, unsigned channel, const q7_dma_transfer *transfer,
                        uint64_t byte_count);

void end_timeline(const machine *m);

#endif
