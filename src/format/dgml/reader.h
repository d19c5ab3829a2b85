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
} DgmlElement;

enum { DGML_LARGEST_ID = INT32_MAX - 1, DGML_LONGEST_ELEMENT = 64 << 20 };

// Set `source` and `error`, and `offset` if the source starts at an element inside the text; zero the rest.
typedef struct DgmlReader {
    Source source;
    Error *error;
    uint64_t offset; // of the buffer's first byte
    bool failed, complete;
    Buf buffer;
    size_t position;
} DgmlReader;

// False at the end, and with `failed` on damage or where the text ends before the graph does.
bool dgml_next(DgmlReader *reader, DgmlElement *element);
// Unescapes in place, so call it once.
Str dgml_text(DgmlElement *element);
void dgml_free(DgmlReader *reader);
