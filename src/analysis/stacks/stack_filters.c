#include "analysis/stacks/stack_filters.h"

#include "model/name_text.h"
#include "model/runtime_names.h"

void stacks_keep_state(CallProfile *profile, bool running) {
    SampleRuns *runs = &profile->stacks.runs;
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++)
        if (runs->items[i].is_running == running)
            runs->items[kept++] = runs->items[i];
    runs->count = kept;
}

void stacks_drop_sampler_frames(CallProfile *profile) {
    const StackTree *tree = &profile->stacks.tree;
    bool *is_stop = NEW_ARRAY(bool, call_profile_frame_limit(profile)), has_any = false;
    for (uint32_t id = 1; id < call_profile_frame_limit(profile); id++) {
        Frame frame = call_profile_frame(profile, id);
        is_stop[id] = is_sampler_stop(frame.module, frame.name);
        has_any |= is_stop[id];
    }
    for (size_t i = 0; has_any && i < profile->stacks.runs.count; i++) {
        uint32_t *stack = &profile->stacks.runs.items[i].stack;
        while (is_stop[stack_node(tree, *stack).frame] && stack_node(tree, *stack).caller)
            *stack = stack_node(tree, *stack).caller;
    }
    free(is_stop);
}

void stacks_fold_tracing_set_up(CallProfile *profile) {
    StackTree *tree = &profile->stacks.tree;
    bool *sets_up = NEW_ARRAY(bool, call_profile_frame_limit(profile)), has_any = false;
    for (uint32_t id = 1; id < call_profile_frame_limit(profile); id++)
        has_any |= sets_up[id] = str_starts_with(call_profile_frame(profile, id).name, STR(TRACING_SET_UP));
    if (has_any) {
        uint32_t frame = call_profile_add_frame(profile, (Frame){.name = STR(FRAME_TRACING)});
        size_t limit = stack_limit(tree);
        uint32_t *folded = NEW_ARRAY(uint32_t, limit);
        for (uint32_t stack = 1; stack < limit; stack++) {
            StackNode node = stack_node(tree, stack);
            folded[stack] = folded[node.caller] || !sets_up[node.frame] ? folded[node.caller]
                                                                        : stack_push(tree, node.caller, frame);
        }
        for (size_t i = 0; i < profile->stacks.runs.count; i++) {
            uint32_t *stack = &profile->stacks.runs.items[i].stack;
            *stack = folded[*stack] ? folded[*stack] : *stack;
        }
        free(folded);
    }
    free(sets_up);
}

static bool frame_passes(const NameFilter *filter, Frame frame, Buf *label, Spellings *spellings) {
    label->size = 0;
    frame_label(label, frame);
    if (!frame.type.size)
        return name_filter_passes(filter, buf_str(label));
    Str module = {label->data, frame.module.size ? frame.module.size + 1 : 0};
    size_t name_end = module.size + frame.name.size;
    Str kind = {label->data + name_end, label->size - name_end};
    return name_filter_passes_spellings(filter, spell_every_way(spellings, module, frame.name, kind), SPELLING_COUNT);
}

bool *frames_passing(const CallProfile *profile, const NameFilter *filter) {
    bool *passes = NEW_ARRAY(bool, call_profile_frame_limit(profile));
    Buf label = {0};
    Spellings spellings = {0};
    for (uint32_t id = 1; id < call_profile_frame_limit(profile); id++)
        passes[id] =
            name_filter_is_empty(filter) || frame_passes(filter, call_profile_frame(profile, id), &label, &spellings);
    buf_free(&label);
    spellings_free(&spellings);
    return passes;
}

static void keep_runs_with(CallProfile *profile, RegexList patterns, bool wanted) {
    if (!patterns.count)
        return;
    const StackTree *tree = &profile->stacks.tree;
    bool *matches = frames_passing(profile, &(NameFilter){.includes = patterns});
    bool *has_match = NEW_ARRAY(bool, stack_limit(tree));
    for (uint32_t stack = 1; stack < stack_limit(tree); stack++)
        has_match[stack] = has_match[stack_node(tree, stack).caller] || matches[stack_node(tree, stack).frame];
    SampleRuns *runs = &profile->stacks.runs;
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++)
        if (has_match[runs->items[i].stack] == wanted)
            runs->items[kept++] = runs->items[i];
    runs->count = kept;
    free(matches);
    free(has_match);
}

