/* Describes each loop: its position, its version, and the path of a trip through an innermost one.
 */
#include "runtime-sim/inspector/listing.h"

#include <string.h>

/* The path falls through wherever it can, and starts at its lowest address. */
static void find_path(const function *f, loop *l) {
  Q7_LIST(int) cycle = {0};
  size_t lowest = 0;
  for (int i = l->header; !cycle.count || i != l->header;) {
    Q7_APPEND(cycle) = i;
    lowest = i < cycle.items[lowest] ? cycle.count - 1 : lowest;
    const int *next = f->bundles.items[i].successors.items;
    while (!is_in_loop(f, *next, l))
      next++;
    i = *next;
  }
  for (size_t n = 0; n < cycle.count; n++)
    Q7_APPEND(l->path) = cycle.items[(lowest + n) % cycle.count];
}

static int compare_with_label(const void *key, const void *member) {
  return Q7_ORDER(*(const uint32_t *)key, ((const q7_label *)member)->address);
}

/* The compiler marks loops with symbols. Returns the rest of the name of one at pc, or NULL. */
static const char *find_marker(const q7_program *program, uint32_t pc, const char *prefix) {
  const q7_label *labels = program->labels.items;
  const q7_label *label = Q7_SEARCH(program->labels, &pc, compare_with_label);
  while (label && label > labels && label[-1].address == pc)
    label--;
  for (; label && label < labels + program->labels.count && label->address == pc; label++)
    if (!strncmp(label->symbol->name, prefix, strlen(prefix)))
      return label->symbol->name + strlen(prefix);
  return NULL;
}

/* A scalar float is in a vector register too, so the width of the accesses tells. */
static bool is_wide_access(const q7_instruction *instruction) {
  return instruction->is_aligning || q7_is_gather_or_scatter(instruction) ||
         instruction->access_bytes > sizeof(uint64_t);
}

static void find_version(const q7_program *program, const function *f, loop *l) {
  bool is_vector = false, has_load = false, has_store = false;
  const char *marker = NULL;
  for (int i = l->first; i <= l->last; i++) {
    const decoded_bundle *r = &f->bundles.items[i];
    if (!is_in_loop(f, i, l))
      continue;
    marker = marker ?: find_marker(program, r->pc, "$q7.version.");
    for (unsigned slot = 0; slot < r->slot_count; slot++) {
      const q7_instruction *instruction = &q7_instructions[r->bundle.ops[slot].opcode];
      is_vector |= is_wide_access(instruction);
      has_load |= instruction->may_load;
      has_store |= instruction->may_store;
    }
  }
  l->may_alias = !marker && has_load && has_store;
  l->version =
      marker ? q7_format_text("%.*s", (int)strspn(marker, "abcdefghijklmnopqrstuvwxyz_"), marker)
      : is_vector ? "vector"
                  : "scalar";
  if (!strcmp(l->version, "overlap")) {
    l->version = "overlap fallback";
    l->fallback_reason = "runs only when the arrays overlap, so it is not pipelined";
  } else if (!strcmp(l->version, "fallback")) {
    l->version = is_vector ? "fallback" : "scalar fallback";
    l->fallback_reason = "runs when a trip count is too short for a faster version or a run-time "
                         "check fails; -Rpass=loop-vectorize lists those";
  }
}

/* That of its loop instruction or closing branch, or else the first that it has. A nest's exit test
   may be merged with an inner loop's, so it takes the lowest line of its own branches. */
static q7_position find_loop_position(const function *f, const loop *l) {
  int closing = l->last;
  for (int i = l->first; i <= l->last; i++)
    if (f->bundles.items[i].target == l->header && is_in_loop(f, i, l))
      closing = i;
  q7_position best =
      get_slot_position(&f->bundles.items[l->is_hardware ? l->header - 1 : closing], 0);
  for (int i = l->first; i <= l->last; i++) {
    const decoded_bundle *r = &f->bundles.items[i];
    if (!best.file)
      best = r->position;
    else if (is_nest(l) && !l->is_hardware && r->loop == l - f->loops.items &&
             get_first_instruction(r)->is_branch && r->lines[0] && r->lines[0] < best.line &&
             !strcmp(r->position.file, best.file))
      best.line = r->lines[0];
  }
  return best;
}

/* Marks the loops that the compiler made from the same source loop as `pipelined`. */
static void mark_copies(function *f, loop *pipelined) {
  Q7_FOR_EACH(l, f->loops) {
    if (l->is_pipelined || is_nest(l) || l->parent != pipelined->parent ||
        l->position.line != pipelined->position.line ||
        strcmp(l->position.file ?: "", pipelined->position.file ?: "") != 0)
      continue;
    l->may_alias = false;
    pipelined->may_alias &= !l->fallback_reason;
    /* Without lines, only the order of the code relates them. */
    if (!strcmp(l->version, pipelined->version) && (l->position.file || l == pipelined + 1))
      l->main_loop = pipelined;
  }
}

void find_loops(const q7_program *program, function *f) {
  find_loop_nests(f);
  Q7_FOR_EACH(l, f->loops) {
    const char *iterations = find_marker(program, f->bundles.items[l->header].pc, "$q7.loop.");
    l->is_pipelined = iterations;
    l->iterations = (iterations ? (unsigned)strtoul(iterations, NULL, 10) : 0) ?: 1;
    l->is_hardware = l->header && starts_hardware_loop(f, l->header - 1) &&
                     is_in_loop(f, f->bundles.items[l->header - 1].target - 1, l);
    l->position = find_loop_position(f, l);
    if (!is_nest(l)) {
      find_path(f, l);
      find_version(program, f, l);
    }
  }
  Q7_FOR_EACH(l, f->loops) {
    if (l->is_pipelined && !is_nest(l))
      mark_copies(f, l);
  }
}
