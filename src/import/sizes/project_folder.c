#include "import/sizes/project_folder.h"

#include "base/buf.h"
#include "import/sizes/mstat_file.h"
#include "model/results_folder.h"
#include "os/files/paths.h"

static bool is_project_file(const char *path) {
    static const char *const endings[] = {".csproj", ".fsproj", ".vbproj"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (str_ends_with_ignoring_case(str_from(path), str_from(endings[i])))
            return path_kind(path) == PATH_FILE;
    return false;
}

bool stands_for_folder(const char *path) { return path_kind(path) == PATH_FOLDER || is_project_file(path); }

char *project_folder(const char *path) {
    if (!is_project_file(path))
        return path_kind(path) == PATH_FOLDER ? mem_copy_text(path) : NULL;
    Buf folder = {0};
    buf_add_str(&folder, path_folder(str_from(path)).size ? path_folder(str_from(path)) : STR("."));
    buf_cstr(&folder);
    return folder.data;
}

#define RESPONSE_FILE_ENDING ".ilc.rsp"
#define PUBLISH_AGAIN "publish again with -p:PublishAot=true -p:IlcGenerateMstatFile=true"

// Copying a tree gives its files times that differ a little, in any order. A build takes longer.
static bool is_newer(const char *path, const char *than) {
    return path_modified_ns(path) > path_modified_ns(than) + INT64_C(2000000000);
}

static Str without_extension(Str path) {
    return (Str){path.data, path.size - (path_file_name(path).size - path_stem(path).size)};
}

// The SDK writes the compiler's arguments into this file on every publish.
static bool omits_report(const char *response_file) {
    Input input;
    Span text;
    Error ignored;
    bool omits = input_open(&input, response_file, &ignored) && input_load(&input, &text, &ignored) &&
                 str_find(span_as_str(text), STR("--mstat")) < 0;
    input_close(&input);
    return omits;
}

bool report_is_current(const char *report, Error *error) {
    Arena arena = {0};
    Str path = str_from(report), name = path_file_name(path);
    const char *arguments = arena_printf(&arena, "%.*s" RESPONSE_FILE_ENDING, STR_ARG(without_extension(path))).data;
    const char *assembly =
        arena_printf(&arena, "%.*s../%.*s.dll", (int)(path.size - name.size), path.data, STR_ARG(path_stem(path))).data;
    const char *why = path_kind(arguments) != PATH_FILE ? NULL
                      : omits_report(arguments)         ? "the latest publish did not ask for one"
                      : is_newer(assembly, report)      ? "the project has been built again since"
                                                        : NULL;
    arena_free(&arena);
    return !why ||
           FAIL_IN(error, report, ERROR_INPUT, "this report comes from an earlier build: %s; " PUBLISH_AGAIN, why);
}

typedef struct Search {
    const char *path; // as given
    Str folder;
    PathList files;
    VEC(Str) projects;
    size_t projects_at_top;
} Search;

// The names on the way from the top to a file, and its own.
static Str below_top(const Search *search, Str path) {
    Str below = {path.data + search->folder.size, path.size - search->folder.size};
    return below.size && strchr("/\\", *below.data) ? (Str){below.data + 1, below.size - 1} : below;
}

static bool is_at_top(const Search *search, Str path) {
    return below_top(search, path).size == path_file_name(path).size;
}

// The folder or file that an "obj" on the path holds; nothing if there is no "obj".
static Str name_in_obj(const Search *search, Str path) {
    for (; path.size > search->folder.size && !is_at_top(search, path); path = path_folder(path))
        if (str_equal(path_file_name(path_folder(path)), STR("obj")))
            return path_file_name(path);
    return STR("");
}

static bool is_of_other_project(const Search *search, Str file) {
    for (size_t i = 0; i < search->projects.count; i++) {
        Str project = search->projects.items[i];
        bool is_beside = is_at_top(search, project);
        if (is_beside && (!is_project_file(search->path) || path_same_file(project.data, search->path)))
            continue;
        // Projects in one folder share its "obj", and with UseArtifactsOutput all share one, with a folder each.
        Str its_folder = {project.data, project.size - path_file_name(project).size};
        if (str_equal(name_in_obj(search, file), path_stem(project)) ||
            (is_beside ? str_equal(path_stem(file), path_stem(project)) : str_starts_with(file, its_folder)))
            return true;
    }
    return false;
}

static bool is_build_output(const Search *search, Str file) {
    return name_in_obj(search, file).size && !(search->projects_at_top && is_of_other_project(search, file));
}

static bool find_only_report(const Search *search, const char **found, Error *error) {
    enum { MOST_LISTED = 8 };
    Buf listed = {0};
    size_t reports = 0;
    for (int anywhere = 0; anywhere <= !search->projects.count && !reports; anywhere++) {
        for (size_t i = 0; i < search->files.paths.count; i++) {
            Str path = str_from(search->files.paths.items[i]);
            if (has_report_name(path) && (anywhere || is_build_output(search, path)) && reports++ < MOST_LISTED) {
                buf_printf(&listed, "%s%s", reports > 1 ? ", " : "", path.data);
                *found = path.data;
            }
        }
    }
    bool is_clear =
        reports <= 1 || FAIL_IN(error, search->path, ERROR_INPUT, "this folder holds %zu size reports; name one: %s%s",
                                reports, buf_cstr(&listed), reports > MOST_LISTED ? ", ..." : "");
    buf_free(&listed);
    return is_clear;
}

// Every publish lists what it wrote, in the folder of its configuration, framework and runtime.
static bool is_publish_list(Str path) {
    return str_starts_with(path_file_name(path), STR("PublishOutputs.")) && str_ends_with(path, STR(".txt"));
}

static bool is_source(const Search *search, Str file) {
    static const char *const endings[] = {".cs", ".fs", ".vb", ".props", ".targets"};
    bool has_ending = is_project_file(file.data);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        has_ending |= str_ends_with_ignoring_case(file, str_from(endings[i]));
    return has_ending && !name_in_obj(search, file).size;
}

// Among several projects, any native build may be the one that was meant. Within one, it is the latest publish. But
// the same sources may well be published once as native code and once for the JIT, to gate both.
static const char *publish_without_report(const Search *search, const char *report) {
    Str native = path_folder(str_from(report)), build = path_folder(native);
    const char *latest = report;
    bool has_new_source = false;
    for (size_t i = 0; i < search->files.paths.count; i++) {
        Str file = str_from(search->files.paths.items[i]);
        if (str_ends_with(file, STR(RESPONSE_FILE_ENDING)) && !str_equal(path_folder(file), native) &&
            is_build_output(search, file) && (!search->projects_at_top || is_newer(file.data, report)))
            return file.data;
        if (search->projects_at_top && is_publish_list(file) && is_build_output(search, file) &&
            path_modified_ns(file.data) > path_modified_ns(latest))
            latest = file.data;
        has_new_source = has_new_source || (is_source(search, file) && is_newer(file.data, report));
    }
    return has_new_source && is_newer(latest, report) && !str_equal(path_folder(str_from(latest)), build) ? latest
                                                                                                          : NULL;
}

// The search owns `folder`.
static Search search_folder(const char *path) {
    char *folder = project_folder(path);
    Search search = {.path = path, .folder = str_from(folder)};
    path_list_tree(&search.files, folder);
    for (size_t i = 0; i < search.files.paths.count; i++) {
        Str file = str_from(search.files.paths.items[i]);
        if (is_project_file(file.data)) {
            VEC_PUSH(&search.projects, file);
            search.projects_at_top += is_at_top(&search, file);
        }
    }
    return search;
}

static void search_free(Search *search) {
    VEC_FREE(&search->projects);
    path_list_free(&search->files);
    free((char *)search->folder.data);
}

bool project_find_report(const char *path, char **found, Error *error) {
    Search search = search_folder(path);
    const char *report = NULL;
    bool is_clear = find_only_report(&search, &report, error);
    const char *other = is_clear && report ? publish_without_report(&search, report) : NULL;
    if (other)
        is_clear = FAIL_IN(error, path, ERROR_INPUT,
                           "the publish in %.*s has no size report; " PUBLISH_AGAIN
                           ", or name the other build's report if you mean that one: %s",
                           STR_ARG(path_folder(str_from(other))), report);
    *found = is_clear && report ? mem_copy_text(report) : NULL;
    search_free(&search);
    return is_clear;
}

bool holds_one_project(const char *path) {
    if (path_kind(path) != PATH_FOLDER)
        return is_project_file(path);
    Search search = search_folder(path);
    bool has_one = search.projects_at_top == 1;
    search_free(&search);
    return has_one;
}

// Returns `path` if it is of this kind, and otherwise frees it.
static char *if_kind(Buf *path, PathKind kind) {
    if (path_kind(buf_cstr(path)) != kind)
        buf_free(path);
    return path->data;
}

// The list has the whole path of each file on a line. The folder is the shortest of theirs.
static char *folder_in_publish_list(const char *list) {
    Input input;
    Span text = {0};
    Error ignored;
    if (input_open(&input, list, &ignored))
        input_load(&input, &text, &ignored);
    Buf shortest = {0};
    for (Str rest = span_as_str(text); rest.size;) {
        Str folder = path_folder(str_take_until(&rest, '\n'));
        if (folder.size && (!shortest.size || folder.size < shortest.size)) {
            shortest.size = 0;
            buf_add_str(&shortest, folder);
        }
    }
    input_close(&input);
    return if_kind(&shortest, PATH_FOLDER);
}

char *project_published_folder(const char *path) {
    Search search = search_folder(path);
    const char *latest = NULL;
    bool has_assembly = false;
    for (size_t i = 0; i < search.files.paths.count; i++) {
        Str file = str_from(search.files.paths.items[i]);
        has_assembly |= is_at_top(&search, file) && str_ends_with(file, STR(".dll"));
        if (search.projects_at_top == 1 && is_publish_list(file) && is_build_output(&search, file) &&
            (!latest || path_modified_ns(file.data) > path_modified_ns(latest)))
            latest = file.data;
    }
    // An app may ship projects as content, such as templates.
    bool is_published = !search.projects.count || (!search.projects_at_top && has_assembly);
    char *found = is_published ? mem_copy_text(search.folder.data) : latest ? folder_in_publish_list(latest) : NULL;
    search_free(&search);
    return found;
}

static char *file_in(Str folder, const char *between, Str stem, const char *ending) {
    Buf path = {0};
    buf_printf(&path, "%.*s/%s%.*s%s", STR_ARG(folder.size ? folder : STR(".")), between, STR_ARG(stem), ending);
    return if_kind(&path, PATH_FILE);
}

static const char *const program_endings[] = {".exe", ".so", ".dylib", ".dll", ""};

Str program_stem(Str path) {
    Str name = path_file_name(path);
    size_t i = 0;
    while (!str_ends_with(name, str_from(program_endings[i])))
        i++;
    return (Str){name.data, name.size - strlen(program_endings[i])};
}

char *report_of_program(const char *program) {
    Str folder = path_folder(str_from(program)), stem = program_stem(str_from(program));
    char *beside = file_in(folder, "", stem, ".mstat");
    return beside ? beside : file_in(folder, RESULTS_FOLDER "/", stem, ".mstat");
}

char *program_in_folder(Str folder, const char *report) {
    char *found = NULL;
    for (size_t i = COUNT_OF(program_endings); i-- && !found;)
        found = file_in(folder, "", path_stem(str_from(report)), program_endings[i]);
    return found;
}

char *program_of_report(const char *report) {
    Str folder = path_folder(str_from(report));
    return program_in_folder(str_equal(path_file_name(folder), STR(RESULTS_FOLDER)) ? path_folder(folder) : folder,
                             report);
}
