#include "jobs/sizes/sizes.h"

#include "base/text.h"
#include "import/sizes/mstat_sizes.h"
#include "os/threads/parallel.h"

bool sizes_fail_without_graph(const OpenSizes *sizes, const char *phase) {
    Error *error = &sizes->context->error;
    if (!sizes->is_mstat && sizes_are_on_disk(sizes))
        return FAIL_IN(error, sizes->name, ERROR_INPUT,
                       "this needs the size report and dependency graph of a Native AOT build; publish with "
                       "-p:IlcGenerateMstatFile=true -p:IlcGenerateDgmlFile=true, and name the project's folder");
    if (!sizes->is_mstat)
        return FAIL_IN(error, sizes->name, ERROR_INPUT,
                       "a ReadyToRun image has no dependency graph; only Native AOT builds say why they keep things");
    return FAIL_IN(error, sizes->file.input.name, ERROR_INPUT,
                   "its %s.dgml.xml is not beside it; publish with -p:IlcGenerateDgmlFile=true and keep the files "
                   "together. For the output of 'aotkit native', use the option 'keeps_graph'",
                   phase ? phase : "scan.dgml.xml or codegen");
}

static bool load(OpenSizes *sizes, const GraphPlace *place, GraphRequest request, GraphFile *graph) {
    node_names_index(&sizes->names);
    request.tags = &sizes->names.tags;
    return graph_file_load(graph, place, &request, &sizes->context->error);
}

bool sizes_load_graph(OpenSizes *sizes, const GraphPlace *place, bool keeps_reasons, GraphFile *graph) {
    return load(sizes, place, (GraphRequest){.keeps_reasons = keeps_reasons}, graph);
}

static uint64_t count_strangers(const OpenSizes *sizes, const Graph *graph) {
    const Sizes *all = &sizes->sizes;
    bool *has_node = NEW_ARRAY(bool, all->items.count + 1);
    for (size_t node = 0; node < graph->tags.count; node++)
        has_node[graph->tags.items[node]] = true;
    uint64_t missing = 0, in_core_library = 0;
    for (size_t i = 0; i < all->items.count; i++) {
        const SizeItem *item = &all->items.items[i];
        if (item->kind == SIZE_METHOD && item->node && !has_node[sizes->names.item_tags[i]]) {
            missing++;
            in_core_library += size_assembly(all, item) == all->ids->core_library;
        }
    }
    free(has_node);
    // Code generation calls a few helpers that the scan does not foresee.
    enum { MOST_HELPERS = 20 };
    return missing == in_core_library && missing <= MOST_HELPERS ? 0 : missing;
}

bool sizes_check_graph(const OpenSizes *sizes, const GraphFile *graph) {
    uint64_t missing = count_strangers(sizes, &graph->graph);
    return !missing || FAIL_IN(&sizes->context->error, graph->place.name, ERROR_INPUT,
                               "this graph lacks %s of the size report, so it is of another build; publish again with "
                               "-p:IlcGenerateDgmlFile=true",
                               text_plural(missing, "method").text);
}

static bool load_matching(OpenSizes *sizes, const GraphPlace *place, GraphFile *graph) {
    return load(sizes, place, (GraphRequest){.skips_pairs = true}, graph) && sizes_check_graph(sizes, graph);
}

bool sizes_load_best_graph(OpenSizes *sizes, GraphFile *graph) {
    const GraphPlace *scan = &sizes->file.graphs[GRAPH_SCAN], *codegen = &sizes->file.graphs[GRAPH_CODEGEN];
    Error *error = &sizes->context->error;
    *graph = (GraphFile){0};
    if (!scan->name && !codegen->name)
        return sizes_fail_without_graph(sizes, NULL);
    if (sizes->file.mstat.major < 2)
        return FAIL_IN(
            error, sizes->name, ERROR_INPUT,
            "a size report of version 1 cannot be joined to its dependency graph; publish with .NET 8 or later");
    if (scan->name && load_matching(sizes, scan, graph))
        return true;
    // A build that does not scan leaves the scan graph of an earlier one in place.
    if (!codegen->name || (scan->name && error->code != ERROR_INPUT))
        return false;
    graph_file_close(graph);
    return load_matching(sizes, codegen, graph);
}

// Identities are not shared between threads, so the graph is tagged by an outline of the report that has its own.
typedef struct Overlap {
    void (*work)(void *context);
    void *work_context;
    Context context;
    OpenSizes outline;
    GraphFile *graph;
    bool is_loaded;
} Overlap;

static void load_or_work(void *context, size_t task) {
    Overlap *overlap = context;
    OpenSizes *outline = &overlap->outline;
    if (task == 0)
        overlap->work(overlap->work_context);
    else
        overlap->is_loaded = mstat_import(&outline->file.mstat, outline->name, &outline->sizes,
                                          &overlap->context.warnings, &overlap->context.error) &&
                             sizes_load_best_graph(outline, overlap->graph);
}

// An outline keeps a record whose name is damaged, which shifts the items after it.
static bool have_same_tags(const Sizes *a, const Sizes *b) {
    bool are_same = a->items.count == b->items.count;
    for (size_t i = 0; are_same && i < a->items.count; i++)
        are_same = a->items.items[i].node == b->items.items[i].node;
    return are_same;
}

bool sizes_load_graph_during(OpenSizes *sizes, GraphFile *graph, void (*work)(void *context), void *context) {
    *graph = (GraphFile){0};
    if (parallel_width() < 2 || sizes_are_on_disk(sizes) || sizes->file_bytes) {
        work(context);
        return false;
    }
    Overlap overlap = {work, context, .context.ids = ids_new(), .graph = graph};
    overlap.outline = (OpenSizes){.context = &overlap.context,
                                  .name = sizes->name,
                                  .sizes = {.ids = overlap.context.ids, .is_outline = true},
                                  .is_mstat = true,
                                  .file = sizes->file,
                                  .names.sizes = &overlap.outline.sizes};
    parallel_for(2, load_or_work, &overlap);
    bool is_usable = overlap.is_loaded && have_same_tags(&overlap.outline.sizes, &sizes->sizes);
    if (!is_usable)
        graph_file_close(graph);
    node_names_free(&overlap.outline.names);
    sizes_free(&overlap.outline.sizes);
    warnings_free(&overlap.context.warnings);
    ids_free(overlap.context.ids);
    return is_usable;
}
