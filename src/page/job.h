// A job makes one view of one input. Jobs run side by side, so each has a context of its own.
#pragma once

#include "analysis/findings/findings.h"
#include "context/context.h"
#include "import/files/file_kind.h"
#include "page/inputs.h"
#include "render/page_json.h"

// Each part is compressed separately, so that the page unpacks only what it shows.
typedef enum PagePart { PART_DATA, PART_WHY, PART_COVERAGE, PART_COUNT } PagePart;

typedef struct PageJob {
    const char *view;
    // Sets the context's error on failure. It leaves PART_DATA empty if the input has nothing for this view.
    bool (*run)(struct PageJob *job);
    PageInput input;
    size_t input_index;
    const char *baseline; // A job that cannot use it sets it to NULL.
    const PageInputs *all_inputs;
    const aotkit_page_options *options;

    Context *context;
    Report *findings;
    Warnings notes; // stand beside the view, and are not given to the caller
    Sink parts[PART_COUNT];
    bool succeeded;
} PageJob;

bool page_wall(PageJob *job);
bool page_compiles(PageJob *job);
bool page_time(PageJob *job);
bool page_size(PageJob *job);
bool page_shrink(PageJob *job);
bool page_profile(PageJob *job);
bool page_tuning(PageJob *job);
// It changes the job's view to the one for the kind of report that it finds.
bool page_native(PageJob *job);

// The process to take from the job's trace, or from its baseline; 0 for all.
static inline uint32_t page_process(const PageJob *job, bool of_baseline) {
    return of_baseline ? job->options->baseline_process : job->options->process;
}
static inline const char *page_process_name(const PageJob *job, bool of_baseline) {
    return of_baseline ? job->options->baseline_process_name : job->options->process_name;
}
// Turns the context's error into a warning, for a part that the page can do without.
void page_do_without(PageJob *job, const char *code, const char *what);
// Makes notes of the job's warnings, for a view that the user did not ask for by naming the input.
void page_take_notes(PageJob *job);
// Leaves the job without a view, and with no error or warning. It is false if the error was a cancellation.
bool page_leave_out(PageJob *job);
