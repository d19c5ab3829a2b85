// Loads a DGML file as a Graph, and goes back to the file for the few labels that a report shows.
#pragma once

#include "import/sizes/mstat_file.h"
#include "model/graph.h"
#include "model/label_tags.h"

// A request gives nodes their tags in one of two ways, or not at all. An AND node, which stands for two other nodes
// being present together, gets no tag, because its label only repeats theirs.
typedef struct GraphRequest {
    const LabelTags *tags;
    // `tag` is called in the file's order, for the labels that pass `may_tag`, which runs on any thread meanwhile.
    bool (*may_tag)(const void *context, Str label);
    uint32_t (*tag)(void *context, Str label);
    void *context;
    bool keeps_reasons;
    // The compiler writes the AND nodes last, and their labels are a quarter of the file. With `tags`, this lets long
    // runs of them be counted without being read. Their labels cannot be fetched afterwards.
    bool skips_pairs;
    size_t piece_size; // the bytes that a thread scans at a time; 0 for the usual
} GraphRequest;

enum { LANDMARK_SPACING = 32 };

// A zeroed GraphFile may be closed.
typedef struct GraphFile {
    Graph graph;
    Input input;
    GraphPlace place;
    U64Vec landmarks; // the offset of the first node, and of one in every LANDMARK_SPACING after it
} GraphFile;

// `place` must outlive the GraphFile. Errors name the file. Close the GraphFile even after a failure.
bool graph_file_load(GraphFile *file, const GraphPlace *place, const GraphRequest *request, Error *error);
// Does the same for an input that is already open, and takes ownership of the input.
bool graph_file_adopt(GraphFile *file, Input *input, const GraphRequest *request, Error *error);
// Sets `labels[i]` to the label of `nodes[i]`, held by `arena`.
bool graph_file_labels(GraphFile *file, const uint32_t *nodes, size_t count, Str *labels, Arena *arena, Error *error);
void graph_file_close(GraphFile *file);
