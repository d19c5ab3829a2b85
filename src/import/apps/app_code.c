#include "import/apps/app_code.h"

#include "format/r2r/image.h"
#include "import/apps/app_dependencies.h"
#include "os/files/listing.h"
#include "os/files/tree.h"

typedef struct Reader {
    AppCode *code;
    const PublishedApp *app;
    const AppRuntime *runtime;
    Identities *ids;
    Interner resolved; // the files that have been taken
} Reader;

// A library of resources has no code, and one of C++/CLI has code that crossgen2 does not take.
static bool can_be_compiled(const Assembly *assembly) {
    enum { FLAGS_OFFSET = 16, IL_ONLY = 1 };
    Span flags = span_slice(pe_directory(&assembly->image, PE_CLI_HEADER), FLAGS_OFFSET, 4);
    return flags.data && ((load_u32(flags.data) & IL_ONLY) || r2r_is_present(&assembly->image)) &&
           md_row_count(&assembly->metadata, TABLE_METHOD_DEF) && !assembly_is_reference_only(assembly);
}

// The directory of certificates gives a position in the file, not an address, so only its size is looked at.
static bool is_signed(const PeImage *image) {
    enum { CERTIFICATES_SIZE_OFFSET = 4 * 8 + 4 };
    Span size = span_slice(image->directories, CERTIFICATES_SIZE_OFFSET, 4);
    return size.data && load_u32(size.data);
}

static uint64_t version_of(const Assembly *assembly) {
    uint64_t version = 0;
    for (unsigned column = ASSEMBLY_MAJOR; column <= ASSEMBLY_REVISION; column++)
        version = version << 16 | md_cell(&assembly->metadata, TABLE_ASSEMBLY, 1, column);
    return version;
}

// NULL for a file that is no assembly.
static Assembly *open_assembly(Reader *reader, const char *path) {
    Str name = str_from(path);
    Assembly *assembly =
        str_ends_with_ignoring_case(name, STR(".dll")) || str_ends_with_ignoring_case(name, STR(".exe"))
            ? assemblies_open(reader->code->set, path, &(Error){0})
            : NULL;
    return assembly && md_row_count(&assembly->metadata, TABLE_ASSEMBLY) ? assembly : NULL;
}

static void add(Reader *reader, Assembly *assembly, CodeAssembly facts) {
    AppCode *code = reader->code;
    Buf real = {0};
    if (assembly && path_resolve(&real, assembly->path, &(Error){0}) &&
        !interner_find(&reader->resolved, buf_str(&real))) {
        interner_add(&reader->resolved, buf_str(&real));
        facts.assembly = assembly;
        if (path_is_within(buf_str(&real), str_from(reader->app->folder)))
            facts.stored_at = listing_mirror_path(&code->arena, buf_cstr(&real) + strlen(reader->app->folder));
        facts.can_be_compiled = can_be_compiled(assembly);
        facts.has_initializer = md_find_method(&assembly->metadata, 1, STR(".cctor")) != 0;
        facts.is_signed = is_signed(&assembly->image);
        VEC_PUSH(&code->assemblies, facts);
        if (!map_get(&code->by_name, assembly->name)) {
            map_put(&code->by_name, assembly->name, (uint32_t)code->assemblies.count);
            assemblies_choose(code->set, assembly);
        }
    }
    buf_free(&real);
}

static bool was_loaded(const Reader *reader, const char *path) {
    return interner_find(&reader->runtime->loaded, str_from(path + strlen(reader->app->folder) + 1)) != 0;
}

// Of two assemblies of one name, the host takes the framework's unless the app's is newer.
static bool is_superseded(Reader *reader, const Assembly *assembly, const SharedFrameworks *frameworks) {
    for (size_t i = 0; i < frameworks->count && !was_loaded(reader, assembly->path); i++) {
        const Assembly *rival =
            open_assembly(reader, arena_printf(&reader->code->arena, "%s/%s.dll", frameworks->items[i].folder,
                                               name_text(reader->ids, assembly->name).data)
                                      .data);
        if (rival && version_of(rival) >= version_of(assembly))
            return true;
    }
    return false;
}

