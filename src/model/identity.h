// The one identity of types, methods and fields. They are interned by structure, so the same method has the
// same id whether it came from a trace, a profile, an assembly or a size report. Tokens and runtime pointers
// belong to one source, and importers map them to these ids.
//
// Ids are dense and count from 1; 0 is "none". A constructor returns 0 when given a 0 part, or when the result
// would pass the limits below, so importers check once at the end, and code that walks a type may recurse.
#pragma once

#include "base/interner.h"

typedef uint32_t NameId; // 0 is the empty name
typedef uint32_t TypeId, TypeListId, SignatureId, MethodId, FieldId;

enum { DEEPEST_TYPE = 200, LARGEST_TYPE = 100000 /* parts, when written out in full */ };

typedef enum TypeKind {
    TYPE_NONE,
    TYPE_NAMED,            // assembly, name_space, name
    TYPE_NESTED,           // enclosing, name_space (nearly always empty), name
    TYPE_INSTANCE,         // definition, arguments: one flat list, the enclosing types' first
    TYPE_VECTOR,           // element
    TYPE_ARRAY,            // element, rank, shape
    TYPE_POINTER,          // element
    TYPE_BY_REF,           // element
    TYPE_PINNED,           // element
    TYPE_SENTINEL,         // element: the first of a call's variable arguments
    TYPE_MODIFIED,         // element, modifier, is_required
    TYPE_FUNCTION_POINTER, // signature
    TYPE_VARIABLE,         // index: !0
    TYPE_METHOD_VARIABLE,  // index: !!0
} TypeKind;

typedef struct Type {
    uint32_t kind;
    union {
        NameId assembly; // its simple name
        TypeId enclosing, definition, element;
        SignatureId signature;
        uint32_t index;
    };
    union {
        NameId name_space;
        TypeListId arguments;
        TypeId modifier;
        uint32_t rank;
    };
    union {
        NameId name;
        NameId shape; // the bytes of the sizes and lower bounds in a signature; 0 for the usual ones
        uint32_t is_required;
    };
} Type;

// These types exist from the start. All but __Canon are named types of System.Private.CoreLib.
enum {
    TYPE_ID_VOID = 1,
    TYPE_ID_BOOLEAN,
    TYPE_ID_CHAR,
    TYPE_ID_SBYTE,
    TYPE_ID_BYTE,
    TYPE_ID_INT16,
    TYPE_ID_UINT16,
    TYPE_ID_INT32,
    TYPE_ID_UINT32,
    TYPE_ID_INT64,
    TYPE_ID_UINT64,
    TYPE_ID_SINGLE,
    TYPE_ID_DOUBLE,
    TYPE_ID_STRING,
    TYPE_ID_TYPED_REFERENCE,
    TYPE_ID_INTPTR,
    TYPE_ID_UINTPTR,
    TYPE_ID_OBJECT,
    // Stands for every reference type in shared generic code. Profiles place it in System.Private.Canon.
    TYPE_ID_CANON,
};

typedef struct TypeList {
    const TypeId *items; // never move
    uint32_t count;
} TypeList;

typedef struct Signature {
    uint32_t header; // the calling convention byte
    uint32_t generic_count;
    TypeId result;
    TypeListId parameters;
} Signature;

typedef struct Method {
    TypeId owner;
    NameId name;
    SignatureId signature; // the definition's, with !0 and !!0
    TypeListId arguments;
} Method;

typedef struct Field {
    TypeId owner;
    NameId name;
    TypeId type;
} Field;

typedef struct TypeFacts {
    uint32_t parts;
    uint8_t depth;
    bool is_value_type;
} TypeFacts;

// Any number of threads may read an Identities while no thread adds to it.
typedef struct Identities {
    Interner names, lists;
    QuadSet types, signatures, methods, fields;
    VEC(TypeFacts) facts; // by TypeId
    NameId core_library;
    uint32_t oversized; // Counts the times that something was refused for being past the limits of a type.
} Identities;

