// Checks measured builds against a budget.
#pragma once

#include "analysis/compiles/jit_evidence.h"
#include "model/budget.h"
#include "model/sizes.h"
#include "model/start.h"
#include "table/report.h"

// A Measured holds the figures of one file or command. What it does not give stays zeroed.
typedef struct Measured {
    const char *name;
    const Sizes *sizes;
    const Sizes *shipped; // if not NULL, bans apply to these sizes, which cover more than `sizes`
    JitRun run;
    int64_t jit_methods, jit_ns;
    const int64_t *timings; // of a command's start
    size_t timing_count;
    bool has_tallies; // It is of a kind that gives them, even if each may be unknown.
    Cell tallies[TALLY_COUNT];
    const char *how_to_count; // ends the message about a tally that is unknown
} Measured;

void measured_take_tallies(Measured *measured, const Start *start);

typedef struct BudgetCheck {
    const Budget *budget;
    const char *budget_name;
    const Measured *files, *baselines;
    size_t file_count, baseline_count;
    bool lists_all; // report the rules that hold, as well as those that are broken
} BudgetCheck;

// Adds the summary and the rows to the report. It is an error if a rule cannot be applied, or if a limit names
// something that does not exist.
bool budget_check(const BudgetCheck *check, Report *report, Error *error);
