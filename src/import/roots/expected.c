// A serializer or binder that a recording saw with one of the app's types will meet the others on other paths. This
// applies the templates of import/roots/libraries.h to them.
#include "import/apps/app_dependencies.h"
#include "import/roots/data_types.h"
#include "import/roots/derivations.h"
#include "import/roots/libraries.h"

// Each value type costs a copy of the library's generic code, so a huge assembly's types are not all taken.
enum { MOST_SUBJECTS = 400, CONSTRUCTOR_PARAMETERS = 4 };

typedef struct Template {
    TypeId type;
    Str method; // empty if the template is the type itself
    TypeListId arguments;
} Template;

typedef VEC(Template) Templates;

typedef struct Expectation {
    RootFinder *finder;
    Templates for_types, for_arrays, for_constructors;
    Map shapes; // of the subjects so far
} Expectation;

static Templates read_templates(RootFinder *finder, const char *const *texts) {
    Templates templates = {0};
    for (; texts && *texts; texts++) {
        Str rest = str_from(*texts);
        Template template = {.type = type_named(&finder->names, str_take_until(&rest, ':'))};
        str_take_until(&rest, ':');
        template.method = str_take_until(&rest, '<');
        template.arguments = rest.size ? types_named(&finder->names, (Str){rest.data, rest.size - 1}) : 0;
        if (template.type)
            VEC_PUSH(&templates, template);
    }
    return templates;
}

typedef struct Binding {
    const Identities *ids;
    TypeList types;
} Binding;

static TypeId substitute(void *context, TypeId leaf) {
    const Binding *bound = context;
    Type parts = type_get(bound->ids, leaf);
    return parts.kind != TYPE_VARIABLE ? leaf : parts.index < bound->types.count ? bound->types.items[parts.index] : 0;
}

// A template that needs more types than are given is skipped.
static void apply(RootFinder *finder, const Templates *templates, TypeList types) {
    Rewriter rewriter = {finder->ids, substitute, &(Binding){finder->ids, types}};
    for (const Template *one = templates->items; one < templates->items + templates->count; one++) {
        TypeId type = rewrite_type(&rewriter, one->type);
        if (!type || !type_meets_constraints(&finder->definitions, type))
            continue;
        bool is_class = !type_is_value_type(finder->ids, type) && !(type_flags(finder, type) & TYPE_IS_INTERFACE);
        if (one->method.size)
            keep_overloads(finder, ROOT_EXPECTED, type, one->method, rewrite_list(&rewriter, one->arguments));
        else
            keep_type(finder, is_class ? ROOT_DATA : ROOT_MEMBERS, ROOT_EXPECTED, type);
    }
}

static bool is_new_subject(Expectation *expectation, TypeId shape) {
    return expectation->shapes.count < MOST_SUBJECTS && ++*map_slot(&expectation->shapes, shape) == 1;
}

static void expect_type(void *context, TypeId type, DataPlace place) {
    (void)place;
    Expectation *expectation = context;
    Identities *ids = expectation->finder->ids;
    bool is_array = type_get(ids, type).kind == TYPE_VECTOR;
    TypeId element = type_get(ids, type).element;
    TypeList arguments = is_array ? (TypeList){&element, 1} : list_get(ids, type_arguments(ids, type));
    TypeId types[3] = {type};
    uint32_t count = 1;
    for (; count < COUNT_OF(types) && count <= arguments.count; count++)
        types[count] = arguments.items[count - 1];
    bool is_plain_class = !type_is_value_type(ids, type) && !arguments.count;
    TypeId shape = is_plain_class ? TYPE_ID_CANON
                   : is_array ? ids_wrap(ids, TYPE_VECTOR, type_is_value_type(ids, element) ? element : TYPE_ID_CANON)
                              : type_canonical(ids, type);
    if (!is_new_subject(expectation, shape))
        return;
    apply(expectation->finder, &expectation->for_types, (TypeList){types, count});
    if (is_array)
        apply(expectation->finder, &expectation->for_arrays, (TypeList){types, count});
}

static void expect_constructors(Expectation *expectation, Assembly *assembly, TypeId type) {
    RootFinder *finder = expectation->finder;
    Definition owner = type_defined(&finder->definitions, type);
    if (owner.assembly != assembly || !owner.row || type_is_generated(finder, type) ||
        generic_arity(&assembly->metadata, token_of(TABLE_TYPE_DEF, owner.row)) !=
            list_get(finder->ids, type_arguments(finder->ids, type)).count)
        return;
    for (uint32_t position = 0, row; (row = assembly_next_method(assembly, owner.row, STR(".ctor"), &position));) {
        Signature signature =
            signature_get(finder->ids, metadata_method_signature(&assembly->tokens, token_of(TABLE_METHOD_DEF, row)));
        TypeList parameters = list_get(finder->ids, signature.parameters);
        TypeId types[1 + CONSTRUCTOR_PARAMETERS] = {type};
        bool is_usable =
            parameters.count && parameters.count <= CONSTRUCTOR_PARAMETERS && type_is_storable(finder, type);
        for (uint32_t i = 0; is_usable && i < CONSTRUCTOR_PARAMETERS; i++) {
            types[1 + i] = i < parameters.count
                               ? type_substitute(finder->ids, parameters.items[i],
                                                 (GenericContext){type_arguments(finder->ids, type), 0})
                               : TYPE_ID_OBJECT;
            is_usable = type_is_storable(finder, types[1 + i]);
        }
        TypeId tuple = ids_instance(finder->ids, TYPE_ID_OBJECT, ids_list(finder->ids, types, COUNT_OF(types)));
        if (is_usable && is_new_subject(expectation, type_canonical(finder->ids, tuple)))
            apply(finder, &expectation->for_constructors, (TypeList){types, COUNT_OF(types)});
    }
}

