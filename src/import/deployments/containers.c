#include "import/deployments/containers.h"

#include "base/text.h"
#include "codec/zip.h"
#include "format/android/store.h"
#include "format/native/layout.h"

// A zip of an Android package, with a store of compressed assemblies in a library, is five deep.
enum { DEEPEST_NESTING = 6, MOST_PIECES = 1000000 };

// A file that is about to be added.
typedef struct Member {
    Str path;
    Span content;
    unsigned depth;
    bool is_top;
} Member;

int64_t next_share(Shares *shares, uint64_t unpacked) {
    shares->seen += unpacked;
    uint64_t before = shares->given;
    if (shares->seen >= shares->unpacked)
        shares->given = shares->packed;
    else if (shares->packed == shares->unpacked)
        shares->given = shares->seen;
    else
        shares->given = (uint64_t)((double)shares->seen / (double)shares->unpacked * (double)shares->packed);
    return (int64_t)(shares->given - before);
}

void deployment_note_problem(Deployment *deployment, Problems *problems, Str path, const Error *problem) {
    if (problems->count++)
        return;
    problems->first = *problem;
    error_name_file(&problems->first, arena_copy(&deployment->text, path).data);
}

static Piece *add_piece(Deployment *deployment, const Member *member, uint64_t size) {
    SizeFile file = {.path = ids_name(deployment->ids, member->path), .bytes = (int64_t)size, .is_top = member->is_top};
    VEC_PUSH(&deployment->pieces, (Piece){.file = file, .size = size});
    return &deployment->pieces.items[deployment->pieces.count - 1];
}

static void add_leaf(Deployment *deployment, const Member *member) {
    add_piece(deployment, member, member->content.size)->content = member->content;
}

static void add_closed(Deployment *deployment, const Member *member, uint64_t size, const Error *problem) {
    deployment_note_problem(deployment, &deployment->unreadable, member->path, problem);
    add_piece(deployment, member, size)->part = "unreadable";
}

static void add_overhead(Deployment *deployment, const Member *container, uint64_t held, const char *part) {
    Piece *piece = add_piece(deployment, container, container->content.size - held);
    piece->part = part;
    piece->file.role = ROLE_CONTAINER;
}

// The files of the container that the user named have the paths that they would have in a folder.
static Member member_of(Deployment *deployment, const Member *container, Str name, Span content) {
    Str path = container->is_top
                   ? name
                   : arena_printf(&deployment->text, "%.*s/%.*s", STR_ARG(container->path), STR_ARG(name));
    return (Member){path, content, container->depth + 1, false};
}

static bool add_member(Deployment *deployment, const Member *member, Error *error);

// The pieces of a member share its packed bytes.
static void add_packed(Deployment *deployment, const Member *member, uint64_t packed) {
    size_t first = deployment->pieces.count;
    Error problem;
    if (!add_member(deployment, member, &problem))
        add_closed(deployment, member, member->content.size, &problem);
    Shares shares = {.packed = packed, .unpacked = member->content.size};
    deployment->is_packed |= packed != member->content.size;
    for (size_t i = first; i < deployment->pieces.count; i++) {
        SizeFile *file = &deployment->pieces.items[i].file;
        file->bytes = next_share(&shares, (uint64_t)file->bytes);
    }
}

// Returns the buffer into which to expand, or NULL past the limit. It lasts until the next call.
static Buf *new_expansion(Deployment *deployment, uint64_t size, Error *error) {
    if (size > deployment->expansion_left) {
        error_set_past_limit(error, "the deployment expands past the limit of %d times its size, or of 4 GB; unpack it",
                             MOST_EXPANSION);
        return NULL;
    }
    deployment->expansion_left -= size;
    VEC_PUSH(&deployment->expansions, (Buf){0});
    return &deployment->expansions.items[deployment->expansions.count - 1];
}

static bool check_count(const Deployment *deployment, size_t count, Error *error) {
    return deployment->pieces.count + count <= MOST_PIECES ||
           FAIL_LIMIT(error, "it holds more than the limit of %s; name a part of it",
                      text_plural(MOST_PIECES, "file").text);
}

