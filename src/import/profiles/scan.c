// The scan starts from the seeds, which are the methods that a rule selects outright, and follows their IL with a work
// list. Each selected method has a number of calls that may still be followed from it. That number is -1 for a generic
// instantiation that is only named, and then only the helpers that the compiler generated for it are selected with it.
// A method is looked at again when it is reached with more calls left, so the order of the inputs does not matter.
#include "import/profiles/scan.h"

#include "format/ecma335/il.h"
#include "model/list_builder.h"
#include "model/names.h"
#include "model/rewrite.h"
#include "os/threads/progress.h"

enum { IL_THROW = 0x7A, IL_STFLD = 0x7D, IL_LDSFLD = 0x7E };
enum { CODE_TYPE_MASK = 3, IS_AGGRESSIVELY_OPTIMIZED = 0x200, MUST_BE_VALUE_TYPE = 8 };
// A method may instantiate itself over ever larger types.
enum { DEEPEST_INSTANTIATION = 12, LARGEST_INSTANTIATION = 200 };
// The framework, ASP.NET Core and Roslyn together make 0.6 generic calls for each method that they define.
enum { SPARE_GENERIC_CALLS = 250000, GENERIC_CALLS_PER_METHOD = 10 };
// Any number of methods may share one long body.
enum { SPARE_IL_BYTES = 64 << 20, READINGS_OF_EACH_BYTE = 100 };
#define REJECTED UINT32_MAX

typedef struct Scanner {
    Identities *ids;
    Definitions *definitions;
    const ScanRules *rules;
    NameFilter excludes;
    bool takes_all;
    VEC(uint8_t *) seeds; // by the NameId of a scanned assembly
    Selection selection;
    U32Vec positions; // by MethodId, from 1; or REJECTED
    U32Vec queue;
    Map shared_methods; // a named method and its caller's context to what it stands for there
    size_t most_shared_methods;
    int64_t il_bytes_left;
    QuadSet contexts;
    Map expanded_types; // a generated type to its calls left, plus 2
    Buf name;
} Scanner;

static const uint8_t *seeds_of(const Scanner *scanner, const Assembly *assembly) {
    return assembly && assembly->name < scanner->seeds.count ? scanner->seeds.items[assembly->name] : NULL;
}

static bool has_il(const Assembly *assembly, uint32_t row) {
    return md_cell(&assembly->metadata, TABLE_METHOD_DEF, row, METHOD_DEF_ADDRESS) &&
           !(md_cell(&assembly->metadata, TABLE_METHOD_DEF, row, METHOD_DEF_IMPL_FLAGS) & CODE_TYPE_MASK);
}

static bool name_is_excluded(Scanner *scanner, MethodId method) {
    scanner->name.size = 0;
    add_method_name(&scanner->name, scanner->ids, method, NAME_READABLE);
    return !name_filter_passes(&scanner->excludes, buf_str(&scanner->name));
}

static bool is_excluded(Scanner *scanner, MethodId method) {
    return scanner->excludes.excludes.count &&
           (name_is_excluded(scanner, method) || name_is_excluded(scanner, method_definition(scanner->ids, method)));
}

static bool is_oversized(const Identities *ids, TypeListId arguments) {
    TypeList types = list_get(ids, arguments);
    for (uint32_t i = 0; types.items && i < types.count; i++) {
        TypeFacts facts = ids->facts.items[types.items[i]];
        if (facts.depth > DEEPEST_INSTANTIATION || facts.parts > LARGEST_INSTANTIATION)
            return true;
    }
    return false;
}

static uint32_t admit(Scanner *scanner, MethodId method, Definition definition) {
    if ((definition.row && !has_il(definition.assembly, definition.row)) || is_excluded(scanner, method))
        return REJECTED;
    GenericContext context = method_context(scanner->ids, method);
    if (is_oversized(scanner->ids, context.type_arguments) || is_oversized(scanner->ids, context.method_arguments)) {
        scanner->selection.oversized_instantiations++;
        return REJECTED;
    }
    VEC_PUSH(&scanner->selection.methods, (Selected){.method = method,
                                                     .row = definition.row,
                                                     .assembly = definition.assembly,
                                                     .rule = SCAN_RULE_LIMIT,
                                                     .calls_left = INT32_MIN});
    return (uint32_t)scanner->selection.methods.count;
}

static void select_method(Scanner *scanner, MethodId method, Definition definition, ScanRule rule, int32_t calls_left) {
    VEC_EXTEND(&scanner->positions, (size_t)method + 1);
    if (!scanner->positions.items[method])
        scanner->positions.items[method] = admit(scanner, method, definition);
    uint32_t position = scanner->positions.items[method];
    if (position == REJECTED)
        return;
    Selected *selected = &scanner->selection.methods.items[position - 1];
    selected->rule = MIN_OF(selected->rule, rule);
    if (calls_left <= selected->calls_left)
        return;
    selected->calls_left = calls_left;
    if (definition.row && !selected->is_queued) {
        selected->is_queued = true;
        VEC_PUSH(&scanner->queue, position - 1);
    }
}

