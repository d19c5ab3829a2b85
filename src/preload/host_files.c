#include "preload/host_files.h"

#include "model/preloading.h"

// Adds the member if it is absent.
static json_t *object_at(json_t *parent, const char *key) {
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

static json_t *properties_of(json_t *settings) {
    return object_at(object_at(settings, "runtimeOptions"), "configProperties");
}

static int append(const char *bytes, size_t size, void *out) {
    buf_add(out, bytes, size);
    return 0;
}

static void write_and_release(Buf *out, json_t *document) {
    json_dump_callback(document, append, out, JSON_INDENT(2));
    json_decref(document);
}

static json_t *read_settings(const PublishedApp *app) {
    return host_file_read(str_from(app->folder), app->name, "runtimeconfig");
}

bool app_has_settings(const PublishedApp *app) {
    json_t *settings = read_settings(app);
    bool has = json_is_object(settings);
    json_decref(settings);
    return has;
}

bool app_has_setting(const PublishedApp *app, const RuntimeSetting *setting) {
    json_t *settings = read_settings(app);
    json_t *value = setting->property ? json_object_get(properties_of(settings), setting->property) : NULL;
    bool has = value ? host_value_is_true(value) == setting->value : setting->is_default;
    json_decref(settings);
    return has;
}

bool app_takes_hooks(const PublishedApp *app) {
    return app_has_settings(app) &&
           !app_has_setting(app, &(RuntimeSetting){.property = "System.StartupHookProvider.IsSupported"});
}

static void add_hook(json_t *properties, const Platform *platform) {
    const char *own = json_string_value(json_object_get(properties, "STARTUP_HOOKS"));
    Buf hooks = {0};
    buf_text(&hooks, own ? own : "");
    if (!strstr(buf_cstr(&hooks), HOOK_ASSEMBLY))
        buf_printf(&hooks, "%s" HOOK_ASSEMBLY, !hooks.size ? "" : strcmp(platform->os, "win") == 0 ? ";" : ":");
    json_object_set_new(properties, "STARTUP_HOOKS", json_string(buf_cstr(&hooks)));
    buf_free(&hooks);
}

void write_changed_settings(Buf *out, const PublishedApp *app, const Platform *hooked_for, SettingSet added) {
    json_t *settings = read_settings(app);
    if (hooked_for)
        add_hook(properties_of(settings), hooked_for);
    for (size_t i = 0; i < RUNTIME_SETTING_COUNT; i++)
        if (has_setting(added, i) && runtime_settings[i].property)
            json_object_set_new(properties_of(settings), runtime_settings[i].property,
                                json_boolean(runtime_settings[i].value));
    write_and_release(out, settings);
}

void write_hooked_dependencies(Buf *out, const PublishedApp *app) {
    static const char library[] = HOOK_ASSEMBLY "/0.0.0.0";
    json_t *dependencies = host_file_read(str_from(app->folder), app->name, "deps");
    const char *target = json_string_value(json_object_get(json_object_get(dependencies, "runtimeTarget"), "name"));
    if (!target) {
        json_decref(dependencies);
        return;
    }
    object_at(object_at(object_at(object_at(object_at(dependencies, "targets"), target), library), "runtime"),
              HOOK_FILE);
    json_object_set_new(object_at(dependencies, "libraries"), library,
                        json_pack("{s:s, s:b, s:s}", "type", "reference", "serviceable", false, "sha512", ""));
    write_and_release(out, dependencies);
}
