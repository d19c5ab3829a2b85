// An open size report, for the library's own functions.
#pragma once

#include "analysis/graphs/node_names.h"
#include "analysis/sizes/size_table.h"
#include "aotkit/size.h"
#include "context/context.h"
#include "import/deployments/deployment.h"
#include "import/files/file_kind.h"
#include "import/sizes/binary_sizes.h"
#include "import/sizes/graph_file.h"
#include "model/names.h"

typedef struct aotkit_sizes {
    Context *context;
    char *name; // for messages
    Sizes sizes;
    bool is_mstat, is_deferred;
    MstatFile file;
    uint64_t file_bytes;   // of the images, or of the binary
    NativeLayout layout;   // of the binary
    int64_t report_bytes;  // the total before it was fitted to the binary
    Deployment deployment; // has pieces if the sizes are those on disk
    const Piece *reported; // the program in it that `file` is the report of
    char *published;       // the folder that was read, if a project was named
    NodeNames names;       // indexed when a graph is first loaded
    Buf item_text, node_text;
    OwnerName owner;
} OpenSizes;

static inline bool sizes_are_on_disk(const OpenSizes *sizes) { return sizes->deployment.pieces.count; }

// Whether the assemblies of a deployment stand in for a dependency graph.
static inline bool sizes_have_only_il(const OpenSizes *sizes) {
    for (size_t i = 0; !sizes->is_mstat && i < sizes->sizes.files.count; i++)
        if (sizes->sizes.files.items[i].role == ROLE_ASSEMBLY)
            return true;
    return false;
}

// Opens a size report, a project, an image, a folder of images or a deployment.
OpenSizes *sizes_open(Context *context, const char *path, const aotkit_sizes_inputs *inputs);
void sizes_close(OpenSizes *sizes);
// A report is read as it is needed, so this fails once a build has rewritten the file.
bool sizes_are_intact(OpenSizes *sizes);

// The jobs on open sizes, which include/aotkit/size.h describes.
Report *sizes_report(OpenSizes *sizes, const aotkit_size_options *options);
bool sizes_compare(OpenSizes *before, OpenSizes *after, const aotkit_diff_options *options, Report *report);
Report *sizes_why(OpenSizes *sizes, const char *name, const aotkit_why_options *options);
Report *why_in_file(Context *context, const char *path, const char *name, const aotkit_why_options *given);
bool sizes_write_sizoscope(OpenSizes *before, OpenSizes *after, const char *path);

// As open_as, but a folder or a project file leaves the input zeroed, and counts as a .mstat.
bool open_unless_folder(Input *input, const char *path, Contents accepted, const char *wanted, FileKind *kind,
                        Error *error);
// Takes over an open input of this kind. A zeroed one means that `path` is a folder.
OpenSizes *sizes_adopt(Context *context, const char *path, Input *input, FileKind kind,
                       const aotkit_sizes_inputs *inputs);

// Gives the path that was read, which for a project is that of its report or of what it published.
const char *sizes_file(const OpenSizes *sizes);
// Adds that path to the summary, unless the user named it. `side` ends its title, and may be empty.
void sizes_summarize_file(const OpenSizes *sizes, const char *key, const char *side, Report *report);

// An outline has every size, but no names of types and methods. This reads at least that of a deferred report.
void sizes_read_outline(OpenSizes *sizes);
// Reads what an outline left out. Pointers to the items do not survive it.
void sizes_read_names(OpenSizes *sizes);
// Whether an outline is enough for the rows of this view.
bool outline_serves(const OpenSizes *sizes, const SizeView *view);

// Fails unless both are of one kind and one context.
bool sizes_are_comparable(const OpenSizes *before, const OpenSizes *after);

// The caller frees the view's name filter, even after a failure.
bool size_view_compile(SizeView *view, const aotkit_size_options *options, Error *error);

// Fails if these sizes cannot be grouped in this way.
bool sizes_check_grouping(const OpenSizes *sizes, Grouping by);

// Loads a graph with each node tagged by its item. Close it even after a failure.
bool sizes_load_graph(OpenSizes *sizes, const GraphPlace *place, bool keeps_reasons, GraphFile *graph);
// The same for the scan graph, or else the codegen one, where much is a root only because the scan found it.
// Fails if neither is of this build.
bool sizes_load_best_graph(OpenSizes *sizes, GraphFile *graph);
// Does that on other threads while `work` runs, which must read the names of `sizes`. It returns false and sets no
// error if the graph was not loaded in this way, and the graph is then closed. It does not index the sizes' `names`.
bool sizes_load_graph_during(OpenSizes *sizes, GraphFile *graph, void (*work)(void *context), void *context);
// Fails if a loaded graph is of another build.
bool sizes_check_graph(const OpenSizes *sizes, const GraphFile *graph);
// Sets the error that says how to get a graph, and returns false. `phase` may be NULL for either.
bool sizes_fail_without_graph(const OpenSizes *sizes, const char *phase);
