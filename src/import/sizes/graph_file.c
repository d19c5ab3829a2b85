// A file is cut into pieces of a fixed size, whatever the number of threads. A thread guesses that the first "<" of its
// piece starts an element, which is true unless that character is inside a comment or a label. The end of the piece
// before shows whether the guess was right. A piece that guessed wrong or met damage is scanned again, from where the
// piece before ended.
#include "import/sizes/graph_piece.h"

#include "os/threads/parallel.h"
#include "os/threads/progress.h"

enum { USUAL_PIECE_SIZE = 1 << 20, PIECES_IN_A_ROUND = 16 };

typedef struct Guess {
    GraphPiece piece;
    uint64_t first_markup, end;
    bool is_sound, completes_graph;
} Guess;

// While the threads scan one round's pieces, one of them adds those of the round before.
typedef struct Loader {
    GraphFile *file;
    const GraphRequest *request;
    Error *error;
    uint64_t piece_size, piece_count, round;
    Guess guesses[2 * PIECES_IN_A_ROUND];
    uint64_t added_up_to; // an offset outside all markup
    size_t counted_links;
    bool failed, complete;
} Loader;

static Guess *guess_for(Loader *loader, uint64_t piece) { return &loader->guesses[piece % COUNT_OF(loader->guesses)]; }

// Without an error to set it is a guess, and gives up on an element that is longer than a piece.
static void scan_piece(Loader *loader, uint64_t piece, uint64_t start, Error *error) {
    Guess *guess = guess_for(loader, piece);
    GraphPass pass = {0};
    Error ignored;
    graph_pass_seek(&pass, loader->file, start, error ? error : &ignored);
    pass.reader.stop = piece + 1 < loader->piece_count ? (piece + 1) * loader->piece_size : 0;
    pass.end = error ? UINT64_MAX : (piece + 2) * loader->piece_size;
    // A copy, because threads that wrote to neighbouring guesses would share cache lines.
    GraphPiece content = guess->piece;
    bool is_sound = graph_piece_scan(&content, &pass.reader, loader->request);
    *guess = (Guess){content, pass.reader.has_met_markup ? pass.reader.first_markup : UINT64_MAX,
                     dgml_offset(&pass.reader), is_sound, pass.reader.complete};
    graph_pass_close(&pass);
}

// Tells whether the first markup from this offset on is an AND node.
static bool starts_with_pair(const Loader *loader, uint64_t offset, DgmlElement *node) {
    enum { NEAR = 2048 };
    GraphPass pass = {0};
    graph_pass_seek(&pass, loader->file, offset, &(Error){0});
    pass.reader.stop = offset + NEAR;
    pass.end = offset + loader->piece_size;
    bool is_pair = dgml_next(&pass.reader, node) && node->offset == pass.reader.first_markup &&
                   node->kind == DGML_NODE && graph_node_is_pair(node);
    graph_pass_close(&pass);
    return is_pair;
}

static bool skip_pairs(Loader *loader, uint64_t piece) {
    DgmlElement first, next;
    if (!starts_with_pair(loader, piece * loader->piece_size, &first) ||
        !starts_with_pair(loader, (piece + 1) * loader->piece_size, &next) || next.id <= first.id ||
        next.id - first.id > next.offset - first.offset)
        return false;
    Guess *guess = guess_for(loader, piece);
    graph_piece_skip(&guess->piece, &first, next.id - first.id);
    *guess = (Guess){guess->piece, first.offset, next.offset, .is_sound = true};
    return true;
}

// `error` may be NULL.
ALWAYS_INLINE bool is_sound_link(const Graph *graph, size_t index, Error *error) {
    GraphLink link = graph->links.items[index];
    uint32_t highest = MAX_OF((uint32_t)link.source, (uint32_t)link.target);
    if (UNLIKELY(highest >= graph->nodes.count))
        return error && FAIL(error, ERROR_DAMAGED,
                             "a link refers to node %u, which the graph lacks; publish the app again", highest);
    GraphNode target = graph->nodes.items[link.target];
    return !target.inputs || !(target.is_and || link.is_input) ||
           (target.inputs == 1 && graph->links.items[index - 1].target == link.target) ||
           (error && FAIL(error, ERROR_DAMAGED,
                          "node %u stands for two other nodes together, but the two links to it do not follow each "
                          "other; use the graph as it was published, unedited",
                          (uint32_t)link.target));
}

