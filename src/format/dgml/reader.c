#include "format/dgml/reader.h"

#include "base/text.h"

#include <stdlib.h>

enum { READ_SIZE = 128 << 10, NO_ID = INT32_MAX };

// The buffer ends in a NUL, which stops every loop over a name or a space.
typedef enum Outcome { SKIPPED, FOUND, NEEDS_MORE, MALFORMED, FOREIGN } Outcome;

typedef struct Scan {
    char *at, *end;
} Scan;

static inline bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

static inline void skip_space(Scan *scan) {
    while (is_space(*scan->at))
        scan->at++;
}

static inline Str take_name(Scan *scan) {
    char *start = scan->at;
    while ((uint8_t)*scan->at > '>' || (*scan->at > ' ' && *scan->at <= ':' && *scan->at != '/'))
        scan->at++;
    return (Str){start, (size_t)(scan->at - start)};
}

#define IS(text, literal) ((text).size == sizeof(literal) - 1 && memcmp((text).data, literal, sizeof(literal) - 1) == 0)

static inline Outcome stuck(const Scan *scan) { return scan->end - scan->at < 2 ? NEEDS_MORE : MALFORMED; }

static inline uint32_t parse_id(Str digits) {
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        unsigned digit = (unsigned)(digits.data[i] - '0');
        if (digit > 9 || (value = value * 10 + digit) > DGML_LARGEST_ID)
            return NO_ID;
    }
    return digits.size ? (uint32_t)value : NO_ID;
}

static Outcome skip_past(Scan *scan, Str ending) {
    ptrdiff_t found = str_find((Str){scan->at, (size_t)(scan->end - scan->at)}, ending);
    scan->at += found + (ptrdiff_t)ending.size;
    return found < 0 ? NEEDS_MORE : SKIPPED;
}

// A comment, a declaration or an end tag.
static Outcome skip_markup(Scan *scan, bool *closes_graph) {
    Str rest = {scan->at, (size_t)(scan->end - scan->at)};
    Outcome outcome = skip_past(scan, str_starts_with(rest, STR("!--"))        ? STR("-->")
                                      : str_starts_with(rest, STR("![CDATA[")) ? STR("]]>")
                                                                               : STR(">"));
    *closes_graph |= outcome == SKIPPED && str_starts_with(rest, STR("/DirectedGraph"));
    return outcome;
}

static inline Outcome scan_element(Scan *scan, DgmlElement *element) {
    Str tag = take_name(scan);
    bool is_node = IS(tag, "Node"), is_input = false;
    *element = (DgmlElement){.kind = is_node ? DGML_NODE : DGML_LINK, .id = NO_ID, .target = is_node ? 0 : NO_ID};
    for (skip_space(scan); *scan->at != '>' && *scan->at != '/'; skip_space(scan)) {
        Str name = take_name(scan);
        skip_space(scan);
        if (*scan->at != '=' || !name.size)
            return stuck(scan);
        scan->at++;
        skip_space(scan);
        if (*scan->at != '"' && *scan->at != '\'')
            return stuck(scan);
        char *start = scan->at + 1, *close = memchr(start, *scan->at, (size_t)(scan->end - start));
        if (!close)
            return NEEDS_MORE;
        Str value = {start, (size_t)(close - start)};
        scan->at = close + 1;
        if (is_node ? IS(name, "Id") : IS(name, "Source")) {
            element->id = parse_id(value);
        } else if (is_node ? IS(name, "Label") : IS(name, "Reason")) {
            element->escaped = start;
            element->escaped_size = value.size;
        } else if (IS(name, "Target")) {
            element->target = parse_id(value);
        } else if (IS(name, "Stroke")) {
            is_input = !is_node && IS(value, "#00FF00");
        }
    }
    if (!is_node && !IS(tag, "Link"))
        return SKIPPED;
    if (is_input)
        element->kind = IS(((Str){element->escaped, element->escaped_size}), "Secondary") ? DGML_SECONDARY_INPUT
                                                                                          : DGML_PRIMARY_INPUT;
    return element->id == NO_ID || element->target == NO_ID ? FOREIGN : FOUND;
}

