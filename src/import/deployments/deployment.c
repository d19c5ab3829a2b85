#include "import/deployments/deployment.h"

#include "codec/zip.h"
#include "format/native/tables.h"
#include "format/r2r/image.h"
#include "import/deployments/containers.h"
#include "import/deployments/host_files.h"
#include "import/deployments/packages.h"
#include "os/threads/progress.h"

// Linux lets a process have about 65,000 mappings, and a web app may ship more files than that.
enum { MOST_SMALL_MAPPINGS = 10000, SMALL_FILE = 1 << 20 };

static bool add_input(Deployment *deployment, Input *input, Str path, bool is_top, Error *error) {
    Span content;
    bool is_copied = deployment->inputs.count > MOST_SMALL_MAPPINGS && input->size < SMALL_FILE;
    if (!(is_copied ? input_load_copy : input_load)(input, &content, error))
        return false;
    input_release_descriptor(input);
    deployment->expansion_left = MIN_OF(deployment->expansion_left + content.size * MOST_EXPANSION, UINT32_MAX);
    size_t first = deployment->pieces.count;
    if (!deployment_add_file(deployment, path, content, is_top, error))
        return BLAME(error, input->name);
    if (input->is_file && deployment->pieces.items[first].content.data == content.data)
        deployment->pieces.items[first].location = input->name;
    return true;
}

static Input *new_input(Deployment *deployment) {
    Input *input = NEW(Input);
    VEC_PUSH(&deployment->inputs, input);
    return input;
}

static bool add_folder(Deployment *deployment, const char *folder, Error *error) {
    PathList files = {0};
    bool added = path_list_every_file(&files, folder, error);
    for (size_t i = 0; added && i < files.paths.count; i++) {
        const char *path = files.paths.items[i], *inside = path + strlen(folder);
        Input *input = new_input(deployment);
        added = progress_check(error) && input_open(input, path, error) &&
                add_input(deployment, input, str_from(inside + (*inside == '/')), false, error);
    }
    path_list_free(&files);
    return added;
}

static bool has_symbols_only(Str path, Span content) {
    return str_starts_with(span_as_str(content), STR("BSJB")) ||
           str_starts_with(span_as_str(content), STR("Microsoft C/C++ MSF")) || str_find(path, STR(".dSYM/")) >= 0 ||
           str_ends_with(path, STR(".dbg")) || str_ends_with(path, STR(".dwarf")) || str_ends_with(path, STR(".pdb"));
}

static bool is_documentation(Str path, Span content) {
    Str head = {(const char *)content.data, MIN_OF(content.size, 512)};
    return str_ends_with_ignoring_case(path, STR(".xml")) && str_find(head, STR("<doc")) >= 0 &&
           (str_find(head, STR("<assembly>")) >= 0 || str_find(head, STR("<members>")) >= 0);
}

static FileRole role_of_native(const Piece *piece, Str path) {
    PeImage image;
    if (pe_open(&image, piece->content, &(Error){0}) && r2r_is_present(&image))
        return ROLE_COMPOSITE;
    // The search for the tables reads the whole file, which is not worth it for a library that gives no sign.
    NativeProgram program;
    bool is_worth_search = piece->file.is_top || !is_named_as_library(path);
    bool is_native_aot =
        native_open(&program, piece->content, &(Error){0}) &&
        (program.layout.bytes[NATIVE_MANAGED_CODE] || (is_worth_search && native_tables(piece->content).rows.size));
    native_close(&program);
    return is_native_aot ? ROLE_NATIVE_AOT : ROLE_NATIVE;
}