void stacks_keep_passing_through(CallProfile *profile, const NameFilter *filter) {
    keep_runs_with(profile, filter->includes, true);
    keep_runs_with(profile, filter->excludes, false);
}

// A replacement of 0 drops the frame.
static void replace_frames(CallProfile *profile, const uint32_t *replacements, bool merges_repeats) {
    StackTree old = profile->stacks.tree, *tree = &profile->stacks.tree;
    *tree = (StackTree){0};
    uint32_t *moved = NEW_ARRAY(uint32_t, stack_limit(&old));
    for (uint32_t stack = 1; stack < stack_limit(&old); stack++) {
        uint32_t caller = moved[stack_node(&old, stack).caller], frame = replacements[stack_node(&old, stack).frame];
        bool vanishes =
            !frame || (merges_repeats && caller && tree->nodes.items && stack_node(tree, caller).frame == frame);
        moved[stack] = vanishes ? caller : stack_push(tree, caller, frame);
    }
    for (size_t i = 0; i < profile->stacks.runs.count; i++) {
        SampleRun *run = &profile->stacks.runs.items[i];
        run->stack = moved[run->stack];
        if (!run->stack)
            run->stack = stack_push(tree, 0, call_profile_add_frame(profile, (Frame){.name = STR("[other]")}));
    }
    free(moved);
    stack_tree_free(&old);
}

void stacks_keep_frames(CallProfile *profile, const NameFilter *filter) {
    if (name_filter_is_empty(filter))
        return;
    bool *passes = frames_passing(profile, filter);
    uint32_t *replacements = NEW_ARRAY(uint32_t, call_profile_frame_limit(profile));
    for (uint32_t id = 1; id < call_profile_frame_limit(profile); id++)
        replacements[id] = passes[id] ? id : 0;
    replace_frames(profile, replacements, false);
    free(passes);
    free(replacements);
}

static Frame group_of(Frame frame, Grouping by) {
    bool is_marker = str_equal(frame.name, STR(FRAME_CUT)) || str_equal(frame.name, STR(FRAME_ABSENT)) ||
                     str_equal(frame.name, STR(FRAME_UNKNOWN));
    if (is_marker && !frame.module.size)
        return frame;
    Frame whole = {.kind = frame.kind};
    if (by == BY_ASSEMBLY || !frame.type.size) {
        whole.name = frame.module.size ? frame.module : STR("[unknown module]");
    } else if (by == BY_NAMESPACE) {
        whole.name = namespace_in(frame.type).size ? namespace_in(frame.type) : STR("[no namespace]");
    } else {
        whole.module = frame.module;
        whole.name = whole.type = frame.type;
    }
    return whole;
}

static void group_by_owner(CallProfile *profile, void (*add_label)(Buf *, const SampledThread *)) {
    CallStacks *stacks = &profile->stacks;
    stack_tree_free(&stacks->tree);
    uint32_t *of_thread = NEW_ARRAY(uint32_t, stacks->threads.count);
    Buf label = {0};
    for (size_t i = 0; i < stacks->threads.count; i++) {
        label.size = 0;
        add_label(&label, &stacks->threads.items[i]);
        of_thread[i] = stack_push(&stacks->tree, 0, call_profile_add_frame(profile, (Frame){.name = buf_str(&label)}));
    }
    for (size_t i = 0; i < stacks->runs.count; i++)
        stacks->runs.items[i].stack = of_thread[stacks->runs.items[i].thread];
    buf_free(&label);
    free(of_thread);
}

void stacks_group_frames(CallProfile *profile, Grouping by) {
    if (by == BY_THREAD || by == BY_PROCESS) {
        group_by_owner(profile, by == BY_THREAD ? thread_label : process_label);
    } else if (by != BY_METHOD) {
        size_t limit = call_profile_frame_limit(profile);
        uint32_t *replacements = NEW_ARRAY(uint32_t, limit);
        for (uint32_t id = 1; id < limit; id++)
            replacements[id] = call_profile_add_frame(profile, group_of(call_profile_frame(profile, id), by));
        replace_frames(profile, replacements, true);
        free(replacements);
    }
}
