#include "import/compiles/compile_causes.h"

#include "base/text.h"
#include "import/metadata/async_bodies.h"
#include "import/metadata/definitions.h"
#include "import/metadata/precompile_obstacles.h"
#include "model/names.h"
#include "model/rewrite.h"

typedef struct Judge {
    const CauseSources *sources;
    Identities *ids;
    TracedImages images;
    Map profiled; // canonical MethodIds
    Buf evidence;
    size_t without_details, without_file, replaced;
} Judge;

// What is known of the method in hand.
typedef struct Case {
    const TracedMethod *traced;
    const TracedModule *module;
    const char *assembly;
    MethodId shared; // canonical; 0 if the trace does not tell
    bool is_async_body;
} Case;

PRINTF_LIKE(3, 4) static Cause because(Judge *judge, Cause cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&judge->evidence, format, arguments);
    va_end(arguments);
    return cause;
}

// crossgen2 could have compiled it, had it been asked to.
static Cause judge_unasked(Judge *judge, const Case *method, const char *why) {
    if (method->is_async_body)
        return because(judge, CAUSE_CANNOT_PRECOMPILE,
                       "it is the async body of a method that returns a task, which no profile can name, and %s %s",
                       method->assembly, why);
    if (map_get(&judge->profiled, method->shared))
        return because(judge, CAUSE_UNKNOWN,
                       "the profile has it, but the image of %s does not: it was built from another profile, or "
                       "crossgen2 gave up on the method",
                       method->assembly);
    return because(judge, CAUSE_NOT_IN_PROFILE, "%s %s", method->assembly, why);
}

// For a method that crossgen2 compiles without being told of it.
static Cause judge_rooted(Judge *judge, const Case *method) {
    if (method->module->image->r2r.flags & R2R_IS_PARTIAL)
        return judge_unasked(judge, method, "was compiled with --partial");
    if (!method->module->is_framework && is_compiled_only_on_demand(method->module->assembly, method->traced->token))
        return judge_unasked(judge, method,
                             "is trimmable, so crossgen2 compiled only its public methods and their callees");
    return because(
        judge, CAUSE_CANNOT_PRECOMPILE,
        "crossgen2 compiled all of %s but gave up on this method, which is typical of vector code, marshalling, and "
        "structs from other assemblies",
        method->assembly);
}

static TypeId argument_outside(const Judge *judge, const TracedModule *module, TypeListId list) {
    TypeList arguments = list_get(judge->ids, list);
    for (uint32_t i = 0; i < arguments.count; i++) {
        TypeId type = arguments.items[i];
        if (type <= TYPE_ID_CANON) // the same in every version
            continue;
        if (!traced_bubble_has(module, type_assembly(judge->ids, type)))
            return type_definition(judge->ids, type);
        TypeId inner = argument_outside(judge, module, type_arguments(judge->ids, type));
        if (inner)
            return inner;
    }
    return 0;
}

static bool is_all_canon(const Identities *ids, TypeListId list) {
    TypeList arguments = list_get(ids, list);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (arguments.items[i] != TYPE_ID_CANON)
            return false;
    return true;
}

static Cause judge_instantiation(Judge *judge, const Case *method) {
    Identities *ids = judge->ids;
    GenericContext context = method_context(ids, method->shared);
    TypeId outside = argument_outside(judge, method->module, context.type_arguments);
    outside = outside ? outside : argument_outside(judge, method->module, context.method_arguments);
    if (outside) {
        because(judge, CAUSE_VERSION_BUBBLE, "generic code of %s is used with the type ", method->assembly);
        add_type_name(&judge->evidence, ids, outside, NAME_READABLE);
        return because(judge, CAUSE_VERSION_BUBBLE, " from %s", name_text(ids, type_assembly(ids, outside)).data);
    }
    const char *obstacle = instantiation_obstacle(ids, method->shared);
    if (obstacle)
        return because(judge, CAUSE_CANNOT_PRECOMPILE, "%s", obstacle);
    if (is_all_canon(ids, context.type_arguments) && is_all_canon(ids, context.method_arguments))
        return judge_rooted(judge, method);
    if (method->module->is_framework)
        return because(judge, CAUSE_VERSION_BUBBLE,
                       "%s came precompiled without code for these type arguments, and the app's own images are not "
                       "allowed to add it",
                       method->assembly);
    return judge_unasked(judge, method,
                         "could hold the code for these type arguments, but crossgen2 saw no use of them there");
}

