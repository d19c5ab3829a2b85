#include "page/job.h"

#include "analysis/selection/heaviest.h"
#include "analysis/stacks/call_reports.h"
#include "analysis/stacks/stack_filters.h"
#include "jobs/stacks/call_profiles.h"

enum { MOST_STACKS = 200000 };

// Managed samples come first, since they are what the page opens on.
static U32Vec choose_stacks(const CallStacks *stacks) {
    enum { RUNNING_WEIGHT = 16 };
    size_t limit = stack_limit(&stacks->tree);
    int64_t *weights = NEW_ARRAY(int64_t, limit);
    for (size_t i = 0; i < stacks->runs.count; i++) {
        const SampleRun *run = &stacks->runs.items[i];
        weights[run->stack] += (int64_t)run->count * (run->is_running ? RUNNING_WEIGHT : 1);
    }
    for (uint32_t stack = (uint32_t)limit; --stack;)
        weights[stack_node(&stacks->tree, stack).caller] += weights[stack];
    U32Vec chosen = heaviest_nodes(weights, limit, MOST_STACKS);
    free(weights);
    return chosen;
}

// A run whose stack is left out goes to the nearest caller that is not, and is marked as deeper.
static void write_stacks(JsonWriter *json, const CallStacks *stacks) {
    size_t limit = stack_limit(&stacks->tree);
    U32Vec chosen = choose_stacks(stacks);
    uint32_t *indexes = chosen_indexes(&chosen, limit);
    for (uint32_t stack = 1; stack < limit; stack++)
        if (!indexes[stack])
            indexes[stack] = indexes[stack_node(&stacks->tree, stack).caller];
    json_open(json, "stacks", '{');
    PAGE_INTEGERS(json, "callerGap", chosen.count,
                  i ? i - indexes[stack_node(&stacks->tree, chosen.items[i]).caller] : 0);
    PAGE_INTEGERS(json, "frame", chosen.count, i ? stack_node(&stacks->tree, chosen.items[i]).frame : 0);
    json_close(json, '}');
    const SampleRun *runs = stacks->runs.items;
    size_t count = stacks->runs.count;
    json_open(json, "runs", '{');
    PAGE_INTEGERS(json, "stack", count, indexes[runs[i].stack]);
    PAGE_INTEGERS(json, "isDeeper", count, chosen.items[indexes[runs[i].stack]] != runs[i].stack);
    PAGE_INTEGERS(json, "thread", count, runs[i].thread);
    PAGE_INTEGERS(json, "isManaged", count, runs[i].is_running);
    PAGE_INTEGERS(json, "samples", count, runs[i].count);
    PAGE_INTEGERS(json, "ns", count, runs[i].ns);
    json_close(json, '}');
    free(indexes);
    VEC_FREE(&chosen);
}

static void write_threads(JsonWriter *json, const CallStacks *stacks) {
    Buf label = {0};
    json_open(json, "threads", '[');
    for (size_t i = 0; i < stacks->threads.count; i++) {
        label.size = 0;
        thread_label(&label, &stacks->threads.items[i]);
        json_put_text(json, NULL, buf_str(&label));
    }
    json_close(json, ']');
    buf_free(&label);
}

static void write_costs(JsonWriter *json, const char *key, const CallProfile *profile) {
    size_t limit = call_profile_frame_limit(profile);
    FrameCost *costs = frame_costs(profile);
    json_open(json, key, '{');
    PAGE_INTEGERS(json, "selfSamples", limit, costs[i].self.samples);
    PAGE_INTEGERS(json, "selfNs", limit, costs[i].self.ns);
    PAGE_INTEGERS(json, "totalSamples", limit, costs[i].total.samples);
    PAGE_INTEGERS(json, "totalNs", limit, costs[i].total.ns);
    json_close(json, '}');
    free(costs);
}

// Leaves only the managed samples in the profile, and returns their `top`.
static Report *write_samples(JsonWriter *json, const char *key, CallProfile *profile) {
    json_open(json, key, '{');
    call_profile_respell(profile);
    call_stacks_merge_runs(&profile->stacks);
    write_stacks(json, &profile->stacks);
    write_threads(json, &profile->stacks);
    json_open(json, "frames", '{');
    PAGE_TEXTS(json, "name", call_profile_frame_limit(profile), call_profile_frame(profile, (uint32_t)i).name);
    PAGE_TEXTS(json, "module", call_profile_frame_limit(profile), call_profile_frame(profile, (uint32_t)i).module);
    json_close(json, '}');
    write_costs(json, "all", profile);
    stacks_keep_state(profile, true);
    write_costs(json, "managed", profile);
    json_close(json, '}');
    return top_report(profile, &(TopOptions){0});
}

static bool load(PageJob *job, bool is_baseline, CallProfile *profile) {
    aotkit_stack_options options = {.samples = AOTKIT_SAMPLES_ALL,
                                    .scope.process = page_process(job, is_baseline),
                                    .process_name = page_process_name(job, is_baseline),
                                    .references = job->options->references};
    return load_call_profile(job->context, is_baseline ? job->baseline : job->input.path, &options, false, profile);
}

// Most traces of start-up have no samples, and that is no fault.
bool page_time(PageJob *job) {
    CallProfile profile = {0}, baseline = {0};
    bool has_samples = load(job, false, &profile);
    if (has_samples) {
        if (job->baseline && !load(job, true, &baseline)) {
            page_do_without(job, "no_baseline_samples", "the flame graph shows no change");
            job->baseline = NULL;
        }
        JsonWriter json = page_part_start();
        Report *top = write_samples(&json, "run", &profile);
        Report *before = job->baseline ? write_samples(&json, "baseline", &baseline) : NULL;
        page_part_end(&json, &job->parts[PART_DATA]);
        find_in_samples(job->findings, top, before);
        report_free(top);
        report_free(before);
    }
    call_profile_free(&profile);
    call_profile_free(&baseline);
    return has_samples || job->context->error.code == ERROR_INPUT;
}
