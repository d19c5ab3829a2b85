#include "collect/traced_launch.h"

#include "collect/runtimes.h"
#include "os/environment.h"
#include "os/local_address.h"

#include <signal.h>

static bool user_has_set(Arena *arena, const char *setting) {
    Str rest = str_from(setting);
    return environment_value(arena, arena_copy(arena, str_take_until(&rest, '=')).data) != NULL;
}

static bool spawn_waiting(TracedLaunch *traced, Loop *loop, Launch launch, const Preset *preset, const char *address,
                          Error *error) {
    if (strpbrk(address, ",;"))
        return FAIL_IN(error, address, ERROR_SYSTEM,
                       "the runtime cannot dial a path with a comma or semicolon; set TMPDIR to another folder");
    Arena arena = {0};
    VEC(const char *) environment = {0};
    const char *others = traced->tracer.ports_for_children;
    VEC_PUSH(&environment,
             arena_printf(&arena, DIAGNOSTIC_PORTS "=%s%s%s", others ? others : "", others ? ";" : "", address).data);
    for (const char *const *setting = preset->environment; *setting; setting++)
        if (!user_has_set(&arena, *setting))
            VEC_PUSH(&environment, *setting);
    for (const char *const *setting = launch.environment; setting && *setting; setting++)
        VEC_PUSH(&environment, *setting);
    VEC_PUSH(&environment, NULL);
    launch.environment = environment.items;
    traced->process = loop_spawn(loop, &launch, error);
    VEC_FREE(&environment);
    arena_free(&arena);
    return traced->process != NULL;
}

bool traced_launch_start(TracedLaunch *traced, Loop *loop, const Launch *launch, const Preset *preset, Sink *trace,
                         Error *error) {
    *traced = (TracedLaunch){
        .tracer = {.session = preset->session, .trace = trace, .ports_for_children = getenv(DIAGNOSTIC_PORTS)}};
    traced->folder = path_make_private_folder(error);
    if (!traced->folder)
        return false;
    char *address = local_address_in(traced->folder);
    bool started =
        loop_listen_local(loop, address, error) && spawn_waiting(traced, loop, *launch, preset, address, error);
    free(address);
    return started;
}

void traced_launch_free(TracedLaunch *traced) {
    runtime_clear_away(traced->tracer.process_id ? traced->tracer.process_id
                       : traced->process         ? process_id_of(traced->process)
                                                 : 0);
    tracer_free(&traced->tracer);
    if (traced->folder)
        path_remove_tree(traced->folder);
    free(traced->folder);
}

bool traced_launch_check(const TracedLaunch *traced, const char *program, Error *error) {
    if (traced->tracer.error.code) {
        *error = traced->tracer.error;
        return BLAME(error, program);
    }
    return traced->tracer.bytes || FAIL_IN(error, program, ERROR_INPUT,
                                           "no .NET runtime started, so there is no trace; the program must run on "
                                           ".NET 5 or later, without DOTNET_EnableDiagnostics=0");
}

// Returns the program's exit status.
static int supervise(TracedLaunch *traced, Loop *loop, const Preset *preset, RecordControl *control) {
    // The runtime sends what it has buffered ten times a second.
    enum { FLUSH_MILLISECONDS = 250, GRACE_SECONDS = 10 };
    Tracer *tracer = &traced->tracer;
    int status = 0, held_signal = 0;
    int64_t pass_on_at = INT64_MAX, kill_at = INT64_MAX;
    for (bool has_exited = false; !has_exited || tracer->state != TRACER_ENDED;) {
        bool is_due = !has_exited && control_says_stop(control, tracer) && !held_signal;
        Happening happening =
            is_due ? (Happening){.kind = HAPPENED_INTERRUPT, .number = SIGTERM}
                   : loop_wait(loop, held_signal ? FLUSH_MILLISECONDS / 5 : control_wait_milliseconds(control));
        if (happening.kind == HAPPENED_EXIT) {
            has_exited = true;
            status = happening.number;
            tracer_stop(tracer); // the runtime may be one that a script left running
        } else if (happening.kind == HAPPENED_INTERRUPT && has_exited) {
            break;
        } else if (happening.kind == HAPPENED_INTERRUPT) {
            pass_on_at = held_signal              ? 0
                         : preset->needs_shutdown ? clock_nanoseconds() + FLUSH_MILLISECONDS * INT64_C(1000000)
                                                  : INT64_MAX;
            held_signal = happening.number;
            if (!preset->needs_shutdown)
                tracer_stop(tracer);
        } else {
            tracer_handle(tracer, happening);
        }
        if (held_signal && (tracer->state == TRACER_ENDED || clock_nanoseconds() >= pass_on_at)) {
            process_interrupt(traced->process, held_signal);
            held_signal = 0;
            if (control->has_stopped)
                kill_at = MIN_OF(kill_at, clock_nanoseconds() + GRACE_SECONDS * INT64_C(1000000000));
        }
        if (clock_nanoseconds() >= kill_at)
            process_kill(traced->process);
    }
    return kill_at == INT64_MAX ? status : 0;
}

bool record_program(const char *const *command, const Preset *preset, RecordControl *control, Sink *trace,
                    Recording *recording, Error *error) {
    *recording = (Recording){0};
    Loop *loop = loop_new(error);
    if (!loop)
        return false;
    TracedLaunch traced;
    bool recorded = traced_launch_start(&traced, loop, &(Launch){.arguments = command}, preset, trace, error);
    if (recorded) {
        recording->exit_status = supervise(&traced, loop, preset, control);
        recording->other_runtimes = traced.tracer.other_runtimes;
        recorded = traced_launch_check(&traced, command[0], error);
    }
    traced_launch_free(&traced);
    loop_free(loop);
    return recorded;
}