// The names that the compilers of C#, Visual Basic and F# give to closures and state machines.
static bool is_generated_name(Str name) {
    return name.data[0] == '<' || memchr(name.data, '$', name.size) || memchr(name.data, '@', name.size);
}

static bool is_generated_type(const Identities *ids, TypeId type) {
    Str name = name_text(ids, type_get(ids, type_definition(ids, type)).name);
    // A file-local type, "<File>F1A2__Name", is the programmer's own.
    return is_generated_name(name) && (str_find(name, STR(">F")) < 0 || str_starts_with(name, STR("<>")));
}

static bool is_generated_method(const Identities *ids, Method method) {
    Str name = name_text(ids, method.name);
    return is_generated_name(name) || is_generated_type(ids, method.owner);
}

static MethodId on_owner(Identities *ids, MethodId definition, TypeId owner) {
    Method method = method_get(ids, definition);
    method.owner = owner;
    return signature_get(ids, method.signature).generic_count ? 0 : ids_method(ids, method);
}

static void select_member(Scanner *scanner, Definition type, TypeId owner, uint32_t row, ScanRule rule,
                          int32_t calls_left) {
    MethodId method =
        on_owner(scanner->ids, metadata_method(&type.assembly->tokens, token_of(TABLE_METHOD_DEF, row)), owner);
    if (method)
        select_method(scanner, method, (Definition){type.assembly, row, LOOKUP_FOUND}, rule, calls_left);
}

// No IL calls a type's initializer, nor a state machine's MoveNext or an F# closure's Invoke.
static void select_implicit_members(Scanner *scanner, TypeId owner, ScanRule rule, int32_t calls_left) {
    uint32_t *expanded = map_slot(&scanner->expanded_types, key_pair(rule, owner));
    if (*expanded >= (uint32_t)calls_left + 2)
        return;
    *expanded = (uint32_t)calls_left + 2;
    Definition type = type_defined(scanner->definitions, owner);
    if (!type.row)
        return;
    const Metadata *metadata = &type.assembly->metadata;
    RowRange members = md_members(metadata, type.row, TYPE_DEF_METHODS);
    for (uint32_t position = members.first; position < members.end; position++) {
        uint32_t row = md_member_row(metadata, TYPE_DEF_METHODS, position);
        bool is_virtual = md_cell(metadata, TABLE_METHOD_DEF, row, METHOD_DEF_FLAGS) & METHOD_IS_VIRTUAL;
        if (is_virtual ? rule == SCAN_GENERATED
                       : str_equal(md_string(metadata, TABLE_METHOD_DEF, row, METHOD_DEF_NAME), STR(".cctor")))
            select_member(scanner, type, owner, row, rule, calls_left);
    }
}

// Without its definition, a delegate is known by its members, which have no IL.
static bool looks_like_delegate_member(const Identities *ids, Method method) {
    TypeList parameters = list_get(ids, signature_get(ids, method.signature).parameters);
    Str name = name_text(ids, method.name);
    return str_equal(name, STR("Invoke")) ||
           (str_equal(name, STR(".ctor")) && parameters.count == 2 && parameters.items[0] == TYPE_ID_OBJECT &&
            parameters.items[1] == TYPE_ID_INTPTR);
}

// The method being read.
typedef struct Caller {
    Assembly *assembly;
    GenericContext context;
    uint32_t context_id;
    int32_t calls_left;
    const uint8_t *seeds;
} Caller;

static MethodId shared_method(Scanner *scanner, const Caller *caller, MethodId named) {
    scanner->selection.is_endless |= scanner->shared_methods.count >= scanner->most_shared_methods;
    if (scanner->selection.is_endless)
        return 0;
    uint32_t *shared = map_slot(&scanner->shared_methods, key_pair(caller->context_id, named));
    if (!*shared) {
        MethodId method = caller->context_id ? method_substitute(scanner->ids, named, caller->context) : named;
        method = method_canonical(scanner->ids, method);
        *shared = method ? method : REJECTED;
    }
    return *shared == REJECTED ? 0 : *shared;
}

// Most calls add nothing, and the token alone shows it.
static bool is_plainly_irrelevant(const Caller *caller, Token token) {
    const Metadata *metadata = &caller->assembly->metadata;
    if (!md_has_row(metadata, token))
        return true;
    if (caller->calls_left > 0)
        return false;
    if (token_table(token) == TABLE_METHOD_DEF)
        return caller->seeds && caller->seeds[token_row(token)];
    return token_table(token) == TABLE_MEMBER_REF &&
           token_table(md_token(metadata, TABLE_MEMBER_REF, token_row(token), MEMBER_REF_PARENT)) == TABLE_TYPE_REF;
}

