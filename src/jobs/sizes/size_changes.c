#include "jobs/sizes/sizes.h"

#include "analysis/sizes/size_diff.h"

bool sizes_are_comparable(const OpenSizes *before, const OpenSizes *after) {
    Error *error = &after->context->error;
    if (before->context != after->context)
        return FAIL(error, ERROR_USAGE, "sizes can only be compared when one context opened both");
    if (sizes_are_on_disk(before) != sizes_are_on_disk(after))
        return FAIL(error, ERROR_INPUT,
                    "all bytes of %s are counted, but only the compiled code of %s; name two of one kind, or count the "
                    "bytes on disk with the option 'view'",
                    (sizes_are_on_disk(before) ? before : after)->name,
                    (sizes_are_on_disk(before) ? after : before)->name);
    if (before->is_mstat != after->is_mstat && !sizes_are_on_disk(after))
        return FAIL(error, ERROR_INPUT,
                    "%s is a Native AOT size report and %s is ReadyToRun code; name two of one kind",
                    (before->is_mstat ? before : after)->name, (before->is_mstat ? after : before)->name);
    return true;
}

typedef struct Comparison {
    OpenSizes *before, *after;
    const SizeView *view;
    bool may_explain, can_explain;
    SizeDiff diff;
} Comparison;

static void compare_names(void *context) {
    Comparison *comparison = context;
    sizes_read_names(comparison->before);
    sizes_read_names(comparison->after);
    SizeDiff *diff = &comparison->diff;
    *diff = size_diff(&comparison->before->sizes, &comparison->after->sizes, comparison->view);
    comparison->can_explain = comparison->may_explain && size_diff_has_growth(diff) && size_diff_has_additions(diff);
}

// The sizes stand without the graph, so a bad one is only a warning.
static bool load_or_warn(OpenSizes *after, GraphFile *file) {
    Context *context = after->context;
    bool is_loaded = sizes_load_best_graph(after, file);
    if (!is_loaded)
        warnings_add(&context->warnings, "unusable_graph", 1, "additions are not explained: %s",
                     context->error.message);
    context->error = (Error){0};
    return is_loaded;
}

// An outline is quicker, but saying what pulled an addition in takes the names as well.
static SizeDiff diff_and_explain(OpenSizes *before, OpenSizes *after, const SizeView *view, bool may_explain) {
    bool expects_additions = may_explain && after->file.mstat.names.size > before->file.mstat.names.size;
    if (outline_serves(after, view) && !expects_additions) {
        sizes_read_outline(before);
        sizes_read_outline(after);
        SizeDiff diff = size_diff(&before->sizes, &after->sizes, view);
        if (!may_explain || !size_diff_has_growth(&diff))
            return diff;
        size_diff_free(&diff);
    }
    Comparison comparison = {before, after, view, .may_explain = may_explain};
    GraphFile file = {0};
    bool is_loaded = expects_additions && sizes_load_graph_during(after, &file, compare_names, &comparison);
    if (!expects_additions)
        compare_names(&comparison);
    if (comparison.can_explain && (is_loaded || load_or_warn(after, &file)))
        size_diff_explain(&comparison.diff, &file.graph);
    graph_file_close(&file);
    return comparison.diff;
}

static bool itemises_data(const Mstat *mstat) { return mstat->major >= 2 && mstat->minor >= 1; }

bool sizes_compare(OpenSizes *before, OpenSizes *after, const aotkit_diff_options *options, Report *report) {
    Error *error = &after->context->error;
    if (!sizes_are_comparable(before, after))
        return false;
    aotkit_size_options wanted = {.by = options->by,
                                  .rows = options->rows,
                                  .includes = options->includes,
                                  .excludes = options->excludes,
                                  .assemblies = options->assemblies,
                                  .namespaces = options->namespaces,
                                  .kinds = options->kinds};
    SizeView view;
    bool compiled = size_view_compile(&view, &wanted, error) && sizes_check_grouping(after, view.by);
    const Mstat *old = &before->file.mstat, *new = &after->file.mstat;
    if (compiled && before->is_mstat && after->is_mstat && itemises_data(old) != itemises_data(new))
        warnings_add(&after->context->warnings, "different_versions", 1,
                     "the reports have versions %u.%u and %u.%u, and only the newer lists string literals, frozen "
                     "objects, field data and resources one by one; those bytes therefore seem to move between the "
                     "runtime data and other rows",
                     old->major, old->minor, new->major, new->minor);
    if (compiled) {
        bool has_graph = after->file.graphs[GRAPH_SCAN].name || after->file.graphs[GRAPH_CODEGEN].name;
        SizeDiff diff = diff_and_explain(before, after, &view, has_graph && !options->skip_graph);
        size_filter_warn_of_strangers(&view.filter, &before->sizes, &after->sizes, &after->context->warnings);
        size_diff_table(&diff, options->longest_name, report);
        sizes_summarize_file(before, "before_file", " before", report);
        sizes_summarize_file(after, "after_file", " after", report);
        size_diff_free(&diff);
    }
    name_filter_free(&view.filter.names);
    return compiled;
}
