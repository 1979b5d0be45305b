#include "runtime-sim/sim/fault.h"

#include "lib/isa/print.h"
#include "runtime-sim/sim/frames.h"
#include "runtime-sim/sim/memory.h"

#include <stdarg.h>

static void end_frame(q7_position position) {
  if (position.file)
    fprintf(stderr, " at %s:%d", position.file, position.line);
  fputc('\n', stderr);
}

static void print_frame(const machine *m, uint32_t pc, int slot, unsigned *number) {
  q7_position position = slot == ANY_SLOT
                             ? q7_find_source_position(m->program, pc)
                             : q7_find_slot_position(q7_get_line_table(m->program), pc, slot);
  q7_inlined_chain chain = q7_find_inlined_calls(q7_get_line_table(m->program), pc);
  Q7_FOR_EACH(inlined, chain) {
    fprintf(stderr, "  #%-2u 0x%08x in %s (inlined)", (*number)++, pc, inlined->name);
    end_frame(position);
    position = inlined->call;
  }
  q7_label *function = q7_find_function(m->program, pc);
  fprintf(stderr, "  #%-2u 0x%08x in %s", (*number)++, pc, q7_get_source_name(function));
  if (function)
    fprintf(stderr, "+0x%x", pc - function->address);
  end_frame(position);
}

backtrace capture_backtrace(const machine *m, const site *here, int slot) {
  backtrace location = {here, slot, .call_count = 0};
  call_frame caller = get_innermost_frame(m, here);
  while (location.call_count < MAX_FRAMES && move_to_caller(m, &caller))
    location.calls[location.call_count++] = caller.pc - CALL_BYTES;
  return location;
}

void print_report(const machine *m, const char *severity, const char *message,
                  const backtrace *location) {
  const site *here = location->site;
  fprintf(stderr, "q7-sim: %s: %s\n", severity, message);
  if (here->length) {
    char text[Q7_TEXT_SIZE];
    q7_print_bundle(&here->bundle, here->pc, text);
    fprintf(stderr, "  bundle 0x%08x: %s\n", here->pc, text);
  }
  unsigned number = 0;
  print_frame(m, here->pc, location->slot, &number);
  for (unsigned i = 0; i < location->call_count; i++) {
    if (number >= MAX_FRAMES) {
      fputs("  ...\n", stderr);
      return;
    }
    print_frame(m, location->calls[i], ANY_SLOT, &number);
  }
}

static void print_diagnostic(const machine *m, const char *severity, const char *format,
                             va_list arguments) {
  char *message;
  if (vasprintf(&message, format, arguments) < 0)
    q7_report_fatal_error("out of memory");
  backtrace location = capture_backtrace(m, m->current->site, ANY_SLOT);
  print_report(m, severity, message, &location);
  free(message);
}

void raise_fault(machine *m, int status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_diagnostic(m, "error", format, arguments);
  va_end(arguments);
  m->fault_site = m->current->site;
  stop_program(m, status);
}

void report_warning(machine *m, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_diagnostic(m, "warning", format, arguments);
  va_end(arguments);
}

void raise_alignment_fault(machine *m, unsigned alignment) {
  raise_fault(m, STATUS_OF(SIGBUS), "misaligned access to 0x%08x, which must be a multiple of %u",
              m->current->address, alignment);
}

void raise_unmapped_fault(machine *m, uint32_t address) {
  /* The host may name any byte of the access. */
  if (!get_guest_bytes(m, m->current->address, 1, Q7_ACCESS_READ_WRITE) &&
      address - m->current->address < m->current->size)
    address = m->current->address;
  raise_fault(m, STATUS_OF(SIGSEGV), "access to %s address 0x%08x",
              is_ram(m, address) ? "protected" : "unmapped", address);
}
