#include "runtime-sim/sim/timeline.h"

#include "runtime-sim/sim/dma.h"

#include <jansson.h>

enum { CORE_TRACK = 1, DMA_TRACK, MAX_EVENTS = 500000 };

static bool has_room(void) {
  static uint64_t event_count;
  if (event_count == MAX_EVENTS)
    fprintf(stderr, "q7-sim: warning: --timeline keeps only the first %d events\n", MAX_EVENTS);
  return event_count++ < MAX_EVENTS;
}

/* A symbol or a path need not be UTF-8. */
static json_t *make_text(const char *text) { return json_string(text) ?: json_string("??"); }

static void write_event(const machine *m, const char *separator, json_t *event) {
  fputs(separator, m->options.timeline);
  json_dumpf(event, m->options.timeline, JSON_COMPACT);
  json_decref(event);
}

static void write_span(const machine *m, int track, const char *name, uint64_t start_time,
                       uint64_t end_time, json_t *arguments) {
  write_event(m, ",\n",
              json_pack("{so ss si si sI sI so*}", "name", make_text(name), "ph", "X", "pid", 1,
                        "tid", track, "ts", (json_int_t)start_time, "dur",
                        (json_int_t)(end_time - start_time), "args", arguments));
}

static json_t *make_track_name(int track, const char *name) {
  return json_pack("{ss ss si si s{ss}}", "name", "thread_name", "ph", "M", "pid", 1, "tid", track,
                   "args", "name", name);
}

void begin_timeline(const machine *m) {
  write_event(m, "{\"traceEvents\":[\n", make_track_name(CORE_TRACK, "core"));
  for (unsigned i = 0; i < m->core.values[Q7_DMA_CHANNELS]; i++)
    write_event(m, ",\n", make_track_name(DMA_TRACK + i, q7_format_text("iDMA channel %u", i)));
}

void add_call_event(const machine *m, uint32_t target, uint64_t start_time) {
  if (has_room())
    write_span(m, CORE_TRACK, q7_get_source_name(q7_find_function(m->program, target)), start_time,
               m->clock.cycles, NULL);
}

static json_t *make_address(uint32_t address) { return json_sprintf("0x%08x", address); }

void add_transfer_event(const machine *m, unsigned channel, const q7_dma_transfer *transfer,
                        uint64_t byte_count) {
  if (!has_room())
    return;
  bool reads_system_ram = transfer->source.address >= Q7_SYSTEM_RAM,
       writes_system_ram = transfer->destination.address >= Q7_SYSTEM_RAM;
  const char *name = reads_system_ram == writes_system_ram ? "DMA copy"
                     : reads_system_ram                    ? "DMA in"
                                                           : "DMA out";
  write_span(m, DMA_TRACK + channel, name, transfer->start_time, transfer->end_time,
             json_pack("{sI so so so}", "bytes", (json_int_t)byte_count, "source",
                       make_address(transfer->source.address), "destination",
                       make_address(transfer->destination.address), "scheduled_at",
                       make_text(describe_code_address(m, transfer->origin))));
}

void end_timeline(const machine *m) { fputs("\n]}\n", m->options.timeline); }
