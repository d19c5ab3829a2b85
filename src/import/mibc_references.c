// The rows are taken a column at a time, so that only one of the interners needs the processor's cache at once.
#include "import/mibc_references.h"

enum { BATCH = 256 };

static void import_types(MetadataIds *module, Table table) {
    for (uint32_t row = 1; row <= md_row_count(module->metadata, table); row++)
        metadata_type(module, token_of(table, row));
}

// Rows share signatures, which lie in the heap in the order of their first use.
static void import_signatures(MetadataIds *module, Quad *methods, uint32_t count) {
    const Metadata *metadata = module->metadata;
    enum { SHORTEST_SIGNATURE = 4 }; // with its length
    struct Cached {
        uint32_t offset;
        SignatureId signature;
    } *cache = NEW_ARRAY(struct Cached, metadata->blobs.size / SHORTEST_SIGNATURE + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset = md_cell(metadata, TABLE_MEMBER_REF, i + 1, MEMBER_REF_SIGNATURE);
        if (offset >= metadata->blobs.size)
            continue;
        struct Cached *cached = &cache[offset / SHORTEST_SIGNATURE];
        if (!cached->offset) {
            Cursor in = cursor_over(md_blob(metadata, TABLE_MEMBER_REF, i + 1, MEMBER_REF_SIGNATURE));
            *cached = (struct Cached){offset, metadata_read_signature(module, &in)};
        }
        methods[i].c = cached->offset == offset ? cached->signature : 0;
    }
    free(cache);
}

static void import_names(MetadataIds *module, Quad *methods, uint32_t count) {
    Str texts[BATCH];
    NameId names[BATCH];
    for (uint32_t first = 0; first < count; first += BATCH) {
        uint32_t size = MIN_OF(count - first, BATCH);
        for (uint32_t i = 0; i < size; i++)
            texts[i] = md_string(module->metadata, TABLE_MEMBER_REF, first + i + 1, MEMBER_REF_NAME);
        interner_add_all(&module->ids->names, texts, size, names);
        for (uint32_t i = 0; i < size; i++)
            methods[first + i].b = names[i];
    }
}

void import_method_references(MetadataIds *module) {
    uint32_t count = md_row_count(module->metadata, TABLE_MEMBER_REF);
    Quad *methods = NEW_ARRAY(Quad, count); // as method_get reads them
    import_types(module, TABLE_TYPE_REF);
    import_types(module, TABLE_TYPE_SPEC);
    import_signatures(module, methods, count);
    import_names(module, methods, count);
    for (uint32_t i = 0; i < count; i++)
        methods[i].a = metadata_type(module, md_token(module->metadata, TABLE_MEMBER_REF, i + 1, MEMBER_REF_PARENT));

    module->by_row[TABLE_MEMBER_REF] = NEW_ARRAY(MethodId, (size_t)count + 1);
    MethodId *found = module->by_row[TABLE_MEMBER_REF] + 1;
    quads_find_all(&module->ids->methods, methods, count, found);
    for (uint32_t i = 0; i < count; i++)
        if (!found[i])
            found[i] = ids_method(module->ids, (Method){methods[i].a, methods[i].b, methods[i].c, 0});
    free(methods);
    for (uint32_t row = 1; row <= md_row_count(module->metadata, TABLE_METHOD_SPEC); row++)
        metadata_method(module, token_of(TABLE_METHOD_SPEC, row));
}
