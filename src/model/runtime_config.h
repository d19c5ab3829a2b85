// A RuntimeConfig is what an app's .runtimeconfig.json says of how it was published. A zeroed one stands for no file.
#pragma once

#include "base/interner.h"

typedef struct RuntimeConfig {
    bool exists, is_self_contained;
    Interner switches; // each as NAME=true or NAME=false
} RuntimeConfig;

static inline bool runtime_config_has(const RuntimeConfig *config, const char *setting) {
    return interner_find(&config->switches, str_from(setting));
}
