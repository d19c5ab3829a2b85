#include "import/deployments/il_graph.h"

#include "base/buf.h"
#include "format/ecma335/il.h"
#include "import/metadata/definitions.h"

enum { ROOT_ENTRY_POINT, ROOT_OWN_CODE, ROOT_APP, ROOT_UNREFERENCED, ROOT_COUNT };

typedef struct Linker {
    const Deployment *deployment;
    const Sizes *sizes;
    Definitions definitions;
    Graph graph;
    U32Vec reached; // in the order of their distance from a root
    size_t followed;
    Map by_method, by_type, by_assembly; // to items, from 1
    uint32_t from;
    bool keeps_every_link;
} Linker;

static Str label_text(const void *ids, uint32_t label) { return name_text(ids, label); }

void il_label_items(Sizes *sizes) {
    sizes->node_name = label_text;
    sizes->source = sizes->ids;
    Buf label = {0};
    for (uint32_t i = 0, labelled_file = 0; i < sizes->items.count; i++) {
        SizeItem *item = &sizes->items.items[i];
        bool is_member = !item->is_part && (item->kind == SIZE_IL || item->kind == SIZE_METADATA);
        bool stands_for_file =
            item->is_part && size_file(sizes, item).role == ROLE_ASSEMBLY && item->file != labelled_file;
        label.size = 0;
        if (is_member)
            buf_printf(&label, "%s!%08x", name_text(sizes->ids, size_file(sizes, item).path).data, item->related);
        labelled_file = stands_for_file ? item->file : labelled_file;
        item->node = stands_for_file ? size_file(sizes, item).path : ids_name(sizes->ids, buf_str(&label));
    }
    buf_free(&label);
}

Str il_node_label(const Sizes *sizes, uint32_t node) {
    static const char *const roots[ROOT_COUNT] = {"Entry point", "The app's own code, which reflection may call",
                                                  "The app", "Shipped, but nothing in use refers to it"};
    return node < sizes->items.count ? size_node_name(sizes, &sizes->items.items[node])
                                     : str_from(roots[node - sizes->items.count]);
}

// `target` counts from 1. In this order, the first link to a node ends the shortest chain.
static void link_to(Linker *linker, uint32_t target, const char *reason) {
    Graph *graph = &linker->graph;
    if (!target || target - 1 == linker->from)
        return;
    bool is_first = !graph->nodes.items[target - 1].inputs;
    if (!is_first && !linker->keeps_every_link)
        return;
    GraphLink link = {.source = linker->from & INT32_MAX, .target = (target - 1) & INT32_MAX};
    VEC_PUSH(&graph->links, link);
    if (!linker->keeps_every_link)
        VEC_PUSH(&graph->reasons, interner_add(&graph->reason_texts, str_from(reason)));
    graph_count_link(graph, link);
    if (is_first)
        VEC_PUSH(&linker->reached, target - 1);
}

static void link_type(Linker *linker, TypeId type, const char *reason) {
    const Identities *ids = linker->sizes->ids;
    link_to(linker, map_get(&linker->by_type, type_definition(ids, type)), reason);
    TypeList arguments = list_get(ids, type_arguments(ids, type));
    for (uint32_t i = 0; i < arguments.count; i++)
        link_type(linker, arguments.items[i], "type argument");
}

static void link_method(Linker *linker, MethodId method, const char *reason) {
    Definition found = method_defined(&linker->definitions, method);
    MethodId defined = found.row ? metadata_method(&found.assembly->tokens, token_of(TABLE_METHOD_DEF, found.row)) : 0;
    link_to(linker, map_get(&linker->by_method, defined), reason);
    Method parts = method_get(linker->sizes->ids, method);
    link_type(linker, parts.owner, reason);
    TypeList arguments = list_get(linker->sizes->ids, parts.arguments);
    for (uint32_t i = 0; i < arguments.count; i++)
        link_type(linker, arguments.items[i], "type argument");
}

static void link_token(Linker *linker, Assembly *assembly, Token token, const char *reason) {
    MethodId method = metadata_method(&assembly->tokens, token);
    FieldId field = method ? 0 : metadata_field(&assembly->tokens, token);
    if (method)
        link_method(linker, method, reason);
    else if (field)
        link_type(linker, field_get(linker->sizes->ids, field).owner, "use of a field");
    else
        link_type(linker, metadata_type(&assembly->tokens, token), "use of the type");
}

