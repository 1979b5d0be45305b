#include "runtime-sim/inspector/formatting.h"

#include "lib/isa/diagnostics.h"
#include "lib/isa/print.h"
#include "lib/isa/relocate.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { TAB_WIDTH = 8, BYTE_ORDER_MARK = 0xfeff, LAST_CHARACTER = 0x10ffff };

static const char *sanitize_span(const char *text, size_t size) {
  const char *text_end = text + size;
  for (const char *at = text; at < text_end; at++)
    size += *at == '\t' ? TAB_WIDTH : 0;
  char *copy = Q7_NEW(char, size + 1), *end = copy;
  for (int length; text < text_end; text += length > 0 ? length : 1) {
    wchar_t character;
    length = mbtowc(&character, text, text_end - text);
    if (*text == '\t')
      end += sprintf(end, "%*s", (int)(TAB_WIDTH - (end - copy) % TAB_WIDTH), "");
    else if (length < 0 || character > LAST_CHARACTER || iswcntrl(character))
      *end++ = '?';
    else if (character != BYTE_ORDER_MARK)
      end = mempcpy(end, text, length);
  }
  return copy;
}

const char *sanitize_text(const char *text) { return sanitize_span(text, strlen(text)); }

/* An assembler refers to a local symbol through its section, so the nearest label stands in. */
static const char *describe_target(const listing *all, const q7_relocation *reference) {
  const q7_object *object = all->program->object;
  const q7_symbol *symbol = &object->symbols[reference->symbol];
  const char *name = symbol->name;
  int32_t offset = reference->addend;
  q7_location start = q7_make_location(object, symbol->section, 0);
  size_t earlier = symbol->type == STT_SECTION && offset >= 0
                       ? q7_count_ranges_before(&all->labels, start + offset + 1)
                       : 0;
  if (earlier && all->labels.items[earlier - 1].at >= start) {
    name = all->labels.items[earlier - 1].name;
    offset -= all->labels.items[earlier - 1].at - start;
  }
  return offset ? q7_format_text("%s%+d", sanitize_text(name), offset) : sanitize_text(name);
}

/* A symbol takes the place of the last operand. */
const char *describe_op(const listing *all, const decoded_bundle *r, unsigned slot) {
  const q7_op *op = &r->bundle.ops[slot];
  char text[Q7_TEXT_SIZE];
  q7_print_op(op, r->pc, text);
  const char *last = strrchr(text, ' ');
  int kept = last ? (int)(last - text) : 0;
  const q7_relocation *reference = r->references[slot];
  if (reference)
    return q7_format_text("%.*s %s%s", kept, text, describe_target(all, reference),
                          op->opcode != Q7_OP_CONST16         ? ""
                          : reference->type >= Q7_R_SLOT0_ALT ? "@h"
                                                              : "@l");
  uint32_t address;
  const q7_label *callee =
      q7_instructions[op->opcode].is_call && q7_find_code_address(op, r->pc, &address)
          ? q7_find_function(all->program, address)
          : NULL;
  return callee && callee->address == address
             ? q7_format_text("%.*s %s", kept, text, sanitize_text(callee->symbol->name))
             : q7_format_text("%s", text);
}

const char *describe_stalls(const decoded_bundle *r) {
  char text[Q7_STALL_COUNT * 2 * Q7_RESOURCE_NAME_SIZE] = "", *end = text,
                                 name[Q7_RESOURCE_NAME_SIZE];
  for (unsigned cause = 0; cause < Q7_STALL_COUNT; cause++)
    if (r->cost.stalls[cause])
      end += sprintf(end, "%s%u %s", end == text ? "" : ", ", r->cost.stalls[cause],
                     cause == Q7_STALL_OPERAND ? q7_get_resource_name(r->cost.awaited, name)
                                               : q7_stall_names[cause]);
  return q7_format_text("%s", text);
}

/* Below this many iterations for each entry, a loop's setup costs as much as its steady state. */
enum { MAX_SHORT_ITERATIONS = 8 };

static bool is_short(const loop *l) {
  return l->entries > 1 && l->trips &&
         l->trips * l->iterations <= MAX_SHORT_ITERATIONS * l->entries;
}

const char *describe_trips(const loop *l) {
  if (!l->trips)
    return l->entries ? q7_format_text("no trip in %" PRIu64 " entries", l->entries) : "never ran";
  const char *total = q7_format_text("%" PRIu64 " trips", l->trips);
  return l->entries ? q7_format_text("%s, %.4g per entry", total, (double)l->trips / l->entries)
                    : total;
}

