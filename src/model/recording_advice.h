// Says how to record a trace that has what one in hand lacks, with the tools that write traces of its format.
#pragma once

// Each text ends a message.
typedef struct RecordingAdvice {
    const char *for_compiles, *for_samples, *for_profiles, *for_starts, *for_names, *against_loss;
} RecordingAdvice;

// Gives a member of the advice. Without any, it gives the usual words, which are about 'aotkit record'.
#define ADVICE_OR(advice, member, usual) ((advice) ? (advice)->member : (usual))
