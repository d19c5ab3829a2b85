#include "jobs/shrink/measure.h"

#include "base/text.h"
#include "collect/jobs.h"
#include "import/deployments/deployment.h"
#include "import/sizes/project_folder.h"
#include "os/threads/progress.h"

typedef struct Publisher {
    Context *context;
    const char *project;
    const aotkit_shrink_options *options;
    bool is_native_aot;
    int64_t estimated_total;
    char *folder;
    Loop *loop;
    Arena text;
} Publisher;

// What one publish wrote. If it failed, `complaint` says why.
typedef struct Published {
    int64_t bytes, symbols;
    Str complaint;
} Published;

bool check_can_measure(const char *path, const aotkit_shrink_options *options, Error *error) {
    if (!options->measure)
        return !options->publish_arguments || !*options->publish_arguments ||
               FAIL(error, ERROR_USAGE, "the option 'publish_arguments' goes with the option 'measure'");
    return holds_one_project(path) ||
           FAIL_IN(error, path, ERROR_INPUT,
                   "the option 'measure' publishes the app again, so name its project, or the project's folder");
}

static bool add_up(Publisher *publisher, const char *folder, Published *published) {
    Context *context = publisher->context;
    Deployment deployment;
    bool opened = deployment_open(&deployment, context->ids, folder, &(Input){0}, NULL, &context->error);
    for (size_t i = 0; opened && i < deployment.pieces.count; i++) {
        const SizeFile *file = &deployment.pieces.items[i].file;
        published->bytes += file->bytes;
        published->symbols += file->role == ROLE_SYMBOLS ? file->bytes : 0;
    }
    deployment_close(&deployment);
    return opened;
}

// Publishes with those of the savings that are properties and, if there are several, count in the total.
static bool publish(Publisher *publisher, const Saving *savings, size_t count, Published *published) {
    Arena *text = &publisher->text;
    const char *work = arena_printf(text, "%s/build", publisher->folder).data,
               *output = arena_printf(text, "%s/out", work).data;
    const char *start[] = {"dotnet",
                           "publish",
                           publisher->project,
                           "--output",
                           output,
                           "--artifacts-path",
                           work,
                           "--disable-build-servers",
                           arena_printf(text, "-p:NuGetLockFilePath=%s/lock.json", work).data};
    VEC(const char *) command = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        VEC_PUSH(&command, start[i]);
    if (publisher->is_native_aot)
        VEC_PUSH(&command, "-p:PublishAot=true");
    for (const char *const *argument = publisher->options->publish_arguments; argument && *argument; argument++)
        VEC_PUSH(&command, *argument);
    for (size_t i = 0; i < count; i++)
        if (savings[i].is_property && (count == 1 || saving_counts(&savings[i])))
            VEC_PUSH(&command, arena_printf(text, "-p:%s", savings[i].name.data).data);
    VEC_PUSH(&command, NULL);
    Job job = {.command = command.items};
    *published = (Published){0};
    bool ran = run_jobs(publisher->loop, &job, 1, &publisher->context->error) &&
               (job.exit_status || add_up(publisher, output, published));
    if (ran && job.exit_status)
        published->complaint =
            arena_printf(text, "exit status %d: %.*s", job.exit_status, STR_ARG(job_complaint(&job)));
    path_remove_tree(work);
    buf_free(&job.output);
    VEC_FREE(&command);
    return ran;
}

// Smaller code has smaller symbols too, but those are a saving of their own.
static bool measure(Publisher *publisher, const Published *plain, const Saving *savings, size_t count, Cell *saved) {
    Published changed;
    if (!publish(publisher, savings, count, &changed))
        return false;
    if (changed.complaint.size)
        warnings_add(&publisher->context->warnings, "publish_failed", 1,
                     "%s could not be measured; the publish ended with %s",
                     count == 1 ? savings->name.data : "the settings together", changed.complaint.data);
    else
        *saved = cell_integer(plain->bytes - changed.bytes -
                              (count == 1 && !savings->is_of_symbols ? plain->symbols - changed.symbols : 0));
    return true;
}

static bool measure_all(Publisher *publisher, Savings *savings, Cell *together) {
    Published plain;
    if (!publish(publisher, NULL, 0, &plain))
        return false;
    if (plain.complaint.size)
        return FAIL_IN(&publisher->context->error, publisher->project, ERROR_INPUT,
                       "'dotnet publish' ended with %s; give it what it needs with the option 'publish_arguments'",
                       plain.complaint.data);
    enum { USUAL_DIFFERENCE_PERCENT = 5 };
    if (llabs(plain.bytes - publisher->estimated_total) > plain.bytes / 100 * USUAL_DIFFERENCE_PERCENT)
        warnings_add(&publisher->context->warnings, "other_publish", 1,
                     "the measured publish has %s and your latest has %s, so the figures are not of the same app; give "
                     "the arguments of your own 'dotnet publish' with the option 'publish_arguments'",
                     text_bytes(plain.bytes).text, text_bytes(publisher->estimated_total).text);
    size_t counted = 0;
    *together = cell_integer(0);
    for (Saving *saving = savings->list.items; saving < savings->list.items + savings->list.count; saving++) {
        if (saving->is_property && !measure(publisher, &plain, saving, 1, &saving->measured))
            return false;
        counted += saving_counts(saving);
        *together = saving_counts(saving) ? saving->measured : *together;
        progress_step();
    }
    if (counted < 2)
        return true;
    *together = (Cell){0};
    return measure(publisher, &plain, savings->list.items, savings->list.count, together);
}

bool measure_savings(Context *context, const char *project, const aotkit_shrink_options *options, bool is_native_aot,
                     int64_t total_bytes, Savings *savings, Cell *together) {
    Publisher publisher = {context,       project,     options,
                           is_native_aot, total_bytes, .folder = path_make_private_folder(&context->error)};
    publisher.loop = publisher.folder ? loop_new(&context->error) : NULL;
    progress_stage(savings->list.count + 1, "publishing with each setting");
    bool measured = publisher.loop && measure_all(&publisher, savings, together);
    progress_end_stage();
    if (publisher.loop)
        loop_free(publisher.loop);
    if (publisher.folder)
        path_remove_tree(publisher.folder);
    free(publisher.folder);
    arena_free(&publisher.text);
    return measured;
}
