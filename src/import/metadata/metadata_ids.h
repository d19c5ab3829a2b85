// Turns one module's tokens and signatures into the ids of model/identity.h, and decodes each at most once. Every
// function returns 0 for a token or signature that is damaged, past a limit or of the wrong kind.
#pragma once

#include "base/map.h"
#include "format/ecma335/metadata.h"
#include "model/identity.h"

typedef struct MetadataIds {
    Identities *ids;
    const Metadata *metadata;
    NameId assembly;
    // Optional: maps a named type in another assembly to where it is really defined.
    TypeId (*forward)(void *context, TypeId named);
    // Optional: the assembly that a ModuleRef's name stands for. Without it, that is this assembly.
    NameId (*assembly_of_module)(void *context, Str name);
    void *forward_context; // for both

    uint32_t *by_row[TABLE_COUNT];
    Map signature_by_blob;
    uint64_t signature_bytes_left;
    // These serve metadata_import_references. While the names are busy, whatever needs a new name fails for now.
    NameId *member_names;
    SignatureId *member_signatures;
    bool names_are_busy;
    unsigned depth;
    bool met_limit;
    uint32_t oversized_at_start;
} MetadataIds;

// `metadata` must outlive `module`.
void metadata_ids_init(MetadataIds *module, Identities *ids, const Metadata *metadata);
void metadata_ids_free(MetadataIds *module);
// Tells whether any token so far gave 0 because of a limit on size or nesting, and not because of damage.
static inline bool metadata_ids_met_limit(const MetadataIds *module) {
    return module->met_limit || module->ids->oversized != module->oversized_at_start;
}

NameId metadata_name(MetadataIds *module, Table table, uint32_t row, unsigned column);
// Imports a TypeDef, TypeRef or TypeSpec.
TypeId metadata_type(MetadataIds *module, Token token);
// Imports a MethodDef, a MethodSpec, or a MemberRef to a method.
MethodId metadata_method(MetadataIds *module, Token token);
// Imports the references to types and methods ahead of their use, which is faster when most will be asked for.
void metadata_import_references(MetadataIds *module);
// Does the same for the methods that the module defines.
void metadata_import_definitions(MetadataIds *module);
// Imports a Field, or a MemberRef to a field.
FieldId metadata_field(MetadataIds *module, Token token);
// Imports the signature of a MethodDef or MemberRef.
SignatureId metadata_method_signature(MetadataIds *module, Token token);

// Reads one type from a signature.
TypeId metadata_read_type(MetadataIds *module, Cursor *in);
SignatureId metadata_read_signature(MetadataIds *module, Cursor *in);
// Reads what follows an array's element type.
TypeId read_array_shape(Identities *ids, TypeId element, Cursor *in);
