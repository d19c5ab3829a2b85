// One "evented" profile for each thread: with deep stacks that is far smaller than a list of samples.
#include "export/stack_formats.h"

#include "codec/json.h"
#include "export/timeline.h"

typedef struct Writer {
    const CallProfile *profile;
    Sink *sink;
    Timeline timeline;
    uint32_t *positions; // by frame id: its index + 1 in `listed`
    U32Vec listed;
    Buf scratch;
} Writer;

static void add_steps(Writer *writer, bool *is_first) {
    Buf *out = &writer->sink->buf, *time = &writer->scratch;
    int64_t time_ns = -1;
    for (size_t i = 0; i < writer->timeline.steps.count; i++) {
        TimelineStep step = writer->timeline.steps.items[i];
        if (!writer->positions[step.frame]) {
            VEC_PUSH(&writer->listed, step.frame);
            writer->positions[step.frame] = (uint32_t)writer->listed.count;
        }
        if (step.ns != time_ns) {
            time->size = 0;
            buf_text(time, ",\"at\":");
            buf_decimal(time, time_ns = step.ns);
            buf_char(time, '}');
        }
        if (!*is_first)
            buf_char(out, ',');
        *is_first = false;
        buf_add_str(out, step.opens ? STR("{\"type\":\"O\",\"frame\":") : STR("{\"type\":\"C\",\"frame\":"));
        buf_decimal(out, writer->positions[step.frame] - 1);
        buf_add_str(out, buf_str(time));
    }
}

static void add_thread(Writer *writer, const SampledThread *thread, bool names_process) {
    Buf *out = &writer->sink->buf, *name = &writer->scratch;
    name->size = 0;
    if (names_process) {
        process_label(name, thread);
        buf_text(name, ", ");
    }
    thread_label(name, thread);
    buf_text(out, "\n{\"type\":\"evented\",\"unit\":\"nanoseconds\",\"name\":");
    json_string(out, buf_str(name));
    buf_text(out, ",\"startValue\":");
    buf_decimal(out, writer->profile->stacks.runs.items[writer->timeline.run - 1].start_ns);
    buf_text(out, ",\"events\":[");
    for (bool is_first = true; timeline_advance(&writer->timeline) && sink_pump(writer->sink);)
        add_steps(writer, &is_first);
    buf_text(out, "],\"endValue\":");
    buf_decimal(out, writer->timeline.end_ns);
    buf_char(out, '}');
}

static void add_frames(Writer *writer) {
    Buf *out = &writer->sink->buf;
    for (size_t i = 0; i < writer->listed.count && sink_pump(writer->sink); i++) {
        writer->scratch.size = 0;
        frame_label(&writer->scratch, call_profile_frame(writer->profile, writer->listed.items[i]));
        buf_text(out, i ? ",\n{\"name\":" : "\n{\"name\":");
        json_string(out, buf_str(&writer->scratch));
        buf_char(out, '}');
    }
}

// The viewer opens on this thread.
static uint32_t busiest_thread(const CallStacks *stacks) {
    uint64_t *running = NEW_ARRAY(uint64_t, stacks->threads.count + 1);
    uint32_t busiest = stacks->runs.count ? stacks->runs.items[0].thread : 0;
    for (size_t i = 0; i < stacks->runs.count; i++) {
        const SampleRun *run = &stacks->runs.items[i];
        running[run->thread] += run->is_running ? run->count : 0;
        busiest = running[run->thread] > running[busiest] ? run->thread : busiest;
    }
    free(running);
    return busiest;
}

void export_speedscope(const CallProfile *profile, Str title, Sink *sink) {
    Writer writer = {.profile = profile,
                     .sink = sink,
                     .timeline = timeline_of(&profile->stacks),
                     .positions = NEW_ARRAY(uint32_t, call_profile_frame_limit(profile))};
    Buf *out = &sink->buf;
    buf_text(out,
             "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"exporter\":\"aotkit\",\"name\":");
    json_string(out, title);
    buf_text(out, ",\"profiles\":[");
    bool names_processes = call_profile_has_several_processes(profile);
    uint32_t written = 0, active = 0, busiest = busiest_thread(&profile->stacks);
    for (uint32_t thread = 0; thread < profile->stacks.threads.count; thread++) {
        if (!timeline_start_thread(&writer.timeline, thread))
            continue;
        active = thread == busiest ? written : active;
        buf_text(out, written++ ? "," : "");
        add_thread(&writer, &profile->stacks.threads.items[thread], names_processes);
    }
    buf_printf(out, "],\n\"activeProfileIndex\":%u,\"shared\":{\"frames\":[", active);
    add_frames(&writer);
    buf_text(out, "]}}\n");
    timeline_free(&writer.timeline);
    free(writer.positions);
    VEC_FREE(&writer.listed);
    buf_free(&writer.scratch);
}
