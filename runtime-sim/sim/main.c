/* q7-sim: runs a Vision Q7 program. */
#include "lib/support/options.h"
#include "lib/support/output.h"
#include "runtime-sim/sim/check.h"
#include "runtime-sim/sim/clock.h"
#include "runtime-sim/sim/core.h"
#include "runtime-sim/sim/dma.h"
#include "runtime-sim/sim/files.h"
#include "runtime-sim/sim/findings.h"
#include "runtime-sim/sim/gdb_connection.h"
#include "runtime-sim/sim/gdb_stub.h"
#include "runtime-sim/sim/profile.h"
#include "runtime-sim/sim/timeline.h"
#include "runtime-sim/sim/trace.h"

#include <signal.h>
#include <string.h>

const char *argp_program_version = "q7-sim " Q7_VERSION;

enum { STATUS_CHECK_FAILED = 123, STATUS_TOOL_FAILED = 125 };
enum { STATS = 256, SUMMARY, TURBO, PROFILE, TRACE, MAX_CYCLES, DIRECTORY, GUESS };
enum { TIMELINE = 512, MEMORY_MODEL, MEMORY_LATENCY, CORE };
enum { GDB = 768, CHECK, TRACE_FUNCTION, TRACE_FROM, TRACE_TO };

static const struct argp_option option_list[] = {
    {"stats", STATS, "FILE", 0, "Write cycles, bundles, operations and stalls as JSON", 0},
    {"summary", SUMMARY, NULL, 0, "Print the totals of cycles, bundles and operations", 0},
    {"turbo", TURBO, NULL, 0, "Accepted as in xt-run; there is one mode, and it counts cycles", 0},
    {"profile", PROFILE, "FILE", OPTION_ARG_OPTIONAL,
     "Print cycles by function and line, or write them to FILE in callgrind format", 0},
    {"trace", TRACE, "FILE", OPTION_ARG_OPTIONAL,
     "List each bundle and the registers that it writes, to FILE or standard error", 0},
    {"timeline", TIMELINE, "FILE", 0, "Write calls and DMA transfers as a Chrome trace", 0},
    {"core", CORE, "FILE", 0, "Simulate the core that FILE describes", 0},
    {"mem-model", MEMORY_MODEL, NULL, 0, "Charge for system RAM and instruction-cache misses", 0},
    {"mem_model", 0, NULL, OPTION_ALIAS, NULL, 0},
    {"mem-latency", MEMORY_LATENCY, "N", 0,
     "System RAM's latency in cycles, for DMA and --mem-model (default 32; none is published)", 0},
    {"trace-function", TRACE_FUNCTION, "NAME", 0, "Trace only the function NAME; may be repeated",
     0},
    {"trace-from", TRACE_FROM, "CYCLE", 0, "Trace only the bundles from this cycle on", 0},
    {"trace-to", TRACE_TO, "CYCLE", 0, "Trace only the bundles up to this cycle", 0},
    {"check", CHECK, NULL, 0,
     "Report invalid memory accesses and misuse of valign; status 0 then becomes 123", 0},
    {"max-cycles", MAX_CYCLES, "N", 0, "Stop with status 124 once more than N cycles are used", 0},
    {"dir", DIRECTORY, "DIR", 0, "Let the program reach DIR as well as the working directory", 0},
    {"guess-unverified", GUESS, NULL, 0,
     "Run the documented guess for an operation whose result is not established", 0},
    {"gdb", GDB, "PORT", OPTION_ARG_OPTIONAL,
     "Serve GDB on standard input and output, or on a loopback PORT (0 picks a free one)", 0},
    {0},
};

static bool prints_summary;

static bool apply_option(int key, char *value, struct argp_state *state) {
  options *chosen = state->input;
  switch (key) {
  case STATS:
    chosen->stats_path = value;
    break;
  case SUMMARY:
    prints_summary = true;
    break;
  case TURBO:
    break;
  case PROFILE:
    chosen->prints_profile |= !value;
    chosen->callgrind_path = value ?: chosen->callgrind_path;
    break;
  case TRACE:
    chosen->trace = stderr;
    chosen->trace_path = value;
    break;
  case TIMELINE:
    chosen->timeline_path = value;
    break;
  case CORE:
    chosen->core_path = value;
    break;
  case MEMORY_MODEL:
    chosen->has_memory_model = true;
    break;
  case MEMORY_LATENCY: {
    uint64_t latency = q7_parse_count(state, "--mem-latency", value, false);
    if (latency > Q7_MAX_MEMORY_LATENCY)
      argp_error(state, "--mem-latency must be at most %d, not %s", Q7_MAX_MEMORY_LATENCY, value);
    chosen->memory_latency = latency;
    chosen->overrides_latency = true;
    break;
  }
  case MAX_CYCLES:
    chosen->max_cycles = q7_parse_count(state, "--max-cycles", value, false);
    break;
  case DIRECTORY:
    if (!allow_directory(value))
      q7_report_fatal_error("--dir %s: %m", value);
    break;
  case GUESS:
    chosen->runs_unverified = true;
    break;
  case TRACE_FUNCTION:
    chosen->trace = stderr;
    Q7_APPEND(trace_filter.function_names) = value;
    break;
  case TRACE_FROM:
    chosen->trace = stderr;
    trace_filter.first_cycle = q7_parse_count(state, "--trace-from", value, false);
    break;
  case TRACE_TO:
    chosen->trace = stderr;
    trace_filter.last_cycle = q7_parse_count(state, "--trace-to", value, false);
    break;
  case CHECK:
    chosen->checks_memory = true;
    break;
  case GDB:
    if (value && q7_parse_count(state, "--gdb", value, false) > UINT16_MAX)
      argp_error(state, "--gdb: port %s is greater than %d", value, UINT16_MAX);
    chosen->serves_gdb = true;
    chosen->gdb_port = value ? (int)q7_parse_count(state, "--gdb", value, false) : GDB_ON_STDIO;
    break;
  case ARGP_KEY_ARG:
    chosen->arguments = &state->argv[state->next - 1];
    state->next = state->argc;
    break;
  case ARGP_KEY_NO_ARGS:
    argp_error(state, "no program to run");
    break;
  default:
    return false;
  }
  return true;
}

