#include "jobs/sizes/sizes.h"

#include "analysis/graphs/why.h"
#include "base/text.h"
#include "import/deployments/il_graph.h"

// The graphs to try, in order.
typedef struct Plan {
    GraphPlace places[GRAPH_PHASE_COUNT];
    const char *phases[GRAPH_PHASE_COUNT];
    size_t count;
    bool is_il;  // The graphs are made from the assemblies of a deployment.
    Input *open; // a graph with no report, which may be a pipe
} Plan;

static void plan_phase(Plan *plan, const OpenSizes *sizes, GraphPhase phase) {
    if (sizes->file.graphs[phase].name) {
        plan->places[plan->count] = sizes->file.graphs[phase];
        plan->phases[plan->count++] = graph_phase_name(phase);
    }
}

static bool make_plan(Plan *plan, OpenSizes *sizes, const char *wanted) {
    bool is_phase = !wanted;
    plan->is_il = !wanted && sizes_have_only_il(sizes);
    if (plan->is_il) {
        il_label_items(&sizes->sizes);
        return true;
    }
    for (GraphPhase phase = 0; phase < GRAPH_PHASE_COUNT; phase++) {
        if (!wanted || strcmp(wanted, graph_phase_name(phase)) == 0) {
            is_phase = true;
            plan_phase(plan, sizes, phase);
        }
    }
    if (is_phase || !sizes->is_mstat)
        return plan->count || sizes_fail_without_graph(sizes, wanted);
    Input input;
    if (!open_as(&input, wanted, GIVES_GRAPH, "a DGML graph", NULL, &sizes->context->error))
        return false;
    bool is_file = input.is_file;
    input_close(&input);
    *plan = (Plan){.places = {{.name = (char *)wanted}}, .phases = {"given"}, .count = 1};
    return is_file ||
           FAIL_IN(&sizes->context->error, wanted, ERROR_USAGE, "the option 'graph' takes a file, not a pipe");
}

static bool label_steps(Why *why, GraphFile *file, Error *error) {
    Str *labels = NEW_ARRAY(Str, why->step_nodes.count);
    bool read = graph_file_labels(file, why->step_nodes.items, why->step_nodes.count, labels, &why->text, error);
    if (read)
        why_label_steps(why, labels);
    free(labels);
    return read;
}

static void search_il(OpenSizes *sizes, Why *why, IlLinks links) {
    if (!why_needs(why, true))
        return;
    Graph graph = il_graph(&sizes->deployment, &sizes->sizes, links);
    why_search(why, &graph, links == IL_CALLS ? "calls" : "references", true);
    Str *labels = NEW_ARRAY(Str, why->step_nodes.count);
    for (size_t i = 0; i < why->step_nodes.count; i++)
        labels[i] = il_node_label(&sizes->sizes, why->step_nodes.items[i]);
    why_label_steps(why, labels);
    free(labels);
    graph_free(&graph);
}

static bool search_items(OpenSizes *sizes, const Plan *plan, Why *why) {
    for (IlLinks links = IL_CALLS; plan->is_il && links <= IL_REFERENCES; links++)
        search_il(sizes, why, links);
    Error *error = &sizes->context->error;
    bool sound = true, searched = false;
    for (size_t i = 0; sound && i < plan->count; i++) {
        bool is_last = i + 1 == plan->count;
        if (!why_needs(why, is_last))
            continue;
        GraphFile file;
        sound = sizes_load_graph(sizes, &plan->places[i], true, &file);
        if (sound && sizes_check_graph(sizes, &file)) {
            why_search(why, &file.graph, plan->phases[i], is_last);
            sound = searched = label_steps(why, &file, error);
        } else if (sound && (!is_last || searched)) {
            warnings_add(&sizes->context->warnings, "unusable_graph", 1, "a graph was not used: %s", error->message);
        } else {
            sound = false;
        }
        graph_file_close(&file);
    }
    return sound;
}

static bool search_labels(const Plan *plan, Why *why, Str name, Error *error) {
    why_find_labels(why, name);
    GraphRequest request = {.may_tag = why_may_tag_label, .tag = why_tag_label, .context = why, .keeps_reasons = true};
    bool sound = true;
    for (size_t i = 0; sound && i < plan->count && !why->matches; i++) {
        GraphFile file;
        sound = plan->open ? graph_file_adopt(&file, plan->open, &request, error)
                           : graph_file_load(&file, &plan->places[i], &request, error);
        if (sound && why->matches) {
            why_search(why, &file.graph, plan->phases[i], true);
            sound = label_steps(why, &file, error);
        }
        graph_file_close(&file);
    }
    return sound;
}

