#include "collect/jobs.h"

#include "collect/app_run.h"
#include "os/parallel.h"

static Job *job_of(Job *jobs, size_t count, Happening happening) {
    for (size_t i = 0; i < count; i++) {
        Process *process = jobs[i].process;
        if (jobs[i].pending && (happening.process == process || happening.connection == process_output(process) ||
                                happening.connection == process_errors(process)))
            return &jobs[i];
    }
    return NULL;
}

// Returns whether the job is over.
static bool take(Job *job, Happening happening) {
    if (happening.kind == HAPPENED_DATA) {
        buf_add_span(&job->output, buf_span(&happening.connection->received));
        happening.connection->received.size = 0;
        return false;
    }
    if (happening.kind == HAPPENED_EXIT)
        job->exit_status = happening.number;
    else
        connection_close(happening.connection);
    return --job->pending == 0;
}

bool run_jobs(Loop *loop, Job *jobs, size_t count, Error *error) {
    size_t width = parallel_width();
    for (size_t started = 0, finished = 0; finished < count;) {
        if (started < count && started - finished < width) {
            Job *job = &jobs[started++];
            job->process = loop_spawn(loop, &(Launch){.arguments = job->command, .streams = STREAMS_CAPTURED}, error);
            if (!job->process)
                return false;
            job->pending = 3;
            continue;
        }
        Happening happening = loop_wait(loop, WAIT_FOREVER);
        if (happening.kind == HAPPENED_INTERRUPT)
            return fail_interrupted(error);
        Job *job = job_of(jobs, started, happening);
        finished += job && take(job, happening);
    }
    return true;
}

Str job_complaint(const Job *job) {
    Str first = STR("it printed nothing");
    bool has_first = false;
    for (Str rest = buf_str(&job->output); rest.size;) {
        Str line = str_take_until(&rest, '\n');
        line.size = MIN_OF(line.size - str_ends_with(line, STR("\r")), 400);
        if (str_find(line, STR("rror")) >= 0 || str_find(line, STR("Exception")) >= 0)
            return line;
        if (line.size && !has_first)
            first = line;
        has_first |= line.size != 0;
    }
    return first;
}
