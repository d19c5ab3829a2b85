#include "page/job.h"

#include "analysis/profiles/profile_summary.h"
#include "import/profiles/mibc.h"
#include "jobs/diff/diff.h"
#include "jobs/profiles/aotprofile.h"
#include "model/groups.h"
#include "model/names.h"

typedef struct ProfileTables {
    Report *assemblies, *methods, *assembly_changes, *method_changes;
} ProfileTables;

static Report *list_methods(const Identities *ids, const Profile *profile) {
    static const Column columns[] = {{"assembly", "Assembly", UNIT_TEXT, 0}, {"name", "Method", UNIT_TEXT, 0}};
    Report *report = report_new("report");
    report_add_columns(report, columns, COUNT_OF(columns));
    Buf name = {0};
    for (size_t i = 0; i < profile->methods.count; i++) {
        name.size = 0;
        add_method_name(&name, ids, profile->methods.items[i], NAME_READABLE);
        Cell *row = report_add_row(report);
        row[0] = cell_text(report, name_text(ids, method_assembly(ids, profile->methods.items[i])));
        row[1] = cell_text(report, buf_str(&name));
    }
    buf_free(&name);
    return report;
}

static bool read_mibc(Context *context, const char *path, ProfileTables *tables) {
    Profile profile = {0};
    bool loaded = mibc_load(context->ids, path, &profile, &context->error);
    if (loaded) {
        tables->assemblies = report_new("report");
        summarize_profile(tables->assemblies, context->ids, &profile);
        tables->methods = list_methods(context->ids, &profile);
    }
    profile_free(&profile);
    return loaded;
}

static bool read_aotprofile(Context *context, const char *path, ProfileTables *tables) {
    tables->assemblies = aotprofile_report(context, path, "assembly", NULL);
    tables->methods = tables->assemblies ? aotprofile_report(context, path, "method", NULL) : NULL;
    return tables->methods;
}

static Report *changes_by(PageJob *job, const char *by) {
    return diff_files(job->context, job->baseline, job->input.path, &(aotkit_diff_options){.by = by});
}

bool page_profile(PageJob *job) {
    ProfileTables tables = {0};
    bool done =
        (job->input.family == FAMILY_MIBC ? read_mibc : read_aotprofile)(job->context, job->input.path, &tables);
    if (done && job->baseline) {
        tables.assembly_changes = changes_by(job, "assembly");
        tables.method_changes = tables.assembly_changes ? changes_by(job, "method") : NULL;
        done = tables.method_changes;
    }
    if (done) {
        find_in_profile(job->findings, tables.assemblies, tables.method_changes);
        JsonWriter json = page_part_start();
        page_table(&json, "assemblies", tables.assemblies);
        page_table(&json, "methods", tables.methods);
        if (job->baseline) {
            page_table(&json, "assemblyChanges", tables.assembly_changes);
            page_table(&json, "methodChanges", tables.method_changes);
        }
        page_part_end(&json, &job->parts[PART_DATA]);
    }
    report_free(tables.assemblies);
    report_free(tables.methods);
    report_free(tables.assembly_changes);
    report_free(tables.method_changes);
    return done;
}
