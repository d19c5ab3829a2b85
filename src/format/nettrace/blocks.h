// The framing of a .nettrace stream: its header, then whole blocks.
#pragma once

#include "format/nettrace/reader.h"

// Numbered as in format 6.
typedef enum BlockKind {
    BLOCK_END = 0,
    BLOCK_EVENTS = 2,
    BLOCK_METADATA = 3,
    BLOCK_SEQUENCE_POINT = 4,
    BLOCK_STACKS = 5,
    BLOCK_UNKNOWN = 256,
    BLOCK_CUT,
    BLOCK_FAILED,
} BlockKind;

typedef struct Block {
    BlockKind kind;
    Span data; // lasts until the next block is read
    uint64_t offset;
} Block;

typedef struct BlockStream {
    Source source;
    Buf window;
    size_t start;    // of the unread bytes in the window
    uint64_t offset; // of those bytes in the stream
    bool failed;
} BlockStream;

bool blocks_open(BlockStream *stream, Source source, TraceHeader *header, Error *error);
Block blocks_next(BlockStream *stream, Error *error);
void blocks_close(BlockStream *stream);
