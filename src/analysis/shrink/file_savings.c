#include "analysis/shrink/file_savings.h"

#include "base/interner.h"
#include "base/map.h"
#include "base/text.h"
#include "model/results_folder.h"

typedef struct Finder {
    Savings *savings;
    const Sizes *sizes;
    const FileUse *uses;
    const Platform *platform;
    bool *is_claimed;   // by file: an earlier saving has its bytes
    Interner libraries; // the stems of native .dll files
} Finder;

static const SizeFile *file_at(const Finder *finder, size_t index) { return &finder->sizes->files.items[index]; }
static Str path_at(const Finder *finder, size_t index) {
    return name_text(finder->sizes->ids, file_at(finder, index)->path);
}

static int64_t claim(Finder *finder, bool (*fits)(const Finder *finder, size_t index)) {
    int64_t bytes = 0;
    for (size_t i = 0; i < finder->sizes->files.count; i++) {
        if (!finder->is_claimed[i] && fits(finder, i)) {
            finder->is_claimed[i] = true;
            bytes += file_at(finder, i)->bytes;
        }
    }
    return bytes;
}

// A package keeps such files in runtimes/RID/lib, native or nativeassets. Any other "runtimes" is the app's content.
static bool is_for_other_platform(const Finder *finder, size_t index) {
    for (Str rest = path_at(finder, index); rest.size;) {
        if (!str_equal(str_take_until(&rest, '/'), STR("runtimes")))
            continue;
        Str inside = rest, rid = str_take_until(&inside, '/'), kind = str_take_until(&inside, '/');
        if (inside.size && (str_equal(kind, STR("lib")) || str_starts_with(kind, STR("native"))))
            return !platform_fit(finder->platform, rid);
    }
    return false;
}

// The setting leaves the translations of the user's own projects alone.
static bool is_translation(const Finder *finder, size_t index) {
    return file_at(finder, index)->role == ROLE_SATELLITE && !file_at(finder, index)->is_of_project &&
           !str_equal(path_file_name(path_folder(path_at(finder, index))), STR("en"));
}

static bool is_pdb(const Finder *finder, size_t index) {
    return file_at(finder, index)->role == ROLE_SYMBOLS && str_ends_with(path_at(finder, index), STR(".pdb"));
}

// A Native AOT app has no list of its packages, but only a package brings a native library with its symbols.
static bool is_pdb_of_package(const Finder *finder, size_t index) {
    const SizeFile *file = file_at(finder, index);
    return is_pdb(finder, index) &&
           (file->package ? !file->is_of_project
                          : interner_find(&finder->libraries, path_stem(path_at(finder, index))));
}

static bool is_symbols(const Finder *finder, size_t index) { return file_at(finder, index)->role == ROLE_SYMBOLS; }
static bool is_documentation(const Finder *finder, size_t index) {
    return file_at(finder, index)->role == ROLE_DOCUMENTATION;
}

static void add_files(Finder *finder, Str setting, bool (*fits)(const Finder *, size_t), const char *cost) {
    savings_add_property(finder->savings, setting,
                         (Saving){.kind = SAVING_FILES,
                                  .bytes = claim(finder, fits),
                                  .cost = cost,
                                  .is_of_symbols = fits == is_symbols || fits == is_pdb});
}

// No property leaves these out.
static void add_package_symbols(Finder *finder) {
    savings_add(
        finder->savings,
        (Saving){.name = STR("Leave out the symbols of packages"),
                 .kind = SAVING_PACKAGE,
                 .bytes = claim(finder, is_pdb_of_package),
                 .cost = "To debug their code, you need the symbols from bin",
                 .line =
                     STR("<Target Name=\"NoPackageSymbols\" AfterTargets=\"ComputeResolvedFilesToPublishList\">"
                         "<ItemGroup><ResolvedFileToPublish Remove=\"@(ResolvedFileToPublish)\" "
                         "Condition=\"'%(Extension)' == '.pdb' and '%(ResolvedFileToPublish.NuGetPackageId)' != ''\" />"
                         "</ItemGroup></Target>")});
}

static bool is_result_of_aotkit(const Finder *finder, size_t index) {
    return str_starts_with(path_at(finder, index), STR(RESULTS_FOLDER "/"));
}

static void add_duplicates(Finder *finder) {
    size_t count = finder->sizes->files.count;
    // Of each set of equal files, the first that no other saving takes is kept.
    uint32_t *kept = NEW_ARRAY(uint32_t, count);
    int64_t *bytes = NEW_ARRAY(int64_t, count);
    uint32_t *copies = NEW_ARRAY(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = finder->uses[i].first_equal;
        if (finder->is_claimed[i])
            continue;
        bytes[first] += kept[first] ? file_at(finder, i)->bytes : 0;
        copies[first] += kept[first] != 0;
        kept[first] = kept[first] ? kept[first] : i + 1;
    }
    for (size_t i = 0; i < count; i++)
        if (copies[i])
            savings_add(finder->savings, (Saving){.name = arena_printf(&finder->savings->text, "Remove %s of %s",
                                                                       text_plural(copies[i], "copy").text,
                                                                       path_at(finder, kept[i] - 1).data),
                                                  .kind = SAVING_DUPLICATE,
                                                  .bytes = bytes[i],
                                                  .cost = "What reads a copy must find the one that stays"});
    free(copies);
    free(bytes);
    free(kept);
}

