// Marks a graph from its roots as the compiler did, and gives each node its nearest cause.
// An AND node is marked with the later of its inputs, and is not a step of its own.
#pragma once

#include "model/graph.h"

#define NO_LINK UINT32_MAX

typedef struct GraphWalk {
    const Graph *graph;
    uint32_t *order; // the marked nodes; each comes after its causes
    uint32_t count;
    uint32_t *causes; // by node: the link that marked it, and for an AND node its primary input
} GraphWalk;

GraphWalk graph_walk(const Graph *graph);
// May leave out the nodes that lead to none with a wanted tag. The array is indexed by tag.
GraphWalk graph_walk_towards(const Graph *graph, const bool *wanted_tags);
void graph_walk_free(GraphWalk *walk);
// Returns the number of steps from its root to each node. The caller frees the array.
uint32_t *walk_chain_lengths(const GraphWalk *walk);

// Returns the node that caused this one, or NO_NODE for a root.
static inline uint32_t walk_parent(const GraphWalk *walk, uint32_t node) {
    return walk->causes[node] == NO_LINK ? NO_NODE : walk->graph->links.items[walk->causes[node]].source;
}

// Returns the second input of a marked AND node, or NO_NODE for any other node.
static inline uint32_t walk_condition(const GraphWalk *walk, uint32_t node) {
    const Graph *graph = walk->graph;
    if (!graph->nodes.items[node].is_and || graph->nodes.items[node].inputs < 2)
        return NO_NODE;
    size_t link = walk->causes[node];
    bool follows = link + 1 < graph->links.count && graph->links.items[link + 1].target == node;
    return graph->links.items[follows ? link + 1 : link - 1].source;
}
