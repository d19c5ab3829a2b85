#include "export/stack_formats.h"

#include "codec/json.h"
#include "export/frame_texts.h"
#include "export/timeline.h"

#include <inttypes.h>

static void write_frame(Buf *out, Frame frame, Str label) {
    buf_text(out, ",\"name\":");
    buf_json_string(out, label);
    buf_text(out, ",\"cat\":");
    buf_json_string(out, frame.module.size ? frame.module : STR("other"));
}

static void add_name(Buf *out, const char *what, Str owner, void (*add_label)(Buf *, const SampledThread *),
                     const SampledThread *thread) {
    Buf label = {0};
    add_label(&label, thread);
    buf_printf(out, "\n{\"ph\":\"M\",\"name\":\"%s\"%.*s,\"args\":{\"name\":", what, STR_ARG(owner));
    buf_json_string(out, buf_str(&label));
    buf_text(out, "}}");
    buf_free(&label);
}

// The format's times are microseconds.
static void add_steps(Buf *out, const Timeline *timeline, FrameTexts *texts, Str owner, Buf *time) {
    int64_t time_ns = -1;
    for (size_t i = 0; i < timeline->steps.count; i++) {
        TimelineStep step = timeline->steps.items[i];
        if (step.ns != time_ns) {
            time_ns = step.ns;
            time->size = 0;
            buf_printf(time, "%.*s,\"ts\":%" PRId64 ".%03d", STR_ARG(owner), step.ns / 1000, (int)(step.ns % 1000));
        }
        buf_add_str(out, step.opens ? STR(",\n{\"ph\":\"B\"") : STR(",\n{\"ph\":\"E\""));
        buf_add_str(out, buf_str(time));
        if (step.opens)
            buf_add_str(out, frame_text(texts, step.frame));
        buf_char(out, '}');
    }
}

void export_chromium(const CallProfile *profile, Sink *sink) {
    Timeline timeline = timeline_of(&profile->stacks);
    FrameTexts texts = frame_texts_of(profile, write_frame);
    Buf *out = &sink->buf, owner = {0}, time = {0};
    buf_text(out, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
    for (uint32_t index = 0; index < profile->stacks.threads.count; index++) {
        if (!timeline_start_thread(&timeline, index))
            continue;
        const SampledThread *thread = &profile->stacks.threads.items[index];
        buf_text(out, owner.size ? "," : "");
        owner.size = 0;
        buf_printf(&owner, ",\"pid\":%" PRIu32 ",\"tid\":%" PRIu64, thread->process, thread->id);
        add_name(out, "process_name", buf_str(&owner), process_label, thread);
        buf_char(out, ',');
        add_name(out, "thread_name", buf_str(&owner), thread_label, thread);
        while (timeline_advance(&timeline) && sink_pump(sink))
            add_steps(out, &timeline, &texts, buf_str(&owner), &time);
    }
    buf_text(out, "]}\n");
    timeline_free(&timeline);
    frame_texts_free(&texts);
    buf_free(&owner);
    buf_free(&time);
}
