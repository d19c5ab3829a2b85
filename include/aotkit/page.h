/* Writes one offline HTML page that shows where start-up time and bytes go. */
#ifndef AOTKIT_PAGE_H
#define AOTKIT_PAGE_H

#include "diff.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct aotkit_page_options {
    size_t size; /* see "Options" in core.h */

    /* At most one file of each kind. Every input of that kind is compared with it. */
    const char *const *baselines;
    const char *const *references; /* the assemblies of traces and images, if they have moved */
    const char *title;
    bool skip_graph;     /* leave out "why is this here", and so do not read the dependency graphs */
    bool hides_folders;  /* name each input without its folder */
    bool shows_literals; /* show the start of each string literal, which may be a secret */
    /* The processes to read from traces that hold several; 0 is all. */
    uint32_t process, baseline_process;
    const char *process_name, *baseline_process_name; /* choose the processes of ETW traces by their names */
    aotkit_size_view view;
} aotkit_page_options;

/* `files` is any mix of traces, Mono logs, profiles, size reports, deployments, and the reports of aotkit_startup,
 * aotkit_tune and aotkit_native as JSON. A NULL `output` is standard output. */
AOTKIT_API bool aotkit_write_page(aotkit_context *context, const char *const *files, const aotkit_page_options *options,
                                  const char *output);

#ifdef __cplusplus
}
#endif
#endif
