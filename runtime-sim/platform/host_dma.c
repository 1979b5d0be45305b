/* rer and wer under --host: an iDMA engine whose transfers take no time. */
#include "lib/isa/core_file.h"
#include "runtime-sim/platform/engine.h"

#include <stdio.h>
#include <stdlib.h>

static q7_dma_channel channels[Q7_MAX_DMA_CHANNELS];

void *q7_map_dma_bytes(q7_dma_word address, [[maybe_unused]] uint32_t size,
                       [[maybe_unused]] bool is_write) {
  return (void *)address;
}

uint32_t q7_count_beats([[maybe_unused]] q7_dma_word address, [[maybe_unused]] uint32_t size) {
  return 0;
}

uint64_t q7_start_transfer([[maybe_unused]] const q7_dma_transfer *transfer) { return 0; }

void q7_record_transfer([[maybe_unused]] const q7_dma_channel *channel,
                        [[maybe_unused]] const q7_dma_transfer *transfer) {}

static _Noreturn void reject_address(const char *mnemonic, uint32_t address) {
  fprintf(stderr, "q7: %s: no external register at 0x%08x allows this access\n", mnemonic, address);
  abort();
}

static q7_dma_channel *get_channel(const char *mnemonic, uint32_t address) {
  uint32_t index = (address - IDMAREG_BASE) / IDMA_CHANNEL_STRIDE;
  if (index >= Q7_MAX_DMA_CHANNELS)
    reject_address(mnemonic, address);
  return &channels[index];
}

uintptr_t q7_host_RER(uint32_t address) {
  q7_dma_word value;
  if (!q7_read_dma_register(get_channel("rer", address), address % IDMA_CHANNEL_STRIDE, 0, &value))
    reject_address("rer", address);
  return value;
}

void q7_host_WER(uintptr_t value, uint32_t address) {
  if (!q7_write_dma_register(get_channel("wer", address), address % IDMA_CHANNEL_STRIDE, 0, value,
                             0))
    reject_address("wer", address);
}