static void link_attributes(Linker *linker, Assembly *assembly, Token parent) {
    const Metadata *metadata = &assembly->metadata;
    for (uint32_t row = 0; (row = md_find_row(metadata, TABLE_CUSTOM_ATTRIBUTE, CUSTOM_ATTRIBUTE_PARENT, parent, row));)
        link_token(linker, assembly, md_token(metadata, TABLE_CUSTOM_ATTRIBUTE, row, CUSTOM_ATTRIBUTE_CONSTRUCTOR),
                   "attribute");
}

static void follow_method(Linker *linker, Assembly *assembly, const SizeItem *item) {
    link_type(linker, item->owner, "its own type");
    Cursor code = cursor_over(il_method_code(&assembly->image, &assembly->metadata, token_row(item->related)));
    for (Instruction instruction; il_next(&code, &instruction);) {
        bool is_delegate = instruction.opcode == IL_LDFTN || instruction.opcode == IL_LDVIRTFTN;
        if (il_names_member(instruction))
            link_token(linker, assembly, instruction_token(instruction), is_delegate ? "delegate" : "call");
    }
}

// A type that is in use may have any of its virtual methods called.
static void follow_type(Linker *linker, Assembly *assembly, uint32_t row) {
    enum { IS_VIRTUAL = 0x40 };
    const Metadata *metadata = &assembly->metadata;
    Token type = token_of(TABLE_TYPE_DEF, row);
    link_type(linker, metadata_type(&assembly->tokens, md_token(metadata, TABLE_TYPE_DEF, row, TYPE_DEF_EXTENDS)),
              "base type");
    bool can_search = metadata->sorted_tables >> TABLE_INTERFACE_IMPL & 1;
    for (uint32_t i = 0;
         can_search && (i = md_find_row(metadata, TABLE_INTERFACE_IMPL, INTERFACE_IMPL_CLASS, type, i));)
        link_type(
            linker,
            metadata_type(&assembly->tokens, md_token(metadata, TABLE_INTERFACE_IMPL, i, INTERFACE_IMPL_INTERFACE)),
            "interface");
    RowRange methods = md_members(metadata, row, TYPE_DEF_METHODS);
    for (uint32_t i = methods.first; i < methods.end; i++) {
        uint32_t method = md_member_row(metadata, TYPE_DEF_METHODS, i);
        bool is_virtual = md_cell(metadata, TABLE_METHOD_DEF, method, METHOD_DEF_FLAGS) & IS_VIRTUAL;
        if (is_virtual || str_equal(md_string(metadata, TABLE_METHOD_DEF, method, METHOD_DEF_NAME), STR(".cctor")))
            link_to(linker,
                    map_get(&linker->by_method, metadata_method(&assembly->tokens, token_of(TABLE_METHOD_DEF, method))),
                    is_virtual ? "virtual method" : "static constructor");
    }
}

static void follow_references(Linker *linker, Assembly *assembly) {
    for (uint32_t row = 1; row <= md_row_count(&assembly->metadata, TABLE_ASSEMBLY_REF); row++)
        link_to(
            linker,
            map_get(&linker->by_assembly, metadata_name(&assembly->tokens, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME)),
            "assembly reference");
}

static void follow_reached(Linker *linker) {
    for (; linker->followed < linker->reached.count; linker->followed++) {
        const SizeItem *item = &linker->sizes->items.items[linker->from = linker->reached.items[linker->followed]];
        Assembly *assembly = linker->deployment->pieces.items[item->file - 1].assembly;
        if (item->is_part) {
            follow_references(linker, assembly);
            continue;
        }
        if (item->kind == SIZE_IL)
            follow_method(linker, assembly, item);
        else
            follow_type(linker, assembly, token_row(item->related));
        link_attributes(linker, assembly, item->related);
    }
}

// Of several assemblies with one name, references lead to the first.
static void index_items(Linker *linker) {
    const Sizes *sizes = linker->sizes;
    for (uint32_t i = (uint32_t)sizes->items.count; i--;) {
        const SizeItem *item = &sizes->items.items[i];
        if (item->node && item->is_part)
            map_put(&linker->by_assembly, size_assembly(sizes, item), i + 1);
        else if (item->node)
            map_put(item->kind == SIZE_IL ? &linker->by_method : &linker->by_type, item->subject, i + 1);
        linker->graph.tags.items[i] = i + 1;
    }
}