static void expect_assembly(Expectation *expectation, Assembly *assembly) {
    static const Table tables[] = {TABLE_TYPE_DEF, TABLE_TYPE_SPEC};
    visit_data_types(expectation->finder, assembly, expect_type, expectation);
    for (size_t i = 0; expectation->for_constructors.count && i < COUNT_OF(tables); i++)
        for (uint32_t row = 1; row <= md_row_count(&assembly->metadata, tables[i]); row++)
            expect_constructors(expectation, assembly, metadata_type(&assembly->tokens, token_of(tables[i], row)));
}

// Only the library's own types count. List<T> is a template too, but says nothing of what the library met.
static bool is_librarys(const Expectation *expectation, TypeId sign, TypeId loaded) {
    const Identities *ids = expectation->finder->ids;
    TypeId definition = type_definition(ids, loaded);
    for (size_t i = 0; i < expectation->for_types.count; i++)
        if (type_definition(ids, expectation->for_types.items[i].type) == definition)
            return type_assembly(ids, definition) != ids->core_library;
    return definition == sign;
}

// An assembly's types are taken in the order of these.
typedef enum Contact { HAS_MET, MAY_MEET, NO_CONTACT } Contact;

static bool refers_to(RootFinder *finder, const Assembly *user, TypeId type) {
    Str name = name_text(finder->ids, type_assembly(finder->ids, type));
    for (uint32_t row = 1; row <= md_row_count(&user->metadata, TABLE_ASSEMBLY_REF); row++)
        if (str_equal(md_string(&user->metadata, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME), name))
            return true;
    return false;
}

// The caller frees the result, which has an entry for each of the app's assemblies.
static Contact *find_contacts(const Expectation *expectation, const AppFiles *files, TypeId sign, bool has_run) {
    RootFinder *finder = expectation->finder;
    const AppCode *code = finder->code;
    Contact *contacts = NEW_ARRAY(Contact, code->assemblies.count);
    for (size_t i = 0; i < code->assemblies.count; i++) {
        const CodeAssembly *one = &code->assemblies.items[i];
        const AppFile *file = assembly_is_compiled_in(one) ? app_files_find(files, one->assembly->path) : NULL;
        bool is_own = !i || (file && !file->is_from_nuget);
        contacts[i] = is_own && (has_run || refers_to(finder, one->assembly, sign)) ? MAY_MEET : NO_CONTACT;
    }
    for (size_t i = 0; has_run && i < finder->loaded.count; i++) {
        TypeId loaded = finder->loaded.items[i];
        TypeList arguments = list_get(finder->ids, type_arguments(finder->ids, loaded));
        // A controller is met by deriving from the library's class.
        TypeId met = arguments.count ? (is_librarys(expectation, sign, loaded) ? arguments.items[0] : 0)
                                     : (type_is_assignable(&finder->definitions, loaded, sign) ? loaded : 0);
        const CodeAssembly *home = met ? type_home(finder, met) : NULL;
        if (home && !home->is_framework && home->assembly->name != type_assembly(finder->ids, sign))
            contacts[home - code->assemblies.items] = HAS_MET;
    }
    return contacts;
}

static void expect_framework_class(Expectation *expectation, TypeId type) {
    keep_type(expectation->finder, ROOT_DATA, ROOT_EXPECTED, type);
    visit_data_types_of(expectation->finder, type, expect_type, expectation);
}

static void expect_framework(Expectation *expectation, const ReflectingLibrary *library) {
    RootFinder *finder = expectation->finder;
    for (const char *const *name = library->framework_data; name && *name; name++)
        expect_framework_class(expectation, type_named(&finder->names, str_from(*name)));
    for (size_t i = 0; library->framework_suffix && i < finder->loaded.count; i++) {
        TypeId type = finder->loaded.items[i];
        Type parts = type_get(finder->ids, type);
        if (parts.kind == TYPE_NAMED && !type_is_kept_whole(finder, type) &&
            str_ends_with(name_text(finder->ids, parts.name), str_from(library->framework_suffix)))
            keep_type(finder, ROOT_DATA, ROOT_EXPECTED, type);
    }
}

static void expect_library(RootFinder *finder, const AppFiles *files, const ReflectingLibrary *library) {
    TypeId sign = type_named(&finder->names, str_from(library->sign));
    if (!sign)
        return;
    bool has_run = interner_find(&finder->usage->loaded_types, str_from(library->sign));
    Expectation expectation = {finder,
                               read_templates(finder, library->for_types),
                               read_templates(finder, library->for_arrays),
                               read_templates(finder, library->for_constructors),
                               {0}};
    Contact *contacts = find_contacts(&expectation, files, sign, has_run);
    if (has_run)
        expect_framework(&expectation, library);
    for (Contact contact = HAS_MET; contact < NO_CONTACT; contact++)
        for (size_t i = 0; i < finder->code->assemblies.count; i++)
            if (contacts[i] == contact)
                expect_assembly(&expectation, finder->code->assemblies.items[i].assembly);
    free(contacts);
    VEC_FREE(&expectation.for_types);
    VEC_FREE(&expectation.for_arrays);
    VEC_FREE(&expectation.for_constructors);
    map_free(&expectation.shapes);
}

void add_expected_roots(RootFinder *finder, const PublishedApp *app) {
    AppFiles files = {0};
    app_files_list(&files, app, &finder->code->platform);
    for (const ReflectingLibrary *library = reflecting_libraries; library->sign; library++)
        expect_library(finder, &files, library);
    app_files_free(&files);
}
