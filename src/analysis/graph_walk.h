// Marks a graph from its roots as the compiler did, but breadth first, so each node gets its nearest cause.
// An AND node is marked with the later of its inputs, and is not a step of its own.
#pragma once

#include "model/graph.h"

#define NO_LINK UINT32_MAX

typedef struct GraphWalk {
    const Graph *graph;
    uint32_t *order; // the marked nodes; each comes after its causes
    uint32_t count;
    uint32_t *causes;      // by node: the link that marked it, and for an AND node its primary input
    uint32_t *output_ends; // by node: where its links end in `outputs`
    uint32_t *outputs;     // links, by source
} GraphWalk;

GraphWalk graph_walk(const Graph *graph);
// Frees the outputs, for callers that only look up the chains.
void walk_drop_outputs(GraphWalk *walk);
void graph_walk_free(GraphWalk *walk);

static inline uint32_t walk_outputs_start(const GraphWalk *walk, uint32_t node) {
    return node ? walk->output_ends[node - 1] : 0;
}

static inline bool walk_reached(const GraphWalk *walk, uint32_t node) {
    return walk->causes[node] != NO_LINK || node_is_root(walk->graph->nodes.items[node]);
}

// NO_NODE for a root.
static inline uint32_t walk_parent(const GraphWalk *walk, uint32_t node) {
    return walk->causes[node] == NO_LINK ? NO_NODE : walk->graph->links.items[walk->causes[node]].source;
}

// The other input of a marked AND node. NO_NODE for any other node.
uint32_t walk_condition(const GraphWalk *walk, uint32_t node);
