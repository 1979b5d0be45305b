/* The listing as JSON, alone or inside the page that draws it. docs/inspector.md has the fields. */
#include "runtime-sim/inspector/formatting.h"
#include "runtime-sim/inspector/views.h"

#include <jansson.h>
#include <string.h>

/* A whole number stays an integer. */
static json_t *make_json_number(double value) {
  return value == (double)(json_int_t)value ? json_integer((json_int_t)value) : json_real(value);
}

/* Also adds the file to the sources. */
static void set_position(json_t *object, q7_position position, json_t *sources) {
  if (!position.file)
    return;
  const source_file *source = get_source_file(position);
  json_object_set_new(object, "file", json_string(source->name));
  json_object_set_new(object, "line", json_integer(position.line));
  if (!sources || json_object_get(sources, source->name))
    return;
  json_t *lines = json_array();
  for (size_t i = 0; i < source->lines.count; i++)
    json_array_append_new(lines, json_string(source->lines.items[i]));
  json_object_set_new(sources, source->name, lines);
}

static json_t *make_json_count(uint64_t count) { return count ? json_integer(count) : NULL; }

/* Returns `object`. */
static json_t *set_waits(json_t *object, const memory_waits *waits) {
  json_object_update_new(object,
                         json_pack("{so* so* so*}", "profile_system_ram_stalls",
                                   make_json_count(waits->system_ram_stalls),
                                   "profile_icache_stalls", make_json_count(waits->icache_stalls),
                                   "profile_dma_wait_cycles", make_json_count(waits->dma)));
  return object;
}

static json_t *describe_usage(const listing *all, const usage *u) {
  json_t *slots = json_array(), *registers = json_object();
  for (unsigned slot = 0; slot < Q7_MAX_SLOTS; slot++)
    json_array_append_new(slots, json_integer(u->slot_ops[slot]));
  for (unsigned file = 0; file < Q7_FILE_COUNT; file++)
    if (u->used[file] || u->live[file])
      json_object_set_new(registers, q7_files[file].name,
                          json_pack("{si si si}", "live", u->live[file], "used", u->used[file],
                                    "size", q7_files[file].count));
  return set_waits(json_pack("{si si si so so so*}", "bundle_count", u->bundles, "bytes", u->bytes,
                             "ops", u->ops, "ops_by_slot", slots, "registers", registers,
                             "profile_cycles", all->has_profile ? json_integer(u->cycles) : NULL),
                   &u->waits);
}

/* What the entries of `loops`, `nests` and `inner_loops` share. */
static json_t *summarize_loop(const listing *all, const function *f, const loop *l) {
  json_t *object =
      json_pack("{sI ss*}", "address", (json_int_t)get_loop_address(f, l), "version", l->version);
  set_position(object, l->position, NULL);
  if (all->has_profile)
    json_object_update_new(object,
                           json_pack("{sI sI so*}", "profile_cycles", (json_int_t)l->usage.cycles,
                                     "profile_trips", (json_int_t)l->trips, "profile_entries",
                                     make_json_count(l->entries)));
  return object;
}

static json_t *describe_nest(const listing *all, const function *f, const loop *nest) {
  json_t *object = summarize_loop(all, f, nest), *inner_loops = json_array();
  json_object_set_new(object, "depth", json_integer(nest->depth));
  if (nest->usage.cycles)
    json_object_update_new(object,
                           json_pack("{sI sI ss}", "bound", (json_int_t)nest->nest_bound,
                                     "profile_outside_cycles", (json_int_t)nest->outside_cycles,
                                     "verdict", describe_nest_diagnosis(f, nest)));
  FOR_EACH_INNER_LOOP(inner, f, nest) {
    json_array_append_new(inner_loops, summarize_loop(all, f, inner));
  }
  json_object_set_new(object, "inner_loops", inner_loops);
  return object;
}

static json_t *describe_bound(const ii_bound *bound) {
  return bound->reason ? json_pack("{so ss}", "cycles", make_json_number(bound->cycles), "reason",
                                   bound->reason)
                       : NULL;
}

static json_t *describe_loop(const listing *all, const function *f, const loop *l) {
  json_t *object = summarize_loop(all, f, l);
  json_object_update_new(
      object, json_pack("{sI sb sb si}", "end",
                        (json_int_t)f->bundles.items[l->last].pc + f->bundles.items[l->last].length,
                        "hardware", l->is_hardware, "innermost", !is_nest(l), "iterations_per_trip",
                        l->iterations));
  if (l->path.count) {
    json_t *stalls = json_object();
    for (unsigned cause = 0; cause < Q7_STALL_COUNT; cause++)
      if (l->stalls[cause] > 0)
        json_object_set_new(stalls, q7_stall_names[cause], make_json_number(l->stalls[cause]));
    json_object_update_new(
        object, json_pack("{so ss* so so ss so* so* so}", "cycles_per_trip",
                          make_json_number(l->cycles), "caveat", l->caveat, "stalls", stalls,
                          "bound", make_json_number(get_mii(l)->cycles), "bound_reason",
                          get_mii(l)->reason, "resource_bound", describe_bound(&l->resource),
                          "recurrence_bound", describe_bound(&l->recurrence), "verdict",
                          json_string(describe_diagnosis(f, l))));
  }
  json_object_update_new(object, describe_usage(all, &l->usage));
  return object;
}

