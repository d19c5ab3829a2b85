/* Records a published app, precompiles the code that it ran, and measures the gain. */
#ifndef AOTKIT_TUNE_H
#define AOTKIT_TUNE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the output gets a second thread that loads the app's code ahead of it. It never does where that is unsafe. */
typedef enum aotkit_preload {
    AOTKIT_PRELOAD_AUTO,   /* if the app loads enough to gain from it, and timing does not show that it is slower */
    AOTKIT_PRELOAD_ALWAYS, /* however little the app loads, and however it times */
    AOTKIT_PRELOAD_NEVER
} aotkit_preload;

typedef struct aotkit_tune_options {
    size_t size; /* see "Options" in core.h */

    const char *output;         /* the folder to make */
    const char *const *command; /* the command that starts the published app, which is timed */
    /* Each is a line of other arguments to run the app with. What those runs need is precompiled too. */
    const char *const *scenarios;
    const char *until_output; /* the app is ready at a line that matches this regular expression, */
    uint16_t until_port;      /* or when this local port answers */
    const char *max_growth;   /* how much the app's folder may grow, such as "30%" */
    const char *crossgen2;    /* the compiler; the default is the runtime's own, from NuGet */
    uint32_t runs;            /* timed runs of each build; default: 6 to 15, until the gain shows */
    int64_t timeout_ns;       /* the limit for one run; the default is two minutes */
    bool replaces_output;     /* replace the output folder even if it is not empty */
    void (*progress)(void *context, const char *message); /* at each stage */
    void *progress_context;                               /* is passed to `progress` and to `announce` */
    void (*announce)(void *context, const char *message); /* once, before the command is first run */

    /* Start-up ends when the app is ready, has answered the requests, and the `drive` command has ended. If none of
     * those is set, it ends when the app exits. */
    const char *const *requests; /* each "[METHOD] URL [BODY|@FILE]" */
    const char *const *headers;  /* "Name: value", sent with every request */
    const char *drive;           /* a line for the shell */

    const char *runtime; /* the platform to compile for, such as "linux-arm64"; default: the one that it runs on */
    bool composite;      /* compile a self-contained app's framework into one image */
    /* Let a scenario, a request or the `drive` command fail, if it fails in the same way in every build. */
    bool allows_failure;
    bool allows_untiered; /* precompile even an app that runs with tiered compilation off */
    bool skips_cache;     /* do not reuse or keep compiled assemblies between calls */

    int64_t preload; /* an aotkit_preload */

    /* Settings of the runtime to put in the output's runtimeconfig.json, such as "invariant-globalization". Each has a
     * cost, which docs/reference/tune.md gives. */
    const char *const *settings;
    int64_t tries_settings; /* if not 0, the report says what each other setting would gain */
} aotkit_tune_options;

/* Runs the command many times, on copies of the app's folder. Meanwhile the call handles this process's interrupts: an
 * interrupt makes it clean up and fail. The report has a row for each build that was tried. */
AOTKIT_API aotkit_report *aotkit_tune(aotkit_context *context, const aotkit_tune_options *options);

#ifdef __cplusplus
}
#endif
#endif
