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

// No fault of the job's input, so the caller must not go on as if it were.
static bool check_machine(const Job *job, Error *error) {
    enum { KILLED = 128 + 9, PAST_SIZE_LIMIT = 128 + 25 };
    Str output = buf_str(&job->output);
    const char *program = job->command[0];
    if (job->exit_status == KILLED)
        return FAIL_IN(error, program, ERROR_SYSTEM, "it was killed, as when memory runs out; try AOTKIT_THREADS=1");
    if (job->exit_status == PAST_SIZE_LIMIT)
        return FAIL_IN(error, program, ERROR_SYSTEM, "it passed the limit on the size of files; raise that");
    return !job->exit_status ||
           (str_find(output, STR("No space left on device")) < 0 && str_find(output, STR("Disk quota exceeded")) < 0 &&
            str_find(output, STR("not enough space on the disk")) < 0 &&
            str_find(output, STR("the disk was full")) < 0) ||
           FAIL_IN(error, program, ERROR_SYSTEM, "no space left on device; free some space, or write to another disk");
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
        if (!job || !take(job, happening))
            continue;
        if (!check_machine(job, error))
            return false;
        finished++;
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
