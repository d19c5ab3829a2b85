#include "analysis/graph_walk.h"

static void index_outputs(GraphWalk *walk) {
    const Graph *graph = walk->graph;
    uint32_t *ends = walk->output_ends = NEW_ARRAY(uint32_t, graph->nodes.count);
    walk->outputs = NEW_ARRAY(uint32_t, graph->links.count);
    for (size_t link = 0; link < graph->links.count; link++)
        ends[graph->links.items[link].source]++;
    for (uint32_t node = 0, start = 0; node < graph->nodes.count; node++) {
        uint32_t count = ends[node];
        ends[node] = start;
        start += count;
    }
    for (uint32_t link = 0; link < graph->links.count; link++)
        walk->outputs[ends[graph->links.items[link].source]++] = link;
}

// `ready` collects the AND nodes that this completes.
static void follow_outputs(GraphWalk *walk, uint32_t node, uint8_t *arrivals, U32Vec *ready) {
    const Graph *graph = walk->graph;
    for (uint32_t i = walk_outputs_start(walk, node); i < walk->output_ends[node]; i++) {
        GraphLink link = graph->links.items[walk->outputs[i]];
        GraphNode target = graph->nodes.items[link.target];
        if (!target.is_and && arrivals[link.target])
            continue;
        if (!arrivals[link.target]++ || !link.is_secondary)
            walk->causes[link.target] = walk->outputs[i];
        if (target.is_and && arrivals[link.target] < target.inputs)
            continue;
        walk->order[walk->count++] = link.target;
        if (target.is_and)
            VEC_PUSH(ready, link.target);
    }
}

GraphWalk graph_walk(const Graph *graph) {
    size_t nodes = graph->nodes.count;
    GraphWalk walk = {graph, .order = NEW_ARRAY(uint32_t, nodes), .causes = NEW_ARRAY(uint32_t, nodes)};
    index_outputs(&walk);
    for (uint32_t node = 0; node < nodes; node++) {
        walk.causes[node] = NO_LINK;
        if (node_is_root(graph->nodes.items[node]))
            walk.order[walk.count++] = node;
    }
    uint8_t *arrivals = NEW_ARRAY(uint8_t, nodes);
    U32Vec ready = {0};
    for (uint32_t next = 0; next < walk.count; next++) {
        if (!graph->nodes.items[walk.order[next]].is_and)
            follow_outputs(&walk, walk.order[next], arrivals, &ready);
        for (size_t i = 0; i < ready.count; i++)
            follow_outputs(&walk, ready.items[i], arrivals, &ready);
        ready.count = 0;
    }
    for (uint32_t node = 0; node < nodes; node++)
        if (graph->nodes.items[node].is_and && arrivals[node] < graph->nodes.items[node].inputs)
            walk.causes[node] = NO_LINK;
    VEC_FREE(&ready);
    free(arrivals);
    return walk;
}

uint32_t walk_condition(const GraphWalk *walk, uint32_t node) {
    const Graph *graph = walk->graph;
    if (!graph->nodes.items[node].is_and || graph->nodes.items[node].inputs < 2)
        return NO_NODE;
    size_t link = walk->causes[node];
    bool follows = link + 1 < graph->links.count && graph->links.items[link + 1].target == node;
    return graph->links.items[follows ? link + 1 : link - 1].source;
}

void walk_drop_outputs(GraphWalk *walk) {
    free(walk->output_ends);
    free(walk->outputs);
    walk->output_ends = walk->outputs = NULL;
}

void graph_walk_free(GraphWalk *walk) {
    free(walk->order);
    free(walk->causes);
    walk_drop_outputs(walk);
    *walk = (GraphWalk){0};
}
