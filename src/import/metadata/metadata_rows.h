// Declares the steps of importing one row, which metadata_ids.c and metadata_batches.c share.
#pragma once

#include "import/metadata/metadata_ids.h"

// Cached for a row that is being imported or has failed, so that a cycle ends and a failure is paid for once.
#define UNUSABLE UINT32_MAX

static inline Cursor signature_at(MetadataIds *module, Table table, uint32_t row, unsigned column) {
    enum { ALWAYS_READ = 64 };
    Span blob = md_blob(module->metadata, table, row, column);
    if (UNLIKELY(blob.size > ALWAYS_READ)) {
        module->met_limit |= blob.size > module->signature_bytes_left;
        blob.size = blob.size <= module->signature_bytes_left ? blob.size : 0;
        module->signature_bytes_left -= blob.size;
    }
    return cursor_over(blob);
}

ALWAYS_INLINE uint32_t *ids_by_row(MetadataIds *module, Table table) {
    if (UNLIKELY(!module->by_row[table]))
        module->by_row[table] = NEW_ARRAY(uint32_t, (size_t)md_row_count(module->metadata, table) + 1);
    return module->by_row[table];
}

static inline TypeId declaring_type(MetadataIds *module, Token member) {
    return metadata_type(module, token_of(TABLE_TYPE_DEF, md_declaring_type(module->metadata, member)));
}

TypeId metadata_resolve_type_ref(MetadataIds *module, uint32_t row, NameId name_space, NameId name);
// `signature` is 0 if it has not been imported yet.
Method metadata_read_member_ref(MetadataIds *module, uint32_t row, NameId name, SignatureId signature);
// Returns a zeroed Method if the row is damaged.
Method metadata_read_method_spec(MetadataIds *module, uint32_t row);