static void warn_of_gaps(const OpenSizes *sizes, const Why *why, const char *name) {
    Warnings *warnings = &sizes->context->warnings;
    uint64_t unexplained = 0;
    for (size_t i = 0; i < why->targets.count; i++)
        unexplained += !why->targets.items[i].chains.count;
    if (unexplained)
        warnings_add(warnings, "no_chain", unexplained,
                     "%s: the dependency graphs have no chain for %s; it may help to keep both the scan and the "
                     "codegen graph beside the size report",
                     sizes->name, text_plural(unexplained, "name").text);
    if (sizes->names.tags.by_hash.count && !why->targets.items[0].is_item)
        warnings_add(warnings, "only_in_graph", why->matches,
                     "%s: nothing with bytes of its own is named '%s', so these are nodes of the graph, such as "
                     "methods that were inlined or dropped",
                     sizes->name, name);
}

static Report *explain(OpenSizes *sizes, const Plan *plan, const char *name, const aotkit_why_options *options) {
    Error *error = &sizes->context->error;
    if (!*name)
        return report_if(FAIL(error, ERROR_USAGE, "the name is empty; give a method, type, namespace or assembly"),
                         NULL);
    Why why = {.names = &sizes->names,
               .most_targets = options->matches ? options->matches : SIZE_MAX,
               .chains = options->chains,
               .follows_conditions = options->conditions};
    node_names_index(&sizes->names);
    why_find_items(&why, str_from(name));
    bool found = (why.matches ? search_items(sizes, plan, &why) : search_labels(plan, &why, str_from(name), error)) &&
                 (why.matches || FAIL_IN(error, sizes->name, ERROR_INPUT,
                                         "nothing in the program is named '%s'; try a shorter part of the name, or "
                                         "list the names with 'aotkit size' and the option 'by=method'",
                                         name));
    Report *report = report_new("why");
    if (found) {
        why_table(&why, report);
        sizes_summarize_file(sizes, "file", "", report);
        warn_of_gaps(sizes, &why, name);
    }
    why_free(&why);
    return report_if(found, report);
}

Report *sizes_why(OpenSizes *sizes, const char *name, const aotkit_why_options *options) {
    if (!sizes_are_intact(sizes))
        return NULL;
    sizes_read_names(sizes);
    Plan plan = {0};
    return make_plan(&plan, sizes, options->graph) ? explain(sizes, &plan, name, options) : NULL;
}

Report *why_in_file(Context *context, const char *path, const char *name, const aotkit_why_options *given) {
    aotkit_why_options options = *given;
    Input input;
    FileKind kind;
    if (!open_unless_folder(&input, path, GIVES_SIZES | GIVES_GRAPH,
                            "a published app, a .mstat size report or its DGML graph", &kind, &context->error))
        return NULL;
    char *beside = file_gives(kind, GIVES_GRAPH) ? mstat_beside_graph(path) : NULL;
    Report *report;
    if (file_gives(kind, GIVES_GRAPH) && !beside) {
        OpenSizes none = {.context = context, .name = mem_copy_text(input.name), .sizes.ids = context->ids};
        none.names.sizes = &none.sizes;
        report = explain(&none, &(Plan){.phases = {"given"}, .count = 1, .open = &input}, name, &options);
        node_names_free(&none.names);
        free(none.name);
    } else {
        options.graph = beside && !options.graph ? path : options.graph;
        const aotkit_sizes_inputs inputs = {0};
        OpenSizes *sizes =
            beside ? sizes_open(context, beside, &inputs) : sizes_adopt(context, path, &input, kind, &inputs);
        // ReadyToRun code has no graph, but the IL beside it has.
        if (sizes && !sizes->is_mstat && !sizes_are_on_disk(sizes)) {
            sizes_close(sizes);
            sizes = sizes_open(context, path, &(aotkit_sizes_inputs){.view = AOTKIT_ON_DISK});
        }
        report = sizes ? sizes_why(sizes, name, &options) : NULL;
        sizes_close(sizes);
    }
    input_close(&input);
    free(beside);
    return report;
}
