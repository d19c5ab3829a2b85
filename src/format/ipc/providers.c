#include "format/ipc/providers.h"

enum { INFORMATIONAL = 4, VERBOSE = 5 };

IpcProvider *providers_find(const ProviderList *list, const char *name) {
    for (size_t i = 0; i < list->providers.count; i++)
        if (str_equal_ignoring_case(str_from(list->providers.items[i].name), str_from(name)))
            return &list->providers.items[i];
    return NULL;
}

void providers_add(ProviderList *list, IpcProvider provider) {
    IpcProvider *known = providers_find(list, provider.name);
    if (!known) {
        VEC_PUSH(&list->providers, provider);
        return;
    }
    known->keywords |= provider.keywords;
    known->level = MAX_OF(known->level, provider.level);
    if (provider.arguments && known->arguments)
        known->arguments = arena_printf(&list->text, "%s;%s", known->arguments, provider.arguments).data;
    else if (provider.arguments)
        known->arguments = provider.arguments;
}

static Str trimmed(Str text) {
    while (str_starts_with(text, STR(" ")))
        text = (Str){text.data + 1, text.size - 1};
    while (str_ends_with(text, STR(" ")))
        text.size--;
    return text;
}

static bool read_keywords(Str text, uint64_t *keywords, Error *error) {
    static const char hex[] = "0123456789abcdef";
    *keywords = UINT64_MAX;
    if (!text.size || str_equal(text, STR("*")))
        return true;
    size_t start = text.size > 2 && text.data[0] == '0' && ascii_lower(text.data[1]) == 'x' ? 2 : 0;
    *keywords = 0;
    for (size_t i = start; i < text.size; i++) {
        const char *digit = strchr(hex, ascii_lower(text.data[i]));
        if (!digit || *keywords >> 60)
            return FAIL(error, ERROR_USAGE,
                        "a provider's keywords are 64 bits in hexadecimal, such as 0x18, not '%.*s'", STR_ARG(text));
        *keywords = *keywords << 4 | (uint64_t)(digit - hex);
    }
    return true;
}

static bool read_level(Str text, uint32_t *level, Error *error) {
    static const char *const names[] = {"LogAlways", "Critical", "Error", "Warning", "Informational", "Verbose"};
    if (!text.size)
        return true;
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (str_equal_ignoring_case(text, str_from(names[i])) || (text.size == 1 && text.data[0] == (char)('0' + i))) {
            *level = i;
            return true;
        }
    }
    return FAIL(error, ERROR_USAGE, "a provider's level is 0 to 5, or a name from Critical to Verbose, not '%.*s'",
                STR_ARG(text));
}

// A quoted argument may hold commas.
static Str take_provider(Str *rest) {
    size_t size = 0;
    for (bool quoted = false; size < rest->size && (quoted || rest->data[size] != ','); size++)
        quoted ^= rest->data[size] == '"';
    Str taken = {rest->data, size};
    size += size < rest->size;
    *rest = (Str){rest->data + size, rest->size - size};
    return taken;
}

bool providers_parse(ProviderList *list, const char *text, Error *error) {
    Str rest = str_from(text);
    do {
        Str parts = take_provider(&rest), name = trimmed(str_take_until(&parts, ':'));
        IpcProvider provider = {.name = arena_copy(&list->text, name).data, .level = VERBOSE};
        if (!name.size)
            return FAIL(error, ERROR_USAGE, "a provider in '%s' has no name; write Name[:Keywords[:Level[:Arguments]]]",
                        text);
        if (!read_keywords(trimmed(str_take_until(&parts, ':')), &provider.keywords, error) ||
            !read_level(trimmed(str_take_until(&parts, ':')), &provider.level, error))
            return false;
        provider.arguments = parts.size ? arena_copy(&list->text, parts).data : NULL;
        providers_add(list, provider);
    } while (rest.size);
    return true;
}

static uint64_t keyword_named(Str name) {
    // By bit.
    static const char *const names[] = {"gc",
                                        "gchandle",
                                        "assemblyloader",
                                        "loader",
                                        "jit",
                                        "ngen",
                                        "startenumeration",
                                        "endenumeration",
                                        "",
                                        "",
                                        "security",
                                        "appdomainresourcemanagement",
                                        "jittracing",
                                        "interop",
                                        "contention",
                                        "exception",
                                        "threading",
                                        "jittedmethodiltonativemap",
                                        "overrideandsuppressngenevents",
                                        "type",
                                        "gcheapdump",
                                        "gcsampledobjectallocationhigh",
                                        "gcheapsurvivalandmovement",
                                        "gcheapcollect",
                                        "gcheapandtypenames",
                                        "gcsampledobjectallocationlow",
                                        "",
                                        "",
                                        "",
                                        "perftrack",
                                        "stack",
                                        "threadtransfer",
                                        "debugger",
                                        "monitoring",
                                        "codesymbols",
                                        "eventsource",
                                        "compilation",
                                        "compilationdiagnostic",
                                        "methoddiagnostic",
                                        "typediagnostic",
                                        "jitinstrumentationdata",
                                        "profiler",
                                        "waithandle",
                                        "allocationsampling"};
    for (size_t bit = 0; name.size && bit < COUNT_OF(names); bit++)
        if (str_equal_ignoring_case(name, str_from(names[bit])))
            return UINT64_C(1) << bit;
    return 0;
}

bool providers_parse_runtime_events(ProviderList *list, const char *provider, const char *names, const char *level,
                                    Error *error) {
    IpcProvider runtime = {.name = provider, .level = INFORMATIONAL};
    Str rest = str_from(names);
    do {
        Str name = str_take_until(&rest, '+');
        if (!keyword_named(name))
            return FAIL(error, ERROR_USAGE, "the runtime has no keyword '%.*s'; write names such as gc+jit+exception",
                        STR_ARG(name));
        runtime.keywords |= keyword_named(name);
    } while (rest.size);
    if (level && !read_level(str_from(level), &runtime.level, error))
        return false;
    providers_add(list, runtime);
    return true;
}

void providers_free(ProviderList *list) {
    VEC_FREE(&list->providers);
    arena_free(&list->text);
}
