// Finds the first chain that `why` would give, for thousands of a size tree's nodes at once. Chains that begin alike
// share those steps.
#pragma once

#include "analysis/graphs/node_names.h"
#include "analysis/sizes/size_tree.h"
#include "model/graph.h"

typedef struct ForestStep {
    uint32_t previous;        // a step, from 1; 0 at a root
    uint32_t name, condition; // indexes into `names`; a step without a second condition has 0
    uint32_t reason;          // an id in `reasons`
    uint32_t leaf;            // of the tree, or 0 for a step that has no bytes of its own
} ForestStep;

// Set `tree` and `wanted`, and zero the rest. Then offer graphs until none is needed.
typedef struct WhyForest {
    const SizeTree *tree;
    const U32Vec *wanted; // nodes of the tree
    U32Vec last_steps;    // beside `wanted`; 0 where no graph has a chain
    VEC(ForestStep) steps;
    VEC(Str) names; // the first is empty
    Interner reasons;
    U32Vec unnamed; // the graph's nodes for the last of `names`
    Arena text;
} WhyForest;

// Tells whether some wanted node has no chain yet and could get one from a graph.
bool why_forest_needs_more(const WhyForest *forest);
// Only code generation tells a folded method from its overloads, so call this just before the last graph is loaded.
void why_forest_claim_folded(const WhyForest *forest, NodeNames *names);
// Finds chains in a graph, which must be tagged by `names` and loaded with its reasons. Afterwards, give
// why_forest_name the labels of the nodes in `unnamed`.
void why_forest_grow(WhyForest *forest, const NodeNames *names, const Graph *graph);
void why_forest_name(WhyForest *forest, NodeNames *names, const Graph *graph, const Str *labels);
void why_forest_free(WhyForest *forest);