static const char *describe_gap(const loop *l) {
  static const char *const remedies[Q7_STALL_COUNT] = {
      [Q7_STALL_OPERAND] = "waiting for operands: give it independent work",
      [Q7_STALL_MEMORY] = "reloading what was just stored: keep fewer values live",
      [Q7_STALL_SERIALIZE] = "in fences: move them out of the loop",
      [Q7_STALL_DIVIDE] = "dividing: multiply by a reciprocal",
      [Q7_STALL_TAKEN] = "in taken branches: a counted loop without calls or exits has none",
      [Q7_STALL_STRADDLE] = "at a branch target that straddles a fetch line: align it",
  };
  unsigned worst = Q7_STALL_OPERAND;
  for (unsigned cause = 0; cause < Q7_STALL_COUNT; cause++)
    if (remedies[cause] && l->stalls[cause] > l->stalls[worst])
      worst = cause;
  double gap = l->cycles - get_mii(l)->cycles,
         excess_bundles = (double)l->path.count - get_mii(l)->cycles;
  const char *aliasing = l->may_alias ? ", or let iterations overlap with restrict" : "";
  if (excess_bundles > l->stalls[worst])
    return q7_format_text(
        "%.4g above the MII, with %.4g more bundles than it needs: give it independent work%s", gap,
        excess_bundles, aliasing);
  return q7_format_text("%.4g above the MII, with %.4g %s%s", gap, l->stalls[worst],
                        remedies[worst], worst == Q7_STALL_OPERAND ? aliasing : "");
}

const char *describe_diagnosis(const function *f, const loop *l) {
  if (l->fallback_reason)
    return l->fallback_reason;
  if (l->main_loop)
    return q7_format_text(
        l->trips && !l->main_loop->trips
            ? "ran in place of the pipelined loop at 0x%x, which needs more iterations"
            : "probably the remainder loop of the pipelined loop at 0x%x",
        get_loop_address(f, l->main_loop));
  if (is_short(l))
    return "too few trips for each entry to reach a steady state; give it more iterations";
  if (l->cycles - get_mii(l)->cycles >= 1)
    return describe_gap(l);
  return get_mii(l) == &l->recurrence
             ? "at the RecMII; to go faster, split or shorten the loop-carried dependence"
             : "at the ResMII; to go faster, use fewer of those operations";
}

const char *describe_nest_diagnosis(const function *f, const loop *nest) {
  const loop *hottest = find_next_inner_loop(f, nest, NULL);
  FOR_EACH_INNER_LOOP(inner, f, nest) {
    hottest = inner->usage.cycles > hottest->usage.cycles ? inner : hottest;
  }
  uint64_t cycles = nest->usage.cycles;
  if (hottest->fallback_reason && 2 * hottest->usage.cycles >= cycles)
    return q7_format_text("mostly in the %s at 0x%x", hottest->version,
                          get_loop_address(f, hottest));
  if (2 * (nest->usage.waits.system_ram_stalls + nest->usage.waits.icache_stalls) >= cycles)
    return "mostly waiting for system RAM; move the data to data RAM";
  if (4 * cycles <= 5 * nest->nest_bound)
    return "near the bound; to go faster, use fewer operations";
  if (3 * nest->outside_cycles >= cycles || is_short(hottest))
    return !strcmp(hottest->version, "strips")
               ? "short columns: each strip pays for its setup; make the tile taller"
               : "short rows: each entry of an inner loop pays for its setup; make the rows "
                 "longer, or "
                 "merge or interchange the loops";
  return q7_format_text("mostly in inner loops; see the one at 0x%x", get_loop_address(f, hottest));
}

const char *describe_waits(const memory_waits *waits) {
  q7_message text = {0};
  if (waits->system_ram_stalls || waits->icache_stalls)
    q7_append_format(
        &text, "%" PRIu64 " stall cycles for system RAM, %" PRIu64 " for the instruction cache",
        waits->system_ram_stalls, waits->icache_stalls);
  if (waits->dma)
    q7_append_format(&text, "%s%" PRIu64 " cycles waiting for DMA", *text.text ? "; " : "",
                     waits->dma);
  return *text.text ? q7_format_text("%s", text.text) : NULL;
}

const source_file *get_source_file(q7_position position) {
  static q7_names files;
  source_file *source = q7_intern_name(&files, position.path, sizeof *source);
  if (source->name)
    return source;
  source->name = sanitize_text(position.file);
  q7_bytes content = q7_try_read_file(position.path);
  for (size_t start = 0, end; start < content.size; start = end + 1) {
    const char *text = (const char *)content.bytes;
    for (end = start; end < content.size && text[end] != '\n' && text[end] != '\r';)
      end++;
    Q7_APPEND(source->lines) = sanitize_span(text + start, end - start);
    end += end + 1 < content.size && text[end] == '\r' && text[end + 1] == '\n';
  }
  return source;
}
