#include "analysis/graphs/why_forest.h"

#include "analysis/graphs/graph_walk.h"

// A graph's node with the length of its chain in front, so that the least is the nearest to a root.
typedef uint64_t Entry;
#define NO_ENTRY UINT64_MAX

typedef struct Grower {
    WhyForest *forest;
    const Graph *graph;
    GraphWalk walk;
    uint32_t *steps, *names; // by node of the graph
    U32Vec path;
} Grower;

bool why_forest_needs_more(const WhyForest *forest) {
    const SizeTree *tree = forest->tree;
    for (size_t i = 1; i < forest->wanted->count; i++) {
        const SizeNode *node = &tree->nodes.items[forest->wanted->items[i]];
        const SizeItem *member = node->items ? &tree->sizes->items.items[node->member] : NULL;
        if (member && (member->node || member->kind == SIZE_FOLDED) &&
            (i >= forest->last_steps.count || !forest->last_steps.items[i]))
            return true;
    }
    return false;
}

void why_forest_claim_folded(const WhyForest *forest, NodeNames *names) {
    const SizeTree *tree = forest->tree;
    node_names_index(names);
    for (size_t i = 1; i < forest->wanted->count; i++) {
        const SizeNode *node = &tree->nodes.items[forest->wanted->items[i]];
        if (node->items && group_kind(node->key) == GROUP_METHOD &&
            tree->sizes->items.items[node->member].kind == SIZE_FOLDED)
            names->item_tags[node->member] = node_names_claim_folded(names, node->member);
    }
}

static Entry *new_entries(size_t count) { return memset(NEW_ARRAY(Entry, count), 0xFF, count * sizeof(Entry)); }

// By node of the tree.
static Entry *find_entries(const Grower *grower, const NodeNames *names) {
    const SizeTree *tree = grower->forest->tree;
    const Graph *graph = grower->graph;
    Entry *by_tag = new_entries(tree->leaves.count + 1), *entries = new_entries(tree->nodes.count);
    uint32_t *lengths = walk_chain_lengths(&grower->walk);
    for (uint32_t i = 0; i < grower->walk.count; i++) {
        uint32_t node = grower->walk.order[i], tag = graph->tags.items[node];
        if (tag)
            by_tag[tag] = MIN_OF(by_tag[tag], key_pair(lengths[node], node));
    }
    for (size_t i = 0; i < tree->leaves.count; i++) {
        Entry *leaf = &entries[tree->leaves.items[i]], own = by_tag[names->item_tags[i]];
        *leaf = MIN_OF(*leaf, own);
    }
    for (size_t i = tree->nodes.count; --i;) {
        Entry *parent = &entries[tree->nodes.items[i].parent];
        *parent = MIN_OF(*parent, entries[i]);
    }
    free(lengths);
    free(by_tag);
    return entries;
}

static uint32_t name_of(Grower *grower, uint32_t node) {
    WhyForest *forest = grower->forest;
    if (node != NO_NODE && !grower->names[node]) {
        grower->names[node] = (uint32_t)forest->names.count;
        VEC_PUSH(&forest->names, STR(""));
        VEC_PUSH(&forest->unnamed, node);
    }
    return node == NO_NODE ? 0 : grower->names[node];
}

static uint32_t add_step(Grower *grower, uint32_t node, uint32_t previous) {
    const Graph *graph = grower->graph;
    uint32_t link = grower->walk.causes[node];
    uint32_t tag = graph->tags.items[node];
    const U32Vec *leaves = &grower->forest->tree->leaves;
    ForestStep step = {.previous = previous,
                       .name = name_of(grower, node),
                       .leaf = tag && tag <= leaves->count ? leaves->items[tag - 1] : 0};
    if (link != NO_LINK) {
        step.reason =
            interner_add(&grower->forest->reasons, interner_get(&graph->reason_texts, graph->reasons.items[link]));
        step.condition = name_of(grower, walk_condition(&grower->walk, walk_parent(&grower->walk, node)));
    }
    VEC_PUSH(&grower->forest->steps, step);
    return (uint32_t)grower->forest->steps.count;
}

static uint32_t add_chain(Grower *grower, uint32_t node) {
    for (; node != NO_NODE && !grower->steps[node]; node = walk_parent(&grower->walk, node))
        if (!grower->graph->nodes.items[node].is_and)
            VEC_PUSH(&grower->path, node);
    uint32_t step = node == NO_NODE ? 0 : grower->steps[node];
    while (grower->path.count) {
        node = grower->path.items[--grower->path.count];
        step = grower->steps[node] = add_step(grower, node, step);
    }
    return step;
}

void why_forest_grow(WhyForest *forest, const NodeNames *names, const Graph *graph) {
    Grower grower = {.forest = forest, .graph = graph, .walk = graph_walk(graph)};
    Entry *entries = find_entries(&grower, names);
    grower.steps = NEW_ARRAY(uint32_t, graph->nodes.count);
    grower.names = NEW_ARRAY(uint32_t, graph->nodes.count);
    VEC_EXTEND(&forest->last_steps, forest->wanted->count);
    if (!forest->names.count)
        VEC_PUSH(&forest->names, STR(""));
    for (size_t i = 1; i < forest->wanted->count; i++) {
        Entry entry = entries[forest->wanted->items[i]];
        if (entry != NO_ENTRY && !forest->last_steps.items[i])
            forest->last_steps.items[i] = add_chain(&grower, (uint32_t)entry);
    }
    free(entries);
    free(grower.steps);
    free(grower.names);
    VEC_FREE(&grower.path);
    graph_walk_free(&grower.walk);
}

void why_forest_name(WhyForest *forest, NodeNames *names, const Graph *graph, const Str *labels) {
    Buf name = {0};
    for (size_t i = 0; i < forest->unnamed.count; i++) {
        name.size = 0;
        if (node_is_root(graph->nodes.items[forest->unnamed.items[i]]))
            buf_add_str(&name, labels[i]);
        else
            add_node_name(&name, names, labels[i]);
        forest->names.items[forest->names.count - forest->unnamed.count + i] =
            arena_copy(&forest->text, buf_str(&name));
    }
    forest->unnamed.count = 0;
    buf_free(&name);
}

void why_forest_free(WhyForest *forest) {
    VEC_FREE(&forest->last_steps);
    VEC_FREE(&forest->steps);
    VEC_FREE(&forest->names);
    VEC_FREE(&forest->unnamed);
    interner_free(&forest->reasons);
    arena_free(&forest->text);
}
