// Changes the two files that give the .NET host the start-up hook and the runtime's settings.
#pragma once

#include "base/buf.h"
#include "import/apps/published_app.h"
#include "model/platform.h"
#include "model/runtime_settings.h"

// Whether the app has a runtimeconfig.json that can be read.
bool app_has_settings(const PublishedApp *app);
bool app_has_setting(const PublishedApp *app, const RuntimeSetting *setting);
// Whether the app has a runtimeconfig.json, and that leaves start-up hooks on. Trimming turns them off.
bool app_takes_hooks(const PublishedApp *app);
// Gives the app's runtimeconfig.json with more settings. Given a platform, it also names our hook after any of the
// app's own.
void write_changed_settings(Buf *out, const PublishedApp *app, const Platform *hooked_for, SettingSet added);
// Gives the app's .deps.json with the hook's assembly. That is empty if there is no such file, and then none is needed.
void write_hooked_dependencies(Buf *out, const PublishedApp *app);
