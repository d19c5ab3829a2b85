// Settings of the runtime that can shorten a start, each at a price that only the app's owner can accept.
#pragma once

#include "base/str.h"

typedef struct RuntimeSetting {
    const char *name;
    const char *key, *gain_key, *title; // in a report
    // A setting is either a property of runtimeconfig.json, or a "NAME=VALUE" that only the environment can give.
    const char *property, *variable;
    bool value;      // of the property
    bool is_default; // an app that does not name the property has that value already
    const char *cost;
} RuntimeSetting;

enum { RUNTIME_SETTING_COUNT = 7 };
extern const RuntimeSetting runtime_settings[RUNTIME_SETTING_COUNT];

// Bit N stands for runtime_settings[N].
typedef uint32_t SettingSet;

static inline bool has_setting(SettingSet set, size_t index) { return set >> index & 1; }