static void add_named(Reader *reader, const PathList *files, const SharedFrameworks *rivals, bool is_framework) {
    for (size_t i = 0; i < files->paths.count; i++) {
        Assembly *assembly = open_assembly(reader, files->paths.items[i]);
        if (assembly && !app_code_named(reader->code, assembly->name) &&
            !(rivals && is_superseded(reader, assembly, rivals)))
            add(reader, assembly, (CodeAssembly){.is_framework = is_framework});
    }
}

NameId assembly_reference_name(Identities *ids, const Assembly *assembly, uint32_t row) {
    return ids_name(ids, md_string(&assembly->metadata, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME));
}

// Those that were loaded, and the ones beside them that they refer to.
static void add_plug_ins(Reader *reader, const PathList *listed_where_run) {
    AppCode *code = reader->code;
    Interner listed = {0};
    for (size_t i = 0; i < listed_where_run->paths.count; i++)
        interner_add(&listed, str_from(listed_where_run->paths.items[i]));
    size_t first = code->assemblies.count;
    for (uint32_t id = 1; id < interner_limit(&reader->runtime->loaded); id++) {
        Str path =
            arena_printf(&code->arena, "%s/%s", reader->app->folder, interner_get(&reader->runtime->loaded, id).data);
        if (!interner_find(&listed, path))
            add(reader, open_assembly(reader, path.data), (CodeAssembly){.is_plug_in = true});
    }
    for (size_t i = first; i < code->assemblies.count; i++) {
        const Assembly *user = code->assemblies.items[i].assembly;
        for (uint32_t row = 1; row <= md_row_count(&user->metadata, TABLE_ASSEMBLY_REF); row++) {
            NameId name = assembly_reference_name(reader->ids, user, row);
            if (!app_code_named(code, name))
                add(reader,
                    open_assembly(reader,
                                  arena_printf(&code->arena, "%.*s/%s.dll", STR_ARG(path_folder(str_from(user->path))),
                                               name_text(reader->ids, name).data)
                                      .data),
                    (CodeAssembly){.is_plug_in = true});
        }
    }
    interner_free(&listed);
}

static void mark_projects(Reader *reader) {
    AppFiles files = {0};
    app_files_list(&files, reader->app, &reader->code->platform);
    for (size_t i = 0; i < reader->code->assemblies.count; i++) {
        CodeAssembly *one = &reader->code->assemblies.items[i];
        const AppFile *file = one->is_framework ? NULL : app_files_find(&files, one->assembly->path);
        one->is_project = !i || (file && file->package.size && !file->is_from_nuget);
    }
    app_files_free(&files);
}

// A runtime uses no image of a much older format, and the format changes with most of its major versions. So only the
// format of its own framework counts as usable.
static void judge_native_code(AppCode *code) {
    R2rImage image;
    uint16_t format = 0;
    for (const CodeAssembly *one = code->assemblies.items; one < code->assemblies.items + code->assemblies.count; one++)
        if (!format && one->is_framework && r2r_open(&image, &one->assembly->image, &(Error){0}))
            format = image.major_version;
    for (CodeAssembly *one = code->assemblies.items; one < code->assemblies.items + code->assemblies.count; one++) {
        if (!r2r_is_present(&one->assembly->image))
            continue;
        bool is_read = r2r_open(&image, &one->assembly->image, &(Error){0});
        bool is_foreign = is_read && (strcmp(image.os, code->platform.os) != 0 ||
                                      strcmp(image.architecture, code->platform.processor) != 0);
        one->native = is_foreign                                              ? NATIVE_FOREIGN
                      : !is_read || (format && image.major_version != format) ? NATIVE_OUTDATED
                      : image.flags & R2R_IS_COMPONENT                        ? NATIVE_COMPOSITE
                      : image.flags & R2R_IS_PARTIAL                          ? NATIVE_PARTIAL
                                                                              : NATIVE_WHOLE;
    }
}