Identities *ids_new(void);
void ids_free(Identities *ids);

static inline NameId ids_name(Identities *ids, Str name) { return interner_add(&ids->names, name); }
// Returns text that ends in NUL and lasts as long as `ids`.
static inline Str name_text(const Identities *ids, NameId name) { return interner_get(&ids->names, name); }

TypeId ids_type(Identities *ids, Type type);
TypeId ids_named_type(Identities *ids, NameId assembly, NameId name_space, NameId name);
TypeId ids_nested_type(Identities *ids, TypeId enclosing, NameId name_space, NameId name);
// Returns the definition itself if there are no arguments.
TypeId ids_instance(Identities *ids, TypeId definition, TypeListId arguments);
// Makes a type of a kind that has only an element, such as a pointer.
TypeId ids_wrap(Identities *ids, TypeKind kind, TypeId element);
// The empty list has id 0. If a list holds a 0, every constructor that is given the list returns 0.
TypeListId ids_list(Identities *ids, const TypeId *items, size_t count);
SignatureId ids_signature(Identities *ids, Signature signature);
MethodId ids_method(Identities *ids, Method method);
FieldId ids_field(Identities *ids, Field field);

static inline Type type_get(const Identities *ids, TypeId type) {
    Quad stored = quads_get(&ids->types, type);
    return (Type){stored.a, {stored.b}, {stored.c}, {stored.d}};
}

// Starts to fetch a type that will soon be wanted.
static inline void type_prefetch(const Identities *ids, TypeId type) {
    __builtin_prefetch(ids->types.values.items + type - (type != 0));
}

static inline TypeList list_get(const Identities *ids, TypeListId list) {
    Str stored = interner_get(&ids->lists, list);
    return list ? (TypeList){(const TypeId *)(const void *)stored.data, (uint32_t)(stored.size / sizeof(TypeId))}
                : (TypeList){0};
}

static inline Signature signature_get(const Identities *ids, SignatureId signature) {
    Quad stored = quads_get(&ids->signatures, signature);
    return (Signature){stored.a, stored.b, stored.c, stored.d};
}

static inline Method method_get(const Identities *ids, MethodId method) {
    Quad stored = quads_get(&ids->methods, method);
    return (Method){stored.a, stored.b, stored.c, stored.d};
}

static inline Field field_get(const Identities *ids, FieldId field) {
    Quad stored = quads_get(&ids->fields, field);
    return (Field){stored.a, stored.b, stored.c};
}

// Returns one more than the largest id, which is the size of an array that is indexed by type.
static inline size_t ids_type_limit(const Identities *ids) { return quads_limit(&ids->types); }

// Records that a type is a value type, as learnt from a definition or a signature. This fact is not part of the
// identity, because a bare type reference does not state it.
void ids_mark_value_type(Identities *ids, TypeId named);
bool type_is_value_type(const Identities *ids, TypeId type);

// These convert between a type and the single byte that stands for it in a signature (ECMA-335 II.23.1.16). Both return
// 0 for a type that has no such byte.
TypeId type_from_element(uint8_t element);
uint8_t type_element(TypeId type);

static inline bool kind_has_element(uint32_t kind) { return kind >= TYPE_VECTOR && kind <= TYPE_MODIFIED; }
// Returns the named or nested type that is left without instantiations, arrays and pointers. Returns 0 for a variable
// or a function pointer.
TypeId type_definition(const Identities *ids, TypeId type);
// Returns the outermost type that encloses the definition. That type holds the assembly and the namespace.
Type type_outermost(const Identities *ids, TypeId type);
static inline NameId type_assembly(const Identities *ids, TypeId type) { return type_outermost(ids, type).assembly; }
static inline NameId type_namespace(const Identities *ids, TypeId type) { return type_outermost(ids, type).name_space; }
// Returns the empty list unless the type is a generic instance.
TypeListId type_arguments(const Identities *ids, TypeId type);
