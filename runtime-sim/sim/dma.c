#include "runtime-sim/sim/dma.h"

#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/memory_model.h"
#include "runtime-sim/sim/shadow.h"
#include "runtime-sim/sim/timeline.h"
#include "runtime-sim/sim/translate.h"

#include <inttypes.h>
#include <string.h>

/* Two reads of one register of a busy channel, at most this many bundles apart, are a wait. */
enum { MAX_POLL_BUNDLES = 128, CALL_BYTES = 3 };

q7_dma_channel dma_channels[Q7_MAX_DMA_CHANNELS];
dma_counters dma_totals;
static machine *active_machine;

typedef struct {
  uint64_t cycles, bundles;
  bool found_busy;
} register_poll;
static register_poll last_count_polls[Q7_MAX_DMA_CHANNELS], last_status_polls[Q7_MAX_DMA_CHANNELS];

const char *describe_code_address(const machine *m, uint32_t pc) {
  q7_label *function = q7_find_function(m->program, pc);
  q7_position position = q7_find_source_position(m->program, pc);
  const char *name = q7_get_source_name(function);
  return position.file ? q7_format_text("%s:%d (%s)", position.file, position.line, name)
                       : q7_format_text("%s+0x%x", name, pc - (function ? function->address : 0));
}

void *q7_map_dma_bytes(q7_dma_word address, uint32_t size, bool is_write) {
  void *bytes = get_guest_bytes(active_machine, address, size,
                                is_write ? Q7_ACCESS_READ_WRITE : Q7_ACCESS_READ);
  if (bytes && is_write)
    clear_poison((byte_range){address, size});
  return bytes;
}

uint32_t q7_count_beats(q7_dma_word address, uint32_t size) {
  return count_beats(active_machine, address, size);
}

/* The channels take the bus in turn. Requests overlap, so a descriptor pays the latency once. */
uint64_t q7_start_transfer(const q7_dma_transfer *transfer) {
  static uint64_t bus_free_time;
  bus_free_time =
      __builtin_elementwise_max(bus_free_time, transfer->start_time) + transfer->beat_count;
  bool uses_system_ram =
      transfer->source.end > Q7_SYSTEM_RAM || transfer->destination.end > Q7_SYSTEM_RAM;
  return bus_free_time - transfer->start_time +
         (uses_system_ram ? active_machine->core.values[Q7_SYSTEM_RAM_LATENCY] : 0);
}

void advance_dma(const machine *m) {
  for (unsigned i = 0; i < m->core.values[Q7_DMA_CHANNELS]; i++)
    q7_advance_channel(&dma_channels[i], m->clock.cycles);
}

static const char *describe_error(uint32_t error) {
  switch (error) {
  case IDMA_ERR_FETCH_ADDR:
    return "the descriptor is misaligned or not in readable memory";
  case IDMA_ERR_READ_ADDR:
    return "the source is not all in readable memory";
  case IDMA_ERR_WRITE_ADDR:
    return "the destination is not all in writable memory";
  case IDMA_ERR_DESC_OVFL:
    return "more than 4095 descriptors are unfinished";
  case IDMA_ERR_DESC_UNKNW:
    return "the control word has no known descriptor type";
  case IDMA_ERR_DESC_NULL_ADDR:
    return "the source or the destination is null";
  default:
    return "the descriptor has more than 2^24 rows or 2^30 bytes";
  }
}

void q7_record_transfer(const q7_dma_channel *channel, const q7_dma_transfer *transfer) {
  if (transfer->error) {
    fprintf(stderr,
            "q7-sim: warning: the DMA transfer from 0x%08x to 0x%08x scheduled at %s failed: %s\n",
            transfer->source.address, transfer->destination.address,
            describe_code_address(active_machine, transfer->origin),
            describe_error(transfer->error));
    return;
  }
  uint64_t byte_count = (uint64_t)transfer->row_bytes * transfer->row_count * transfer->tile_count;
  if (active_machine->options.timeline)
    add_transfer_event(active_machine, channel - dma_channels, transfer, byte_count);
  if (active_machine->profile_pauses)
    return;
  dma_totals.transfer_count++;
  dma_totals.byte_count += byte_count;
  dma_totals.busy_cycles += transfer->end_time - transfer->start_time;
}

