#include "engine/faults.h"

#include "collect/run_faults.h"
#include "os/files/input.h"

enum { EXIT_STATUS, DRIVER_STATUS, FIRST_ANSWER };

static const char *in_scenario(Trial *trial, size_t scenario, const char *text) {
    return scenario ? TRIAL_TEXT(trial, "with the scenario '%s', %s", trial->scenarios.items[scenario].arguments, text)
                    : text;
}

const char *request_name(Trial *trial, size_t index) {
    const HttpRequest *request = &trial->plan.requests.items[index];
    if (strchr(request->url, '@'))
        return TRIAL_TEXT(trial, "request %zu", index + 1);
    return TRIAL_TEXT(trial, "%s %.*s", request->method, (int)strcspn(request->url, "?"), request->url);
}

void build_reject(Trial *trial, Build *build, size_t scenario, const char *fault, const char *evidence) {
    build->rejection = scenario ? TRIAL_TEXT(trial, "in scenario %zu, %s", scenario, fault) : fault;
    // It becomes a warning only at the end, because the warnings until then are deployed with the results.
    VEC_PUSH(&trial->failures, (Failure){build->name, in_scenario(trial, scenario, evidence), NULL});
}

static long status_at(const RunResult *result, size_t index) {
    return index == EXIT_STATUS     ? (result->end == RUN_EXITED ? result->exit_status : 0)
           : index == DRIVER_STATUS ? result->transcript.driver_status
                                    : result->transcript.answers.items[index - FIRST_ANSWER].status;
}

static const char *difference_of(Trial *trial, const Behaviour *expected, const RunResult *result) {
    for (size_t i = 0; i < expected->statuses.count; i++) {
        long got = status_at(result, i), wanted = expected->statuses.items[i];
        if (got == wanted)
            continue;
        if (i < FIRST_ANSWER)
            return TRIAL_TEXT(trial, "%s exited with status %ld instead of %ld", i == EXIT_STATUS ? "it" : "the driver",
                              got, wanted);
        return TRIAL_TEXT(trial, "it answered %s with status %ld instead of %ld", request_name(trial, i - FIRST_ANSWER),
                          got, wanted);
    }
    return NULL;
}

// A mistyped scenario or URL would put the app's error path into the profile, in place of the path that was meant.
static const char *failure_of(Trial *trial, size_t scenario, const RunResult *result) {
    long status = status_at(result, EXIT_STATUS);
    if (scenario && status && status != trial_original(trial)->behaviours[0].statuses.items[EXIT_STATUS])
        return TRIAL_TEXT(trial, "it exited with status %ld", status);
    return workload_failure(&trial->plan, &result->transcript, &trial->arena);
}

static void add_section(Buf *log, const char *title, const Buf *text) {
    if (text->size)
        buf_printf(log, "\n---- %s ----\n", title);
    buf_add_str(log, buf_str(text));
}

static const char *keep_log(Trial *trial, const Build *build, const char *fault, const Transcript *transcript) {
    Buf log = {0};
    buf_printf(&log, "%s: %s\n", build->name, fault);
    add_section(&log, "the app's output", &transcript->streams[0]);
    add_section(&log, "the app's errors", &transcript->streams[1]);
    for (size_t i = 0; i < transcript->answers.count; i++)
        add_section(&log, trial->plan.requests.items[i].url, &transcript->answers.items[i].body);
    add_section(&log, "the driver's output", &transcript->driver_streams[0]);
    add_section(&log, "the driver's errors", &transcript->driver_streams[1]);
    const char *path = trial_keep_log(
        trial, TRIAL_TEXT(trial, "run-%s.log", path_file_name(str_from(build->home)).data), buf_span(&log));
    buf_free(&log);
    return path;
}

void add_failure_log(Buf *out, const Failure *failure) {
    Input input = {0};
    Span text;
    if (failure->log && input_open(&input, failure->log, &(Error){0}) && input_load(&input, &text, &(Error){0}))
        buf_add_span(out, text);
    input_close(&input);
}

// The fault, with what the app said of it and where all that it said is.
static const char *with_evidence(Trial *trial, const char *log, const char *fault, const Transcript *transcript) {
    const char *told = with_complaint(fault, transcript, &trial->arena);
    return log ? TRIAL_TEXT(trial, "%s (the whole log is %s)", told, log) : told;
}

bool judge_run(Trial *trial, Build *build, size_t scenario, const RunResult *result) {
    Behaviour *expected = &trial_original(trial)->behaviours[scenario];
    const char *fault = run_breakdown(&trial->plan, trial->request.timeout_ns, result, &trial->arena);
    const char *advice = run_timeout_advice(&trial->plan, result);
    if (!fault && expected->statuses.count) {
        fault = difference_of(trial, expected, result);
        advice = "; it must end the same way every time";
    } else if (!fault) {
        for (size_t i = 0; i < FIRST_ANSWER + result->transcript.answers.count; i++)
            VEC_PUSH(&expected->statuses, status_at(result, i));
        fault = trial->request.allows_failure ? NULL : failure_of(trial, scenario, result);
        advice = "; if that is meant, add the option 'allows_failure'";
    }
    if (!fault)
        return true;
    const char *log = keep_log(trial, build, fault, &result->transcript);
    const char *told = with_evidence(trial, log, fault, &result->transcript);
    if (build == trial_original(trial))
        return FAIL_IN(&trial->context->error, trial->app.command.items[trial->app.argument], ERROR_INPUT,
                       "the app does not work as it was published: %s%s", in_scenario(trial, scenario, told), advice);
    build_reject(trial, build, scenario, fault, told);
    trial->failures.items[trial->failures.count - 1].log = log;
    return true;
}
