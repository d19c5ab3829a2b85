// Loads a DGML file as a Graph, and goes back to the file for the few labels that a report shows.
#pragma once

#include "import/mstat_file.h"
#include "model/graph.h"

typedef struct GraphRequest {
    // Optional: gives each node's tag. It is not called for the labels of AND nodes, which only repeat two others.
    uint32_t (*tag)(void *context, Str label);
    void *context;
    bool keeps_reasons;
} GraphRequest;

// A zeroed one may be closed.
typedef struct GraphFile {
    Graph graph;
    Input input;
    GraphPlace place;
    U64Vec landmarks; // the offsets of evenly spaced nodes
} GraphFile;

// Errors name the file. `place` must outlive it. Close it even after a failure.
bool graph_file_load(GraphFile *file, const GraphPlace *place, const GraphRequest *request, Error *error);
// The same from an open input, which it takes over.
bool graph_file_adopt(GraphFile *file, Input *input, const GraphRequest *request, Error *error);
// Sets `labels[i]` to the label of `nodes[i]`, held by `arena`.
bool graph_file_labels(GraphFile *file, const uint32_t *nodes, size_t count, Str *labels, Arena *arena, Error *error);
void graph_file_close(GraphFile *file);
