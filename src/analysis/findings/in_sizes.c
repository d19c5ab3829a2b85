#include "analysis/findings/wording.h"

static void find_size_changes(Report *findings, const Report *changes, SizesOf subject) {
    static const char *const openings[] = {[SIZES_OF_NATIVE_AOT] = "The program holds",
                                           [SIZES_OF_IMAGES] = "The images hold",
                                           [SIZES_ON_DISK] = "The files take"};
    add_comparison(findings, (Comparison){openings[subject], UNIT_BYTES, summary_of(changes, "before_bytes").integer,
                                          .after = summary_of(changes, "after_bytes").integer});
    for (size_t row = 0; row < MIN_OF(report_row_count(changes), MOST_COSTS); row++) {
        int64_t change = cell_at(changes, row, "delta_bytes").integer;
        const char *name = text_at(changes, row, "name");
        add_finding(findings, text_bytes(llabs(change)),
                    SAY("%s than in the baseline is in %s", change > 0 ? "more" : "less", name), "", name);
    }
}

void find_in_sizes(Report *findings, const Report *assemblies, const Report *changes, SizesOf subject) {
    static const struct {
        const char *total, *next_step;
    } texts[] = {
        [SIZES_OF_NATIVE_AOT] =
            {"of code and data is in the program",
             "find what keeps its largest parts in the program, then remove that call or turn that feature off"},
        [SIZES_OF_IMAGES] = {"is in precompiled images", "run 'aotkit tune' to precompile only what start-up needs"},
        [SIZES_ON_DISK] = {"is on disk", "open it to see its parts, and what refers to them"},
    };
    int64_t total = summary_of(assemblies, "total_bytes").integer;
    add_finding(findings, text_bytes(total), texts[subject].total, "", "");
    if (changes)
        find_size_changes(findings, changes, subject);
    if (changes && report_row_count(changes))
        return;
    // What belongs to no assembly is hard to act on, so it is named only where it comes first.
    for (size_t row = 0, found = 0; row < report_row_count(assemblies) && found < MOST_COSTS; row++) {
        const char *name = text_at(assemblies, row, "name");
        int64_t bytes = cell_at(assemblies, row, "bytes").integer;
        bool is_assembly = strcmp(text_at(assemblies, row, "kind"), "assembly") == 0;
        if (percent_of(bytes, total) < (double)LEAST_PERCENT || (row && !is_assembly))
            continue;
        add_finding(findings, text_bytes(bytes),
                    SAY("of it (%s) is in %s", text_percent(percent_of(bytes, total)).text, name),
                    !is_assembly ? "these bytes belong to no single assembly; open the group to see its parts"
                                 : texts[subject].next_step,
                    name);
        found += is_assembly;
    }
}

void find_cause_of_growth(Report *findings, int64_t bytes, Str keeper, Str entry) {
    add_finding(findings, text_bytes(bytes),
                SAY("of what is new was pulled in by %.*s, through %.*s", STR_ARG(keeper.size ? keeper : STR("a root")),
                    STR_ARG(entry)),
                "", SAY("%.*s", STR_ARG(entry)));
}

void find_in_savings(Report *findings, const Report *savings) {
    int64_t saved = summary_of(savings, "saved_bytes").integer, total = summary_of(savings, "total_bytes").integer;
    size_t count = report_row_count(savings);
    if (saved)
        add_finding(findings, text_bytes(saved),
                    SAY("of the %s on disk could go with settings alone", text_bytes(total).text), "", "");
    else
        add_finding(findings, text_plural(count, "change"),
                    SAY("would make the %s on disk smaller", text_bytes(total).text), "", "");
    for (size_t row = 0; row < MIN_OF(count, MOST_COSTS); row++) {
        const char *name = text_at(savings, row, "name"), *basis = text_at(savings, row, "basis");
        ShortText figure = text_bytes(cell_at(savings, row, "bytes").integer);
        if (strcmp(basis, "exact") != 0)
            figure = short_text(str_from(SAY("%s %s", basis, figure.text)));
        add_finding(findings, figure, name, text_at(savings, row, "cost"), name);
    }
}
