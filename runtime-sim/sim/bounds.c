#include "runtime-sim/sim/bounds.h"

#include "runtime-sim/sim/findings.h"

#include <search.h>
#include <string.h>

allocation *allocations;
static Q7_LIST(allocation) allocation_list, globals;

/* newlib's allocator. Arguments are numbered as the callee's registers; 0 means none. */
typedef struct {
  const char *name;
  unsigned freed_argument, size_argument;
  uint32_t address;
} allocator_function;

static allocator_function allocator_functions[] = {
    {"_malloc_r", 0, 3, 0},   {"_memalign_r", 0, 4, 0},           {"_realloc_r", 3, 4, 0},
    {"_free_r", 3, 0, 0},     {"_malloc_usable_size_r", 0, 0, 0}, {"_malloc_trim_r", 0, 0, 0},
    {"_mallinfo_r", 0, 0, 0}, {"_malloc_stats_r", 0, 0, 0},       {0}};

/* The outermost call of the allocator, while it runs. */
static struct {
  const allocator_function *function;
  unsigned depth;
  uint32_t size;
  provenance freed;
} active_call;

/* Keyed by address. Each key holds the address in its upper half and the provenance in its lower.
 */
static void *live_blocks;
static uint32_t heap_end;

static provenance add_allocation(allocation added) {
  Q7_APPEND(allocation_list) = added;
  allocations = allocation_list.items;
  return allocation_list.count - 1;
}

static int compare_globals(const void *left, const void *right) {
  const allocation *a = left, *b = right;
  return Q7_ORDER(a->address, b->address) ?: Q7_ORDER(b->size, a->size);
}

void read_allocation_symbols(const machine *m) {
  while (allocation_list.count <= MIXED_PROVENANCE)
    add_allocation((allocation){0});
  const q7_object *object = m->program->object;
  for (const q7_symbol *symbol = object->symbols; symbol < object->symbols + object->symbol_count;
       symbol++) {
    if (symbol->type == STT_OBJECT && symbol->size && symbol->kind == Q7_IN_SECTION)
      Q7_APPEND(globals) = (allocation){symbol->value, symbol->size, .name = symbol->name};
    for (allocator_function *function = allocator_functions; function->name; function++)
      if (symbol->type == STT_FUNC && !strcmp(symbol->name, function->name))
        function->address = symbol->value;
  }
  Q7_SORT(globals, compare_globals);

  /* Aliases overlap; the outermost symbol remains. */
  size_t count = 0;
  Q7_FOR_EACH(global, globals) {
    if (!count ||
        global->address - globals.items[count - 1].address >= globals.items[count - 1].size)
      globals.items[count++] = *global;
  }
  globals.count = count;
}

static int compare_with_global(const void *key, const void *member) {
  uint32_t address = *(const uint32_t *)key;
  const allocation *global = member;
  return address < global->address ? -1 : address - global->address >= global->size;
}

provenance create_global_provenance(uint32_t address) {
  const allocation *global = Q7_SEARCH(globals, &address, compare_with_global);
  return global ? add_allocation(*global) : NO_PROVENANCE;
}

static void *make_block_key(uint32_t address, provenance source) {
  return (void *)((uintptr_t)address << 32 | source);
}

static int compare_block_keys(const void *left, const void *right) {
  return Q7_ORDER((uintptr_t)left >> 32, (uintptr_t)right >> 32);
}

void observe_function_entry(machine *m, const step *entry) {
  const allocator_function *function = allocator_functions;
  while (function->name && function->address != entry->site->pc)
    function++;
  if (!function->name || active_call.function)
    return;
  const uint32_t *arguments = m->registers.ar + Q7_WINDOW_REGISTERS;
  uint32_t freed_address = function->freed_argument ? arguments[function->freed_argument] : 0;
  void **block = (void **)tfind(make_block_key(freed_address, 0), &live_blocks, compare_block_keys);
  if (freed_address && !block)
    report_finding(m,
                   record_finding(m, INVALID_FREE, entry->site, 0, (byte_range){freed_address, 0},
                                  NO_PROVENANCE),
                   NULL);
  active_call =
      (__typeof__(active_call)){function, m->depth + 1, arguments[function->size_argument],
                                block ? (provenance)(uintptr_t)*block : NO_PROVENANCE};
}

void observe_function_return(const machine *m, provenance *result) {
  if (!active_call.function || active_call.depth != m->depth)
    return;
  bool allocates = active_call.function->size_argument;
  uint32_t address = allocates ? m->registers.ar[2] : 0;
  active_call.function = NULL;
  if (active_call.freed && (!allocates || address || !active_call.size)) {
    allocations[active_call.freed].is_freed = true;
    tdelete(make_block_key(allocations[active_call.freed].address, 0), &live_blocks,
            compare_block_keys);
  }
  if (!address)
    return;
  *result = add_allocation((allocation){address, active_call.size, .is_confirmed = true});
  if (!tsearch(make_block_key(address, *result), &live_blocks, compare_block_keys))
    q7_report_fatal_error("out of memory");
  heap_end = __builtin_elementwise_max(heap_end, address + active_call.size);
}

uint32_t get_heap_end(void) { return heap_end; }

bool is_in_allocator(void) { return active_call.function; }
