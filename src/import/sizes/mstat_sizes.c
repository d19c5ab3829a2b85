#include "import/sizes/mstat_sizes.h"

#include "base/text.h"
#include "format/ecma335/signature.h"
#include "import/metadata/metadata_ids.h"

// From version 2.1 these blobs are listed twice: whole, and piece by piece in a stream of their own.
static const char *const itemised_blobs[MSTAT_STREAM_COUNT] = {
    [MSTAT_RVA_FIELDS] = "FieldRvaData",
    [MSTAT_FROZEN_OBJECTS] = "ArrayOfFrozenObjects",
    [MSTAT_RESOURCES] = "ResourceData",
};

typedef struct Importer {
    Sizes *sizes;
    MetadataIds tokens;
    Buf text;
    Map blobs; // a name to its item, from 1
    size_t first_blob;
    uint64_t unnamed;
    uint32_t *body_bytes; // by method_slot
    TypeId *outlines;     // by TypeSpec
} Importer;

static NameId import_text(Importer *importer, Span utf16) {
    importer->text.size = 0;
    buf_from_utf16(&importer->text, utf16);
    return ids_name(importer->sizes->ids, buf_str(&importer->text));
}

static void add_to_blob(Importer *importer, NameId name, int64_t bytes) {
    Sizes *sizes = importer->sizes;
    uint32_t *position = map_slot(&importer->blobs, name);
    if (!*position) {
        importer->first_blob = MIN_OF(importer->first_blob, sizes->items.count);
        sizes_add(sizes, (SizeItem){.kind = SIZE_BLOB, .subject = name});
        *position = (uint32_t)sizes->items.count;
    }
    sizes->items.items[*position - 1].bytes += bytes;
    sizes->total += bytes;
}

// The named type under an instantiation, with none of the work of reading its arguments.
static Token definition_of(const Metadata *metadata, uint32_t type_spec) {
    Cursor in = cursor_over(md_blob(metadata, TABLE_TYPE_SPEC, type_spec, TYPE_SPEC_SIGNATURE));
    uint8_t element = cursor_u8(&in);
    while (element == ELEMENT_INSTANCE || element == ELEMENT_VECTOR)
        element = cursor_u8(&in);
    return element == ELEMENT_CLASS || element == ELEMENT_VALUE_TYPE
               ? coded_to_token(CODED_TYPE_DEF_OR_REF, cursor_compressed(&in))
               : token_of(TABLE_TYPE_SPEC, type_spec);
}

// In the order of the file, which is many times faster than the order of use in a large report.
static void outline_instances(Importer *importer) {
    const Metadata *metadata = importer->tokens.metadata;
    uint32_t rows = md_row_count(metadata, TABLE_TYPE_SPEC);
    importer->outlines = NEW_ARRAY(TypeId, (size_t)rows + 1);
    for (uint32_t row = 1; row <= rows; row++)
        importer->outlines[row] = metadata_type(&importer->tokens, definition_of(metadata, row));
}

static TypeId import_outline(Importer *importer, Token token) {
    const Metadata *metadata = importer->tokens.metadata;
    if (token_table(token) == TABLE_METHOD_SPEC)
        token = md_token(metadata, TABLE_METHOD_SPEC, token_row(token), METHOD_SPEC_METHOD);
    if (token_table(token) == TABLE_MEMBER_REF)
        token = md_token(metadata, TABLE_MEMBER_REF, token_row(token), MEMBER_REF_PARENT);
    return token_table(token) == TABLE_TYPE_SPEC && md_has_row(metadata, token)
               ? importer->outlines[token_row(token)]
               : metadata_type(&importer->tokens, token);
}

// In place, because copying an item just after its fields were set stalls the processor.
static void import_item(Importer *importer, MstatStream stream, const MstatRecord *record, SizeItem *item) {
    MetadataIds *tokens = &importer->tokens;
    *item = (SizeItem){.bytes = (int64_t)record->bytes + record->gc_bytes + record->eh_bytes,
                       .gc_bytes = record->gc_bytes,
                       .eh_bytes = record->eh_bytes,
                       .node = stream == MSTAT_FOLDED_METHODS ? 0 : record->node};
    if (importer->sizes->is_outline && (stream <= MSTAT_TYPES || stream == MSTAT_FOLDED_METHODS)) {
        item->kind = stream == MSTAT_METHODS ? SIZE_METHOD : stream == MSTAT_TYPES ? SIZE_TYPE : SIZE_FOLDED;
        item->subject = item->owner = import_outline(importer, record->subject);
        return;
    }
    switch (stream) {
    case MSTAT_METHODS:
    case MSTAT_FOLDED_METHODS:
        item->kind = stream == MSTAT_METHODS ? SIZE_METHOD : SIZE_FOLDED;
        item->subject = metadata_method(tokens, record->subject);
        item->owner = method_get(tokens->ids, item->subject).owner;
        if (item->kind == SIZE_FOLDED)
            item->related = metadata_method(tokens, record->related);
        break;
    case MSTAT_TYPES:
        item->kind = SIZE_TYPE;
        item->subject = item->owner = metadata_type(tokens, record->subject);
        break;
    case MSTAT_RVA_FIELDS:
        item->kind = SIZE_FIELD_DATA;
        item->subject = metadata_field(tokens, record->subject);
        item->owner = field_get(tokens->ids, item->subject).owner;
        break;
    case MSTAT_FROZEN_OBJECTS:
        item->subject = metadata_type(tokens, record->subject);
        item->owner = metadata_type(tokens, record->related);
        item->kind = item->subject == TYPE_ID_STRING && !item->owner ? SIZE_STRING : SIZE_FROZEN_OBJECT;
        break;
    case MSTAT_RESOURCES:
        item->kind = SIZE_RESOURCE;
        item->subject = import_text(importer, record->text);
        item->related = metadata_name(tokens, TABLE_ASSEMBLY_REF, token_row(record->subject), ASSEMBLY_REF_NAME);
        break;
    default:
        item->kind = SIZE_BLOB;
        item->subject = import_text(importer, record->text);
        break;
    }
}

