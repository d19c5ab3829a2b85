// The state that the steps of `native` share. docs/reference/native.md describes the method.
#pragma once

#include "aotkit/native.h"
#include "import/apps/app_dependencies.h"
#include "import/obstacles/obstacles.h"
#include "import/roots/finder.h"
#include "tune/tuning.h"

typedef struct Conversion {
    Context *context;
    Trial *trial;
    aotkit_native_options options;
    Tuning baselines; // makes the original and the full ReadyToRun build, and reads the app's assemblies

    json_t *settings; // the app's runtimeconfig.json; an empty object if it has none
    AppFiles files;
    Usage usage;
    Obstacles obstacles;
    Roots roots;
    RootFinder finder;

    const char *results, *project; // scratch folders
    Build program;
    bool keeps_assemblies;    // in the output, because the app may look for their files
    const char *messages_log; // holds the exceptions of a program that was rejected, or is NULL
    unsigned compilations;
    int64_t compiling_ns, analysis_ns;
} Conversion;

static inline const AppCode *code_of(const Conversion *conversion) { return &conversion->baselines.code; }

// Gives one of the app's configProperties, or NULL.
static inline json_t *app_setting(const Conversion *conversion, const char *name) {
    json_t *all = json_object_get(json_object_get(conversion->settings, "runtimeOptions"), "configProperties");
    return name ? json_object_get(all, name) : all;
}

#define DYNAMIC_CODE_SETTING "System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported"
