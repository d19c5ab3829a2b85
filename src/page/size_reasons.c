#include "page/size.h"

#include "analysis/graphs/tree_causes.h"
#include "analysis/graphs/why_forest.h"
#include "import/deployments/il_graph.h"

enum { MOST_EXPLAINED = 40000 };

#define HIDDEN_LITERAL "(a literal)"

static bool grow_from_graph(PageJob *job, WhyForest *forest, OpenSizes *sizes, const GraphPlace *place) {
    GraphFile file;
    bool read = sizes_load_graph(sizes, place, true, &file) && sizes_check_graph(sizes, &file);
    if (read) {
        why_forest_grow(forest, &sizes->names, &file.graph);
        Arena text = {0};
        Str *labels = NEW_ARRAY(Str, forest->unnamed.count);
        read = graph_file_labels(&file, forest->unnamed.items, forest->unnamed.count, labels, &text,
                                 &sizes->context->error);
        for (size_t i = 0; read && !job->options->shows_literals && i < forest->unnamed.count; i++)
            labels[i] = str_find(labels[i], STR(LITERAL_MARK)) < 0 ? labels[i] : STR(HIDDEN_LITERAL);
        if (read)
            why_forest_name(forest, &sizes->names, &file.graph, labels);
        free(labels);
        arena_free(&text);
    }
    graph_file_close(&file);
    return read;
}

// The sizes stand without the graphs, so a bad one is only a warning.
static void grow_from_graphs(PageJob *job, WhyForest *forest, OpenSizes *sizes) {
    const GraphPlace *graphs = sizes->file.graphs;
    for (GraphPhase phase = 0; phase < GRAPH_PHASE_COUNT && !forest->unnamed.count; phase++) {
        if (!graphs[phase].name || !why_forest_needs_more(forest))
            continue;
        if (phase == GRAPH_CODEGEN || !graphs[GRAPH_CODEGEN].name)
            why_forest_claim_folded(forest, &sizes->names);
        if (!grow_from_graph(job, forest, sizes, &graphs[phase]))
            page_do_without(job, "unusable_graph", "a graph is left out of 'why is this here'");
    }
}

static void grow_from_il(WhyForest *forest, OpenSizes *sizes) {
    il_label_items(&sizes->sizes);
    node_names_index(&sizes->names);
    const IlLinks in_turn[] = {IL_CALLS, IL_REFERENCES};
    for (size_t turn = 0; turn < COUNT_OF(in_turn); turn++) {
        Graph graph = il_graph(&sizes->deployment, &sizes->sizes, in_turn[turn]);
        why_forest_grow(forest, &sizes->names, &graph);
        Str *labels = NEW_ARRAY(Str, forest->unnamed.count);
        for (size_t i = 0; i < forest->unnamed.count; i++)
            labels[i] = il_node_label(&sizes->sizes, forest->unnamed.items[i]);
        why_forest_name(forest, &sizes->names, &graph, labels);
        free(labels);
        graph_free(&graph);
    }
}

// Gives NULL if nothing is new, or if no graph is of this build. Growing the forest warns of the latter.
static TreeCause *find_causes(OpenSizes *sizes, const SizeTree *tree) {
    SizeView view = {.by = BY_METHOD, .levels = 1};
    SizeDiff diff = size_diff(tree->before, tree->sizes, &view);
    GraphFile file = {0};
    TreeCause *causes = NULL;
    if (size_diff_has_growth(&diff) && size_diff_has_additions(&diff) && sizes_load_best_graph(sizes, &file)) {
        size_diff_explain(&diff, &file.graph);
        causes = size_tree_causes(tree, &diff);
    }
    sizes->context->error = (Error){0};
    graph_file_close(&file);
    size_diff_free(&diff);
    return causes;
}

// Many nodes have one cause, so each leaf's name is written once. The root's is empty.
typedef struct LeafNames {
    const SizeTree *tree;
    bool shows_literals;
    Interner names;
    Buf scratch;
} LeafNames;

static uint32_t name_leaf(LeafNames *namer, uint32_t leaf) {
    namer->scratch.size = 0;
    if (group_kind(namer->tree->nodes.items[leaf].key) == GROUP_STRING && !namer->shows_literals)
        buf_text(&namer->scratch, HIDDEN_LITERAL);
    else
        add_size_node_name(&namer->scratch, namer->tree, leaf);
    shorten_name(&namer->scratch, 0, LONGEST_SIZE_NAME);
    return interner_add(&namer->names, buf_str(&namer->scratch));
}

