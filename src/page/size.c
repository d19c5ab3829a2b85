#include "page/size.h"

#include "analysis/selection/heaviest.h"
#include "model/names.h"

enum { MOST_NODES = 150000 };

// Most names begin with their parent's, which is not repeated. `extends` says where that is so.
static void write_names(JsonWriter *json, const SizeTree *tree, const U32Vec *chosen, const uint32_t *indexes,
                        bool shows_literals) {
    bool *extends = NEW_ARRAY(bool, chosen->count);
    Str *names = NEW_ARRAY(Str, chosen->count);
    Arena text = {0};
    Buf name = {0};
    size_t hidden = 0;
    json_open(json, "name", '[');
    for (size_t i = 0; i < chosen->count; i++) {
        const SizeNode *node = &tree->nodes.items[chosen->items[i]];
        name.size = 0;
        if (group_kind(node->key) == GROUP_STRING && !shows_literals)
            buf_printf(&name, "(literal %zu)", ++hidden);
        else
            add_size_node_name(&name, tree, chosen->items[i]);
        shorten_name(&name, 0, LONGEST_SIZE_NAME);
        Str whole = buf_str(&name), parent = names[indexes[node->parent]];
        if (group_kind(node->key) == GROUP_NAMESPACE || group_kind(node->key) == GROUP_TYPE)
            names[i] = arena_copy(&text, whole);
        extends[i] = parent.size && whole.size > parent.size && str_starts_with(whole, parent);
        size_t skipped = extends[i] ? parent.size : 0;
        json_put_text(json, NULL, (Str){whole.data + skipped, whole.size - skipped});
    }
    json_close(json, ']');
    PAGE_INTEGERS(json, "extendsParent", chosen->count, extends[i]);
    buf_free(&name);
    arena_free(&text);
    free(names);
    free(extends);
}

// A folded method has no bytes, because it shares the code of another.
static void write_folded(JsonWriter *json, const SizeTree *tree, const U32Vec *chosen) {
    Buf name = {0};
    json_open(json, "foldedInto", '{');
    for (size_t i = 0; i < chosen->count; i++) {
        const SizeNode *node = &tree->nodes.items[chosen->items[i]];
        const SizeItem *item = node->items ? &tree->sizes->items.items[node->member] : NULL;
        if (!item || group_kind(node->key) != GROUP_METHOD || item->kind != SIZE_FOLDED)
            continue;
        name.size = 0;
        buf_decimal(&name, (int64_t)i);
        json_put_key(json, buf_str(&name));
        name.size = 0;
        add_method_name(&name, tree->sizes->ids, item->related, NAME_READABLE);
        shorten_name(&name, 0, LONGEST_SIZE_NAME);
        json_put_text(json, NULL, buf_str(&name));
    }
    json_close(json, '}');
    buf_free(&name);
}

static SizesOf subject_of(const OpenSizes *sizes) {
    return sizes_are_on_disk(sizes) ? SIZES_ON_DISK : sizes->is_mstat ? SIZES_OF_NATIVE_AOT : SIZES_OF_IMAGES;
}

static void write_tree(PageJob *job, const OpenSizes *sizes, const SizeTree *tree, const U32Vec *chosen,
                       const uint32_t *indexes) {
    const SizeNode *nodes = tree->nodes.items;
    const uint32_t *at = chosen->items;
    JsonWriter json = page_part_start();
    static const char *const subjects[] = {"native", "images", "disk"};
    json_put_text(&json, "subject", str_from(subjects[subject_of(sizes)]));
    json_put_bool(&json, "isNative", sizes->is_mstat);
    json_put_bool(&json, "skipsGraph", job->options->skip_graph);
    json_put_bool(&json, "isWhole", chosen->count == tree->nodes.count);
    PAGE_TEXTS(&json, "kinds", GROUP_REST + 1, str_from(i ? group_kind_name(key_pair((uint32_t)i, 0)) : "program"));
    write_names(&json, tree, chosen, indexes, job->options->shows_literals);
    PAGE_INTEGERS(&json, "parentGap", chosen->count, i - indexes[nodes[at[i]].parent]);
    PAGE_INTEGERS(&json, "kind", chosen->count, group_kind(nodes[at[i]].key));
    PAGE_INTEGERS(&json, "bytes", chosen->count, nodes[at[i]].bytes);
    PAGE_INTEGERS(&json, "items", chosen->count, nodes[at[i]].items);
    write_folded(&json, tree, chosen);
    if (tree->before)
        PAGE_INTEGERS(&json, "change", chosen->count, nodes[at[i]].bytes - nodes[at[i]].before_bytes);
    page_part_end(&json, &job->parts[PART_DATA]);
}

static bool find_costs(PageJob *job, OpenSizes *sizes, OpenSizes *before) {
    Report *changes = before ? report_new("diff") : NULL;
    bool compared = !before || sizes_compare(before, sizes, &(aotkit_diff_options){.skip_graph = true}, changes);
    Report *assemblies = compared ? sizes_report(sizes, &(aotkit_size_options){0}) : NULL;
    bool found = assemblies;
    if (found)
        find_in_sizes(job->findings, assemblies, changes, subject_of(sizes));
    report_free(assemblies);
    report_free(changes);
    return found;
}

bool page_size(PageJob *job) {
    aotkit_sizes_inputs inputs = {.references = job->options->references, .view = job->options->view};
    OpenSizes *sizes = sizes_open(job->context, job->input.path, &inputs);
    OpenSizes *before = sizes && job->baseline ? sizes_open(job->context, job->baseline, &inputs) : NULL;
    bool done = sizes && (before || !job->baseline) && find_costs(job, sizes, before);
    if (done) {
        SizeTree tree = size_tree_of(&sizes->sizes, before ? &before->sizes : NULL);
        U32Vec chosen = size_tree_heaviest(&tree, MOST_NODES);
        uint32_t *indexes = chosen_indexes(&chosen, tree.nodes.count);
        write_tree(job, sizes, &tree, &chosen, indexes);
        page_size_reasons(job, sizes, &tree, indexes);
        free(indexes);
        VEC_FREE(&chosen);
        size_tree_free(&tree);
    }
    sizes_close(before);
    sizes_close(sizes);
    return done;
}
