// Follows each new item up its chain to the nearest item that both builds have. That one pulled it in.
#include "analysis/sizes/size_diff.h"

#include "analysis/graphs/graph_walk.h"

typedef enum Novelty { UNCHANGED, RESIZED, IS_NEW } Novelty;

// Tags: the nearest old item at or above a node, and the first new one below that. Either may be 0.
typedef struct Border {
    uint32_t keeper, entry;
} Border;

// By tag.
static uint8_t *find_novelty(const SizeDiff *diff) {
    Groups old = {.is_dense = true};
    for (uint32_t i = 0; i < diff->before->items.count; i++)
        groups_add(&old, diff->before, i, BY_METHOD);
    uint8_t *novelty = NEW_ARRAY(uint8_t, diff->after->items.count + 1);
    for (size_t i = 0; i < diff->after->items.count; i++) {
        const SizeItem *item = &diff->after->items.items[i];
        const Group *was = groups_find(&old, group_key(diff->after, item, BY_METHOD));
        novelty[i + 1] = !was ? IS_NEW : was->item_count == 1 && was->bytes != item->bytes ? RESIZED : UNCHANGED;
    }
    groups_free(&old);
    return novelty;
}

static Novelty novelty_at(Border border, const uint8_t *novelty) {
    return border.entry ? IS_NEW : novelty[border.keeper];
}

// By tag, for the new items.
static Border *find_borders(const Graph *graph, const uint8_t *novelty, size_t tag_limit) {
    bool *is_new = NEW_ARRAY(bool, tag_limit);
    for (size_t tag = 0; tag < tag_limit; tag++)
        is_new[tag] = novelty[tag] == IS_NEW;
    GraphWalk walk = graph_walk_towards(graph, is_new);
    free(is_new);
    Border *by_node = NEW_ARRAY(Border, graph->nodes.count), *by_tag = NEW_ARRAY(Border, tag_limit);
    for (uint32_t i = 0; i < walk.count; i++) {
        uint32_t node = walk.order[i], parent = walk_parent(&walk, node), other = walk_condition(&walk, node);
        Border border = parent == NO_NODE ? (Border){0} : by_node[parent];
        // Of two conditions, the one that changed is the news.
        if (other != NO_NODE && novelty_at(by_node[other], novelty) > novelty_at(border, novelty))
            border = by_node[other];
        uint32_t tag = graph->tags.items[node];
        if (tag && novelty[tag] != IS_NEW)
            border = (Border){tag, 0};
        else if (tag && !border.entry)
            border.entry = tag;
        by_node[node] = border;
        if (tag && !by_tag[tag].entry)
            by_tag[tag] = border;
    }
    free(by_node);
    graph_walk_free(&walk);
    return by_tag;
}

// From a group's key to its change, counted from 1.
static Map find_grown(const SizeDiff *diff) {
    Map grown = {0};
    for (uint32_t i = 0; i < diff->changes.count; i++)
        if (diff->changes.items[i].after > diff->changes.items[i].before)
            map_put(&grown, diff->changes.items[i].key, i + 1);
    return grown;
}

bool size_diff_has_additions(SizeDiff *diff) {
    const uint8_t *novelty = diff->novelty = find_novelty(diff);
    Map grown = find_grown(diff);
    U32Vec selected = sizes_select(diff->after, &diff->view->filter, diff->view->by, 1);
    bool found = false;
    for (size_t i = 0; i < selected.count && !found; i++) {
        const SizeItem *item = &diff->after->items.items[selected.items[i]];
        found = novelty[selected.items[i] + 1] == IS_NEW && item->bytes > 0 && item->kind != SIZE_BLOB &&
                map_get(&grown, group_key(diff->after, item, diff->view->by));
    }
    VEC_FREE(&selected);
    map_free(&grown);
    return found;
}

void size_diff_explain(SizeDiff *diff, const Graph *graph) {
    const Sizes *after = diff->after;
    Border *borders = find_borders(graph, diff->novelty, after->items.count + 1);
    Map grown = find_grown(diff), ballots = {0};
    // Each new item votes with its bytes for the entry through which it came.
    VEC(int64_t) votes = {0};
    int64_t *most_votes = NEW_ARRAY(int64_t, diff->changes.count);
    U32Vec selected = sizes_select(after, &diff->view->filter, diff->view->by, 1);
    for (size_t i = 0; i < selected.count; i++) {
        const SizeItem *item = &after->items.items[selected.items[i]];
        Border border = borders[selected.items[i] + 1];
        uint32_t position = border.entry ? map_get(&grown, group_key(after, item, diff->view->by)) : 0;
        if (!position)
            continue;
        uint32_t *ballot = map_slot(&ballots, key_pair(position, border.entry));
        if (!*ballot)
            *ballot = (uint32_t)ballots.count;
        VEC_EXTEND(&votes, ballots.count);
        if ((votes.items[*ballot - 1] += item->bytes) > most_votes[position - 1]) {
            most_votes[position - 1] = votes.items[*ballot - 1];
            SizeChange *change = &diff->changes.items[position - 1];
            change->keeper = border.keeper ? &after->items.items[border.keeper - 1] : NULL;
            change->entry = &after->items.items[border.entry - 1];
        }
    }
    VEC_FREE(&selected);
    VEC_FREE(&votes);
    free(most_votes);
    map_free(&ballots);
    map_free(&grown);
    free(borders);
}