static json_t *describe_bundle(const listing *all, const function *f, const decoded_bundle *r,
                               json_t *sources) {
  json_t *slots = json_array(), *dependences = json_array();
  for (unsigned slot = 0; slot < r->slot_count; slot++)
    json_array_append_new(slots, json_string(describe_op(all, r, slot)));
  for (size_t i = 0; i < r->dependences.count; i++) {
    const dependence *d = &r->dependences.items[i];
    char name[Q7_RESOURCE_NAME_SIZE];
    json_array_append_new(dependences, json_pack("{si ss sI si si sb}", "slot", d->slot, "register",
                                                 q7_get_resource_name(d->resource, name), "from",
                                                 (json_int_t)f->bundles.items[d->bundle_index].pc,
                                                 "from_slot", d->producer_slot, "latency",
                                                 d->latency, "carried", d->is_carried));
  }
  json_t *object =
      json_pack("{sI ss? si so si so so}", "address", (json_int_t)r->pc, "format",
                r->slot_count ? q7_formats[r->bundle.format].name : NULL, "bytes", r->length,
                "slots", slots, "stalls", r->slot_count ? r->cost.cycles - 1 : 0, "stall_causes",
                json_string(describe_stalls(r)), "dependences", dependences);
  set_position(object, r->position, sources);
  if (r->loop != NONE)
    json_object_set_new(object, "loop",
                        json_integer(get_loop_address(f, &f->loops.items[r->loop])));
  if (r->position.file) {
    json_t *lines = json_array();
    for (unsigned slot = 0; slot < r->slot_count; slot++)
      json_array_append_new(lines, json_integer(r->lines[slot]));
    json_object_set_new(object, "slot_lines", lines);
  }
  if (all->has_profile) {
    json_object_set_new(object, "profile_cycles", json_integer(r->cycles));
    json_object_set_new(object, "profile_runs", json_integer(r->runs));
  }
  return object;
}

/* Without a <, nothing in the data can end the page's script element. */
static void dump_json(json_t *value, bool is_left_open, FILE *out) {
  char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(8));
  if (!text)
    q7_report_fatal_error("out of memory");
  if (is_left_open)
    text[strlen(text) - 1] = '\0';
  for (char *rest = text; rest;) {
    fputs(strsep(&rest, "<"), out);
    fputs(rest ? "\\u003c" : "", out);
  }
  free(text);
  json_decref(value);
}

/* Bundles go out one at a time, as a large program's would fill the memory. */
static void dump_function(const listing *all, const function *f, json_t *sources, FILE *out) {
  json_t *object = json_pack("{ss}", "name", f->name), *loops = json_array(), *nests = json_array();
  if (f->bundles.items) {
    json_object_set_new(object, "address", json_integer(f->bundles.items[0].pc));
    set_position(object, f->bundles.items[0].position, NULL);
  }
  json_object_update_new(object, describe_usage(all, &f->usage));
  Q7_FOR_EACH(l, f->loops) {
    if (l->is_shown)
      json_array_append_new(loops, describe_loop(all, f, l));
    if (is_nest_shown(f, l))
      json_array_append_new(nests, describe_nest(all, f, l));
  }
  json_object_set_new(object, "loops", loops);
  json_object_set_new(object, "nests", nests);
  dump_json(object, true, out);
  fputs(",\"bundles\":[", out);
  for (size_t i = 0, count = 0; i < f->bundles.count; i++)
    if (is_bundle_shown(all, f, &f->bundles.items[i])) {
      fputs(count++ ? ",\n" : "\n", out);
      dump_json(describe_bundle(all, f, &f->bundles.items[i], sources), false, out);
    }
  fputs("]}", out);
}

static void dump_listing(const listing *all, json_t *sources, FILE *out) {
  dump_json(set_waits(json_pack("{so so*}", "input", json_string(sanitize_text(all->path)),
                                "profile_cycles",
                                all->has_profile ? json_integer(all->profile_cycles) : NULL),
                      &all->waits),
            true, out);
  fputs(",\"functions\":[", out);
  for (size_t i = 0, count = 0; i < all->functions.count; i++)
    if (all->functions.items[i].is_shown) {
      fputs(count++ ? ",\n" : "\n", out);
      dump_function(all, &all->functions.items[i], sources, out);
    }
  fputs("]", out);
  if (sources) {
    fputs(",\"sources\":", out);
    dump_json(sources, false, out);
  }
  fputs("}\n", out);
}

void write_json(const listing *all, FILE *out) { dump_listing(all, NULL, out); }

void write_html(const listing *all, FILE *out) {
  static const char style[] = {
#embed "page.css" suffix(, 0)
  };
  static const char script[] = {
#embed "page.js" suffix(, 0)
  };
  fprintf(
      out,
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>q7-bundles</title>\n"
      "<style>\n%s</style>\n<body>\n<script id=\"listing\" type=\"application/json\">",
      style);
  dump_listing(all, json_object(), out);
  fprintf(out, "</script>\n<script>\n%s</script>\n", script);
}
