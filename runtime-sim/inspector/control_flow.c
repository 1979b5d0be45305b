/* A function's control-flow graph and its loops. A loop's bundles need not be contiguous, as the
   compiler moves unlikely blocks and whole inner loops out of line. */
#include "runtime-sim/inspector/listing.h"

/* Loops around more levels than this are left out, which keeps the analysis linear. */
enum { MAX_NEST_DEPTH = 32 };

typedef struct {
  Q7_LIST(int) predecessors;
  int preorder, last_descendant; /* in a depth-first search, from 1 */
  size_t visited_successors;
  int outer_header; /* of the innermost loop around it, apart from the one that it heads */
  int outermost;    /* an enclosing header, or itself; the parent in a union-find forest */
  int depth;        /* of the nest that it heads, or 0 */
  int loop;         /* the index of the loop that it heads */
} node;

static void add_edge(function *f, node *nodes, int from, int to) {
  if (to == NONE || to >= (int)f->bundles.count)
    return;
  Q7_APPEND(f->bundles.items[from].successors) = to;
  Q7_APPEND(nodes[to].predecessors) = from;
}

static void add_edges(function *f, node *nodes) {
  int count = (int)f->bundles.count, indirect_jump = NONE;
  for (int i = 0; i < count; i++) {
    const decoded_bundle *r = &f->bundles.items[i];
    if (!get_first_instruction(r)->is_barrier)
      add_edge(f, nodes, i, i + 1);
    if (r->slot_count && r->bundle.ops[0].opcode != Q7_OP_LOOP)
      add_edge(f, nodes, i, r->target);
  }
  for (int i = 0; i < count; i++) {
    const decoded_bundle *r = &f->bundles.items[i];
    if (starts_hardware_loop(f, i) &&
        !get_first_instruction(&f->bundles.items[r->target - 1])->is_barrier)
      add_edge(f, nodes, r->target - 1, i + 1);
    /* Jump tables are not read: a bundle that nothing else reaches is a case of the last jx. */
    if (!nodes[i].predecessors.count && indirect_jump != NONE)
      add_edge(f, nodes, indirect_jump, i);
    if (get_first_instruction(r) == &q7_instructions[Q7_OP_JX])
      indirect_jump = i;
  }
}

/* Returns the bundles in preorder. */
static int *search_depth_first(const function *f, node *nodes) {
  int *order = Q7_NEW(int, f->bundles.count), *stack = Q7_NEW(int, f->bundles.count + 1), count = 0;
  for (int root = 0; root < (int)f->bundles.count; root++) {
    int depth = 0;
    if (!nodes[root].preorder)
      stack[depth++] = root;
    while (depth) {
      const decoded_bundle *r = &f->bundles.items[stack[depth - 1]];
      node *top = &nodes[stack[depth - 1]];
      if (!top->preorder) {
        order[count++] = stack[depth - 1];
        top->preorder = count;
      }
      if (top->visited_successors == r->successors.count) {
        top->last_descendant = count;
        depth--;
      } else if (!nodes[stack[depth] = r->successors.items[top->visited_successors++]].preorder) {
        depth++;
      }
    }
  }
  return order;
}

static int find_outermost(node *nodes, int index) {
  while (nodes[index].outermost != index)
    index = nodes[index].outermost = nodes[nodes[index].outermost].outermost;
  return index;
}

/* Havlak's method: a loop has the descendants of its header from which a backedge is reached. The
   loops inside it are collapsed already. `worklist` has room for every bundle. */
static void collapse_loop(node *nodes, int header, int *worklist) {
  node *head = &nodes[header];
  size_t count = 0;
  for (worklist[count++] = header; count;) {
    const node *member = &nodes[worklist[--count]];
    Q7_FOR_EACH(predecessor, member->predecessors) {
      if (nodes[*predecessor].preorder < head->preorder ||
          nodes[*predecessor].preorder > head->last_descendant)
        continue;
      int added = find_outermost(nodes, *predecessor);
      head->depth =
          __builtin_elementwise_max(head->depth, added == header ? 1 : nodes[added].depth + 1);
      if (added != header) {
        nodes[added].outer_header = nodes[added].outermost = header;
        worklist[count++] = added;
      }
    }
  }
}

static int compare_loops(const void *left, const void *right) {
  const loop *a = left, *b = right;
  return Q7_ORDER(a->first, b->first) ?: Q7_ORDER(b->depth, a->depth);
}

/* Gives each bundle its innermost loop, and each loop its parent and its extent. */
static void link_loops(function *f, node *nodes) {
  for (size_t n = 0; n < f->loops.count; n++)
    nodes[f->loops.items[n].header].loop = (int)n;
  for (int i = 0; i < (int)f->bundles.count; i++) {
    int outer = nodes[i].outer_header == NONE ? NONE : nodes[nodes[i].outer_header].loop;
    f->bundles.items[i].loop = nodes[i].depth ? nodes[i].loop : outer;
    if (nodes[i].loop != NONE)
      f->loops.items[nodes[i].loop].parent = outer;
  }
  for (int i = 0; i < (int)f->bundles.count; i++)
    for (int n = f->bundles.items[i].loop; n != NONE; n = f->loops.items[n].parent) {
      f->loops.items[n].first = __builtin_elementwise_min(f->loops.items[n].first, i);
      f->loops.items[n].last = i;
    }
}

void find_loop_nests(function *f) {
  int count = (int)f->bundles.count;
  node *nodes = Q7_NEW(node, count);
  for (int i = 0; i < count; i++)
    nodes[i] = (node){.outer_header = NONE, .outermost = i, .loop = NONE};
  add_edges(f, nodes);
  int *order = search_depth_first(f, nodes), *worklist = Q7_NEW(int, count);
  while (count--) {
    int header = order[count];
    collapse_loop(nodes, header, worklist);
    if (nodes[header].depth && nodes[header].depth <= MAX_NEST_DEPTH)
      Q7_APPEND(f->loops) = (loop){.header = header, .first = header, .depth = nodes[header].depth};
  }
  /* The order depends on the extents, and the links on the order. */
  link_loops(f, nodes);
  Q7_SORT(f->loops, compare_loops);
  link_loops(f, nodes);
}

bool is_in_loop(const function *f, int bundle_index, const loop *l) {
  int n = f->bundles.items[bundle_index].loop;
  while (n != NONE && &f->loops.items[n] != l)
    n = f->loops.items[n].parent;
  return n != NONE;
}
