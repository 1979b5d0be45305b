#include "runtime-sim/sim/gdb_stub.h"

#include "lib/isa/decode.h"
#include "lib/isa/print.h"
#include "runtime-sim/sim/frames.h"
#include "runtime-sim/sim/gdb_connection.h"
#include "runtime-sim/sim/gdb_registers.h"
#include "runtime-sim/sim/memory.h"
#include "runtime-sim/sim/shadow.h"
#include "runtime-sim/sim/translate.h"

#include <string.h>

/* runtime-sim/debugger/q7.py unwinds through a table at this address, which is outside RAM. */
#define FRAME_TABLE 0xf0000000U
typedef struct {
  uint32_t depth, function, caller_pc, caller_registers[Q7_WINDOW_REGISTERS], padding[5];
} frame_record;

enum { MAX_BREAKPOINTS = 1024, MAX_WATCHPOINTS = 64 };
enum { SOFTWARE_BREAKPOINT, HARDWARE_BREAKPOINT, WRITE_WATCHPOINT };

typedef struct {
  uint32_t address, size;
  uint8_t *previous_bytes;
} watchpoint;

static uint32_t breakpoints[MAX_BREAKPOINTS];
static watchpoint watchpoints[MAX_WATCHPOINTS];
static unsigned breakpoint_count, watchpoint_count;

typedef enum { STOPPED, CONTINUING, STEPPING, DETACHED, KILLED } session_state;
static session_state state = STEPPING;
static bool has_resumed; /* GDB expects a stop reply only after it has resumed the program */
static bool is_after_watchpoint;
static volatile sig_atomic_t has_input, polls_every_block = true;
static const char *target_description;
static char stop_reply[32];
static const site *stop_site;

/* The frame that was last unwound, so that a backtrace takes linear time. */
static call_frame cached_frame;
static unsigned cached_frame_index;

static void handle_input([[maybe_unused]] int signal) { polls_every_block = has_input = true; }

void start_debug_session(const machine *m) {
  target_description = describe_gdb_registers();
  open_gdb_connection(m->options.gdb_port, handle_input);
}

static uint32_t *find_breakpoint(uint32_t pc) {
  for (unsigned i = 0; i < breakpoint_count; i++)
    if (breakpoints[i] == pc)
      return &breakpoints[i];
  return NULL;
}

bool has_breakpoint(uint32_t pc) { return find_breakpoint(pc); }

static bool set_breakpoint(uint32_t pc, bool is_inserted) {
  if (!is_inserted) {
    uint32_t *removed = find_breakpoint(pc);
    if (removed)
      *removed = breakpoints[--breakpoint_count];
    return removed;
  }
  if (breakpoint_count == MAX_BREAKPOINTS)
    return false;
  breakpoints[breakpoint_count++] = pc;
  end_blocks_at(pc);
  const site *here = find_site(pc);
  if (here && here->block)
    here->block->steps[0].operands[0] = true;
  return true;
}

static bool set_watchpoint(const machine *m, uint32_t address, uint32_t size, bool is_inserted) {
  if (is_inserted) {
    const void *bytes = get_guest_bytes(m, address, size, Q7_ACCESS_READ);
    uint8_t *copy = bytes && size && watchpoint_count < MAX_WATCHPOINTS ? malloc(size) : NULL;
    if (copy)
      watchpoints[watchpoint_count++] = (watchpoint){address, size, memcpy(copy, bytes, size)};
    return copy;
  }
  for (watchpoint *watch = watchpoints; watch < watchpoints + watchpoint_count; watch++)
    if (watch->address == address && watch->size == size) {
      free(watch->previous_bytes);
      *watch = watchpoints[--watchpoint_count];
      return true;
    }
  return false;
}

/* Returns a watchpoint whose bytes have changed since the last call, or NULL. */
static const watchpoint *update_watchpoints(const machine *m) {
  const watchpoint *changed = NULL;
  for (watchpoint *watch = watchpoints; watch < watchpoints + watchpoint_count; watch++) {
    const void *bytes = get_guest_bytes(m, watch->address, watch->size, Q7_ACCESS_READ);
    if (bytes && memcmp(bytes, watch->previous_bytes, watch->size) != 0) {
      memcpy(watch->previous_bytes, bytes, watch->size);
      changed = watch;
    }
  }
  return changed;
}

static void send_status(bool has_succeeded) { send_packet(has_succeeded ? "OK" : "E01"); }

/* Parses a hexadecimal field and skips the separator after it. */
static uint32_t parse_field(char **cursor) {
  uint32_t value = strtoul(*cursor, cursor, 16);
  *cursor += **cursor != 0;
  return value;
}

