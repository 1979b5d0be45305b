#include "runtime-sim/sim/machine.h"

#include "runtime-sim/sim/clock.h"
#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/observe.h"
#include "runtime-sim/sim/profile.h"
#include "runtime-sim/sim/trace.h"
#include "runtime-sim/sim/translate.h"

enum { STOPPED = 1, PAGE_FAULT };

static machine *running;
static uint32_t faulting_address;

static void handle_page_fault(int number, siginfo_t *signal_info, [[maybe_unused]] void *context) {
  if (!is_guest_address(running, signal_info->si_addr)) {
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  faulting_address = (uint8_t *)signal_info->si_addr - running->memory;
  siglongjmp(running->stopped, PAGE_FAULT);
}

/* Ends the run at the next branch, so that it can say where it was and write its reports. */
static void handle_interruption(int number) {
  running->interruption = number;
  running->clock.limit = 0;
}

/* Looks at the block that has just ended, if there is one. */
__attribute__((noinline)) static void observe_latest_block(machine *m, uint32_t next_pc) {
  static uint64_t seen, seen_cycles;
  if (m->clock.bundles == seen)
    return;
  seen = m->clock.bundles;
  const block *done = m->clock.latest->block;
  const site *last = done->sites[done->bundle_count - 1];
  if (m->options.trace)
    trace_bundle(m, last, m->clock.cycles - seen_cycles);
  seen_cycles = m->clock.cycles;
  if (m->options.callgrind_path || m->options.timeline)
    update_call_graph(m, last, next_pc);
}

HANDLER(observe_block) {
  if (m->clock.latest->block->is_observed)
    observe_latest_block(m, op->site->pc);
  GO_TO(op + 1);
}

void stop_program(machine *m, int status) {
  m->status = status;
  siglongjmp(m->stopped, STOPPED);
}

void run_program(machine *m) {
  running = m;
  choose_handlers();
  load_memory(m);
  start_clock(m);
  m->observes_accesses = m->options.has_memory_model;
  m->registers.ar[1] = Q7_STACK_TOP;
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = handle_page_fault, .sa_flags = SA_SIGINFO},
            NULL);
  if (signal(SIGINT, SIG_IGN) != SIG_IGN)
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = handle_interruption, .sa_flags = SA_RESETHAND},
              NULL);
  switch (sigsetjmp(m->stopped, true)) {
  case 0: {
    step *first = get_block(m, m->program->object->header.e_entry)->steps;
    first->run(m, first, m->memory);
    break;
  }
  case PAGE_FAULT:
    raise_unmapped_fault(m, faulting_address);
  }
  observe_latest_block(m, 0);
}
