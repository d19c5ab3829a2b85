#include "cli/profile_options.h"

static int run(Invocation *call) {
    uint64_t depth = 0;
    if (!cli_require(call, "output") || !cli_number(call, "depth", &depth))
        return cli_finish(call, false);
    aotkit_scan_options options = {
        .xaml = cli_has(call, "xaml"),
        .all = cli_has(call, "all"),
        .keep_declined = cli_has(call, "keep-declined") || cli_has(call, "mono"),
        .attributes = cli_values(call, "attribute"),
        .includes = cli_values(call, "include"),
        .excludes = cli_values(call, "exclude"),
        .references = cli_values(call, "reference"),
        .depth = (uint32_t)MIN_OF(depth, UINT32_MAX),
        .by = (aotkit_scan_grouping)cli_chosen(call, "by", AOTKIT_SCAN_BY_BOTH),
    };
    aotkit_report *report;
    aotkit_profile *profile = aotkit_profile_scan(call->context, call->operands, &options, &report);
    return cli_save_profile(call, profile, report);
}

static const Option options[] = {
    PROFILE_OUTPUT_OPTIONS,
    {"attribute", 0, "NAME", "select what has this attribute, or whose type or assembly has" REPEATS},
    {"include", 0, "REGEX", "select the methods whose names match" REPEATS},
    {"all", 0, NULL, "select every method"},
    {"xaml", 0, NULL, "select the XAML methods as well as what those three select"},
    {"exclude", 0, "REGEX", "never select or follow the methods whose names match" REPEATS},
    {"depth", 0, "N", "follow this many calls in the scanned assemblies, but not to overrides (default: 0)"},
    {"keep-declined", 0, NULL, "keep the methods that crossgen2 never compiles; --mono does so too"},
    REFERENCE_OPTION("assemblies to look types up in without scanning them"),
    {"by", 0, "both|assembly|rule|method", "what a row of the report stands for (default: both)"},
    {0},
};

const Command command_mibc_scan = {
    .name = "mibc scan",
    .operands = "ASSEMBLY... -o FILE",
    .summary = "Make a profile from assemblies, without running them",
    .details = "By default it selects InitializeComponent and the other methods that XAML compiles to. A method\n"
               "brings its lambdas, local functions and state machines, and the instantiations that it names.\n"
               "An input may be a single-file app, a glob, a folder, or @FILE for a list with a path a line.",
    .examples = "aotkit mibc scan publish -o xaml.mibc\n"
                "aotkit mibc scan App.dll --attribute Startup --depth 2 -o startup.mibc\n"
                "aotkit mibc scan 'publish/Shop.*.dll' --all --exclude '\\.Admin\\.' -o shop.mibc",
    .options = options,
    .section = SECTION_PROFILE,
    .flags = PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