// A framework is too large to read whole for this, and each build of it has ids of its own.
static uint64_t hash_of(const CodeAssembly *one) {
    const uint8_t *id = md_guid(&one->assembly->metadata, TABLE_MODULE, 1, MODULE_MVID);
    Span file = one->assembly->image.file;
    return one->is_framework && one->native && id ? hash_bytes(id, 16) + file.size : hash_bytes(file.data, file.size);
}

static void take_fingerprints(Reader *reader) {
    AppCode *code = reader->code;
    size_t count = code->assemblies.count;
    uint64_t *hashes = NEW_ARRAY(uint64_t, count), framework = 0;
    uint32_t *reached_from = NEW_ARRAY(uint32_t, count), *pending = NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(&code->assemblies.items[i]);
        framework += code->assemblies.items[i].is_framework ? hash_u64(hashes[i]) : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t sum = framework + hashes[i];
        size_t pending_count = !code->assemblies.items[i].is_framework;
        pending[0] = i;
        reached_from[i] = i + 1;
        while (pending_count) {
            const Assembly *user = code->assemblies.items[pending[--pending_count]].assembly;
            for (uint32_t row = 1; row <= md_row_count(&user->metadata, TABLE_ASSEMBLY_REF); row++) {
                uint32_t position = map_get(&code->by_name, assembly_reference_name(reader->ids, user, row));
                if (!position || reached_from[position - 1] == i + 1 ||
                    code->assemblies.items[position - 1].is_framework)
                    continue;
                reached_from[position - 1] = i + 1;
                pending[pending_count++] = position - 1;
                sum += hash_u64(hashes[position - 1]);
            }
        }
        code->assemblies.items[i].fingerprint = sum;
    }
    free(hashes);
    free(reached_from);
    free(pending);
}

bool app_code_read(AppCode *code, const PublishedApp *app, const AppRuntime *runtime, const Platform *platform,
                   const SharedFrameworks *frameworks, Identities *ids, Error *error) {
    code->platform = *platform;
    code->set = assemblies_new(ids);
    Reader reader = {.code = code, .app = app, .runtime = runtime, .ids = ids};
    const char *entry = arena_printf(&code->arena, "%s/%s", app->folder, app->entry_file).data;
    add(&reader, open_assembly(&reader, entry), (CodeAssembly){0});
    PathList own = {0}, framework = {0}, where_run = {0};
    app_dependencies_list(app, platform, &own, &framework);
    app_dependencies_list(app, &runtime->platform, &where_run, &where_run);
    bool read = code->assemblies.count || FAIL_IN(error, entry, ERROR_INPUT, "it is no .NET assembly");
    for (size_t i = 0; read && i < frameworks->count; i++)
        read = path_list_folder(&framework, frameworks->items[i].folder, error);
    if (read) {
        add_named(&reader, &own, frameworks, false);
        add_named(&reader, &framework, NULL, true);
        add_plug_ins(&reader, &where_run);
        mark_projects(&reader);
        judge_native_code(code);
        take_fingerprints(&reader);
    }
    path_list_free(&own);
    path_list_free(&framework);
    path_list_free(&where_run);
    interner_free(&reader.resolved);
    return read;
}

void app_code_free(AppCode *code) {
    assemblies_free(code->set);
    VEC_FREE(&code->assemblies);
    map_free(&code->by_name);
    arena_free(&code->arena);
}

bool app_code_has_literal(const AppCode *code, const char *text) {
    Buf utf16 = {0};
    for (; *text; text++)
        buf_u16(&utf16, (uint8_t)*text);
    bool has = false;
    for (const CodeAssembly *one = code->assemblies.items; one < code->assemblies.items + code->assemblies.count; one++)
        has |= !one->is_framework && str_find(span_as_str(one->assembly->metadata.user_strings), buf_str(&utf16)) >= 0;
    buf_free(&utf16);
    return has;
}
