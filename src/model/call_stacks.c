#include "model/call_stacks.h"

static uint32_t *slot_of(const StackTree *tree, StackNode node) {
    size_t mask = tree->slot_count - 1, at = (size_t)hash_u64(key_pair(node.caller, node.frame)) & mask;
    for (; tree->slots[at]; at = (at + 1) & mask) {
        StackNode held = stack_node(tree, tree->slots[at]);
        if (held.caller == node.caller && held.frame == node.frame)
            break;
    }
    return &tree->slots[at];
}

// A node made right after its caller is found by looking there. Most are, since a new stack adds a whole chain,
// so the index stays small and a chain costs one probe.
static bool follows_its_caller(StackNode node, size_t id) { return node.caller + (size_t)1 == id; }

static void grow_index(StackTree *tree) {
    stack_tree_trim(tree);
    for (size_t id = 1; id <= tree->nodes.count; id++)
        tree->indexed += !follows_its_caller(tree->nodes.items[id - 1], id);
    for (tree->slot_count = 256; tree->slot_count < 4 * tree->indexed;)
        tree->slot_count *= 2;
    tree->slots = NEW_ARRAY(uint32_t, tree->slot_count);
    for (uint32_t id = 1; id <= tree->nodes.count; id++)
        if (!follows_its_caller(stack_node(tree, id), id))
            *slot_of(tree, stack_node(tree, id)) = id;
}

uint32_t stack_push(StackTree *tree, uint32_t caller, uint32_t frame) {
    StackNode node = {caller, frame};
    if (caller == tree->nodes.count) {
        VEC_PUSH(&tree->nodes, node);
        return caller + 1;
    }
    StackNode next = stack_node(tree, caller + 1);
    if (next.caller == caller && next.frame == frame)
        return caller + 1;
    if (2 * tree->indexed >= tree->slot_count)
        grow_index(tree);
    uint32_t *slot = slot_of(tree, node);
    if (!*slot) {
        VEC_PUSH(&tree->nodes, node);
        *slot = (uint32_t)tree->nodes.count;
        tree->indexed++;
    }
    return *slot;
}

void stack_tree_trim(StackTree *tree) {
    free(tree->slots);
    tree->slots = NULL;
    tree->slot_count = tree->indexed = 0;
}

void stack_tree_free(StackTree *tree) {
    stack_tree_trim(tree);
    VEC_FREE(&tree->nodes);
}

void call_stacks_merge_runs(CallStacks *stacks) {
    Map positions = {0};
    SampleRun *runs = stacks->runs.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < stacks->runs.count; i++) {
        if (i + MAP_LOOKAHEAD < stacks->runs.count)
            map_prefetch(&positions, run_key(&runs[i + MAP_LOOKAHEAD]));
        uint32_t *position = map_slot(&positions, run_key(&runs[i]));
        if (!*position || !run_absorb(&runs[*position - 1], &runs[i])) {
            runs[kept++] = runs[i];
            *position = kept;
        }
    }
    stacks->runs.count = kept;
    map_free(&positions);
}

void call_stacks_free(CallStacks *stacks) {
    stack_tree_free(&stacks->tree);
    VEC_FREE(&stacks->runs);
    VEC_FREE(&stacks->threads);
}
