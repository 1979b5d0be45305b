/* What a profile tells of loops and nests: trip counts, and where a nest's cycles go. */
#include "runtime-sim/inspector/listing.h"

/* Sets `count` to how often bundle `from` continued at the header of `l`. Returns false if the
   profile does not tell. */
static bool count_backedge(const function *f, int from, const loop *l, uint64_t *count) {
  const decoded_bundle *r = &f->bundles.items[from];
  if (r->successors.count == 1 || !r->runs)
    *count = r->runs;
  else if (r->has_taken_count)
    *count = r->target == l->header ? r->taken_count : r->runs - r->taken_count;
  else
    return false;
  return true;
}

/* Returns 0 if the profile does not tell. */
static uint64_t count_entries(const function *f, const loop *l) {
  if (l->is_hardware)
    return f->bundles.items[l->header - 1].runs;
  uint64_t entries = l->trips, count;
  for (int i = l->first; i <= l->last; i++)
    Q7_FOR_EACH(successor, f->bundles.items[i].successors) {
      if (*successor != l->header || !is_in_loop(f, i, l))
        continue;
      if (!count_backedge(f, i, l, &count) || count > entries)
        return 0;
      entries -= count;
    }
  return entries;
}

void measure_loop(const function *f, loop *l) {
  l->trips = f->bundles.items[l->header].runs;
  l->entries = count_entries(f, l);
  if (!is_nest(l) || !l->usage.cycles)
    return;
  l->nest_bound = compute_nest_bound(f, l);
  for (int i = l->first; i <= l->last; i++)
    if (is_in_loop(f, i, l) && is_nest(&f->loops.items[f->bundles.items[i].loop]))
      l->outside_cycles += f->bundles.items[i].cycles;
}

const loop *find_next_inner_loop(const function *f, const loop *nest, const loop *previous) {
  for (const loop *l = (previous ?: nest) + 1;
       l < f->loops.items + f->loops.count && l->first <= nest->last; l++)
    if (!is_nest(l) && is_in_loop(f, l->header, nest))
      return l;
  return NULL;
}
