#include "analysis/advice/remedies.h"

#define EF_DESIGN_MODEL "EF Core's design-time model"
#define EF_MODEL "EF Core's model building"
#define EF_QUERIES "EF Core's query compiling"
#define JSON_METADATA "System.Text.Json's metadata"
#define REGEXES "building regular expressions"
#define XML_SERIALIZERS "generating XML serializers"
#define BINDING "configuration binding"
#define ENDPOINTS "building minimal API endpoints"
#define ICU "loading ICU"
#define WATCHERS "watching configuration files"

const KnownWork known_works[] = {
    {EF_DESIGN_MODEL, {"Microsoft.EntityFrameworkCore.Internal.DbContextServices.get_DesignTimeModel"}},
    {EF_MODEL,
     {"Microsoft.EntityFrameworkCore.Infrastructure.ModelSource.", "Microsoft.EntityFrameworkCore.ModelBuilder.",
      "Microsoft.EntityFrameworkCore.Metadata.Conventions."}},
    {EF_QUERIES, {"Microsoft.EntityFrameworkCore.Query.QueryCompilationContext.CreateQueryExecutor"}},
    {JSON_METADATA, {"System.Text.Json.Serialization.Metadata.DefaultJsonTypeInfoResolver."}},
    {REGEXES,
     {"System.Text.RegularExpressions.Regex..ctor(class System.String", "System.Text.RegularExpressions.RegexParser."}},
    {XML_SERIALIZERS,
     {"System.Xml.Serialization.TempAssembly.GenerateRefEmitAssembly",
      "System.Xml.Serialization.XmlReflectionImporter."}},
    {BINDING, {"Microsoft.Extensions.Configuration.ConfigurationBinder.Bind"}},
    {ENDPOINTS, {"Microsoft.AspNetCore.Http.RequestDelegateFactory."}},
    {ICU, {"System.Globalization.GlobalizationMode.LoadICU", "System.Globalization.GlobalizationMode+Settings..cctor"}},
    {WATCHERS, {"System.IO.FileSystemWatcher."}},
    {"compiling expression trees", {"System.Linq.Expressions.Compiler.LambdaCompiler.Compile"}},
    {"finding MVC's actions", {"Microsoft.AspNetCore.Mvc.Infrastructure.DefaultActionDescriptorCollectionProvider."}},
    {"building the routes", {"Microsoft.AspNetCore.Routing.Matching.DfaMatcherBuilder."}},
    {"starting Kestrel", {"Microsoft.AspNetCore.Server.Kestrel.Core.KestrelServerImpl."}},
};
const size_t known_work_count = COUNT_OF(known_works);

#define BIT(value) (1u << (value))
#define LOADING (BIT(DELAY_ASSEMBLIES) | BIT(DELAY_TYPES) | BIT(DELAY_PREPARING) | BIT(DELAY_JIT))
#define WORKING (BIT(DELAY_STATICS) | BIT(DELAY_REFLECTION) | BIT(DELAY_COMPUTING) | BIT(DELAY_NATIVE))
#define ALL_OF(name) .delays = LOADING | WORKING | BIT(DELAY_FILE), .work = name
#define CANNOT_BE_TUNED (APP_IS_TUNED | APP_IGNORES_IMAGES | APP_IS_UNTIERED | APP_IS_ON_FRAMEWORK)
#define ONLY_CORE .unless = APP_IS_ON_FRAMEWORK

