/* RecMII: the lower bound that loop-carried dependences put on the initiation interval. */
#ifndef Q7_LIB_TIMING_RECURRENCE_MII_H
#define Q7_LIB_TIMING_RECURRENCE_MII_H

#ifdef __cplusplus
extern "C" {
#endif

/* Node `to` issues at least `latency` cycles after node `from` of `distance` iterations earlier. */
typedef struct {
  unsigned from, to;
  int latency;
  unsigned distance;
} q7_dependence_edge;

/* A cycle of edges, with their total latency and distance. RecMII is latency / distance; a distance
   of 0 means that no schedule exists. */
typedef struct {
  int latency, distance;
  unsigned edge_count;
} q7_recurrence_mii;

/* Finds the cycle with the highest ratio of latency to distance, and writes the indices of its
   edges, in order, to `cycle`, which has node_count elements. If no cycle exceeds the ratio
   min_latency / min_distance, returns that ratio with an edge_count of 0. */
q7_recurrence_mii q7_compute_recurrence_mii(const q7_dependence_edge *edges, unsigned edge_count,
                                            unsigned node_count, int min_latency, int min_distance,
                                            unsigned *cycle);

#ifdef __cplusplus
}
#endif

#endif