// Keeps what is not scanned yet, and reads at least as much again, so a long element is not rescanned often.
static bool refill(DgmlReader *reader) {
    Buf *buffer = &reader->buffer;
    size_t kept = buffer->size - reader->position;
    reader->offset += reader->position;
    if (kept > DGML_LONGEST_ELEMENT)
        return FAIL_AT(reader->error, reader->offset, "an element is longer than %d MiB", DGML_LONGEST_ELEMENT >> 20);
    if (kept)
        memmove(buffer->data, buffer->data + reader->position, kept);
    buffer->size = kept;
    reader->position = 0;
    ptrdiff_t count;
    do {
        count =
            reader->source.read(reader->source.context, buf_reserve(buffer, READ_SIZE + 1), READ_SIZE, reader->error);
        buffer->size += (size_t)MAX_OF(count, 0);
    } while (count > 0 && buffer->size < 2 * kept);
    buf_cstr(buffer);
    return count >= 0 && (buffer->size > kept || FAIL_AT(reader->error, reader->offset + kept,
                                                         "the graph is cut short; copy the file or publish again"));
}

bool dgml_next(DgmlReader *reader, DgmlElement *element) {
    while (!reader->complete && !reader->failed) {
        Buf *buffer = &reader->buffer;
        size_t left = buffer->size - reader->position;
        char *open = left ? memchr(buffer->data + reader->position, '<', left) : NULL;
        reader->position = open ? (size_t)(open - buffer->data) : buffer->size;
        uint64_t offset = reader->offset + reader->position;
        Outcome outcome = NEEDS_MORE;
        if (LIKELY(open)) {
            Scan scan = {open + 1, buffer->data + buffer->size};
            outcome = open[1] == '/' || open[1] == '!' || open[1] == '?' ? skip_markup(&scan, &reader->complete)
                                                                         : scan_element(&scan, element);
            if (LIKELY(outcome <= FOUND))
                reader->position = (size_t)(scan.at - buffer->data);
        }
        if (LIKELY(outcome == FOUND)) {
            element->offset = offset;
            return true;
        }
        if (outcome == MALFORMED)
            error_set_at(reader->error, offset, "this element is not well-formed XML; copy the file or publish again");
        else if (outcome == FOREIGN)
            error_set(reader->error, ERROR_UNSUPPORTED,
                      "this graph was not written by the Native AOT compiler: its nodes are not numbered");
        reader->failed = outcome == NEEDS_MORE ? !refill(reader) : outcome != SKIPPED;
    }
    return false;
}

// 0 for what is no reference. `name` is what lies between "&" and ";".
static uint32_t referenced_character(Str name) {
    if (name.size < 2 || name.data[0] != '#')
        return IS(name, "amp") ? '&' : IS(name, "quot") ? '"' : IS(name, "apos") ? '\'' : 0;
    bool is_hex = name.data[1] == 'x';
    char *end;
    unsigned long value = strtoul(name.data + 1 + is_hex, &end, is_hex ? 16 : 10);
    return end == name.data + name.size && value <= 0x10FFFF ? (uint32_t)value : 0;
}

// Consumes the reference at `*in`, and returns the new end of the output, which never overtakes it.
static char *unescape_rare(char *out, char **in, const char *end) {
    enum { LONGEST_REFERENCE = 12 };
    char *name = *in + 1, *close = memchr(name, ';', MIN_OF((size_t)(end - name), LONGEST_REFERENCE));
    uint32_t character = close ? referenced_character((Str){name, (size_t)(close - name)}) : 0;
    Buf encoded = {0};
    buf_code_point(&encoded, character ? character : '&');
    *in = character ? close + 1 : name;
    memcpy(out, encoded.data, encoded.size);
    out += encoded.size;
    buf_free(&encoded);
    return out;
}

Str dgml_text(DgmlElement *element) {
    if (!element->escaped_size)
        return STR("");
    char *end = element->escaped + element->escaped_size;
    char *in = memchr(element->escaped, '&', element->escaped_size), *out = in;
    if (!in)
        return (Str){element->escaped, element->escaped_size};
    while (in < end) {
        if (LIKELY(end - in >= 4 && (in[1] == 'l' || in[1] == 'g') && in[2] == 't' && in[3] == ';')) {
            *out++ = in[1] == 'l' ? '<' : '>';
            in += 4;
        } else {
            out = unescape_rare(out, &in, end);
        }
        char *next = memchr(in, '&', (size_t)(end - in));
        size_t plain = (size_t)((next ? next : end) - in);
        memmove(out, in, plain);
        out += plain;
        in += plain;
    }
    return (Str){element->escaped, (size_t)(out - element->escaped)};
}

void dgml_free(DgmlReader *reader) { buf_free(&reader->buffer); }