static _Noreturn void reject_address(machine *m, step *op, const char *mnemonic, uint32_t address) {
  m->current = op;
  raise_fault(m, STATUS_OF(SIGILL),
              "the result of %s at 0x%08x is not established: no iDMA register allows this access",
              mnemonic, address);
}

/* Brings every channel up to date, and returns the index of the one that has the address. */
static unsigned select_channel(machine *m, step *op, const char *mnemonic, uint32_t address) {
  uint32_t index = (address - IDMAREG_BASE) / IDMA_CHANNEL_STRIDE,
           count = m->core.values[Q7_DMA_CHANNELS];
  active_machine = m;
  m->current = op;
  if (index >= Q7_MAX_DMA_CHANNELS)
    reject_address(m, op, mnemonic, address);
  if (index >= count)
    raise_fault(m, STATUS_OF(SIGILL),
                "DMA channel %u does not exist: the core's dma_channels is %u", index, count);
  advance_dma(m);
  return index;
}

static void update_race_checking(machine *m) {
  m->has_unacknowledged_transfers = false;
  for (unsigned i = 0; i < m->core.values[Q7_DMA_CHANNELS]; i++)
    m->has_unacknowledged_transfers |= dma_channels[i].acknowledged < dma_channels[i].scheduled;
  if (m->has_unacknowledged_transfers)
    start_observing_accesses(m);
}

static void record_poll(const machine *m, const q7_dma_channel *channel, register_poll *last) {
  static uint64_t counted_until;
  if (last->found_busy && m->clock.bundles - last->bundles <= MAX_POLL_BUNDLES &&
      !m->profile_pauses) {
    uint64_t cycles = m->clock.cycles - __builtin_elementwise_max(last->cycles, counted_until);
    dma_totals.wait_cycles += cycles;
    m->current->site->dma_wait_cycles += cycles;
    counted_until = m->clock.cycles;
  }
  *last = (register_poll){m->clock.cycles, m->clock.bundles, channel->is_running};
}

uint32_t read_external_register(machine *m, step *op, uint32_t address) {
  uint32_t index = select_channel(m, op, "rer", address), offset = address % IDMA_CHANNEL_STRIDE,
           value;
  q7_dma_channel *channel = &dma_channels[index];
  if (!q7_read_dma_register(channel, offset, m->clock.cycles, &value))
    reject_address(m, op, "rer", address);
  if (offset == IDMA_REG_NUM_DESC || offset == IDMA_REG_STATUS)
    record_poll(m, channel,
                offset == IDMA_REG_STATUS ? &last_status_polls[index] : &last_count_polls[index]);
  update_race_checking(m);
  return value;
}

/* The user's code: the caller, if `op` is in libidma. */
static uint32_t find_origin(const machine *m, const step *op) {
  const char *name = q7_get_source_name(q7_find_function(m->program, op->site->pc));
  bool is_in_library = !strncmp(name, "idma_", strlen("idma_")) &&
                       !q7_find_source_position(m->program, op->site->pc).file;
  return is_in_library ? m->link - CALL_BYTES : op->site->pc;
}

void write_external_register(machine *m, step *op, uint32_t address, uint32_t value) {
  uint32_t index = select_channel(m, op, "wer", address), offset = address % IDMA_CHANNEL_STRIDE;
  q7_dma_channel *channel = &dma_channels[index];
  uint64_t unfinished = channel->error ? 0 : channel->scheduled - channel->finished;
  if (!q7_write_dma_register(channel, offset, m->clock.cycles, value, find_origin(m, op)))
    reject_address(m, op, "wer", address);
  if (unfinished && !channel->scheduled)
    report_warning(m, "resetting the DMA channel discards %" PRIu64 " unfinished transfer(s)",
                   unfinished);
  last_count_polls[index].found_busy = last_status_polls[index].found_busy = false;
  update_race_checking(m);
}
