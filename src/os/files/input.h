// Reads a file or a pipe. The caller can look at the first bytes before it chooses a reader for the content.
#pragma once

#include "base/stream.h"

typedef struct Input {
    char *name; // for messages
    Span head;  // the first bytes, up to INPUT_HEAD_SIZE
    bool is_file;
    uint64_t size; // of a regular file; of a pipe, once it is loaded

    int descriptor;
    int64_t modified_ns;
    uint64_t position;
    Buf head_bytes, loaded;
    Span mapping;
} Input;

enum { INPUT_HEAD_SIZE = 4096 };

// The path "-" means standard input. Errors from these functions name the file. A zeroed Input may be closed.
bool input_open(Input *input, const char *path, Error *error);
void input_close(Input *input);

// Streams the content from its first byte. This also works after input_load.
Source input_source(Input *input);
// Gives access at any position. The input must be a regular file.
SeekableSource input_seekable(Input *input);
// Gives the first `size` bytes, or fewer if the input is shorter, without reading the rest of a pipe. A pipe's `head`
// grows to hold them.
bool input_peek(Input *input, size_t size, Span *start, Error *error);
// Gives the whole content, which is valid until the input is closed. A regular file is mapped into memory, so only the
// parts that are touched cost anything. A pipe must not have been streamed yet.
bool input_load(Input *input, Span *content, Error *error);
// Does the same by reading, which uses up no mapping.
bool input_load_copy(Input *input, Span *content, Error *error);
// Fails if a mapped file has been rewritten, because its content must then not be touched again. Call it before using
// content that was kept from an earlier call of the library.
bool input_check_unchanged(const Input *input, Error *error);
// Closes the file but keeps the content that input_load gave, so that thousands of inputs can be open at once.
void input_release_descriptor(Input *input);
// Reads from a regular file at any position, from any thread. Returns the bytes read, or -1.
ptrdiff_t input_read_at(const Input *input, uint64_t offset, void *into, size_t size, Error *error);
