#include "analysis/graphs/tree_causes.h"

static uint32_t leaf_of_item(const SizeTree *tree, const SizeItem *item) {
    return item ? tree->leaves.items[item - tree->sizes->items.items] : 0;
}

TreeCause *size_tree_causes(const SizeTree *tree, const SizeDiff *diff) {
    const SizeNode *nodes = tree->nodes.items;
    TreeCause *causes = NEW_ARRAY(TreeCause, tree->nodes.count);
    VEC(TreeCause) rivals = {0};
    VEC_RESERVE(&rivals, diff->changes.count);
    Map positions = {0}; // of the rivals, by node and entry
    for (size_t i = 0; i < diff->changes.count; i++) {
        const SizeChange *change = &diff->changes.items[i];
        if (!change->entry)
            continue;
        uint32_t leaf = leaf_of_item(tree, change->after_item), entry = leaf_of_item(tree, change->entry);
        for (uint32_t node = leaf, below = leaf; below; below = node, node = nodes[node].parent) {
            uint32_t *position = map_slot(&positions, key_pair(node, entry));
            if (!*position) {
                VEC_PUSH(&rivals, (TreeCause){leaf_of_item(tree, change->keeper), entry, leaf, 0});
                *position = (uint32_t)rivals.count;
            }
            TreeCause *rival = &rivals.items[*position - 1];
            rival->bytes += nodes[leaf].bytes;
            rival->example = nodes[leaf].bytes > nodes[rival->example].bytes ? leaf : rival->example;
            if (rival->bytes > causes[node].bytes && nodes[node].bytes > nodes[node].before_bytes)
                causes[node] = *rival;
        }
    }
    VEC_FREE(&rivals);
    map_free(&positions);
    return causes;
}
