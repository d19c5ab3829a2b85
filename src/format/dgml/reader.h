// Scans the dependency graphs that the .NET compilers write as DGML, in constant memory. It reads as much of XML
// as a writer or a reformatter produces, and leaves text escaped until it is asked for.
#pragma once

#include "base/stream.h"

typedef enum DgmlKind { DGML_NODE, DGML_LINK, DGML_PRIMARY_INPUT, DGML_SECONDARY_INPUT } DgmlKind;

typedef struct DgmlElement {
    DgmlKind kind;   // an input is a link into an AND node
    uint32_t id;     // a node's, or a link's source
    uint32_t target; // a link's
    uint64_t offset; // of the element in the text
    char *escaped;   // the label or reason; it lasts until the next element
    size_t escaped_size;
    Buf *unescaped;
} DgmlElement;

enum { DGML_LARGEST_ID = INT32_MAX - 1, DGML_LONGEST_ELEMENT = 64 << 20 };

// Set `source` and `error`, and `offset` if the source starts inside the text; zero the rest.
typedef struct DgmlReader {
    Source source;
    Error *error;
    uint64_t offset; // of the buffer's first byte
    uint64_t stop;   // unless it is 0, markup that starts here or later is left until this is moved
    bool failed, complete, has_met_markup;
    uint64_t first_markup; // its offset
    Buf buffer, unescaped;
    size_t position;
} DgmlReader;

// False at the end or the stop, and with `failed` on damage or where the text ends before the graph does.
bool dgml_next(DgmlReader *reader, DgmlElement *element);
// How far it has come.
static inline uint64_t dgml_offset(const DgmlReader *reader) { return reader->offset + reader->position; }
// It lasts until the next element.
Str dgml_text(const DgmlElement *element);
void dgml_free(DgmlReader *reader);
