// A Loop waits for connections, child processes and interrupts at once. Each thing that occurs is called a happening.
// The caller asks for one happening at a time, so its logic stays in one place. Everything that was made with a loop is
// freed with it.
#pragma once

#include "base/buf.h"
#include "base/error.h"

typedef struct Loop Loop;
typedef struct Process Process;

typedef struct Connection {
    Buf received; // the reader removes what it has used
    void *owner;  // for the caller
} Connection;

typedef enum HappeningKind {
    HAPPENED_NOTHING, // the time ran out
    HAPPENED_ACCEPT,
    HAPPENED_DATA,
    HAPPENED_CLOSE, // by the other side; what it sent has been announced
    HAPPENED_EXIT,
    HAPPENED_TASK_END,
    HAPPENED_INTERRUPT, // Ctrl+C, another request to end, or the cancellation of the call
} HappeningKind;

typedef struct Happening {
    HappeningKind kind;
    Connection *connection;
    Process *process;
    int number; // the signal, or the exit status as a shell gives it; on Windows that may be negative
} Happening;

enum { WAIT_FOREVER = -1 };

// While the loop exists, interrupts become happenings instead of ending this process.
Loop *loop_new(Error *error);
// Kills the processes that still run, with their children, and waits for them. The loop may be NULL.
void loop_end_processes(Loop *loop);
// Ends the processes as loop_end_processes does, and then frees the loop.
void loop_free(Loop *loop);
Happening loop_wait(Loop *loop, int64_t milliseconds);
// Reads a clock that never steps back.
int64_t clock_nanoseconds(void);

// Calls `work` on a thread, and then announces its end. Join one task before starting the next.
void loop_start_task(Loop *loop, void (*work)(void *context), void *context);
// Waits for the task, if there is one. Its end may be announced after this.
void loop_join_task(Loop *loop);
// Blocks the calling thread, so only a task should use it.
void sleep_milliseconds(unsigned milliseconds);

// os/network/local_address.h says what an address is.
bool loop_listen_local(Loop *loop, const char *address, Error *error);
bool loop_listen_tcp(Loop *loop, const char *host, uint16_t port, Error *error);
// These functions wait until the connection is made, for ten seconds at most.
Connection *loop_dial_local(Loop *loop, const char *address, Error *error);
Connection *loop_dial_tcp(Loop *loop, const char *host, uint16_t port, Error *error);

// If sending fails, the caller sees the connection close.
void connection_send(Connection *connection, Span bytes);
void connection_consume(Connection *connection, size_t size);
// After this call, no happening refers to the connection.
void connection_close(Connection *connection);

typedef enum Streams {
    STREAMS_SHARED,   // it uses ours
    STREAMS_CAPTURED, // it has no input, and its output and errors arrive as data
} Streams;

typedef struct Launch {
    const char *const *arguments;   // ends in NULL; the first is looked up on PATH
    const char *shell_line;         // instead of arguments: a line for the system's shell
    const char *folder;             // its current folder; NULL for ours
    const char *const *environment; // NAME=VALUE over ours; ends in NULL, or is NULL
    Streams streams;
} Launch;

// The process and its children form a group that the terminal's Ctrl+C does not reach, so that the caller can
// finish its work first and then pass the interrupt on. Ctrl+Z and changes of the window's size do reach them.
Process *loop_spawn(Loop *loop, const Launch *launch, Error *error);
// These two functions are for a process that was started with STREAMS_CAPTURED.
Connection *process_output(Process *process);
Connection *process_errors(Process *process);
uint64_t process_id_of(const Process *process);

typedef struct ProcessUsage {
    uint64_t peak_memory; // the most that it has had in RAM; on macOS, what it has now
    int64_t processor_ns; // of all its threads
} ProcessUsage;

// Gives what the process has used so far, or zeros once it has ended.
ProcessUsage process_usage(const Process *process);
// Sends the signal of a HAPPENED_INTERRUPT to the process's group. On Windows a console program gets Ctrl+Break, any
// other program has its windows closed, and a second call kills the group.
void process_interrupt(Process *process, int signal_number);
// Kills the process's group. If the process has just ended, this kills whatever it left running.
void process_kill(Process *process);