const Remedy remedies[] = {
    {"ngen", "precompile it with 'ngen install', or call ProfileOptimization.StartProfile", .delays = BIT(DELAY_JIT),
     .reasons = ~(BIT(CAUSE_DYNAMIC) | BIT(CAUSE_PROMOTION) | BIT(CAUSE_TRACING)), .needs = APP_IS_ON_FRAMEWORK,
     .is_for_whole_app = true},
    {"ready_to_run", "remove DOTNET_ReadyToRun=0, which turns off all precompiled code", .delays = BIT(DELAY_JIT),
     .needs = APP_IGNORES_IMAGES, .is_for_whole_app = true},
    {"tiering", "turn TieredCompilation back on, and then run 'aotkit tune'", .delays = BIT(DELAY_JIT),
     .needs = APP_IS_UNTIERED, .unless = APP_IS_TUNED | APP_IS_ON_FRAMEWORK, .is_for_whole_app = true},
    {"tune", "precompile it with 'aotkit tune'", .delays = BIT(DELAY_JIT), .unless = CANNOT_BE_TUNED,
     .is_for_whole_app = true},

    {"no_schema_at_start", "create and migrate the database when you deploy, and not at each start",
     ALL_OF(EF_DESIGN_MODEL)},
    {"compiled_model", "use a compiled model ('dotnet ef dbcontext optimize')", ALL_OF(EF_MODEL),
     .unless = APP_HAS_COMPILED_MODEL | APP_CREATES_SCHEMA},
    {"compiled_model_and_schema", "use a compiled model, and create the database when you deploy", ALL_OF(EF_MODEL),
     .needs = APP_CREATES_SCHEMA, .unless = APP_HAS_COMPILED_MODEL},
    {"warm_queries", "run the first queries on another thread while the host starts", ALL_OF(EF_QUERIES)},
    {"json_generator", "use the JSON source generator (JsonSerializerContext)", ALL_OF(JSON_METADATA)},
    {"regex_generator", "use [GeneratedRegex], or build the pattern at its first use", ALL_OF(REGEXES), ONLY_CORE},
    {"lazy_regex", "build the pattern at its first use, or with Regex.CompileToAssembly", ALL_OF(REGEXES),
     .needs = APP_IS_ON_FRAMEWORK},
    {"xml_generator", "generate the serializers with Microsoft.XmlSerializer.Generator", ALL_OF(XML_SERIALIZERS),
     ONLY_CORE},
    {"sgen", "generate the serializers with sgen.exe", ALL_OF(XML_SERIALIZERS), .needs = APP_IS_ON_FRAMEWORK},
    {"binding_generator", "set EnableConfigurationBindingGenerator=true", ALL_OF(BINDING)},
    {"endpoint_generator", "set EnableRequestDelegateGenerator=true", ALL_OF(ENDPOINTS)},
    {"invariant", "set InvariantGlobalization=true, if the app needs no cultures", ALL_OF(ICU)},
    {"no_reload", "set DOTNET_hostBuilder__reloadConfigOnChange=false", ALL_OF(WATCHERS), ONLY_CORE},
    {"quick_exit", "do less in the handler of ProcessExit, or in one that is added later",
     .delays = BIT(DELAY_SHUTDOWN), .work = EXIT_HANDLERS},

    {"lazy_static", "set the field at its first use (Lazy<T>), or compute it when you build",
     .delays = BIT(DELAY_STATICS)},
    {"no_reflection", "use a source generator, or keep what reflection finds", .delays = BIT(DELAY_REFLECTION)},
    {"native", "compile it with 'aotkit native'",
     .delays = LOADING | BIT(DELAY_HOST) | BIT(DELAY_RUNTIME) | BIT(DELAY_REFLECTION) | BIT(DELAY_SHUTDOWN),
     .spared_work = EXIT_HANDLERS, .unless = APP_NEEDS_JIT, .is_for_whole_app = true},
    {"preload", "run 'aotkit tune', whose output loads code on a second core", .delays = LOADING & ~BIT(DELAY_JIT),
     .unless = CANNOT_BE_TUNED, .is_for_whole_app = true, .is_fallback = true},
    {"no_exceptions", "test first (TryParse, File.Exists) instead of catching", .delays = BIT(DELAY_EXCEPTIONS)},
    {"fewer_collections", "allocate less, remove GC.Collect, or raise System.GC.Gen0Size", .delays = BIT(DELAY_GC),
     ONLY_CORE},
    {"allocate_less", "allocate less, or remove GC.Collect", .delays = BIT(DELAY_GC), .needs = APP_IS_ON_FRAMEWORK},
    {"no_sleep", "remove the delay, or wait for the thing itself", .delays = BIT(DELAY_SLEEP)},
    {"overlap", "start it earlier and await it later, or keep its result",
     .delays = BIT(DELAY_FILE) | BIT(DELAY_NETWORK) | BIT(DELAY_CHILD)},
    {"no_wait", "see whether this wait runs into its timeout", .delays = BIT(DELAY_LOCK)},
    {"more_threads", "do not block the pool's threads, or call ThreadPool.SetMinThreads", .delays = BIT(DELAY_POOL)},
    {"defer", "do it at first use, or in parallel with the rest of the start", .delays = LOADING | WORKING,
     .needs_call = true, .is_fallback = true},

    // These answer the reasons that `jit` gives.
    {"list_unknown", "list the methods whose reason is 'unknown'; their evidence says what is missing",
     .reasons = BIT(CAUSE_UNKNOWN)},
    {"tune_scenario", "the app is tuned already, but without this code; add a scenario or request that runs it",
     .reasons = BIT(CAUSE_NOT_PRECOMPILED) | BIT(CAUSE_VERSION_BUBBLE), .needs = APP_IS_TUNED},
    {"precompile", "publish with PublishReadyToRun=true, or run 'aotkit tune'", .reasons = BIT(CAUSE_NOT_PRECOMPILED)},
    {"extend_profile", "add this trace to the profile with 'aotkit mibc create', and publish again",
     .reasons = BIT(CAUSE_NOT_IN_PROFILE)},
    {"one_bubble", "run 'aotkit tune', or publish a self-contained composite image with a profile",
     .reasons = BIT(CAUSE_VERSION_BUBBLE)},
    {"list_rejected", "list the methods whose reason is 'rejected'; their evidence says what to fix",
     .reasons = BIT(CAUSE_REJECTED)},
    {"change_method", "change the method, or keep it out of start-up", .reasons = BIT(CAUSE_CANNOT_PRECOMPILE)},
    {"generators", "use source generators (LibraryImport, GeneratedRegex, JSON) instead of emitted code",
     .reasons = BIT(CAUSE_DYNAMIC), ONLY_CORE},
    {"emit_later", "generate the code at its first use, or when you build", .reasons = BIT(CAUSE_DYNAMIC)},
    {"none", "nothing needs to change", .reasons = BIT(CAUSE_PROMOTION)},
    {"none_untraced", "nothing needs to change; an untraced run does not compile it", .reasons = BIT(CAUSE_TRACING)},
};
const size_t remedy_count = COUNT_OF(remedies);

