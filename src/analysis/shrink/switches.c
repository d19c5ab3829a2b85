#include "analysis/shrink/switches.h"

#include "analysis/graphs/cuts.h"
#include "base/buf.h"
#include "base/wildcard.h"

// What the program shows of one feature, in bytes on disk.
typedef struct Evidence {
    int64_t own;     // its types
    int64_t cut;     // those, with all that falls away when they are cut from the graph
    int64_t loggers; // the event sources of libraries, which are among its types
    int64_t program;
    bool has_report, has_graph, has_every_cause;
} Evidence;

static Saving by_cutting(const Evidence *evidence) {
    return evidence->has_graph
               ? (Saving){.basis = evidence->has_every_cause ? BASIS_ESTIMATE : BASIS_AT_MOST, .bytes = evidence->cut}
               : (Saving){.basis = BASIS_AT_LEAST, .bytes = evidence->own};
}

// First causes credit event sources with much that the app needs too, since they start before it. What they alone keep
// is then taken from the program's size: the larger it is, the more of the framework it uses anyway. A library's event
// source also has code in its callers, behind a test that the graph does not show.
static Saving of_event_sources(const Evidence *evidence) {
    enum { RUNTIME_CODE = 137000, CALLERS_PERCENT = 450, ALWAYS_KEPT = 140000, KEPT_IN_A_MEGABYTE = 5900000 };
    enum { MOST_KEPT = 1850000, MEGABYTE = 1000000 };
    int64_t usual = ALWAYS_KEPT + (int64_t)KEPT_IN_A_MEGABYTE * MEGABYTE / MAX_OF(evidence->program, 1);
    int64_t kept = evidence->has_every_cause ? evidence->cut : evidence->own + MIN_OF(usual, MOST_KEPT);
    return (Saving){.basis = evidence->has_report ? BASIS_ESTIMATE : BASIS_AT_LEAST,
                    .bytes = kept + RUNTIME_CODE + evidence->loggers * CALLERS_PERCENT / 100};
}

// Most of the types stay, and lose the code that calls ICU. The native code that loads ICU goes too.
static Saving of_cultures(const Evidence *evidence) {
    enum { TYPES_PERCENT = 48, ELSEWHERE = 100000 };
    return (Saving){.basis = BASIS_ESTIMATE, .bytes = evidence->own * TYPES_PERCENT / 100 + ELSEWHERE};
}

// With first causes, the figure is held to what the event source of metrics usually keeps.
static Saving of_metrics(const Evidence *evidence) {
    enum { MOST = 265000 };
    bool is_too_high = evidence->has_graph && !evidence->has_every_cause && evidence->cut > MOST;
    return is_too_high ? (Saving){.basis = BASIS_ESTIMATE, .bytes = MOST} : by_cutting(evidence);
}

// The handler passes each request on, so first causes credit it with much of HttpClient.
static Saving of_activities(const Evidence *evidence) {
    enum { TYPES_PERCENT = 250 };
    return evidence->has_every_cause ? by_cutting(evidence)
                                     : (Saving){.basis = BASIS_AT_LEAST, .bytes = evidence->own * TYPES_PERCENT / 100};
}

typedef struct Feature {
    const char *setting, *knob, *cost;            // The knob is what the setting writes into a .runtimeconfig.json.
    const char *sign;                             // The feature is on if the program has a type of this name.
    const char *types[4];                         // These go when it is off.
    Saving (*estimate)(const Evidence *evidence); // for Native AOT
    Basis trimmed_basis;                          // of what falls away from a trimmed app
} Feature;

