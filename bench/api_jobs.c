// The main commands as a user of libaotkit writes them. Reports go to standard output as JSON.
//
//   api_jobs size|on-disk|shrink|jit|top|startup|dump PATH
//   api_jobs diff BEFORE AFTER | why FILE NAME | create TRACE OUTPUT | roots TRACE APP
#include <aotkit/aotkit.h>

#include <stdio.h>
#include <string.h>

static bool print(aotkit_context *context, aotkit_report *report) {
    bool printed = report && aotkit_report_write(context, report, AOTKIT_JSON, AOTKIT_ALL_ROWS, NULL);
    aotkit_report_free(report);
    return printed;
}

static bool print_sizes(aotkit_context *context, const char *path, bool on_disk) {
    aotkit_sizes_inputs inputs = {.size = sizeof inputs, .outline = true};
    if (on_disk)
        inputs.view = AOTKIT_ON_DISK;
    aotkit_sizes *sizes = aotkit_sizes_open(context, path, &inputs);
    bool printed = sizes && print(context, aotkit_sizes_report(sizes, NULL));
    aotkit_sizes_free(sizes);
    return printed;
}

// With no path, it is dumped.
static bool write_profile(aotkit_profile *profile, const char *path) {
    bool written = profile && (path ? aotkit_profile_save(profile, path) : aotkit_profile_dump(profile, NULL));
    aotkit_profile_free(profile);
    return written;
}

static bool run(aotkit_context *context, const char *job, const char *first, const char *second) {
    if (strcmp(job, "size") == 0 || strcmp(job, "on-disk") == 0)
        return print_sizes(context, first, job[0] == 'o');
    if (strcmp(job, "shrink") == 0)
        return print(context, aotkit_shrink(context, first, NULL));
    if (strcmp(job, "startup") == 0)
        return print(context, aotkit_startup(
                                  context, &(aotkit_startup_options){sizeof(aotkit_startup_options), .trace = first}));
    if (strcmp(job, "roots") == 0)
        return print(context, aotkit_roots(context, (const char *[]){first, NULL},
                                           &(aotkit_roots_options){sizeof(aotkit_roots_options), .app = second}));
    if (strcmp(job, "jit") == 0)
        return print(context, aotkit_jit(context, first, NULL));
    if (strcmp(job, "top") == 0)
        return print(context, aotkit_top(context, first, NULL, false));
    if (strcmp(job, "dump") == 0)
        return write_profile(aotkit_profile_open(context, first), NULL);
    if (strcmp(job, "diff") == 0 && second)
        return print(context, aotkit_diff(context, first, second, NULL));
    if (strcmp(job, "why") == 0 && second)
        return print(context, aotkit_why(context, first, second, NULL));
    return strcmp(job, "create") == 0 && second &&
           write_profile(aotkit_profile_create(context, (const char *[]){first, NULL}, NULL), second);
}

int main(int count, char **arguments) {
    aotkit_context *context = aotkit_context_new();
    bool done = count > 2 && run(context, arguments[1], arguments[2], arguments[3]);
    if (!done)
        fprintf(stderr, "api_jobs: %s\n", aotkit_error(context) ? aotkit_error_message(context) : "wrong arguments");
    aotkit_context_free(context);
    return !done;
}