static void open_assembly(Deployment *deployment, Piece *piece) {
    Str path = piece_path(deployment, piece);
    Metadata metadata;
    Error problem;
    bool is_assembly = metadata_open_image(&metadata, &(PeImage){0}, piece->content, &problem);
    if (!is_assembly && !error_is_other_kind(&problem)) {
        deployment_note_problem(deployment, &deployment->unreadable, path, &problem);
        piece->part = "unreadable";
        return;
    }
    bool has_manifest = is_assembly && md_row_count(&metadata, TABLE_ASSEMBLY);
    Str stem = has_manifest ? md_string(&metadata, TABLE_ASSEMBLY, 1, ASSEMBLY_NAME) : path_stem(path);
    // The number keeps files of one name apart, and the extension lets the set find the assembly by its name.
    Str name = arena_printf(&deployment->text, "%d/%.*s.dll", (int)(piece - deployment->pieces.items), STR_ARG(stem));
    piece->file.role = has_manifest ? ROLE_ASSEMBLY : role_of_native(piece, path);
    if (piece->file.role != ROLE_COMPOSITE && !is_assembly)
        return;
    piece->in_set = (BundledFile){name, piece->content, piece->content.size, .is_native = !has_manifest};
    assemblies_add_in_memory(deployment->assemblies, name, &piece->in_set);
    if (piece->file.role == ROLE_COMPOSITE)
        return;
    piece->assembly = assemblies_open(deployment->assemblies, name.data, &problem);
    piece->file.assembly = piece->assembly->name;
    piece->file.role = md_string(&metadata, TABLE_ASSEMBLY, 1, ASSEMBLY_CULTURE).size ? ROLE_SATELLITE : ROLE_ASSEMBLY;
}

static void recognize(Deployment *deployment, Piece *piece) {
    Str path = piece_path(deployment, piece);
    // A size report and a profile have the form of an assembly, but hold no code.
    if (piece->part || !piece->content.size || str_ends_with(path, STR(".mstat")) || str_ends_with(path, STR(".mibc")))
        return;
    if (has_symbols_only(path, piece->content))
        piece->file.role = ROLE_SYMBOLS;
    else if (pe_has_magic(piece->content))
        open_assembly(deployment, piece);
    else if (native_has_magic(piece->content))
        piece->file.role = role_of_native(piece, path);
    else if (is_documentation(path, piece->content))
        piece->file.role = ROLE_DOCUMENTATION;
}

bool deployment_open(Deployment *deployment, Identities *ids, const char *path, Input *input,
                     const char *const *references, Error *error) {
    *deployment = (Deployment){.ids = ids, .assemblies = assemblies_new(ids), .expansion_left = ALWAYS_EXPANDED};
    assemblies_ignore_hints(deployment->assemblies);
    Input *own = input->name ? new_input(deployment) : NULL;
    if (own) {
        *own = *input;
        *input = (Input){0};
    }
    if (!(own ? add_input(deployment, own, path_file_name(str_from(path)), true, error)
              : add_folder(deployment, path, error)))
        return false;
    for (size_t i = 0; i < deployment->pieces.count; i++)
        recognize(deployment, &deployment->pieces.items[i]);
    deployment_find_packages(deployment);
    deployment_read_runtime_config(deployment);
    return assemblies_add_references(deployment->assemblies, references, error);
}

bool deployment_has_code(const Deployment *deployment) {
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        FileRole role = deployment->pieces.items[i].file.role;
        if (role >= ROLE_ASSEMBLY && role <= ROLE_NATIVE_AOT)
            return true;
    }
    return false;
}

bool deployment_is_intact(const Deployment *deployment, Error *error) {
    for (size_t i = 0; i < deployment->inputs.count; i++)
        if (!input_check_unchanged(deployment->inputs.items[i], error))
            return false;
    return true;
}

void deployment_close(Deployment *deployment) {
    assemblies_free(deployment->assemblies);
    for (size_t i = deployment->inputs.count; i--;) {
        input_close(deployment->inputs.items[i]);
        free(deployment->inputs.items[i]);
    }
    for (size_t i = 0; i < deployment->expansions.count; i++)
        buf_free(&deployment->expansions.items[i]);
    interner_free(&deployment->runtime_config.switches);
    VEC_FREE(&deployment->inputs);
    VEC_FREE(&deployment->expansions);
    VEC_FREE(&deployment->pieces);
    arena_free(&deployment->text);
    *deployment = (Deployment){0};
}