static bool is_generic(const Assembly *assembly, Token method) {
    const Metadata *metadata = &assembly->metadata;
    Token owner = token_of(TABLE_TYPE_DEF, md_declaring_type(metadata, method));
    return generic_arity(metadata, method) || generic_arity(metadata, owner);
}

// An image has the code, and `holder` is a module of that image.
static Cause judge_rejected(Judge *judge, const TracedModule *holder, bool is_borrowed) {
    const R2rImage *image = &holder->image->r2r;
    because(judge, CAUSE_REJECTED, "%s has its code, but ", path_file_name(str_from(holder->image->path)).data);
    switch (holder->use) {
    case IMAGE_TURNED_OFF:
        return because(judge, CAUSE_REJECTED, "the runtime used no precompiled code at all, because ReadyToRun is off");
    case IMAGE_COLLECTIBLE:
        return because(judge, CAUSE_REJECTED, "a collectible load context cannot use precompiled code");
    case IMAGE_TAKEN:
        return because(judge, CAUSE_REJECTED,
                       "it was loaded into a second load context, and only the first can use it");
    case IMAGE_FROM_MEMORY:
        return because(judge, CAUSE_REJECTED,
                       "it was loaded from memory, and the runtime uses precompiled code only from a file");
    case IMAGE_OF_OTHER_FORMAT:
        return because(judge, CAUSE_REJECTED,
                       "it is in version %u of the ReadyToRun format, and this runtime needs %u: publish for the "
                       "version of .NET that the app runs on",
                       image->major_version, judge->images.core_image->major_version);
    case IMAGE_FOR_OTHER_SYSTEM:
        return because(judge, CAUSE_REJECTED, "it was compiled for %s-%s", image->os, image->architecture);
    default:
        return because(judge, CAUSE_REJECTED, "%san assumption about the processor or another assembly did not hold",
                       is_borrowed ? "the runtime did not find it there, or " : "");
    }
}

static Cause judge_in_image(Judge *judge, const Case *method) {
    const TracedModule *module = method->module;
    Token token = method->traced->token;
    bool generic = is_generic(module->assembly, token);
    // An async body needs no details to be named, unless it is generic.
    MethodId listed =
        generic || !method->is_async_body ? method->shared : metadata_method(&module->assembly->tokens, token);
    const TracedModule *holder =
        generic || method->is_async_body
            ? traced_module_with(&judge->images, listed, method->is_async_body, method->traced->use.ticks)
        : precompiled_find_definition(module->image, module->assembly->name, token, NULL) ? module
                                                                                          : NULL;
    if (holder)
        return judge_rejected(judge, holder->image == module->image ? module : holder, holder->image != module->image);
    if (method->is_async_body && !is_declared_async(module->assembly, token) &&
        !(module->image->r2r.flags & R2R_IS_PARTIAL))
        return because(judge, CAUSE_CANNOT_PRECOMPILE,
                       "it is the async body of a method that is not declared async, and crossgen2 made none");
    const char *obstacle = definition_obstacle(module->assembly, token);
    if (!obstacle && method->shared)
        obstacle = constructor_obstacle(judge->ids, method->shared, module->assembly, token);
    if (obstacle)
        return because(judge, CAUSE_CANNOT_PRECOMPILE, "%s", obstacle);
    if (!generic)
        return judge_rooted(judge, method);
    if (method->shared)
        return judge_instantiation(judge, method);
    judge->without_details += !runtime_ids_are_recorded(judge->sources->runtime);
    return because(judge, CAUSE_UNKNOWN, "it is generic, and its type arguments are not known");
}

static const char *kind_of_dynamic(Str name) {
    return str_find(name, STR("IL_STUB_AsyncResume")) >= 0 ? "a stub that resumes an async body which was JITted"
           : str_find(name, STR("IL_STUB")) >= 0           ? "a stub that the runtime generates"
                                                           : "its IL was emitted at run time";
}