static void follow_call(Scanner *scanner, const Caller *caller, Token token) {
    if (is_plainly_irrelevant(caller, token))
        return;
    const Identities *ids = scanner->ids;
    MethodId named = metadata_method(&caller->assembly->tokens, token);
    Method parts = method_get(ids, named);
    uint32_t owner_kind = type_get(ids, parts.owner).kind;
    bool is_instance = parts.arguments || owner_kind == TYPE_INSTANCE, is_own = token_table(token) == TABLE_METHOD_DEF;
    if (!named || owner_kind > TYPE_INSTANCE)
        return;
    Definition definition = is_own ? (Definition){caller->assembly, token_row(token), LOOKUP_FOUND}
                                   : method_defined(scanner->definitions, named);
    if (!definition.row &&
        (!is_instance || definition.lookup != LOOKUP_NO_ASSEMBLY || looks_like_delegate_member(ids, parts)))
        return;
    const uint8_t *seeds = seeds_of(scanner, definition.assembly);
    bool is_seed = seeds && seeds[definition.row];
    bool is_generated = definition.assembly == caller->assembly && is_generated_method(ids, parts);
    bool is_called = seeds && caller->calls_left > 0;
    if (!is_generated && !is_called && !(is_instance && (caller->calls_left >= 0 || is_seed)))
        return;
    MethodId method = is_instance ? shared_method(scanner, caller, named) : named;
    if (!method)
        return;
    int32_t calls_left = is_seed        ? scanner->rules->depth
                         : is_generated ? caller->calls_left
                         : seeds        ? MAX_OF(caller->calls_left - 1, -1)
                                        : -1;
    select_method(scanner, method, definition,
                  is_generated  ? SCAN_GENERATED
                  : is_instance ? SCAN_INSTANTIATION
                                : SCAN_CALLED,
                  calls_left);
    if (is_generated && is_generated_type(ids, parts.owner))
        select_implicit_members(scanner, method_get(ids, method).owner, SCAN_GENERATED, caller->calls_left);
    else if (is_called)
        select_implicit_members(scanner, method_get(ids, method).owner, SCAN_CALLED, caller->calls_left - 1);
}

// A state machine that is a struct is never constructed, and the cache of lambdas is only read.
static void follow_field(Scanner *scanner, const Caller *caller, Token token) {
    const Metadata *metadata = &caller->assembly->metadata;
    Table table = token_table(token);
    bool may_add = table == TABLE_MEMBER_REF || (table == TABLE_FIELD && !(scanner->takes_all && caller->seeds));
    if (!may_add || !is_generated_name(md_string(metadata, table, token_row(token), FIELD_NAME)))
        return;
    Token parent = table == TABLE_FIELD ? token_of(TABLE_TYPE_DEF, md_declaring_type(metadata, token))
                                        : md_token(metadata, table, token_row(token), MEMBER_REF_PARENT);
    TypeId owner = metadata_type(&caller->assembly->tokens, parent);
    if (!is_generated_type(scanner->ids, owner))
        return;
    if (token_table(parent) == TABLE_TYPE_SPEC)
        owner = type_canonical(scanner->ids, type_substitute(scanner->ids, owner, caller->context));
    select_implicit_members(scanner, owner, SCAN_GENERATED, caller->calls_left);
}

static void read_body(Scanner *scanner, uint32_t position) {
    Selected *selected = &scanner->selection.methods.items[position];
    Caller caller = {selected->assembly, method_context(scanner->ids, selected->method), 0, selected->calls_left,
                     seeds_of(scanner, selected->assembly)};
    if (caller.context.type_arguments || caller.context.method_arguments)
        caller.context_id =
            quads_add(&scanner->contexts, (Quad){caller.context.type_arguments, caller.context.method_arguments, 0, 0});
    Span body = il_method_code(&caller.assembly->image, &caller.assembly->metadata, selected->row);
    selected->il_size = (uint32_t)body.size;
    selected->is_queued = false;
    selected->may_be_declined =
        (body.size && body.data[body.size - 1] == IL_THROW) ||
        (md_cell(&caller.assembly->metadata, TABLE_METHOD_DEF, selected->row, METHOD_DEF_IMPL_FLAGS) &
         IS_AGGRESSIVELY_OPTIMIZED);
    scanner->il_bytes_left -= (int64_t)body.size;
    scanner->selection.is_endless |= scanner->il_bytes_left < 0;
    Cursor code = cursor_over(scanner->selection.is_endless ? (Span){0} : body);
    for (Instruction instruction; il_next(&code, &instruction);) {
        switch (instruction.opcode) {
        case IL_JMP:
        case IL_CALL:
        case IL_CALLVIRT:
        case IL_NEWOBJ:
        case IL_LDFTN:
        case IL_LDVIRTFTN: follow_call(scanner, &caller, instruction_token(instruction)); break;
        case IL_STFLD:
        case IL_LDSFLD: follow_field(scanner, &caller, instruction_token(instruction)); break;
        default: break;
        }
    }
}

