#include "jobs/profiles/profile.h"

#include "analysis/compiles/coverage.h"
#include "base/text.h"
#include "jobs/compiles/jit.h"

static bool check_something_was_checked(Context *context, const Report *report, const char *trace,
                                        const RecordingAdvice *advice) {
    int64_t methods = report_summary_field(report, "methods")->value.integer;
    int64_t unchecked = report_summary_field(report, "unchecked_methods")->value.integer;
    if (unchecked && unchecked == methods)
        return FAIL_IN(&context->error, trace, ERROR_INPUT,
                       "none of the methods in this trace could be checked; name the traced assemblies with the option "
                       "'references', and %s",
                       ADVICE_OR(advice, for_profiles, "record with 'aotkit record'"));
    if (unchecked)
        warnings_add(&context->warnings, "unchecked_methods", (uint64_t)unchecked,
                     "%s: %s of %s could not be checked, so the coverage is not known; name the traced assemblies with "
                     "the option 'references'",
                     trace, text_count(unchecked).text, text_plural((uint64_t)methods, "method").text);
    return true;
}

Report *profile_coverage(aotkit_profile *profile, const char *trace, const aotkit_coverage_options *options) {
    Context *context = profile->context;
    Grouping by = BY_METHOD;
    Input input;
    FileKind kind;
    if (!grouping_parse(options->by, AOTKIT_COVERAGE_GROUPS, &by, &context->error) ||
        !open_as(&input, trace, GIVES_EVENTS, WANTED_TRACE, &kind, &context->error))
        return NULL;
    aotkit_jit_options wanted = {.by = "reason",
                                 .references = options->references,
                                 .process = options->process,
                                 .process_name = options->process_name};
    LoadedCompiles loaded;
    Report *report = report_new("mibc coverage");
    bool done = load_compiles(context, &input, kind, &wanted, &loaded);
    if (done)
        report_coverage(report, context->ids, &loaded.compiles, &profile->model, by);
    done = done && check_something_was_checked(context, report, trace, loaded.compiles.advice);
    loaded_compiles_free(&loaded);
    input_close(&input);
    return report_if(done, report);
}
