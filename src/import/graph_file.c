#include "import/graph_file.h"

#include "base/decode.h"
#include "base/sort.h"
#include "format/dgml/reader.h"

enum { LANDMARK_SPACING = 256 };

// One reading of the text. It must not move.
typedef struct Pass {
    DgmlReader reader;
    TextDecoder decoder;
    const Input *input;
    uint64_t position;
    Span loaded;
} Pass;

static ptrdiff_t read_onward(void *context, void *into, size_t size, Error *error) {
    Pass *pass = context;
    ptrdiff_t count = input_read_at(pass->input, pass->position, into, size, error);
    pass->position += (uint64_t)MAX_OF(count, 0);
    return count;
}

// Only then are offsets in the text offsets in the file.
static bool can_seek(const GraphFile *file) {
    return file->input.is_file && file->input.head.size && file->input.head.data[0] < 0xFE;
}

static void pass_close(Pass *pass) {
    dgml_free(&pass->reader);
    decoder_free(&pass->decoder);
}

// `offset` is 0 unless the file can seek. A pipe that is read only once is not kept.
static bool pass_open(Pass *pass, GraphFile *file, uint64_t offset, bool is_only_pass, Error *error) {
    *pass = (Pass){.reader = {.error = error, .offset = offset}, .input = &file->input, .position = offset};
    Source *bytes = &pass->decoder.bytes;
    *bytes = (Source){read_onward, pass};
    pass->reader.source = can_seek(file) ? *bytes : decoder_source(&pass->decoder);
    if (file->place.zip)
        return zip_stream(file->place.zip, file->place.entry, bytes, error);
    if (!file->input.is_file)
        *bytes = is_only_pass ? input_source(&file->input) : source_over(&pass->loaded);
    return file->input.is_file || is_only_pass || input_load(&file->input, &pass->loaded, error);
}

static bool add_node(GraphFile *file, DgmlElement *node, const GraphRequest *request, Error *error) {
    Graph *graph = &file->graph;
    if (node->id != graph->nodes.count)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "node %u stands where the compiler writes node %zu; use the graph as it was published, unedited",
                    node->id, graph->nodes.count);
    if (node->id % LANDMARK_SPACING == 0)
        VEC_PUSH(&file->landmarks, node->offset);
    VEC_PUSH(&graph->nodes, (GraphNode){0});
    if (request->tag) {
        bool is_pair = node->escaped_size && node->escaped[0] == '(';
        VEC_PUSH(&graph->tags, is_pair ? 0 : request->tag(request->context, dgml_text(node)));
    }
    return true;
}

static bool add_link(Graph *graph, DgmlElement *link, const GraphRequest *request, Error *error) {
    if (MAX_OF(link->id, link->target) >= graph->nodes.count)
        return FAIL_AT(error, link->offset, "a link names node %u, which the graph lacks; publish again",
                       MAX_OF(link->id, link->target));
    if (graph->links.count >= NO_NODE - 1)
        return FAIL(error, ERROR_UNSUPPORTED, "the graph has more than 4 billion links");
    graph_link(graph, (GraphLink){link->id, link->target & INT32_MAX, link->kind == DGML_SECONDARY_INPUT},
               link->kind != DGML_LINK);
    GraphNode target = graph->nodes.items[link->target];
    if (target.is_and && target.inputs > 1 &&
        (target.inputs > 2 || graph->links.items[graph->links.count - 2].target != link->target))
        return FAIL_AT(error, link->offset,
                       "AND node %u does not have two inputs side by side; use the graph as it was published, unedited",
                       link->target);
    if (request->keeps_reasons)
        VEC_PUSH(&graph->reasons, link->kind == DGML_LINK ? interner_add(&graph->reason_texts, dgml_text(link)) : 0);
    return true;
}

static const char *name_of(const GraphFile *file) { return file->place.zip ? file->place.name : file->input.name; }

static bool read_graph(GraphFile *file, const GraphRequest *request, Error *error) {
    Pass pass;
    bool sound = pass_open(&pass, file, 0, !request->tag, error);
    for (DgmlElement element; sound && dgml_next(&pass.reader, &element);)
        sound = element.kind == DGML_NODE ? add_node(file, &element, request, error)
                                          : add_link(&file->graph, &element, request, error);
    sound &= !pass.reader.failed;
    // An archive's checksum is tested at the end of the entry.
    char rest[256];
    for (ptrdiff_t count = 1; sound && file->place.zip && count;)
        sound = (count = pass.reader.source.read(pass.reader.source.context, rest, sizeof rest, error)) >= 0;
    pass_close(&pass);
    return sound || BLAME(error, name_of(file));
}

bool graph_file_load(GraphFile *file, const GraphPlace *place, const GraphRequest *request, Error *error) {
    *file = (GraphFile){.place = *place};
    return (place->zip || input_open(&file->input, place->name, error)) && read_graph(file, request, error);
}

bool graph_file_adopt(GraphFile *file, Input *input, const GraphRequest *request, Error *error) {
    *file = (GraphFile){.input = *input};
    *input = (Input){0};
    return read_graph(file, request, error);
}

static int compare_nodes(const void *nodes, uint32_t a, uint32_t b) {
    return COMPARE(((const uint32_t *)nodes)[a], ((const uint32_t *)nodes)[b]);
}

static bool read_label(Pass *pass, uint32_t node, Str *label, Arena *arena, Error *error) {
    for (DgmlElement element; dgml_next(&pass->reader, &element);) {
        if (element.kind == DGML_NODE && element.id == node) {
            *label = arena_copy(arena, dgml_text(&element));
            return true;
        }
    }
    return !pass->reader.failed && FAIL(error, ERROR_SYSTEM, "the file changed while it was read; try again");
}

bool graph_file_labels(GraphFile *file, const uint32_t *nodes, size_t count, Str *labels, Arena *arena, Error *error) {
    uint32_t *order = sorted_indexes(count, compare_nodes, nodes);
    Pass pass;
    bool sound = pass_open(&pass, file, 0, false, error);
    for (size_t i = 0; sound && i < count; i++) {
        uint32_t node = nodes[order[i]];
        uint64_t landmark = file->landmarks.items[node / LANDMARK_SPACING];
        if (can_seek(file) && landmark > pass.position) {
            pass_close(&pass);
            sound = pass_open(&pass, file, landmark, false, error);
        }
        if (i && node == nodes[order[i - 1]])
            labels[order[i]] = labels[order[i - 1]];
        else
            sound = sound && read_label(&pass, node, &labels[order[i]], arena, error);
    }
    pass_close(&pass);
    free(order);
    return sound || BLAME(error, name_of(file));
}

void graph_file_close(GraphFile *file) {
    graph_free(&file->graph);
    VEC_FREE(&file->landmarks);
    input_close(&file->input);
    *file = (GraphFile){0};
}