// A name from a package goes into a line of XML that the user will paste.
static bool is_plain(Str text) {
    return text.size &&
           strspn(text.data, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-") == text.size;
}

static void add_unreferenced_packages(Finder *finder) {
    typedef struct Package {
        int64_t bytes;
        const SizeFile *assembly;
        bool is_referenced;
    } Package;
    VEC(Package) packages = {0};
    Map numbers = {0};
    for (size_t i = 0; i < finder->sizes->files.count; i++) {
        const SizeFile *file = file_at(finder, i);
        if (!file->package || file->is_of_project || file->is_of_runtime)
            continue;
        uint32_t *number = map_slot(&numbers, file->package);
        *number = *number ? *number : (uint32_t)packages.count + 1;
        VEC_EXTEND(&packages, *number);
        Package *package = &packages.items[*number - 1];
        package->bytes += finder->is_claimed[i] ? 0 : file->bytes;
        package->assembly = file->role == ROLE_ASSEMBLY ? file : package->assembly;
        // Nothing says which code loads a native library, so a package that has one may be in use.
        package->is_referenced |= file->role == ROLE_NATIVE || finder->uses[i].is_referenced;
    }
    Arena *text = &finder->savings->text;
    for (size_t i = 0; i < packages.count; i++) {
        const SizeFile *assembly = packages.items[i].assembly;
        if (!assembly || packages.items[i].is_referenced)
            continue;
        Str name = name_text(finder->sizes->ids, assembly->package),
            version = name_text(finder->sizes->ids, assembly->version);
        savings_add(
            finder->savings,
            (Saving){.name = arena_printf(text, "Leave out %s", name.data),
                     .kind = SAVING_PACKAGE,
                     .bytes = packages.items[i].bytes,
                     .cost = "Nothing in use refers to it, but the app fails if it loads it by name",
                     .line =
                         is_plain(name) && is_plain(version)
                             ? arena_printf(
                                   text, "<PackageReference Include=\"%s\" Version=\"%s\" ExcludeAssets=\"runtime\" />",
                                   name.data, version.data)
                             : STR("")});
    }
    map_free(&numbers);
    VEC_FREE(&packages);
}

static void add_never_loaded(Finder *finder) {
    for (size_t i = 0; i < finder->sizes->files.count; i++)
        if (!finder->is_claimed[i] && finder->uses[i].was_never_loaded)
            savings_add(
                finder->savings,
                (Saving){.name = arena_printf(&finder->savings->text, "Never loaded: %s", path_at(finder, i).data),
                         .kind = SAVING_NEVER_LOADED,
                         .bytes = file_at(finder, i)->bytes,
                         .cost = "Only the traced runs did without it, and other input may need it"});
}

static void add_other_forms(Finder *finder) {
    const Sizes *sizes = finder->sizes;
    int64_t runtime = 0, precompiled = 0;
    for (size_t i = 0; i < sizes->files.count; i++)
        runtime += file_at(finder, i)->is_of_runtime ? file_at(finder, i)->bytes : 0;
    for (size_t i = 0; i < sizes->items.count; i++) {
        const SizeItem *item = &sizes->items.items[i];
        precompiled += item->kind == SIZE_PRECOMPILED && !size_file(sizes, item).is_of_runtime ? item->bytes : 0;
    }
    savings_add_property(finder->savings, STR("SelfContained=false"),
                         (Saving){.kind = SAVING_FORM,
                                  .basis = BASIS_ESTIMATE,
                                  .bytes = runtime,
                                  .cost = ".NET must be installed where the app runs, and it cannot be trimmed"});
    savings_add_property(
        finder->savings, STR("PublishReadyToRun=false"),
        (Saving){
            .kind = SAVING_FORM, .basis = BASIS_ESTIMATE, .bytes = precompiled, .cost = "The app starts more slowly"});
}

void find_file_savings(Savings *savings, const Sizes *sizes, const FileUse *uses, const Platform *platform) {
    Finder finder = {savings, sizes, uses, platform, .is_claimed = NEW_ARRAY(bool, sizes->files.count)};
    bool is_native_aot = false;
    for (size_t i = 0; i < sizes->files.count; i++) {
        is_native_aot |= sizes->files.items[i].role == ROLE_NATIVE_AOT;
        if (sizes->files.items[i].role == ROLE_NATIVE && str_ends_with(path_at(&finder, i), STR(".dll")))
            interner_add(&finder.libraries, path_stem(path_at(&finder, i)));
    }
    savings_add(savings, (Saving){.name = STR("Do not deploy the " RESULTS_FOLDER " folder"),
                                  .kind = SAVING_FILES,
                                  .bytes = claim(&finder, is_result_of_aotkit),
                                  .cost = "None, if 'aotkit tune' or 'aotkit native' wrote it"});
    add_files(&finder, arena_printf(&savings->text, "RuntimeIdentifier=%s", platform->rid), is_for_other_platform,
              "The app runs only on that platform");
    add_files(&finder, STR("SatelliteResourceLanguages=en"), is_translation, "Messages are only in English");
    add_package_symbols(&finder);
    if (is_native_aot)
        add_files(&finder, STR("CopyOutputSymbolsToPublishDirectory=false"), is_symbols,
                  "To debug a crash, you need the symbols from bin");
    else
        add_files(&finder, STR("DebugType=none"), is_pdb, "Stack traces have no line numbers");
    add_files(&finder, STR("PublishDocumentationFiles=false"), is_documentation,
              "An API explorer that reads them loses its descriptions");
    add_duplicates(&finder);
    add_unreferenced_packages(&finder);
    add_never_loaded(&finder);
    add_other_forms(&finder);
    interner_free(&finder.libraries);
    free(finder.is_claimed);
}