static Cause judge_method(Judge *judge, const TracedMethod *traced, CompiledMethod *compiled) {
    if (traced->is_dynamic)
        return because(judge, CAUSE_DYNAMIC, "%s", kind_of_dynamic(name_text(judge->ids, compiled->name)));
    const TracedModule *module = traced_module(&judge->images, traced->module, traced->use.ticks);
    if (!module)
        return because(judge, CAUSE_UNKNOWN, "the trace does not describe its module");
    Unresolved why;
    if (runtime_ids_are_recorded(judge->sources->runtime))
        compiled->identity = runtime_method(judge->sources->runtime, traced->use, &why);
    Case method = {traced, module, name_text(judge->ids, compiled->assembly).data,
                   compiled->identity ? method_canonical(judge->ids, compiled->identity) : 0, false};
    if (module->assembly)
        compiled->is_async_body = method.is_async_body =
            is_async_body(judge->ids, metadata_method(&module->assembly->tokens, traced->token), traced->traced_tasks);
    if (module->image && module->assembly)
        return judge_in_image(judge, &method);
    judge->replaced += module->is_replaced;
    if (module->is_il_only)
        return because(judge, CAUSE_NOT_PRECOMPILED,
                       module->is_replaced ? "%s ran without ReadyToRun code, though the file has some now"
                       : module->assembly  ? "%s has no ReadyToRun code"
                                           : "%s ran without ReadyToRun code",
                       method.assembly);
    if (module->is_replaced)
        return because(judge, CAUSE_UNKNOWN, "%s ran from another ReadyToRun image than its file holds now",
                       method.assembly);
    judge->without_file++;
    return because(judge, CAUSE_UNKNOWN, "the image of %s was not found", method.assembly);
}

static void warn_of_unknowns(const Judge *judge, const RecordingAdvice *advice, Warnings *warnings) {
    const char *trace = judge->sources->trace_name;
    if (judge->without_file)
        warnings_add(
            warnings, "images_not_found", judge->without_file,
            "%s: the reason is unknown for %s, because the build that was traced was not found; name the app's and "
            "the framework's folders with the option 'references'",
            trace, text_plural(judge->without_file, "method").text);
    if (judge->replaced)
        warnings_add(
            warnings, "images_replaced", judge->replaced,
            "%s: the files of %s have been published again since the trace was recorded, with other native code; the "
            "reasons describe the traced run and may be incomplete, so record again to see those of the new build",
            trace, text_plural(judge->replaced, "method").text);
    if (judge->without_details)
        warnings_add(warnings, "no_method_details", judge->without_details,
                     "%s: the reason is unknown for %s, because the trace has no MethodDetails events; %s", trace,
                     text_plural(judge->without_details, "generic method").text,
                     ADVICE_OR(advice, for_profiles, "record with 'aotkit record'"));
}

bool find_causes(const CauseSources *sources, const TracedMethod *traced, Compiles *compiles, Warnings *warnings,
                 Error *error) {
    Judge judge = {.sources = sources, .ids = sources->ids};
    bool found = traced_images_open(&judge.images, sources->ids, sources->assemblies, sources->runtime,
                                    sources->entry_points, error);
    for (size_t i = 0; sources->profile && i < sources->profile->methods.count; i++) {
        MethodId shared = method_canonical(sources->ids, sources->profile->methods.items[i]);
        if (shared)
            map_put(&judge.profiled, shared, 1);
    }
    // A method that was only promoted, or that only tracing called, needs no explaining.
    bool *had_no_code = NEW_ARRAY(bool, compiles->methods.count);
    for (size_t i = 0; i < compiles->list.count; i++)
        had_no_code[compiles->list.items[i].method] |= compile_is_apps_own(&compiles->list.items[i]);
    for (size_t i = 0; found && i < compiles->methods.count; i++) {
        CompiledMethod *method = &compiles->methods.items[i];
        judge.evidence.size = 0;
        if (had_no_code[i]) {
            method->cause = judge_method(&judge, &traced[i], method);
            method->evidence = ids_name(sources->ids, buf_str(&judge.evidence));
        }
    }
    found = found && runtime_ids_finish(sources->runtime, warnings, error);
    if (found)
        warn_of_unknowns(&judge, compiles->advice, warnings);
    free(had_no_code);
    traced_images_free(&judge.images);
    map_free(&judge.profiled);
    buf_free(&judge.evidence);
    return found;
}