static const Feature features[] = {
    {"EventSourceSupport=false", "System.Diagnostics.Tracing.EventSource.IsSupported=false",
     "No tracing, event counters or dotnet-counters", "System.Diagnostics.Tracing.NativeRuntimeEventSource",
     .types = {"System.Diagnostics.Tracing.*", "*EventSource", "System.Net.*Telemetry"}, of_event_sources,
     BASIS_ESTIMATE},
    {"XmlResolverIsNetworkingEnabledByDefault=false", "System.Xml.XmlResolver.IsNetworkingEnabledByDefault=false",
     "XML readers cannot fetch a URL", "System.Xml.XmlDownloadManager",
     .types = {"System.Xml.XmlDownloadManager", "System.Xml.XmlUrlResolver"}, by_cutting, BASIS_ESTIMATE},
    {"InvariantGlobalization=true", "System.Globalization.Invariant=true",
     "All cultures sort and format as the invariant one", "System.Globalization.GlobalizationMode",
     .types = {"System.Globalization.*"}, of_cultures, BASIS_AT_MOST},
    {"MetricsSupport=false", "System.Diagnostics.Metrics.Meter.IsSupported=false", "Meters publish no measurements",
     "System.Diagnostics.Metrics.MetricsEventSource",
     .types = {"System.Diagnostics.Metrics.MetricsEventSource", "System.Net.Http.Metrics.*"}, of_metrics,
     BASIS_ESTIMATE},
    {"HttpActivityPropagationSupport=false", "System.Net.Http.EnableActivityPropagation=false",
     "HttpClient sends no tracing headers", "System.Net.Http.DiagnosticsHandler",
     .types = {"System.Net.Http.DiagnosticsHandler"}, of_activities, BASIS_ESTIMATE},
};

// Each feature has the bit of its position. These two follow, and every type has the last.
enum { EVENT_SOURCES_BIT = 0, LOGGER_BIT = COUNT_OF(features), KNOWN_BIT };

// These were measured on .NET 10 for Linux x64. They are parts in a thousand.
enum {
    STACK_TRACE_NAMES = 1460, // in the metadata, for the size of the table that points to them
    FOLDED_CODE = 830,        // of the identical code, since what the garbage collector is told must be the same too
    FOLDED_UNWIND = 750,      // of the average method's unwind data, since the methods that fold are simple
    SHORTER_CODE = 22,        // of the methods, when they are optimized for size
    LESS_VECTOR_CODE = 370,   // of the namespaces whose unrolled searches and buffers then shrink far more
    LESS_ALIGNMENT = 600,
};
// The server's garbage collector is a second copy of the collector.
enum { SERVER_COLLECTOR_BYTES = 300000 };
// Methods are aligned with about 9 bytes each, and with about 4 when they are optimized for size.
enum { USUAL_ALIGNMENT = 9, LEAST_USUAL_ALIGNMENT = 6 };

typedef struct Totals {
    int64_t methods, method_count, vector_code, alignment, unwind, tables, stack_traces, stack_trace_reader, messages;
    bool folds_all;
} Totals;

static bool is_named(const Sizes *sizes, const SizeItem *item, const char *pattern) {
    return wildcard_matches(str_from(pattern), name_text(sizes->ids, item->subject), 0);
}

static Totals add_up(const Program *program) {
    const Sizes *sizes = program->sizes;
    Totals totals = {0};
    NameId reader = interner_find(&sizes->ids->names, STR("System.Private.StackTraceMetadata"));
    NameId buffers = interner_find(&sizes->ids->names, STR("System.Buffers"));
    NameId strategies = interner_find(&sizes->ids->names, STR("System.IO.Strategies"));
    for (const SizeItem *item = sizes->items.items; item < sizes->items.items + sizes->items.count; item++) {
        if (program->file && item->file != program->file)
            continue;
        bool is_table = item->is_part || item->kind == SIZE_FILE || item->kind == SIZE_BLOB;
        totals.methods += item->kind == SIZE_METHOD ? item->bytes : 0;
        NameId name_space = type_namespace(sizes->ids, item->owner);
        totals.vector_code += name_space && (name_space == buffers || name_space == strategies) ? item->bytes : 0;
        totals.method_count += item->kind == SIZE_METHOD;
        totals.tables += item->kind == SIZE_BLOB ? item->bytes : 0;
        if (is_table && is_named(sizes, item, "alignment of methods"))
            totals.alignment += item->bytes;
        if (is_table && (is_named(sizes, item, "unwind tables") || is_named(sizes, item, "section *eh_*") ||
                         is_named(sizes, item, "section .pdata") || is_named(sizes, item, "section __unwind_info")))
            totals.unwind += item->bytes;
        if (is_table &&
            (is_named(sizes, item, "StackTraceMethodMapping") || is_named(sizes, item, "stack trace table")))
            totals.stack_traces += item->bytes;
        totals.stack_trace_reader += reader && item->owner && size_assembly(sizes, item) == reader ? item->bytes : 0;
        if (item->kind == SIZE_RESOURCE && (is_named(sizes, item, "FxResources.*") ||
                                            is_named(sizes, item, "System.Private.CoreLib.Strings.resources")))
            totals.messages += item->bytes;
        // By default only the instantiations of one method are folded.
        totals.folds_all |= item->kind == SIZE_FOLDED && item->related &&
                            method_get(sizes->ids, item->subject).name != method_get(sizes->ids, item->related).name;
    }
    return totals;
}

