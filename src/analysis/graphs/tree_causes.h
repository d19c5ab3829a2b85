// Says for each node of a size tree what pulled its new bytes in, as `diff` does for its rows.
#pragma once

#include "analysis/sizes/size_diff.h"
#include "analysis/sizes/size_tree.h"

// The first three members are leaves of the tree. All are 0 for a node with nothing new that a graph explains.
typedef struct TreeCause {
    uint32_t keeper, entry; // as in SizeChange
    uint32_t example;       // the largest new leaf below the node that came in this way
    int64_t bytes;          // of all such leaves
} TreeCause;

// `diff` must be by method, and explained. The result is indexed by node, and the caller frees it.
TreeCause *size_tree_causes(const SizeTree *tree, const SizeDiff *diff);
