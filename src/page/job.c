#include "page/job.h"

#include "os/threads/progress.h"

void page_do_without(PageJob *job, const char *code, const char *what) {
    warnings_add(&job->context->warnings, code, 1, "%s: %s", what, job->context->error.message);
    job->context->error = (Error){0};
}

void page_take_notes(PageJob *job) {
    job->notes = job->context->warnings;
    job->context->warnings = (Warnings){0};
}

bool page_leave_out(PageJob *job) {
    warnings_free(&job->context->warnings);
    job->context->error = (Error){0};
    return progress_check(&job->context->error);
}