static int64_t with_tables(const Program *program, const Totals *totals, const uint64_t *lost, unsigned bit) {
    const Sizes *sizes = program->sizes;
    int64_t bytes = 0, methods = 0;
    for (size_t i = 0; i < sizes->items.count; i++) {
        const SizeItem *item = &sizes->items.items[i];
        if (lost[program->item_tags ? program->item_tags[i] : i + 1] >> bit & 1) {
            bytes += item->bytes;
            methods += item->kind == SIZE_METHOD ? item->bytes : 0;
        }
    }
    double share = totals->methods ? (double)methods / (double)totals->methods : 0;
    return bytes + (int64_t)(share * (double)(totals->alignment + totals->unwind + totals->tables));
}

void bytes_lost(const Program *program, const uint64_t *lost, size_t count, int64_t *bytes) {
    Totals totals = add_up(program);
    for (unsigned bit = 0; bit < count; bit++)
        bytes[bit] = with_tables(program, &totals, lost, bit);
}

// The code and types that go from an assembly take their share of its names, signatures and precompiled code.
static int64_t trimmed_away(const Sizes *sizes, const uint64_t *lost, unsigned bit) {
    typedef struct Share {
        int64_t in_use, lost, resources;
    } Share;
    Share *shares = NEW_ARRAY(Share, sizes->files.count + 1);
    for (size_t i = 0; i < sizes->items.count; i++) {
        const SizeItem *item = &sizes->items.items[i];
        shares[item->file].in_use += lost[i + 1] >> KNOWN_BIT & 1 ? item->bytes : 0;
        shares[item->file].lost += lost[i + 1] >> bit & 1 ? item->bytes : 0;
        shares[item->file].resources += item->kind == SIZE_RESOURCE || item->kind == SIZE_FIELD_DATA ? item->bytes : 0;
    }
    int64_t bytes = 0;
    for (size_t i = 0; i < sizes->files.count; i++) {
        Share share = shares[i + 1];
        int64_t whole = sizes->files.items[i].bytes - (share.lost < share.in_use ? share.resources : 0);
        bytes += share.in_use ? (int64_t)((double)whole * (double)share.lost / (double)share.in_use) : 0;
    }
    free(shares);
    return bytes;
}

static bool fits_any(const char *const patterns[4], Str name) {
    for (size_t i = 0; i < 4 && patterns[i]; i++)
        if (wildcard_matches(str_from(patterns[i]), name, 0))
            return true;
    return false;
}

typedef struct Marker {
    const Identities *ids;
    Map by_type; // the features that remove it, with KNOWN_BIT so that none is 0
    uint64_t present;
    Buf name;
} Marker;

static uint64_t features_of(Marker *marker, const SizeItem *item) {
    const Identities *ids = marker->ids;
    Type home = type_outermost(ids, item->owner);
    Str name_space = name_text(ids, home.name_space);
    uint32_t *known = map_slot(&marker->by_type, key_pair(home.name_space, home.name));
    if (!*known) {
        *known = 1u << KNOWN_BIT;
        marker->name.size = 0;
        buf_printf(&marker->name, "%s.%s", name_space.data, name_text(ids, home.name).data);
        for (unsigned i = 0; i < COUNT_OF(features); i++) {
            *known |= (uint32_t)fits_any(features[i].types, buf_str(&marker->name)) << i;
            marker->present |= (uint64_t)str_equal(str_from(features[i].sign), buf_str(&marker->name)) << i;
        }
        bool is_of_library =
            !str_starts_with(name_space, STR("System")) || str_starts_with(name_space, STR("System.Net"));
        *known |= (*known >> EVENT_SOURCES_BIT & is_of_library) << LOGGER_BIT;
    }
    return *known;
}

static Saving estimate_native(const Program *program, const Totals *totals, const uint64_t *seeds, const uint64_t *lost,
                              unsigned feature) {
    return features[feature].estimate(&(Evidence){.own = with_tables(program, totals, seeds, feature),
                                                  .cut = lost ? with_tables(program, totals, lost, feature) : 0,
                                                  .loggers = with_tables(program, totals, seeds, LOGGER_BIT),
                                                  .program = program->sizes->files.items[program->file - 1].bytes,
                                                  .has_report = program->has_report,
                                                  .has_graph = lost,
                                                  .has_every_cause = lost && program->walk->graph->has_every_cause});
}

