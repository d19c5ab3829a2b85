// Reads the lines of the methods.txt that Mono on Android writes under debug.mono.log=timing:
//     JIT method  begin: App.Main:Run (int) elapsed: 1s:215::7
// Other lines are passed over, and so is whatever stands before an entry on its line.
#pragma once

#include "base/decode.h"
#include "base/vec.h"

typedef enum JitLogWord { JIT_LOG_BEGIN, JIT_LOG_DONE, JIT_LOG_FAILED } JitLogWord;

typedef struct JitLogEntry {
    JitLogWord word;
    Str name; // lent from its batch
    int64_t nanoseconds;
} JitLogEntry;

// Set `text.bytes` and zero the rest. It must not move once it is in use.
typedef struct JitLogReader {
    TextDecoder text;
    uint64_t entries;
    uint64_t unreadable;            // entries that are cut short or garbled
    bool counts_total_milliseconds; // the dialect of .NET 10, known once a second has passed
    bool ended;
    Buf unended_line;
} JitLogReader;

// A stretch of the log. A zeroed one is empty.
typedef struct JitLogBatch {
    VEC(JitLogEntry) entries;
    Buf text;
} JitLogBatch;

// Replaces the batch with the next entries, which may be none. Call it until `ended` is set.
bool jit_log_read(JitLogReader *reader, JitLogBatch *batch, Error *error);
void jit_log_batch_free(JitLogBatch *batch);
void jit_log_close(JitLogReader *reader);

// "[(wrapper KIND) ]TYPE:MEMBER (PARAMETERS)". Parts that are missing are empty.
typedef struct MonoMethodName {
    bool is_wrapper;
    Str type, member, parameters;
} MonoMethodName;

MonoMethodName mono_split_name(Str name);
// Takes the closing "(PARAMETERS)" from `text`, and gives what is between its brackets.
Str mono_take_parameters(Str *text);
