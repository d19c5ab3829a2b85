// A GraphPiece holds the nodes and links of one stretch of a graph's text. Pieces are scanned on any thread, and are
// added to the graph in order.
#pragma once

#include "import/sizes/graph_pass.h"

// The node is counted from the first node of the piece.
typedef struct HashedLabel {
    uint64_t hash;
    uint32_t node;
} HashedLabel;

typedef struct SiftedLabel {
    uint32_t node;
    size_t end; // in `sifted_text`
} SiftedLabel;

// A zeroed GraphPiece is empty.
typedef struct GraphPiece {
    uint32_t first_node, node_count;
    U64Vec landmarks;
    VEC(HashedLabel) hashes;
    U32Vec tags, reasons;
    VEC(GraphLink) links;
    Interner reason_texts;
    VEC(SiftedLabel) sifted;
    Buf sifted_text;
} GraphPiece;

static inline bool graph_node_is_pair(const DgmlElement *node) { return node->escaped_size && node->escaped[0] == '('; }

// Replaces the piece's content with `count` untagged nodes, from `first` on.
void graph_piece_skip(GraphPiece *piece, const DgmlElement *first, uint32_t count);
// Replaces the piece's content with the elements before the reader's stop. A failure sets the reader's error.
bool graph_piece_scan(GraphPiece *piece, DgmlReader *reader, const GraphRequest *request);
bool graph_piece_add(const GraphPiece *piece, GraphFile *file, const GraphRequest *request, Error *error);
void graph_piece_free(GraphPiece *piece);