// Counts the links from `*counted` on. Without an error to set, it stops at one that is faulty or whose nodes may
// follow.
static bool count_links(Graph *graph, size_t *counted, Error *error) {
    // A copy, which the compiler can keep in registers while the nodes change.
    Graph own = *graph;
    size_t next = *counted;
    while (next < own.links.count && is_sound_link(&own, next, error))
        graph_count_link(&own, own.links.items[next++]);
    graph->has_every_cause = own.has_every_cause;
    *counted = next;
    return next == own.links.count;
}

static bool add_piece(Loader *loader, uint64_t piece) {
    Guess *guess = guess_for(loader, piece);
    if (!guess->is_sound || guess->first_markup < loader->added_up_to)
        scan_piece(loader, piece, loader->added_up_to, loader->error);
    loader->added_up_to = MAX_OF(loader->added_up_to, guess->end);
    loader->complete = guess->completes_graph;
    // What comes before the damage may hold an earlier fault.
    return graph_piece_add(&guess->piece, loader->file, loader->request, loader->error) && guess->is_sound;
}

static void do_task(void *context, size_t task) {
    Loader *loader = context;
    uint64_t first = loader->round * PIECES_IN_A_ROUND;
    if (task && !(loader->request->skips_pairs && skip_pairs(loader, first + task - 1)))
        scan_piece(loader, first + task - 1, (first + task - 1) * loader->piece_size, NULL);
    for (uint64_t piece = first - PIECES_IN_A_ROUND; !task && piece < first && piece < loader->piece_count; piece++)
        if (!loader->failed && !loader->complete)
            loader->failed = !add_piece(loader, piece);
    if (!task)
        count_links(&loader->file->graph, &loader->counted_links, NULL);
}

static bool read_side_by_side(GraphFile *file, const GraphRequest *request, uint64_t piece_size, Error *error) {
    Loader loader = {file, request, error, piece_size, .piece_count = file->input.size / piece_size + 1};
    for (; !loader.failed && !loader.complete; loader.round++) {
        uint64_t left = loader.piece_count - MIN_OF(loader.round * PIECES_IN_A_ROUND, loader.piece_count);
        parallel_for(1 + (size_t)MIN_OF(left, PIECES_IN_A_ROUND), do_task, &loader);
    }
    for (size_t i = 0; i < COUNT_OF(loader.guesses); i++)
        graph_piece_free(&loader.guesses[i].piece);
    return !loader.failed && count_links(&file->graph, &loader.counted_links, error);
}

static bool read_in_turn(GraphFile *file, const GraphRequest *request, uint64_t piece_size, Error *error) {
    GraphPass pass;
    GraphPiece piece = {0};
    DgmlReader *reader = &pass.reader;
    bool sound = graph_pass_open(&pass, file, !request->tags && !request->tag, error);
    while (sound && !reader->complete) {
        reader->stop = dgml_offset(reader) + piece_size;
        sound = graph_piece_scan(&piece, reader, request);
        sound &= graph_piece_add(&piece, file, request, error);
        sound = sound && progress_check(error);
        if (file->place.zip)
            progress_read(file->place.name, zip_entry(file->place.zip, file->place.entry).size, piece_size);
    }
    // An archive's checksum is tested at the end of the entry.
    char rest[256];
    for (ptrdiff_t count = 1; sound && file->place.zip && count;)
        sound = (count = reader->source.read(reader->source.context, rest, sizeof rest, error)) >= 0;
    graph_piece_free(&piece);
    graph_pass_close(&pass);
    return sound && count_links(&file->graph, &(size_t){0}, error);
}

static bool read_graph(GraphFile *file, const GraphRequest *request, Error *error) {
    uint64_t piece_size = request->piece_size ? request->piece_size : USUAL_PIECE_SIZE;
    return (graph_can_seek(file) ? read_side_by_side : read_in_turn)(file, request, piece_size, error) ||
           BLAME(error, graph_file_name(file));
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

void graph_file_close(GraphFile *file) {
    graph_free(&file->graph);
    VEC_FREE(&file->landmarks);
    input_close(&file->input);
    *file = (GraphFile){0};
}
