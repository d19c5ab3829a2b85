#include "api/sizes.h"

#include "base/text.h"

bool sizes_fail_without_graph(const OpenSizes *sizes, const char *wanted) {
    Error *error = &sizes->context->error;
    if (!sizes->is_mstat)
        return FAIL_IN(error, sizes->name, ERROR_INPUT,
                       "a ReadyToRun image has no dependency graph; only Native AOT builds say why they keep things");
    return FAIL_IN(
        error, sizes->file.input.name, ERROR_INPUT,
        "its %s.dgml.xml is not beside it; publish with -p:IlcGenerateDgmlFile=true and keep the files together",
        wanted);
}

bool sizes_load_graph(OpenSizes *sizes, const GraphPlace *place, bool keeps_reasons, GraphFile *graph) {
    if (!sizes->names.tags.count)
        node_names_index(&sizes->names);
    return graph_file_load(graph, place, &(GraphRequest){node_tag, &sizes->names, keeps_reasons},
                           &sizes->context->error);
}

static uint64_t count_methods_without_node(const OpenSizes *sizes, const Graph *graph) {
    const SizeItem *items = sizes->sizes.items.items;
    bool *has_node = NEW_ARRAY(bool, sizes->sizes.items.count + 1);
    for (size_t node = 0; node < graph->tags.count; node++)
        has_node[graph->tags.items[node]] = true;
    uint64_t missing = 0;
    for (size_t i = 0; i < sizes->sizes.items.count; i++)
        missing += items[i].kind == SIZE_METHOD && !has_node[i + 1] && !has_node[item_tag(&sizes->names, &items[i])];
    free(has_node);
    return missing;
}

bool sizes_load_codegen_graph(OpenSizes *sizes, GraphFile *graph) {
    const GraphPlace *place = &sizes->file.graphs[GRAPH_CODEGEN];
    Error *error = &sizes->context->error;
    *graph = (GraphFile){0};
    if (!place->name)
        return sizes_fail_without_graph(sizes, "codegen");
    if (sizes->file.mstat.major < 2)
        return FAIL_IN(error, sizes->name, ERROR_INPUT,
                       "a report of version 1 cannot be joined to its graph; publish with .NET 8 or later");
    if (!sizes_load_graph(sizes, place, false, graph))
        return false;
    uint64_t missing = count_methods_without_node(sizes, &graph->graph);
    return !missing || FAIL_IN(error, place->name, ERROR_INPUT,
                               "this graph lacks %s of the report, so it is of another build; publish again with "
                               "-p:IlcGenerateDgmlFile=true",
                               text_plural(missing, "method").text);
}
