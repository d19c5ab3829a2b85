// Imports whole tables of metadata, a batch of rows at a time. Each step of an import misses the processor's cache, and
// within a batch those misses overlap.
#include "format/ecma335/signature.h"
#include "import/metadata/metadata_rows.h"
#include "os/threads/parallel.h"

enum { BATCH = 64, MOST_BATCHED_ARGUMENTS = 8, FEWEST_SHARED_ROWS = 10000 };

typedef struct Batch {
    uint32_t first, count; // rows
    uint32_t ids[BATCH];   // 0 leaves a row to be imported on its own
} Batch;

static void intern_names(Interner *interner, const Metadata *metadata, Table table, unsigned column, const Batch *batch,
                         NameId *names) {
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t offset = md_cell(metadata, table, batch->first + i, column);
        if (offset < metadata->strings.size)
            __builtin_prefetch(metadata->strings.data + offset);
    }
    Str texts[BATCH] = {0};
    for (uint32_t i = 0; i < batch->count; i++)
        texts[i] = md_string(metadata, table, batch->first + i, column);
    interner_add_all(interner, texts, batch->count, names);
}

static void read_names(MetadataIds *module, Table table, unsigned column, const Batch *batch, NameId *names) {
    intern_names(&module->ids->names, module->metadata, table, column, batch, names);
}

static void prefetch_blobs(const Metadata *metadata, Table table, unsigned column, const Batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t offset = md_cell(metadata, table, batch->first + i, column);
        if (offset < metadata->blobs.size)
            __builtin_prefetch(metadata->blobs.data + offset);
    }
}

static void import_type_refs(MetadataIds *module, Batch *batch) {
    NameId name_spaces[BATCH], names[BATCH];
    read_names(module, TABLE_TYPE_REF, TYPE_REF_NAMESPACE, batch, name_spaces);
    read_names(module, TABLE_TYPE_REF, TYPE_REF_NAME, batch, names);
    for (uint32_t i = 0; i < batch->count; i++)
        batch->ids[i] = metadata_resolve_type_ref(module, batch->first + i, name_spaces[i], names[i]);
}

// The bytes of the arguments, or none if the row is anything but a sound instance with few of them.
static Str read_instance(MetadataIds *module, uint32_t row, TypeId *definition, TypeId *arguments) {
    Cursor in = signature_at(module, TABLE_TYPE_SPEC, row, TYPE_SPEC_SIGNATURE);
    if (cursor_u8(&in) != ELEMENT_INSTANCE)
        return STR("");
    *definition = metadata_read_type(module, &in);
    uint32_t count = cursor_compressed(&in);
    if (count > MOST_BATCHED_ARGUMENTS)
        return STR("");
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = metadata_read_type(module, &in);
    return in.failed ? STR("") : (Str){(const char *)arguments, count * sizeof *arguments};
}

static void import_instances(MetadataIds *module, Batch *batch) {
    prefetch_blobs(module->metadata, TABLE_TYPE_SPEC, TYPE_SPEC_SIGNATURE, batch);
    TypeId definitions[BATCH] = {0}, arguments[BATCH][MOST_BATCHED_ARGUMENTS];
    Str contents[BATCH] = {0};
    for (uint32_t i = 0; i < batch->count; i++)
        contents[i] = read_instance(module, batch->first + i, &definitions[i], arguments[i]);
    TypeListId lists[BATCH];
    interner_add_all(&module->ids->lists, contents, batch->count, lists);
    Quad keys[BATCH] = {0};
    for (uint32_t i = 0; i < batch->count; i++)
        keys[i] = (Quad){TYPE_INSTANCE, definitions[i], lists[i], 0};
    quads_find_all(&module->ids->types, keys, batch->count, batch->ids);
    for (uint32_t i = 0; i < batch->count; i++)
        if (!batch->ids[i] && lists[i])
            batch->ids[i] = ids_instance(module->ids, definitions[i], lists[i]);
}

static void add_methods(Identities *ids, const Method *methods, Batch *batch) {
    Quad keys[BATCH] = {0};
    for (uint32_t i = 0; i < batch->count; i++)
        keys[i] = (Quad){methods[i].owner, methods[i].name, methods[i].signature, methods[i].arguments};
    quads_find_all(&ids->methods, keys, batch->count, batch->ids);
    for (uint32_t i = 0; i < batch->count; i++)
        if (!batch->ids[i])
            batch->ids[i] = ids_method(ids, methods[i]);
}

static void import_member_signatures(MetadataIds *module, Batch *batch) {
    prefetch_blobs(module->metadata, TABLE_MEMBER_REF, MEMBER_REF_SIGNATURE, batch);
    for (uint32_t row = batch->first; row < batch->first + batch->count; row++)
        module->member_signatures[row] = metadata_method_signature(module, token_of(TABLE_MEMBER_REF, row));
}