static size_t method_slot(const Metadata *metadata, Token method) {
    return token_row(method) +
           (token_table(method) == TABLE_METHOD_SPEC ? md_row_count(metadata, TABLE_MEMBER_REF) : 0);
}

static bool import_stream(Importer *importer, const Mstat *mstat, MstatStream stream, Error *error) {
    Sizes *sizes = importer->sizes;
    int64_t total_before = sizes->total;
    MstatRecords records = mstat_records(mstat, stream);
    for (MstatRecord record; mstat_next(&records, &record);) {
        VEC_RESERVE(&sizes->items, sizes->items.count + 1);
        SizeItem *item = &sizes->items.items[sizes->items.count];
        import_item(importer, stream, &record, item);
        if (stream == MSTAT_METHODS)
            importer->body_bytes[method_slot(&mstat->metadata, record.subject)] = record.bytes + record.gc_bytes;
        else if (stream == MSTAT_FOLDED_METHODS)
            item->saved_bytes = importer->body_bytes[method_slot(&mstat->metadata, record.related)];
        importer->unnamed += !item->subject;
        if (!item->subject) {
            add_to_blob(importer, ids_name(sizes->ids, STR("Unreadable")), item->bytes);
        } else if (item->kind == SIZE_BLOB) {
            add_to_blob(importer, item->subject, item->bytes);
        } else {
            sizes->items.count++;
            sizes->total += item->bytes;
        }
    }
    NameId whole = itemised_blobs[stream] ? ids_name(sizes->ids, str_from(itemised_blobs[stream])) : 0;
    if (whole && map_get(&importer->blobs, whole))
        add_to_blob(importer, whole, total_before - sizes->total);
    return mstat_records_finish(&records, error);
}

// What is left of a blob whose pieces are all listed.
static void drop_empty_blobs(Sizes *sizes, size_t first_blob) {
    size_t kept = MIN_OF(first_blob, sizes->items.count);
    for (size_t i = kept; i < sizes->items.count; i++)
        if (sizes->items.items[i].kind != SIZE_BLOB || sizes->items.items[i].bytes)
            sizes->items.items[kept++] = sizes->items.items[i];
    sizes->items.count = kept;
}

bool mstat_check(const Mstat *mstat, Error *error) {
    for (MstatStream stream = 0; stream < MSTAT_STREAM_COUNT; stream++) {
        MstatRecords records = mstat_records(mstat, stream);
        for (MstatRecord record; mstat_next(&records, &record);)
            continue;
        if (!mstat_records_finish(&records, error))
            return false;
    }
    return true;
}

static Str node_name(const void *mstat, uint32_t node) { return mstat_node_name(mstat, node); }

bool mstat_import(const Mstat *mstat, const char *name, Sizes *sizes, Warnings *warnings, Error *error) {
    sizes->node_name = node_name;
    sizes->source = mstat;
    Importer importer = {.sizes = sizes, .first_blob = SIZE_MAX};
    metadata_ids_init(&importer.tokens, sizes->ids, &mstat->metadata);
    if (sizes->is_outline)
        outline_instances(&importer);
    else
        metadata_import_references(&importer.tokens);
    Token last_method = token_of(TABLE_METHOD_SPEC, md_row_count(&mstat->metadata, TABLE_METHOD_SPEC));
    importer.body_bytes = NEW_ARRAY(uint32_t, method_slot(&mstat->metadata, last_method) + 1);
    // Nearly every record has a row of its own for its method or type.
    VEC_RESERVE(&sizes->items, method_slot(&mstat->metadata, last_method) +
                                   md_row_count(&mstat->metadata, TABLE_TYPE_SPEC) +
                                   md_row_count(&mstat->metadata, TABLE_TYPE_REF));
    bool imported = true;
    for (MstatStream stream = 0; imported && stream < MSTAT_STREAM_COUNT; stream++)
        imported = import_stream(&importer, mstat, stream, error);
    metadata_ids_free(&importer.tokens);
    drop_empty_blobs(sizes, importer.first_blob);
    free(importer.body_bytes);
    free(importer.outlines);
    if (imported && importer.unnamed)
        warnings_add(warnings, "unreadable_records", importer.unnamed,
                     "%s: the names of %s are damaged or nest deeper than %d; their bytes are counted as 'Unreadable'",
                     name, text_plural(importer.unnamed, "record").text, DEEPEST_TYPE);
    if (imported && mstat->major == MSTAT_NEWEST_MAJOR && mstat->minor > MSTAT_NEWEST_MINOR)
        warnings_add(warnings, "newer_version", 1,
                     "%s: version %u.%u is newer than %d.%d; the totals are right, but any detail that the newer "
                     "version adds is not shown",
                     name, mstat->major, mstat->minor, MSTAT_NEWEST_MAJOR, MSTAT_NEWEST_MINOR);
    map_free(&importer.blobs);
    buf_free(&importer.text);
    return imported;
}