static void write_causes(JsonWriter *json, PageJob *job, const WhyForest *forest, const TreeCause *causes,
                         const uint32_t *indexes) {
    LeafNames namer = {forest->tree, .shows_literals = job->options->shows_literals};
    U32Vec grown = {0};
    for (size_t i = 0; i < forest->wanted->count; i++)
        if (causes[forest->wanted->items[i]].entry)
            VEC_PUSH(&grown, forest->wanted->items[i]);
    const uint32_t *at = grown.items;
    json_open(json, "causes", '{');
    PAGE_INTEGERS(json, "node", grown.count, indexes[at[i]]);
    PAGE_INTEGERS(json, "bytes", grown.count, causes[at[i]].bytes);
    PAGE_INTEGERS(json, "example", grown.count, indexes[causes[at[i]].example]);
    PAGE_INTEGERS(json, "keeper", grown.count, indexes[causes[at[i]].keeper]);
    PAGE_INTEGERS(json, "entry", grown.count, indexes[causes[at[i]].entry]);
    PAGE_INTEGERS(json, "keeperName", grown.count, name_leaf(&namer, causes[at[i]].keeper));
    PAGE_INTEGERS(json, "entryName", grown.count, name_leaf(&namer, causes[at[i]].entry));
    PAGE_TEXTS(json, "names", interner_limit(&namer.names), interner_get(&namer.names, (uint32_t)i));
    json_close(json, '}');
    if (causes[0].entry) {
        uint32_t keeper = name_leaf(&namer, causes[0].keeper), entry = name_leaf(&namer, causes[0].entry);
        find_cause_of_growth(job->findings, causes[0].bytes, interner_get(&namer.names, keeper),
                             interner_get(&namer.names, entry));
    }
    VEC_FREE(&grown);
    interner_free(&namer.names);
    buf_free(&namer.scratch);
}

static void write_forest(JsonWriter *json, const WhyForest *forest, const uint32_t *indexes) {
    const ForestStep *steps = forest->steps.items;
    PAGE_INTEGERS(json, "node", forest->wanted->count, indexes[forest->wanted->items[i]]);
    PAGE_INTEGERS(json, "lastStep", forest->wanted->count, forest->last_steps.items[i]);
    PAGE_TEXTS(json, "names", forest->names.count, forest->names.items[i]);
    PAGE_TEXTS(json, "reasons", interner_limit(&forest->reasons), interner_get(&forest->reasons, (uint32_t)i));
    json_open(json, "steps", '{');
    PAGE_INTEGERS(json, "previous", forest->steps.count, steps[i].previous);
    PAGE_INTEGERS(json, "name", forest->steps.count, steps[i].name);
    PAGE_INTEGERS(json, "condition", forest->steps.count, steps[i].condition);
    PAGE_INTEGERS(json, "reason", forest->steps.count, steps[i].reason);
    PAGE_INTEGERS(json, "node", forest->steps.count, indexes[steps[i].leaf]);
    json_close(json, '}');
}

void page_size_reasons(PageJob *job, OpenSizes *sizes, const SizeTree *tree, const uint32_t *indexes) {
    bool has_graph = sizes->file.graphs[GRAPH_SCAN].name || sizes->file.graphs[GRAPH_CODEGEN].name;
    if (job->options->skip_graph || (!has_graph && !sizes_have_only_il(sizes)))
        return;
    // This comes first, because the forest gives folded methods tags that `diff` does not know.
    TreeCause *causes = has_graph && tree->before ? find_causes(sizes, tree) : NULL;
    U32Vec wanted = size_tree_heaviest(tree, MOST_EXPLAINED);
    WhyForest forest = {.tree = tree, .wanted = &wanted};
    if (has_graph)
        grow_from_graphs(job, &forest, sizes);
    else
        grow_from_il(&forest, sizes);
    if (forest.steps.count && !forest.unnamed.count) {
        JsonWriter json = page_part_start();
        write_forest(&json, &forest, indexes);
        if (causes)
            write_causes(&json, job, &forest, causes, indexes);
        page_part_end(&json, &job->parts[PART_WHY]);
    }
    free(causes);
    why_forest_free(&forest);
    VEC_FREE(&wanted);
}
