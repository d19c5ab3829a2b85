#include "page/page.h"

#include "import/files/replaceable.h"
#include "os/files/output.h"
#include "os/threads/parallel.h"
#include "os/threads/progress.h"
#include "page/job.h"
#include "render/page.h"

typedef struct Page {
    Context *context;
    const aotkit_page_options *options;
    PageInputs inputs;
    VEC(PageJob) jobs;
} Page;

static void plan_jobs(Page *page) {
    static const struct {
        const char *view;
        bool (*run)(PageJob *job);
        unsigned families;
    } views[] = {
        {"native", page_native, 1u << FAMILY_NATIVE},
        {"tuning", page_tuning, 1u << FAMILY_TUNING},
        {"wall", page_wall, 1u << FAMILY_START},
        {"wall", page_wall, 1u << FAMILY_TRACE},
        {"startup", page_compiles, 1u << FAMILY_TRACE | 1u << FAMILY_MONO_LOG},
        {"size", page_size, 1u << FAMILY_SIZES},
        {"shrink", page_shrink, 1u << FAMILY_SIZES},
        {"time", page_time, 1u << FAMILY_TRACE},
        {"profile", page_profile, 1u << FAMILY_MIBC | 1u << FAMILY_AOTPROFILE},
    };
    for (size_t view = 0; view < COUNT_OF(views); view++) {
        for (size_t i = 0; i < page->inputs.files.count; i++) {
            PageInput input = page->inputs.files.items[i];
            if (views[view].families >> input.family & 1)
                VEC_PUSH(&page->jobs, (PageJob){.view = views[view].view,
                                                .run = views[view].run,
                                                .input = input,
                                                .input_index = i,
                                                .baseline = page->inputs.baselines[input.family].path,
                                                .all_inputs = &page->inputs,
                                                .options = page->options});
        }
    }
}

static void run_job(void *jobs, size_t index) {
    PageJob *job = &((PageJob *)jobs)[index];
    job->context = context_new();
    job->findings = findings_new();
    job->succeeded = progress_check(&job->context->error) && job->run(job);
    // Only its warnings and error are needed from here on, and its names may be many.
    ids_free(job->context->ids);
    job->context->ids = ids_new();
    progress_step();
}

static bool collect_results(Page *page) {
    for (size_t i = 0; i < page->jobs.count; i++) {
        const PageJob *job = &page->jobs.items[i];
        for (size_t j = 0; j < job->context->warnings.count; j++) {
            const Warning *warning = &job->context->warnings.items[j];
            warnings_add(&page->context->warnings, warning->code, warning->count, "%s", warning->message);
        }
        if (!job->succeeded) {
            page->context->error = job->context->error;
            return false;
        }
    }
    return true;
}

// The caller's speller may not be used from several threads, so the jobs' notes are spelled only here.
static void write_messages(JsonWriter *json, const char *key, const Page *page, const Warnings *messages) {
    Buf spelled = {0}, labelled = {0};
    json_open(json, key, '[');
    for (size_t i = 0; i < messages->count; i++) {
        spelled.size = labelled.size = 0;
        add_spelled_message(&spelled, &page->context->warnings.speller, str_from(messages->items[i].message));
        page_inputs_add_message(&labelled, &page->inputs, buf_str(&spelled));
        json_put_text(json, NULL, buf_str(&labelled));
    }
    json_close(json, ']');
    buf_free(&spelled);
    buf_free(&labelled);
}

static void write_index(const Page *page, Sink *packed) {
    JsonWriter json = page_part_start();
    json_put_text(&json, "title", page->inputs.title);
    json_put_text(&json, "version", str_from(AOTKIT_VERSION));
    write_messages(&json, "warnings", page, &page->context->warnings);
    json_open(&json, "sources", '[');
    for (size_t i = 0; i < page->jobs.count; i++) {
        const PageJob *job = &page->jobs.items[i];
        if (!job->parts[PART_DATA].buf.size)
            continue;
        json_open(&json, NULL, '{');
        json_put_integer(&json, "id", (int64_t)i);
        json_put_text(&json, "view", str_from(job->view));
        json_put_integer(&json, "input", (int64_t)job->input_index);
        json_put_text(&json, "file", job->input.label);
        json_put_text(&json, "path", page->options->hides_folders ? job->input.label : str_from(job->input.path));
        json_put_text(&json, "baseline", job->baseline ? page->inputs.baselines[job->input.family].label : STR(""));
        page_table(&json, "findings", job->findings);
        write_messages(&json, "notes", page, &job->notes);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    page_part_end(&json, packed);
}

static void write_html(const Page *page, Sink *out) {
    static const char *const part_names[PART_COUNT] = {"data", "why", "coverage"};
    Sink index = {0};
    write_index(page, &index);
    render_page_start(out);
    render_page_part(out, "index", 0, buf_span(&index.buf));
    for (size_t i = 0; i < page->jobs.count; i++)
        for (PagePart part = 0; part < PART_COUNT; part++)
            if (page->jobs.items[i].parts[part].buf.size)
                render_page_part(out, part_names[part], i, buf_span(&page->jobs.items[i].parts[part].buf));
    render_page_end(out);
    buf_free(&index.buf);
}

static void page_free(Page *page) {
    for (size_t i = 0; i < page->jobs.count; i++) {
        PageJob *job = &page->jobs.items[i];
        for (PagePart part = 0; part < PART_COUNT; part++)
            buf_free(&job->parts[part].buf);
        report_free(job->findings);
        warnings_free(&job->notes);
        context_free(job->context);
    }
    VEC_FREE(&page->jobs);
    page_inputs_free(&page->inputs);
}

bool page_write(Context *context, const char *const *files, const aotkit_page_options *options, const char *output) {
    Page page = {.context = context, .options = options};
    Error *error = &context->error;
    Output file = {0};
    bool written = page_inputs_gather(&page.inputs, files, options, error) &&
                   check_output_is_no_input(output, files, error) &&
                   (!page.options->baselines || check_output_is_no_input(output, page.options->baselines, error)) &&
                   check_replaceable(output, FILE_UNKNOWN, error) && output_open(&file, output, error);
    if (written) {
        plan_jobs(&page);
        progress_stage(page.jobs.count, "making the page's views");
        parallel_for(page.jobs.count, run_job, page.jobs.items);
        progress_end_stage();
        written = collect_results(&page);
    }
    if (written) {
        write_html(&page, &file.sink);
        written = output_commit(&file, error);
    }
    output_discard(&file);
    page_free(&page);
    return written;
}

void page_write_for_output(Warnings *warnings, const char *const *files, const char *title, const char *output) {
    Context *context = context_new();
    if (!page_write(context, files, &(aotkit_page_options){.title = title, .hides_folders = true}, output))
        warnings_add(warnings, "no_page", 1, "%.*s was not written: %s", STR_ARG(path_file_name(str_from(output))),
                     context->error.message);
    context_free(context);
}
