/* Computes RecMII as a maximum cycle ratio: Bellman-Ford finds a cycle that exceeds the current
   ratio, whose own ratio is the next to test. */
#include "lib/timing/recurrence_mii.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int64_t time;                     /* scaled by the ratio's distance */
  const q7_dependence_edge *parent; /* the edge that last raised the time */
  unsigned search;                  /* 1 + the node whose search of parents first reached it */
} path_node;

static bool relax_edges(const q7_dependence_edge *edges, unsigned edge_count, path_node *nodes,
                        q7_recurrence_mii ratio) {
  bool changed = false;
  for (const q7_dependence_edge *edge = edges; edge < edges + edge_count; edge++) {
    int64_t ready = nodes[edge->from].time + (int64_t)edge->latency * ratio.distance -
                    (int64_t)edge->distance * ratio.latency;
    if (ready > nodes[edge->to].time) {
      nodes[edge->to] = (path_node){ready, edge, 0};
      changed = true;
    }
  }
  return changed;
}

/* Returns a node on a cycle of parent edges, or NULL. */
static const path_node *find_parent_cycle(path_node *nodes, unsigned node_count) {
  for (unsigned index = 0; index < node_count; index++)
    nodes[index].search = 0;
  for (unsigned search = 1; search <= node_count; search++) {
    path_node *node = &nodes[search - 1];
    for (; !node->search && node->parent; node = &nodes[node->parent->from])
      node->search = search;
    if (node->search == search)
      return node;
  }
  return NULL;
}

static q7_recurrence_mii extract_cycle(const q7_dependence_edge *edges, const path_node *nodes,
                                       const path_node *last, unsigned *cycle) {
  q7_recurrence_mii total = {0};
  const path_node *node = last;
  do {
    total.latency += node->parent->latency;
    total.distance += (int)node->parent->distance;
    total.edge_count++;
  } while ((node = &nodes[node->parent->from]) != last);
  for (unsigned index = total.edge_count; index--; node = &nodes[node->parent->from])
    cycle[index] = (unsigned)(node->parent - edges);
  return total;
}

q7_recurrence_mii q7_compute_recurrence_mii(const q7_dependence_edge *edges, unsigned edge_count,
                                            unsigned node_count, int min_latency, int min_distance,
                                            unsigned *cycle) {
  assert(min_distance > 0);
  q7_recurrence_mii critical = {min_latency, min_distance, 0};
  if (!edge_count)
    return critical;
  path_node *nodes = calloc(node_count, sizeof *nodes);
  if (!nodes)
    abort();
  while (critical.distance && relax_edges(edges, edge_count, nodes, critical)) {
    const path_node *last = find_parent_cycle(nodes, node_count);
    if (last) {
      critical = extract_cycle(edges, nodes, last, cycle);
      memset(nodes, 0, node_count * sizeof *nodes);
    }
  }
  free(nodes);
  return critical;
}