static void import_member_refs(MetadataIds *module, Batch *batch) {
    Method methods[BATCH];
    for (uint32_t i = 0, row = batch->first; i < batch->count; i++, row++)
        methods[i] = metadata_read_member_ref(module, row, module->member_names[row], module->member_signatures[row]);
    add_methods(module->ids, methods, batch);
}

static void import_method_specs(MetadataIds *module, Batch *batch) {
    prefetch_blobs(module->metadata, TABLE_METHOD_SPEC, METHOD_SPEC_ARGUMENTS, batch);
    Method methods[BATCH];
    for (uint32_t i = 0; i < batch->count; i++)
        methods[i] = metadata_read_method_spec(module, batch->first + i);
    add_methods(module->ids, methods, batch);
}

static void import_method_defs(MetadataIds *module, Batch *batch) {
    const Metadata *metadata = module->metadata;
    prefetch_blobs(metadata, TABLE_METHOD_DEF, METHOD_DEF_SIGNATURE, batch);
    NameId names[BATCH];
    read_names(module, TABLE_METHOD_DEF, METHOD_DEF_NAME, batch, names);
    Method methods[BATCH];
    for (uint32_t i = 0; i < batch->count; i++) {
        Token token = token_of(TABLE_METHOD_DEF, batch->first + i);
        methods[i] = (Method){.owner = declaring_type(module, token), .name = names[i]};
        methods[i].signature = metadata_method_signature(module, token);
    }
    add_methods(module->ids, methods, batch);
}

static void import_table(MetadataIds *module, Table table, void (*import)(MetadataIds *, Batch *)) {
    uint32_t rows = md_row_count(module->metadata, table);
    for (uint32_t first = 1; first <= rows; first += BATCH) {
        Batch batch = {.first = first, .count = MIN_OF(rows - first + 1, BATCH)};
        import(module, &batch);
        for (uint32_t i = 0; i < batch.count; i++)
            if (batch.ids[i])
                ids_by_row(module, table)[first + i] = batch.ids[i];
    }
}

// The names of members take about as long as their types and signatures, and go into another set, so one thread can
// import each. The second must then leave the set of names alone.
static void import_half_of_members(void *context, size_t half) {
    MetadataIds *module = context;
    if (half == 0) {
        import_table(module, TABLE_TYPE_SPEC, import_instances);
        import_table(module, TABLE_MEMBER_REF, import_member_signatures);
        return;
    }
    // These are copies, because the other thread writes to their neighbours.
    Identities *ids = module->ids;
    Interner interner = ids->names;
    const Metadata *metadata = module->metadata;
    NameId *names = module->member_names;
    for (uint32_t first = 1, rows = md_row_count(metadata, TABLE_MEMBER_REF); first <= rows; first += BATCH)
        intern_names(&interner, metadata, TABLE_MEMBER_REF, MEMBER_REF_NAME,
                     &(Batch){.first = first, .count = MIN_OF(rows - first + 1, BATCH)}, names + first);
    ids->names = interner;
}

static void import_halves_side_by_side(MetadataIds *module) {
    module->names_are_busy = true;
    parallel_for(2, import_half_of_members, module);
    module->names_are_busy = false;
    // An instance that failed may only have needed a name, so it is tried again when it is asked for.
    uint32_t *instances = ids_by_row(module, TABLE_TYPE_SPEC);
    for (uint32_t row = 1; row <= md_row_count(module->metadata, TABLE_TYPE_SPEC); row++)
        instances[row] = instances[row] == UNUSABLE ? 0 : instances[row];
}

static void import_members(MetadataIds *module) {
    uint32_t rows = md_row_count(module->metadata, TABLE_MEMBER_REF);
    module->member_names = NEW_ARRAY(NameId, (size_t)rows + 1);
    module->member_signatures = NEW_ARRAY(SignatureId, (size_t)rows + 1);
    if (rows >= FEWEST_SHARED_ROWS) {
        import_halves_side_by_side(module);
    } else {
        import_half_of_members(module, 0);
        import_half_of_members(module, 1);
    }
    import_table(module, TABLE_MEMBER_REF, import_member_refs);
    free(module->member_names);
    free(module->member_signatures);
    module->member_names = module->member_signatures = NULL;
}

void metadata_import_references(MetadataIds *module) {
    const Metadata *metadata = module->metadata;
    size_t instances = md_row_count(metadata, TABLE_TYPE_SPEC);
    quads_reserve(&module->ids->types, instances + md_row_count(metadata, TABLE_TYPE_REF));
    quads_reserve(&module->ids->methods,
                  (size_t)md_row_count(metadata, TABLE_MEMBER_REF) + md_row_count(metadata, TABLE_METHOD_SPEC));
    import_table(module, TABLE_TYPE_REF, import_type_refs);
    import_members(module);
    import_table(module, TABLE_METHOD_SPEC, import_method_specs);
}

void metadata_import_definitions(MetadataIds *module) { import_table(module, TABLE_METHOD_DEF, import_method_defs); }