static void add_features(Savings *savings, const Program *program, const Totals *totals) {
    const Sizes *sizes = program->sizes;
    Marker marker = {.ids = sizes->ids};
    uint64_t *seeds = NEW_ARRAY(uint64_t, sizes->items.count + 1);
    for (size_t i = 0; i < sizes->items.count; i++)
        if (sizes->items.items[i].owner)
            seeds[i + 1] = features_of(&marker, &sizes->items.items[i]);
    uint64_t *lost = program->walk ? tags_lost(program->walk, &(Cuts){.by_tag = seeds}, sizes->items.count + 1) : NULL;
    for (unsigned i = 0; i < COUNT_OF(features); i++) {
        const Feature *feature = &features[i];
        if (!(marker.present >> i & 1) || runtime_config_has(program->runtime_config, feature->knob))
            continue;
        Saving saving = program->file
                            ? estimate_native(program, totals, seeds, lost, i)
                            : (Saving){.basis = feature->trimmed_basis, .bytes = trimmed_away(sizes, lost, i)};
        saving.cost = feature->cost;
        savings_add_property(savings, str_from(feature->setting), saving);
    }
    free(lost);
    free(seeds);
    map_free(&marker.by_type);
    buf_free(&marker.name);
}

static void add_estimate(Savings *savings, Str setting, int64_t bytes, const char *cost, bool is_implied) {
    savings_add_property(savings, setting,
                         (Saving){.basis = BASIS_ESTIMATE, .bytes = bytes, .cost = cost, .is_implied = is_implied});
}

static void add_compiler_settings(Savings *savings, const Program *program, const Totals *totals) {
    // A program without stack trace data still has the table's count of entries.
    bool has_stack_traces = totals->stack_traces > (int64_t)sizeof(uint32_t);
    const NativeTraits *traits = &program->traits;
    // Turning that data off also folds every method that can be folded.
    bool can_fold = has_stack_traces && !totals->folds_all && traits->methods;
    int64_t identical = can_fold ? traits->identical_methods * FOLDED_CODE / 1000 : 0;
    double share = can_fold ? (double)identical / (double)traits->methods : 0;
    int64_t folded =
        (can_fold * traits->identical_bytes * FOLDED_CODE + (int64_t)(share * (double)totals->unwind) * FOLDED_UNWIND) /
        1000;
    if (has_stack_traces)
        add_estimate(savings, STR("StackTraceSupport=false"),
                     totals->stack_traces * (1000 + STACK_TRACE_NAMES) / 1000 + totals->stack_trace_reader + folded,
                     "Stack traces show addresses and no names", false);
    add_estimate(savings, STR("IlcFoldIdenticalMethodBodies=true"),
                 folded + (int64_t)(share * (double)totals->stack_traces),
                 "A stack trace may name an identical method; StackTraceSupport=false does this too", true);
    add_estimate(savings, STR("ServerGarbageCollection=false"),
                 traits->has_server_collector ? SERVER_COLLECTOR_BYTES : 0,
                 "An app that allocates on many cores has less throughput", false);
    int64_t alignment = totals->alignment ? totals->alignment : totals->method_count * USUAL_ALIGNMENT;
    if (program->has_report && alignment > totals->method_count * LEAST_USUAL_ALIGNMENT)
        add_estimate(
            savings, STR("OptimizationPreference=Size"),
            (totals->methods * SHORTER_CODE + totals->vector_code * LESS_VECTOR_CODE + alignment * LESS_ALIGNMENT) /
                1000,
            "Some code runs more slowly", false);
}

// Trimming turns start-up hooks off, since one could need what was trimmed, and it needs the runtime in the app.
bool program_is_trimmed(const Program *program) {
    return program->runtime_config->is_self_contained &&
           runtime_config_has(program->runtime_config, "System.StartupHookProvider.IsSupported=false");
}

void find_switch_savings(Savings *savings, const Program *program) {
    Totals totals = add_up(program);
    add_features(savings, program, &totals);
    add_estimate(savings, STR("UseSystemResourceKeys=true"), totals.messages,
                 "The framework's exceptions have keys in place of messages", false);
    if (program->file)
        add_compiler_settings(savings, program, &totals);
}