static bool fits(const Remedy *remedy, AppTraits traits) {
    return (traits & remedy->needs) == remedy->needs && !(traits & remedy->unless);
}

bool remedy_reduces(const Remedy *remedy, const Start *start, Charge charge) {
    Str work = interner_get(&start->text, charge.work);
    return remedy->delays & BIT(charge.delay) && fits(remedy, start->traits) && (charge.call || !remedy->needs_call) &&
           (!remedy->work || str_equal(work, str_from(remedy->work))) &&
           !(remedy->spared_work && str_equal(work, str_from(remedy->spared_work)));
}

const char *remedy_for_delay(Delay delay) {
    for (const Remedy *remedy = remedies; remedy < remedies + remedy_count; remedy++)
        if (remedy->delays & BIT(delay) && !remedy->work && !remedy->is_for_whole_app && !remedy->is_fallback &&
            fits(remedy, 0))
            return remedy->text;
    return NULL;
}

const char *remedy_for_compiles(Cause reason, AppTraits traits) {
    const Remedy *remedy = remedies;
    while (!(remedy->reasons & BIT(reason) && fits(remedy, traits)))
        remedy++;
    return remedy->text;
}

// The other traits may be those of the recording, such as one with counts, and not those of the app.
const char *remedy_for_jit(AppTraits traits) {
    for (const Remedy *remedy = remedies; remedy < remedies + remedy_count; remedy++)
        if (remedy->delays == BIT(DELAY_JIT) && fits(remedy, traits & (APP_IS_TUNED | APP_IS_ON_FRAMEWORK)))
            return remedy->text;
    return "the app is tuned already, and 'aotkit startup' shows what else delays it";
}
