/* The iDMA engine as the core sees it: through rer and wer, and on the model's clock. */
#ifndef Q7_RUNTIME_SIM_SIM_DMA_H
#define Q7_RUNTIME_SIM_SIM_DMA_H

#include "runtime-sim/platform/engine.h"
#include "runtime-sim/sim/machine.h"

typedef struct {
  uint64_t transfer_count, byte_count, busy_cycles, wait_cycles;
} dma_counters;

extern q7_dma_channel dma_channels[Q7_MAX_DMA_CHANNELS];
extern dma_counters dma_totals;

/* Performs the transfers that have ended by now. */
void advance_dma(const machine *m);

uint32_t read_external_register(machine *m, step *op, uint32_t address);
void write_external_register(machine *m, step *op, uint32_t address, uint32_t value);

/* "file:line (function)", or "function+offset" without a line table. */
const char *describe_code_address(const machine *m, uint32_t pc);

#endif