// The arguments of the code that all reference types share. False where a parameter must be a value type.
static bool shared_arguments(Identities *ids, const Metadata *metadata, Token owner, TypeListId *arguments) {
    size_t count = 0;
    for (uint32_t row = 0; (row = md_find_row(metadata, TABLE_GENERIC_PARAM, GENERIC_PARAM_OWNER, owner, row)); count++)
        if (md_cell(metadata, TABLE_GENERIC_PARAM, row, GENERIC_PARAM_FLAGS) & MUST_BE_VALUE_TYPE)
            return false;
    *arguments = 0;
    if (!count)
        return true;
    ListBuilder list;
    list_start(&list, count);
    for (size_t i = 0; i < count; i++)
        list.items[i] = TYPE_ID_CANON;
    *arguments = list_finish(&list, ids);
    return true;
}

static void select_seed(Scanner *scanner, Assembly *assembly, uint32_t row, TypeListId type_arguments, ScanRule rule) {
    Identities *ids = scanner->ids;
    Token token = token_of(TABLE_METHOD_DEF, row);
    MethodId method = metadata_method(&assembly->tokens, token);
    Method parts = method_get(ids, method);
    if (signature_get(ids, parts.signature).generic_count &&
        !shared_arguments(ids, &assembly->metadata, token, &parts.arguments))
        return;
    if (type_arguments || parts.arguments) {
        parts.owner = ids_instance(ids, parts.owner, type_arguments);
        method = ids_method(ids, parts);
    }
    if (method)
        select_method(scanner, method, (Definition){assembly, row, LOOKUP_FOUND}, rule, scanner->rules->depth);
    else
        scanner->selection.damaged_methods++;
}

static void select_seeds(Scanner *scanner, Assembly *assembly) {
    const Metadata *metadata = &assembly->metadata;
    const uint8_t *seeds = seeds_of(scanner, assembly);
    for (uint32_t type = 1; type <= md_row_count(metadata, TABLE_TYPE_DEF); type++) {
        TypeListId arguments;
        if (!shared_arguments(scanner->ids, metadata, token_of(TABLE_TYPE_DEF, type), &arguments))
            continue;
        RowRange members = md_members(metadata, type, TYPE_DEF_METHODS);
        for (uint32_t position = members.first; position < members.end; position++) {
            uint32_t row = md_member_row(metadata, TYPE_DEF_METHODS, position);
            if (has_il(assembly, row) && seeds[row])
                select_seed(scanner, assembly, row, arguments, (ScanRule)seeds[row]);
        }
    }
}

Selection scan_assemblies(Definitions *definitions, Assembly *const *assemblies, size_t count, const ScanRules *rules) {
    Scanner scanner = {.ids = definitions->ids, .definitions = definitions, .rules = rules};
    scanner.most_shared_methods = SPARE_GENERIC_CALLS;
    scanner.il_bytes_left = SPARE_IL_BYTES;
    scanner.takes_all = rules->all && !rules->filter.includes.count;
    scanner.excludes.excludes = rules->filter.excludes;
    for (size_t i = 0; i < count; i++) {
        scanner.most_shared_methods +=
            GENERIC_CALLS_PER_METHOD * (size_t)md_row_count(&assemblies[i]->metadata, TABLE_METHOD_DEF);
        scanner.il_bytes_left += READINGS_OF_EACH_BYTE * (int64_t)assemblies[i]->image.file.size;
        VEC_EXTEND(&scanner.seeds, (size_t)assemblies[i]->name + 1);
        scanner.seeds.items[assemblies[i]->name] = scan_seeds(assemblies[i], rules);
    }
    progress_stage(count, "scanning assemblies");
    for (size_t i = 0; i < count && !progress_must_stop(); i++) {
        if (scanner.takes_all)
            metadata_import_definitions(&assemblies[i]->tokens);
        select_seeds(&scanner, assemblies[i]);
        for (size_t next = 0; next < scanner.queue.count; next++)
            read_body(&scanner, scanner.queue.items[next]);
        scanner.queue.count = 0;
        progress_step();
    }
    progress_end_stage();
    for (size_t i = 0; i < scanner.seeds.count; i++)
        free(scanner.seeds.items[i]);
    VEC_FREE(&scanner.seeds);
    VEC_FREE(&scanner.positions);
    VEC_FREE(&scanner.queue);
    map_free(&scanner.shared_methods);
    quads_free(&scanner.contexts);
    map_free(&scanner.expanded_types);
    buf_free(&scanner.name);
    return scanner.selection;
}