// Windows PowerShell and .NET Framework write backslashes.
static Str entry_path(Deployment *deployment, const ZipReader *zip, size_t index) {
    Str path = arena_copy(&deployment->text, zip_entry(zip, index).name);
    for (char *slash = (char *)path.data; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

// Zipping a folder puts its name before every path. Returns the length of that name with its slash, or 0.
static size_t shared_folder_size(const ZipReader *zip) {
    Str first = zip_entry_count(zip) ? zip_entry(zip, 0).name : STR("");
    Str folder = {first.data, MIN_OF(strcspn(first.data, "/\\") + 1, first.size)};
    bool holds_file = false;
    for (size_t i = 0; i < zip_entry_count(zip); i++) {
        Str name = zip_entry(zip, i).name;
        if (!str_starts_with(name, folder))
            return 0;
        holds_file |= name.size > folder.size && path_file_name(name).size == name.size - folder.size;
    }
    return holds_file ? folder.size : 0;
}

static bool add_zip(Deployment *deployment, const Member *archive, Error *error) {
    ZipReader *zip = zip_open(archive->content, error);
    if (!zip)
        return false;
    uint64_t held = 0;
    for (size_t i = 0; i < zip_entry_count(zip); i++)
        held += zip_entry(zip, i).packed_size;
    bool is_sound = check_count(deployment, zip_entry_count(zip), error) &&
                    (held <= archive->content.size ||
                     FAIL(error, ERROR_DAMAGED, "the entries of the zip archive overlap; make it again"));
    size_t skipped = archive->is_top ? shared_folder_size(zip) : 0;
    for (size_t i = 0; is_sound && i < zip_entry_count(zip); i++) {
        ZipEntry entry = zip_entry(zip, i);
        Str path = entry_path(deployment, zip, i);
        Member member = member_of(deployment, archive, (Str){path.data + skipped, path.size - skipped}, (Span){0});
        Error problem;
        Buf *content = new_expansion(deployment, entry.size, &problem);
        if (str_ends_with(path, STR("/"))) {
            held -= entry.packed_size;
        } else if (content && zip_extract(zip, i, entry.size, content, &problem)) {
            member.content = buf_span(content);
            add_packed(deployment, &member, entry.packed_size);
        } else {
            add_closed(deployment, &member, entry.packed_size, &problem);
        }
    }
    if (is_sound)
        add_overhead(deployment, archive, held, "zip directory and padding");
    zip_close(zip);
    return is_sound;
}

static void add_bundled(Deployment *deployment, const Member *app, const BundledFile *file) {
    Member member = member_of(deployment, app, file->path, (Span){0});
    Error problem;
    Buf *storage = new_expansion(deployment, file->is_compressed ? file->size : 0, &problem);
    if (storage && bundle_extract(file, storage, &member.content, &problem))
        add_packed(deployment, &member, file->stored.size);
    else
        add_closed(deployment, &member, file->stored.size, &problem);
}

static bool add_bundle(Deployment *deployment, const Member *app, const BundledFiles *files, Error *error) {
    if (!check_count(deployment, files->count, error))
        return false;
    uint64_t held = 0, host_size = app->content.size;
    for (size_t i = 0; i < files->count; i++) {
        add_bundled(deployment, app, &files->items[i]);
        held += files->items[i].stored.size;
        host_size = MIN_OF(host_size, (uint64_t)(files->items[i].stored.data - app->content.data));
    }
    host_size = MIN_OF(host_size, app->content.size - held);
    add_leaf(deployment, &(Member){.path = app->path, .content = span_slice(app->content, 0, host_size)});
    add_overhead(deployment, app, held + host_size, "list of files and padding");
    return true;
}

// The first version of the store keeps its names in another file, but each assembly knows its own.
static void name_by_metadata(Deployment *deployment, const Member *store) {
    Piece *piece = &deployment->pieces.items[deployment->pieces.count - 1];
    Metadata metadata;
    if (!metadata_open_image(&metadata, &(PeImage){0}, piece->content, &(Error){0}))
        return;
    Str culture = md_string(&metadata, TABLE_ASSEMBLY, 1, ASSEMBLY_CULTURE);
    Str name = arena_printf(&deployment->text, "%.*s%s%.*s", STR_ARG(culture), culture.size ? "/" : "",
                            STR_ARG(md_string(&metadata, TABLE_MODULE, 1, MODULE_NAME)));
    piece->file.path = ids_name(deployment->ids, member_of(deployment, store, name, (Span){0}).path);
}

static void add_stored(Deployment *deployment, const Member *store, const StoredAssembly *assembly) {
    Member image = member_of(deployment, store, assembly->name.size ? assembly->name : STR("unnamed"), assembly->image);
    if (image.content.size) {
        add_packed(deployment, &image, image.content.size);
        if (!assembly->name.size)
            name_by_metadata(deployment, store);
        image.path = piece_path(deployment, &deployment->pieces.items[deployment->pieces.count - 1]);
    }
    if (assembly->symbols.size)
        add_leaf(deployment, &(Member){.path = arena_printf(&deployment->text, "%.*s.pdb", STR_ARG(image.path)),
                                       .content = assembly->symbols});
    if (assembly->config.size)
        add_leaf(deployment, &(Member){.path = arena_printf(&deployment->text, "%.*s.config", STR_ARG(image.path)),
                                       .content = assembly->config});
}

// `store` lies in `file`, which may be a library that only wraps it.
static bool add_store(Deployment *deployment, const Member *file, Span store, Error *error) {
    StoredAssemblies assemblies = {0};
    bool listed = android_list_store(store, &assemblies, error) && check_count(deployment, assemblies.count, error);
    uint64_t held = 0;
    for (size_t i = 0; listed && i < assemblies.count; i++) {
        add_stored(deployment, file, &assemblies.items[i]);
        held += assemblies.items[i].image.size + assemblies.items[i].symbols.size + assemblies.items[i].config.size;
    }
    if (listed)
        add_overhead(deployment, file, held, "index of the assembly store");
    VEC_FREE(&assemblies);
    return listed;
}

// The assembly takes the place of the file, which may be a library that only wraps it.
static bool add_wrapped(Deployment *deployment, const Member *file, Span payload, Error *error) {
    Member assembly = {file->path, payload, file->depth + 1, file->is_top};
    if (android_is_compressed(payload)) {
        Buf *content = new_expansion(deployment, android_expanded_size(payload), error);
        if (!content || !android_expand(payload, content, error))
            return false;
        assembly.content = buf_span(content);
    }
    add_packed(deployment, &assembly, file->content.size);
    return true;
}

// Android unpacks only libraries for each processor, so assemblies travel in a section of one.
static Span android_payload(Span file) {
    NativeProgram program = {0};
    bool is_library = native_has_magic(file) && native_open(&program, file, &(Error){0});
    Span payload = is_library ? native_section_named(&program, STR("payload")).data : (Span){0};
    native_close(&program);
    return payload.size ? payload : file;
}

// A search for the marker of a single-file app reads the whole host, so libraries are spared it.
static bool may_be_bundle(const Member *member) {
    return (native_has_magic(member->content) || pe_has_magic(member->content)) && !is_named_as_library(member->path);
}

static bool add_member(Deployment *deployment, const Member *member, Error *error) {
    if (member->depth > DEEPEST_NESTING)
        return FAIL_LIMIT(error, "archives nest deeper than the limit of %d; unpack the outer ones", DEEPEST_NESTING);
    if (zip_has_magic(member->content))
        return add_zip(deployment, member, error);
    Span payload = android_payload(member->content);
    if (android_is_store(payload))
        return add_store(deployment, member, payload, error);
    if (android_is_compressed(payload) || (payload.data != member->content.data && pe_has_magic(payload)))
        return add_wrapped(deployment, member, payload, error);
    if (str_starts_with(span_as_str(payload), STR("XAZS")))
        return FAIL(error, ERROR_UNSUPPORTED, "aotkit cannot expand an assembly that is compressed with Zstandard");
    BundledFiles files = {0};
    bool is_tried = may_be_bundle(member);
    bool added =
        is_tried && bundle_list_files(member->content, &files, error) && add_bundle(deployment, member, &files, error);
    VEC_FREE(&files);
    if (added || (is_tried && !error_is_other_kind(error)))
        return added;
    add_leaf(deployment, member);
    return true;
}

bool deployment_add_file(Deployment *deployment, Str path, Span content, bool is_top, Error *error) {
    Member member = {path, content, 0, is_top};
    if (is_top)
        return add_member(deployment, &member, error);
    add_packed(deployment, &member, content.size);
    return true;
}