static const q7_command command = {
    .options = option_list,
    .apply_option = apply_option,
    .argp_flags = ARGP_IN_ORDER,
    .usage = "PROGRAM [ARGUMENT...]",
    .description =
        "Runs a Vision Q7 program and exits with its status.\v"
        "A FILE of - is standard output. Cycles are those of the timing model, not of hardware. "
        "A fault gives status 128 plus "
        "the matching signal, and a failure of q7-sim itself gives 125.",
};

/* A second stream on the file of stdout or stderr would overwrite the program's output. */
static FILE *find_standard_stream(const char *path) {
  if (!strcmp(path, "-") || q7_is_same_file(path, "/dev/stdout"))
    return stdout;
  return q7_is_same_file(path, "/dev/stderr") ? stderr : NULL;
}

/* Any argument of the program may name one of its inputs. */
static void check_reports(const options *chosen) {
  const char *reports[] = {chosen->stats_path, chosen->callgrind_path, chosen->trace_path,
                           chosen->timeline_path};
  size_t report_count = sizeof reports / sizeof *reports;
  for (size_t i = 0; i < report_count; i++)
    if (reports[i] && find_standard_stream(reports[i]))
      reports[i] = NULL;
  q7_protect_inputs(reports, report_count, (const char *[]){"-"}, 1);
  if (chosen->core_path)
    q7_protect_inputs(reports, report_count, &chosen->core_path, 1);
  for (char *const *argument = chosen->arguments; *argument; argument++)
    q7_protect_inputs(reports, report_count, (const char *[]){*argument}, 1);
}

/* Reports are opened before the run, so that a bad path costs no time. */
static FILE *open_report(const char *path) {
  FILE *file = path ? find_standard_stream(path) ?: fopen(path, "w") : NULL;
  if (path && !file)
    q7_report_fatal_error("%s: %m", path);
  return file;
}

static void finish_report(FILE *file, const char *path) {
  if (file && (fflush(file) || ferror(file)))
    q7_report_fatal_error("%s: %m", path);
}

static machine m;

static void run_simulator(int argc, char **argv) {
  options *chosen = &m.options;
  chosen->max_cycles = UINT64_MAX;
  argp_err_exit_status = STATUS_TOOL_FAILED;
  setlinebuf(stderr);
  q7_parse_command_line(&command, argc, argv, chosen);
  check_reports(chosen);
  allow_directory(".");
  m.program = q7_read_program(q7_open_elf(chosen->arguments[0]), chosen->arguments[0]);
  configure_core(&m);
  m.warns_of_nonlocal_gather = !(m.program->object->header.e_flags & Q7_ELF_ASSUME_LOCAL_MEMORY);

  validate_trace_filter(m.program);
  if (chosen->checks_memory)
    start_checking(&m);

  FILE *stats = open_report(chosen->stats_path), *callgrind = open_report(chosen->callgrind_path),
       *trace = open_report(chosen->trace_path);
  if (trace)
    chosen->trace = trace;
  if ((chosen->timeline = open_report(chosen->timeline_path)))
    begin_timeline(&m);
  if (chosen->serves_gdb)
    start_debug_session(&m);
  run_program(&m);
  if (!m.status && has_reported_findings())
    m.status = STATUS_CHECK_FAILED;
  advance_dma(&m);
  end_open_calls(&m);
  if (chosen->timeline)
    end_timeline(&m);
  if (stats || callgrind || prints_summary || chosen->prints_profile)
    update_site_counters();
  if (stats)
    write_stats(&m, stats);
  if (callgrind)
    write_callgrind(&m, callgrind);
  finish_report(stats, chosen->stats_path);
  finish_report(callgrind, chosen->callgrind_path);
  finish_report(chosen->timeline, chosen->timeline_path);
  finish_report(trace, chosen->trace_path);
  /* Last, as a reader such as head(1) may end this process. */
  if (chosen->prints_profile)
    print_profile(&m, stderr);
  else if (prints_summary)
    print_summary(&m, stderr);
  if (chosen->serves_gdb)
    finish_debug_session(&m);
}

int main(int argc, char **argv) {
  bool has_failed = q7_run_tool("q7-sim", run_simulator, argc, argv);
  if (m.interruption)
    raise(m.interruption);
  return has_failed ? STATUS_TOOL_FAILED : m.status;
}