static void start_at(Linker *linker, unsigned root, uint32_t target) {
    linker->from = (uint32_t)linker->sizes->items.count + root;
    link_to(linker, target, "");
}

// The assemblies that the app does not lead to hang from a root of their own. So that such a chain says the most, it
// starts at an assembly that nothing refers to at all, if there is one.
static void link_the_rest(Linker *linker) {
    const Deployment *deployment = linker->deployment;
    Map referenced = {0};
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        Assembly *assembly = deployment->pieces.items[i].assembly;
        for (uint32_t row = 1; assembly && row <= md_row_count(&assembly->metadata, TABLE_ASSEMBLY_REF); row++)
            map_put(&referenced, metadata_name(&assembly->tokens, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME), true);
    }
    for (uint32_t is_referenced = 0; is_referenced <= 1; is_referenced++) {
        for (size_t i = 0; i < deployment->pieces.count; i++) {
            NameId name = deployment->pieces.items[i].file.assembly;
            if (map_get(&referenced, name) == is_referenced)
                start_at(linker, ROOT_UNREFERENCED, map_get(&linker->by_assembly, name));
        }
        follow_reached(linker);
    }
    for (uint32_t i = 0; i < linker->sizes->items.count; i++) {
        const SizeItem *item = &linker->sizes->items.items[i];
        uint32_t assembly = map_get(&linker->by_assembly, size_assembly(linker->sizes, item));
        linker->from = assembly - 1;
        if (assembly && item->node && !item->is_part)
            link_to(linker, i + 1, "in the assembly, but no call leads to it");
    }
    map_free(&referenced);
}

// Frameworks call an app's commands, controllers and handlers by reflection.
static void link_own_code(Linker *linker) {
    for (uint32_t i = 0; i < linker->sizes->items.count; i++) {
        const SizeItem *item = &linker->sizes->items.items[i];
        const Piece *piece = &linker->deployment->pieces.items[item->file - 1];
        if (item->node && item->kind == SIZE_IL && !item->is_part && pe_entry_point(&piece->assembly->image))
            start_at(linker, ROOT_OWN_CODE, i + 1);
    }
    follow_reached(linker);
}

static void link_core_library(Linker *linker) {
    const Sizes *sizes = linker->sizes;
    for (uint32_t i = 0; i < sizes->items.count; i++) {
        const SizeItem *item = &sizes->items.items[i];
        if (item->node && !item->is_part && !linker->graph.nodes.items[i].inputs &&
            size_assembly(sizes, item) == sizes->ids->core_library) {
            start_at(linker, ROOT_UNREFERENCED, i + 1);
            follow_reached(linker);
        }
    }
}

Graph il_graph(const Deployment *deployment, const Sizes *sizes, IlLinks links) {
    Linker linker = {deployment, sizes, .definitions = {sizes->ids, deployment->assemblies},
                     .keeps_every_link = links == IL_EVERY_CALL};
    VEC_EXTEND(&linker.graph.nodes, sizes->items.count + ROOT_COUNT);
    VEC_EXTEND(&linker.graph.tags, sizes->items.count + ROOT_COUNT);
    index_items(&linker);
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        Assembly *assembly = deployment->pieces.items[i].assembly;
        MethodId entry = assembly ? metadata_method(&assembly->tokens, pe_entry_point(&assembly->image)) : 0;
        if (entry && links != IL_REFERENCES)
            start_at(&linker, ROOT_ENTRY_POINT, map_get(&linker.by_method, entry));
        else if (entry)
            start_at(&linker, ROOT_APP, map_get(&linker.by_assembly, assembly->name));
    }
    follow_reached(&linker);
    (links == IL_REFERENCES ? link_the_rest : link_own_code)(&linker);
    if (links == IL_EVERY_CALL)
        link_core_library(&linker);
    definitions_free(&linker.definitions);
    VEC_FREE(&linker.reached);
    map_free(&linker.by_method);
    map_free(&linker.by_type);
    map_free(&linker.by_assembly);
    return linker.graph;
}
