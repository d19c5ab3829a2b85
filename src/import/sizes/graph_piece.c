#include "import/sizes/graph_piece.h"

static bool fail_stray_node(Error *error, uint32_t id, size_t expected) {
    return FAIL(error, ERROR_UNSUPPORTED,
                "the nodes are out of order: node %u comes where the compiler writes node %zu; use the graph as it was "
                "published, unedited",
                id, expected);
}

static bool may_have_tag(const LabelTags *tags, const DgmlElement *node) {
    const char *start = node->escaped;
    return node->escaped_size < LABEL_START_SIZE || label_tags_may_start(tags, start) ||
           memchr(start, '&', LABEL_START_SIZE);
}

static bool scan_node(GraphPiece *piece, const DgmlElement *node, const GraphRequest *request, Error *error) {
    if (!piece->node_count)
        piece->first_node = node->id;
    if (node->id != piece->first_node + piece->node_count)
        return fail_stray_node(error, node->id, piece->first_node + piece->node_count);
    if (node->id % LANDMARK_SPACING == 0)
        VEC_PUSH(&piece->landmarks, node->offset);
    bool is_pair = graph_node_is_pair(node);
    if (request->tags) {
        if (!is_pair && may_have_tag(request->tags, node))
            VEC_PUSH(&piece->hashes, (HashedLabel){label_hash(dgml_text(node)), piece->node_count});
    } else if (request->tag && !is_pair) {
        Str label = dgml_text(node);
        if (request->may_tag(request->context, label)) {
            buf_add_str(&piece->sifted_text, label);
            VEC_PUSH(&piece->sifted, (SiftedLabel){piece->node_count, piece->sifted_text.size});
        }
    }
    piece->node_count++;
    return true;
}

static void scan_link(GraphPiece *piece, const DgmlElement *link, const GraphRequest *request) {
    VEC_PUSH(&piece->links, (GraphLink){link->id & INT32_MAX, link->kind != DGML_LINK, link->target & INT32_MAX,
                                        link->kind == DGML_SECONDARY_INPUT});
    if (request->keeps_reasons)
        VEC_PUSH(&piece->reasons, link->kind == DGML_LINK ? interner_add(&piece->reason_texts, dgml_text(link)) : 0);
}

// Afterwards, so that the look-ups' cache misses overlap.
static void find_tags(GraphPiece *piece, const Map *tags) {
    const HashedLabel *labels = piece->hashes.items;
    VEC_EXTEND(&piece->tags, piece->node_count);
    for (size_t i = 0, count = piece->hashes.count; i < count; i++) {
        map_prefetch(tags, labels[MIN_OF(i + (size_t)2 * MAP_LOOKAHEAD, count - 1)].hash);
        piece->tags.items[labels[i].node] = map_get(tags, labels[i].hash);
    }
}

static void clear(GraphPiece *piece) {
    piece->node_count = 0;
    piece->landmarks.count = piece->hashes.count = piece->tags.count = piece->reasons.count = 0;
    piece->links.count = piece->sifted.count = piece->sifted_text.size = 0;
    interner_free(&piece->reason_texts);
}

void graph_piece_skip(GraphPiece *piece, const DgmlElement *first, uint32_t count) {
    clear(piece);
    piece->first_node = first->id;
    piece->node_count = count;
    VEC_EXTEND(&piece->tags, count);
    for (uint64_t node = align_up(first->id, LANDMARK_SPACING); node < first->id + count; node += LANDMARK_SPACING)
        VEC_PUSH(&piece->landmarks, first->offset);
}

bool graph_piece_scan(GraphPiece *piece, DgmlReader *reader, const GraphRequest *request) {
    clear(piece);
    for (DgmlElement element; dgml_next(reader, &element);) {
        if (element.kind != DGML_NODE)
            scan_link(piece, &element, request);
        else if (!scan_node(piece, &element, request, reader->error))
            return false;
    }
    if (request->tags)
        find_tags(piece, &request->tags->by_hash);
    return !reader->failed;
}

#define APPEND(to, from)                                                                                               \
    do {                                                                                                               \
        VEC_RESERVE(to, (to)->count + (from)->count);                                                                  \
        if ((from)->count)                                                                                             \
            memcpy((to)->items + (to)->count, (from)->items, (from)->count * sizeof *(from)->items);                   \
        (to)->count += (from)->count;                                                                                  \
    } while (0)

static void add_sifted(const GraphPiece *piece, Graph *graph, const GraphRequest *request) {
    VEC_EXTEND(&graph->tags, graph->nodes.count);
    const char *text = buf_str(&piece->sifted_text).data;
    for (size_t i = 0, start = 0; i < piece->sifted.count; start = piece->sifted.items[i++].end) {
        SiftedLabel label = piece->sifted.items[i];
        graph->tags.items[piece->first_node + label.node] =
            request->tag(request->context, (Str){text + start, label.end - start});
    }
}

static void add_reasons(const GraphPiece *piece, Graph *graph) {
    uint32_t *ids = NEW_ARRAY(uint32_t, interner_limit(&piece->reason_texts));
    interner_add_all(&graph->reason_texts, piece->reason_texts.values.items, piece->reason_texts.values.count, ids + 1);
    VEC_RESERVE(&graph->reasons, graph->links.count);
    for (size_t i = 0; i < piece->reasons.count; i++)
        graph->reasons.items[graph->reasons.count++] = ids[piece->reasons.items[i]];
    free(ids);
}

bool graph_piece_add(const GraphPiece *piece, GraphFile *file, const GraphRequest *request, Error *error) {
    Graph *graph = &file->graph;
    if (piece->node_count && piece->first_node != graph->nodes.count)
        return fail_stray_node(error, piece->first_node, graph->nodes.count);
    if (graph->links.count + piece->links.count >= NO_NODE)
        return FAIL_LIMIT(error, "the graph is past the limit of 4 billion links");
    VEC_EXTEND(&graph->nodes, graph->nodes.count + piece->node_count);
    APPEND(&file->landmarks, &piece->landmarks);
    APPEND(&graph->tags, &piece->tags);
    APPEND(&graph->links, &piece->links);
    if (request->tag)
        add_sifted(piece, graph, request);
    if (request->keeps_reasons)
        add_reasons(piece, graph);
    return true;
}

void graph_piece_free(GraphPiece *piece) {
    VEC_FREE(&piece->landmarks);
    VEC_FREE(&piece->hashes);
    VEC_FREE(&piece->tags);
    VEC_FREE(&piece->reasons);
    VEC_FREE(&piece->links);
    interner_free(&piece->reason_texts);
    VEC_FREE(&piece->sifted);
    buf_free(&piece->sifted_text);
}
