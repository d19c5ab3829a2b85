#include "analysis/graphs/graph_walk.h"

typedef struct Breadth {
    GraphWalk *walk;
    uint32_t *output_ends; // by node: where its links end in `outputs`
    uint32_t *outputs;     // links, by source
    uint8_t *arrivals;     // by node
    U32Vec ready;          // AND nodes that have just been completed
} Breadth;

static void index_outputs(Breadth *search, const Graph *graph) {
    uint32_t *ends = search->output_ends = NEW_ARRAY(uint32_t, graph->nodes.count);
    search->outputs = NEW_ARRAY(uint32_t, graph->links.count);
    for (size_t link = 0; link < graph->links.count; link++)
        ends[graph->links.items[link].source]++;
    for (uint32_t node = 0, start = 0; node < graph->nodes.count; node++) {
        uint32_t count = ends[node];
        ends[node] = start;
        start += count;
    }
    for (uint32_t link = 0; link < graph->links.count; link++)
        search->outputs[ends[graph->links.items[link].source]++] = link;
}

static void follow_outputs(Breadth *search, uint32_t node) {
    GraphWalk *walk = search->walk;
    const Graph *graph = walk->graph;
    uint8_t *arrivals = search->arrivals;
    for (uint32_t i = node ? search->output_ends[node - 1] : 0; i < search->output_ends[node]; i++) {
        GraphLink link = graph->links.items[search->outputs[i]];
        GraphNode target = graph->nodes.items[link.target];
        if (!target.is_and && arrivals[link.target])
            continue;
        if (!arrivals[link.target]++ || !link.is_secondary)
            walk->causes[link.target] = search->outputs[i];
        if (target.is_and && arrivals[link.target] < target.inputs)
            continue;
        walk->order[walk->count++] = link.target;
        if (target.is_and)
            VEC_PUSH(&search->ready, link.target);
    }
}

static void walk_breadth_first(GraphWalk *walk) {
    const Graph *graph = walk->graph;
    Breadth search = {walk, .arrivals = NEW_ARRAY(uint8_t, graph->nodes.count)};
    index_outputs(&search, graph);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (node_is_root(graph->nodes.items[node]))
            walk->order[walk->count++] = node;
    for (uint32_t next = 0; next < walk->count; next++) {
        if (!graph->nodes.items[walk->order[next]].is_and)
            follow_outputs(&search, walk->order[next]);
        for (size_t i = 0; i < search.ready.count; i++)
            follow_outputs(&search, search.ready.items[i]);
        search.ready.count = 0;
    }
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (graph->nodes.items[node].is_and && search.arrivals[node] < graph->nodes.items[node].inputs)
            walk->causes[node] = NO_LINK;
    VEC_FREE(&search.ready);
    free(search.arrivals);
    free(search.outputs);
    free(search.output_ends);
}

typedef enum Mark { UNSEEN, UNMARKED, MARKED } Mark;

// Returns a cause that must be settled first, or else settles the node. One on a cycle finds its cause unmarked.
ALWAYS_INLINE uint32_t settle(GraphWalk *walk, uint8_t *marks, uint32_t node) {
    uint32_t parent = walk_parent(walk, node), other = walk_condition(walk, node);
    marks[node] = UNMARKED;
    if (parent != NO_NODE && marks[parent] == UNSEEN)
        return parent;
    if (other != NO_NODE && marks[other] == UNSEEN)
        return other;
    if (parent == NO_NODE ? walk->graph->nodes.items[node].has_outputs
                          : marks[parent] == MARKED && (other == NO_NODE || marks[other] == MARKED)) {
        marks[node] = MARKED;
        walk->order[walk->count++] = node;
    } else {
        walk->causes[node] = NO_LINK;
    }
    return NO_NODE;
}

// With one cause for each node there is nothing to choose, and the nodes are nearly in order as they stand.
static void walk_first_causes(GraphWalk *walk, const bool *wanted_tags) {
    const Graph *graph = walk->graph;
    // The second input of an AND node follows the first at random, so a branch here would often be mispredicted.
    uint32_t *causes = walk->causes;
    for (uint32_t i = 0; i < graph->links.count; i++) {
        GraphLink link = graph->links.items[i];
        uint32_t earlier = causes[link.target], keeps = -(uint32_t)(link.is_secondary & (earlier != NO_LINK));
        causes[link.target] = (earlier & keeps) | (i & ~keeps);
    }
    uint8_t *marks = NEW_ARRAY(uint8_t, graph->nodes.count);
    U32Vec waiting = {0};
    for (uint32_t start = 0; start < graph->nodes.count; start++) {
        if (wanted_tags && !wanted_tags[graph->tags.items[start]])
            continue;
        for (uint32_t node = marks[start] == UNSEEN ? start : NO_NODE; node != NO_NODE;) {
            uint32_t cause = settle(walk, marks, node);
            if (cause != NO_NODE)
                VEC_PUSH(&waiting, node);
            node = cause != NO_NODE || !waiting.count ? cause : waiting.items[--waiting.count];
        }
    }
    VEC_FREE(&waiting);
    free(marks);
}

GraphWalk graph_walk_towards(const Graph *graph, const bool *wanted_tags) {
    size_t nodes = graph->nodes.count;
    GraphWalk walk = {graph, .order = NEW_ARRAY(uint32_t, nodes), .causes = mem_resize(NULL, nodes, sizeof(uint32_t))};
    memset(walk.causes, 0xFF, nodes * sizeof *walk.causes);
    if (graph->has_every_cause)
        walk_breadth_first(&walk);
    else
        walk_first_causes(&walk, wanted_tags);
    return walk;
}

GraphWalk graph_walk(const Graph *graph) { return graph_walk_towards(graph, NULL); }

uint32_t *walk_chain_lengths(const GraphWalk *walk) {
    uint32_t *lengths = NEW_ARRAY(uint32_t, walk->graph->nodes.count);
    for (uint32_t i = 0; i < walk->count; i++) {
        uint32_t node = walk->order[i], parent = walk_parent(walk, node);
        lengths[node] = parent == NO_NODE ? 0 : lengths[parent] + !walk->graph->nodes.items[node].is_and;
    }
    return lengths;
}

void graph_walk_free(GraphWalk *walk) {
    free(walk->order);
    free(walk->causes);
    *walk = (GraphWalk){0};
}