static frame_record read_frame_record(const machine *m, unsigned index) {
  if (index < cached_frame_index) {
    cached_frame = get_innermost_frame(m, stop_site);
    cached_frame_index = 0;
  }
  for (; cached_frame_index < index; cached_frame_index++)
    if (!move_to_caller(m, &cached_frame)) {
      cached_frame_index = UINT32_MAX;
      return (frame_record){0};
    }
  const q7_label *function = q7_find_function(m->program, cached_frame.pc - (index != 0));
  frame_record record = {.depth = cached_frame.depth, .function = function ? function->address : 0};
  call_frame caller = cached_frame;
  if (move_to_caller(m, &caller)) {
    record.caller_pc = caller.pc;
    memcpy(record.caller_registers, caller.window.registers, SPILL_BYTES);
  }
  return record;
}

static void read_memory(const machine *m, char *arguments) {
  uint32_t address = parse_field(&arguments), size = parse_field(&arguments);
  if (address >= FRAME_TABLE && size == sizeof(frame_record) && address % size == 0) {
    frame_record record = read_frame_record(m, (address - FRAME_TABLE) / size);
    send_hex_packet(&record, size);
    return;
  }
  uint32_t count = 0;
  while (count < size && count < MAX_PACKET_BYTES / 2 &&
         get_guest_bytes(m, address, count + 1, Q7_ACCESS_READ))
    count++;
  if (count)
    send_hex_packet(m->memory + address, count);
  else
    send_status(false);
}

static const site *decode_site(machine *m, uint32_t pc) { return get_block(m, pc)->steps[0].site; }

static bool write_memory(machine *m, char *arguments) {
  uint32_t address = parse_field(&arguments), size = parse_field(&arguments);
  void *bytes = get_guest_bytes(m, address, size, Q7_ACCESS_READ_WRITE);
  if (!bytes || !decode_hex(arguments, bytes, size))
    return false;
  clear_poison((byte_range){address, size});
  invalidate_changed_code(m);
  stop_site = decode_site(m, stop_site->pc);
  update_watchpoints(m);
  return true;
}

/* GDB requests the registers after the pc one by one. */
static void read_general_registers(machine *m) {
  uint32_t values[GDB_PC_REGISTER + 1];
  for (unsigned index = 0; index <= GDB_PC_REGISTER; index++)
    read_gdb_register(m, stop_site, index, &values[index]);
  send_hex_packet(values, sizeof values);
}

static void access_register(machine *m, char *arguments, bool is_write) {
  uint32_t index = parse_field(&arguments), value[MAX_GDB_REGISTER_BYTES / sizeof(uint32_t)];
  size_t size = read_gdb_register(m, stop_site, index, value);
  if (!size || (is_write && !decode_hex(arguments, value, size))) {
    send_status(false);
  } else if (!is_write) {
    send_hex_packet(value, size);
  } else if (index == GDB_PC_REGISTER) {
    stop_site = decode_site(m, value[0]);
    send_status(true);
  } else {
    send_status(write_gdb_register(m, stop_site, index, value));
    end_blocks_at(m->lend);
  }
}

static void change_breakpoint(const machine *m, char *arguments, bool is_inserted) {
  uint32_t type = parse_field(&arguments), address = parse_field(&arguments);
  if (type <= HARDWARE_BREAKPOINT)
    send_status(set_breakpoint(address, is_inserted));
  else if (type == WRITE_WATCHPOINT)
    send_status(set_watchpoint(m, address, parse_field(&arguments), is_inserted));
  else
    send_packet("%s", "");
}

/* Replies with the bundle's length, a space and its text. */
static void disassemble_bundle(const machine *m, uint32_t pc) {
  unsigned size = count_fetchable_bytes(m, pc);
  q7_bundle bundle;
  char text[Q7_TEXT_SIZE] = "(illegal instruction)";
  unsigned length = size ? q7_decode_bundle(m->memory + pc, size, &bundle) : 0;
  if (length)
    q7_print_bundle(&bundle, pc, text);
  char reply[Q7_TEXT_SIZE + 4];
  send_hex_packet(reply, sprintf(reply, "%u %s", length ?: 1, text));
}

static bool skip_prefix(char **cursor, const char *prefix) {
  bool is_present = !strncmp(*cursor, prefix, strlen(prefix));
  *cursor += is_present ? strlen(prefix) : 0;
  return is_present;
}

static void answer_query(const machine *m, char *query) {
  if (skip_prefix(&query, "Supported")) {
    send_packet("PacketSize=%x;qXfer:features:read+;swbreak+;hwbreak+", MAX_PACKET_BYTES);
  } else if (skip_prefix(&query, "Xfer:features:read:target.xml:")) {
    const char *rest = target_description + strnlen(target_description, parse_field(&query));
    uint32_t limit = __builtin_elementwise_min(parse_field(&query), MAX_PACKET_BYTES - 1U);
    send_packet("%c%.*s", strlen(rest) > limit ? 'm' : 'l', (int)limit, rest);
  } else if (skip_prefix(&query, "q7.bundle:")) {
    disassemble_bundle(m, parse_field(&query));
  } else {
    send_packet("%s", "");
  }
}

