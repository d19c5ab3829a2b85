#include "format/etl/reader.h"

#include "format/etl/machine.h"
#include "format/etl/sample_stacks.h"
#include "format/trace/clr_events.h"

// The events are in order already, so the epoch only tells consumers how much to gather at a time.
enum { EVENTS_IN_EPOCH = 1 << 15 };

struct EtlReader {
    EtlSource source;
    EtlMachine machine;
    SampleStacks stacks;
    EtlPass *pass;
    TraceTotals totals;
    const MachineProcess *chosen;
    bool is_surveyed, keeps_stacks, skips_order;
    bool has_samples_to_give, has_ended;
    uint64_t samples;
};

EtlReader *etl_open(const EtlFile *files, size_t count, const RelayFunctions *threads, Error *error) {
    EtlReader *reader = NEW(EtlReader);
    reader->source.threads = threads;
    reader->source.error = error;
    reader->stacks.source = &reader->source;
    const EtlRecording *recording = &reader->source.recording;
    if (!etl_recording_open(&reader->source.recording, files, count, error)) {
        etl_close(reader);
        return NULL;
    }
    reader->totals = (TraceTotals){.lost_events = recording->lost_events,
                                   .lost_buffers = recording->lost_buffers,
                                   .bytes = recording->bytes,
                                   .last_ticks = recording->header.start_ticks,
                                   .truncated = recording->is_cut};
    return reader;
}

void etl_close(EtlReader *reader) {
    etl_pass_stop(reader->pass);
    sample_stacks_free(&reader->stacks);
    etl_machine_free(&reader->machine);
    etl_types_free(&reader->source.types);
    etl_recording_close(&reader->source.recording);
    free(reader);
}

const TraceHeader *etl_header(const EtlReader *reader) { return &reader->source.recording.header; }
const TraceTotals *etl_totals(const EtlReader *reader) { return &reader->totals; }

static void survey(EtlReader *reader) {
    if (reader->is_surveyed)
        return;
    reader->is_surveyed = true;
    etl_machine_survey(&reader->machine, &reader->source);
    reader->source.recording.header.sample_period_ns = reader->machine.sample_period_ns;
    reader->totals.failed = reader->source.has_failed;
}

MachineProcesses etl_processes(EtlReader *reader) {
    survey(reader);
    return (MachineProcesses){reader->machine.processes.items, reader->machine.processes.count};
}

void etl_choose_process(EtlReader *reader, const MachineProcess *process) {
    reader->chosen = process;
    reader->source.recording.header.process_id = process->id;
}

void etl_start_at_process(EtlReader *reader) {
    if (reader->chosen && reader->chosen->has_start)
        reader->source.recording.header.start_ticks = reader->chosen->start_ticks;
}

void etl_keep_stacks(EtlReader *reader) {
    survey(reader);
    reader->keeps_stacks = true;
    // The stacks of 32-bit traces are widened.
    reader->source.recording.header.pointer_size = 8;
}

void etl_skip_order(EtlReader *reader) { reader->skips_order = !reader->is_surveyed; }

static EventRun next_in_any_order(EtlReader *reader) {
    EtlRun run = etl_pass_next(reader->pass);
    for (size_t i = 0; i < run.count; i++)
        if (UNLIKELY(etl_type(&run.events[i])->role >= ROLE_EVENT_INFORMATION))
            etl_types_learn(&reader->source.types, &run.events[i]);
    if (!run.count)
        etl_types_complete(&reader->source.types);
    reader->totals.events += run.count;
    return (EventRun){run.events, run.count};
}

static bool is_chosen(const EtlReader *reader, const Event *event) {
    const MachineProcess *chosen = reader->chosen;
    if (!chosen)
        return true;
    if (event->process == chosen->id)
        return event->ticks >= chosen->first_ticks && event->ticks <= chosen->last_ticks;
    // Every process runs the code in the kernel's own images.
    ClrEvent kind = event->type->kind;
    return reader->keeps_stacks && !event->process && (kind == WINDOWS_IMAGE_LOAD || kind == WINDOWS_IMAGE_END);
}

// Returns whether to give the event now.
static bool admit(EtlReader *reader, Event *event) {
    etl_machine_follow(&reader->machine, event);
    EtlRole role = etl_type(event)->role;
    if (reader->keeps_stacks && (role == ROLE_STACK || role == ROLE_KERNEL_KEY || role == ROLE_USER_KEY))
        sample_stacks_add_half(&reader->stacks, event);
    if (!is_chosen(reader, event))
        return false;
    if (!reader->keeps_stacks || role != ROLE_SAMPLE)
        return true;
    sample_stacks_add_sample(&reader->stacks, event);
    return false;
}

static uint32_t epoch_of(const EtlReader *reader) { return (uint32_t)(reader->totals.events / EVENTS_IN_EPOCH); }

static EventRun take_samples(EtlReader *reader) {
    SampleStacks *stacks = &reader->stacks;
    for (size_t i = 0; i < stacks->finished.count; i++)
        stacks->finished.items[i].epoch = epoch_of(reader);
    reader->samples += stacks->finished.count;
    reader->has_samples_to_give = false;
    return (EventRun){stacks->finished.items, stacks->finished.count};
}

static EventRun take_events(EtlReader *reader) {
    sample_stacks_clear(&reader->stacks);
    EtlRun run = etl_pass_next(reader->pass);
    reader->totals.events += run.count;
    size_t count = 0;
    for (Event *event = run.events; event < run.events + run.count; event++) {
        reader->totals.last_ticks = MAX_OF(reader->totals.last_ticks, event->ticks);
        event->epoch = epoch_of(reader);
        if (admit(reader, event))
            run.events[count++] = *event;
    }
    reader->has_ended = !run.count;
    if (reader->has_ended)
        sample_stacks_end(&reader->stacks);
    reader->has_samples_to_give = reader->stacks.finished.count;
    return (EventRun){run.events, count};
}

EventRun etl_next(EtlReader *reader) {
    if (!reader->pass && !reader->skips_order)
        survey(reader);
    if (!reader->pass)
        reader->pass = etl_pass_start(&reader->source, !reader->skips_order);
    EventRun run = reader->skips_order ? next_in_any_order(reader) : (EventRun){0};
    while (!reader->skips_order && !run.count && (reader->has_samples_to_give || !reader->has_ended))
        run = reader->has_samples_to_give ? take_samples(reader) : take_events(reader);
    reader->totals.failed = reader->source.has_failed;
    return reader->totals.failed ? (EventRun){0} : run;
}

TraceRow *etl_stack(EtlReader *reader, const Event *event) {
    return reader->keeps_stacks && etl_type(event)->role == ROLE_SAMPLE ? &reader->stacks.rows.items[event->stack_id]
                                                                        : NULL;
}

Str etl_name_of_thread(const EtlReader *reader, const Event *event) { return etl_thread_name(&reader->machine, event); }

EtlGaps etl_gaps(const EtlReader *reader) {
    const EtlRecording *recording = &reader->source.recording;
    return (EtlGaps){recording->lost_buffers,
                     recording->messages + (reader->pass ? etl_pass_messages(reader->pass) : 0), reader->samples,
                     reader->stacks.with_bad_keys, reader->stacks.without_stacks};
}