static void execute_command(machine *m, char command, char *arguments) {
  switch (command) {
  case '?':
    send_packet("%s", stop_reply);
    break;
  case 'q':
    answer_query(m, arguments);
    break;
  case 'g':
    read_general_registers(m);
    break;
  case 'p':
  case 'P':
    access_register(m, arguments, command == 'P');
    break;
  case 'm':
    read_memory(m, arguments);
    break;
  case 'M':
    send_status(write_memory(m, arguments));
    break;
  case 'z':
  case 'Z':
    change_breakpoint(m, arguments, command == 'Z');
    break;
  case 'c':
  case 'C':
    state = CONTINUING;
    break;
  case 's':
  case 'S':
    /* GDB assumes that a RISC-V watchpoint stops before the write, and steps over the write. */
    if (is_after_watchpoint)
      send_packet("%s", strcpy(stop_reply, "S05"));
    else
      state = STEPPING;
    is_after_watchpoint = false;
    break;
  case 'D':
    send_status(true);
    state = DETACHED;
    break;
  case 'k':
    state = KILLED;
    break;
  default:
    send_packet("%s", "");
  }
}

/* Reports stop_reply, and returns when GDB resumes, detaches or kills the program. */
static void serve_commands(machine *m) {
  if (m->options.trace)
    fflush(m->options.trace);
  if (has_resumed)
    send_packet("%s", stop_reply);
  cached_frame_index = UINT32_MAX;
  for (state = STOPPED; state == STOPPED;) {
    char *packet = receive_packet();
    if (!packet) {
      state = KILLED;
      break;
    }
    if (*packet == 'P' || *packet == 'M')
      cached_frame_index = UINT32_MAX;
    execute_command(m, *packet, packet + 1);
  }
  has_resumed = true;
}

/* Sets stop_reply if the program must stop before the bundle at pc. */
static bool should_stop(const machine *m, uint32_t pc) {
  const watchpoint *changed = update_watchpoints(m);
  is_after_watchpoint = changed;
  if (changed)
    return sprintf(stop_reply, "T05watch:%x;", changed->address);
  if (state == STEPPING)
    return strcpy(stop_reply, "S05");
  if (has_breakpoint(pc))
    return strcpy(stop_reply, "T05swbreak:;");
  if (!has_input)
    return false;
  has_input = false;
  return poll_interrupt_request() && strcpy(stop_reply, "S02");
}

/* Returns the step at which the program continues. */
__attribute__((noinline)) static step *handle_debug_event(machine *m, const site *here) {
  if (state != DETACHED && should_stop(m, here->pc)) {
    stop_site = here;
    serve_commands(m);
    here = stop_site;
    has_input = true; /* Ctrl-C may be buffered behind the last packet */
  }
  if (state == KILLED)
    stop_program(m, STATUS_OF(SIGKILL));
  bool runs_one_bundle = state != DETACHED && (state == STEPPING || watchpoint_count);
  polls_every_block = runs_one_bundle;
  if (has_input && state != DETACHED)
    polls_every_block = true;
  if (runs_one_bundle)
    end_blocks_at(here->pc + here->length);
  return get_block(m, here->pc)->steps + 1;
}

HANDLER(poll_debugger) {
  if (__builtin_expect(IMM(0) | polls_every_block, 0))
    GO_TO(handle_debug_event(m, op->site));
  GO_TO(op + 1);
}

/* GDB's signal numbers differ from Linux's. */
static unsigned get_gdb_signal(int status) {
  enum { GDB_SIGBUS = 10, GDB_SIGSYS = 12, GDB_SIGXCPU = 24 };
  return status == STATUS_OUT_OF_CYCLES ? GDB_SIGXCPU
         : status == STATUS_OF(SIGBUS)  ? GDB_SIGBUS
         : status == STATUS_OF(SIGSYS)  ? GDB_SIGSYS
                                        : (unsigned)status % 128;
}

void finish_debug_session(machine *m) {
  if (m->fault_site && state < DETACHED) {
    stop_site = m->fault_site;
    is_after_watchpoint = false;
    sprintf(stop_reply, "S%02x", get_gdb_signal(m->status));
    serve_commands(m);
  }
  if (state >= DETACHED)
    return;
  if (m->fault_site)
    send_packet("X%02x", get_gdb_signal(m->status));
  else
    send_packet("W%02x", m->status);
  wait_for_acknowledgment();
}
