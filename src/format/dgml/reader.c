#include "format/dgml/reader.h"

#include "base/cursor.h"
#include "base/lanes.h"
#include "base/text.h"

#include <stdlib.h>

#include <inttypes.h>

// The buffer ends in NULs, which stop every loop over a name or a space, and let a whole literal be compared there.
enum { READ_SIZE = 64 << 10, LEAST_READ = 2 << 10, PADDING = 32, NO_ID = INT32_MAX };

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

// Without the prefix that some XML libraries give the graph's namespace.
static Str take_tag(Scan *scan) {
    Str tag = take_name(scan);
    if (tag.size && memchr(tag.data, ':', tag.size))
        str_take_until(&tag, ':');
    return tag;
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
    Str closed = *scan->at == '/' ? take_tag(&(Scan){scan->at + 1, scan->end}) : STR("");
    Outcome outcome = skip_past(scan, str_starts_with(rest, STR("!--"))        ? STR("-->")
                                      : str_starts_with(rest, STR("![CDATA[")) ? STR("]]>")
                                                                               : STR(">"));
    *closes_graph |= outcome == SKIPPED && IS(closed, "DirectedGraph");
    return outcome;
}

static inline DgmlKind link_kind(bool is_input, const DgmlElement *link) {
    return !is_input                                                     ? DGML_LINK
           : IS(((Str){link->escaped, link->escaped_size}), "Secondary") ? DGML_SECONDARY_INPUT
                                                                         : DGML_PRIMARY_INPUT;
}

static Outcome scan_element(Scan *scan, DgmlElement *element) {
    Str tag = take_tag(scan);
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
    element->kind = is_node ? DGML_NODE : link_kind(is_input, element);
    return element->id == NO_ID || element->target == NO_ID ? FOREIGN : FOUND;
}

#define TAKE(at, literal) (memcmp(at, literal, sizeof(literal) - 1) == 0 && ((at) += sizeof(literal) - 1))

// Up to eight digits, converted side by side.
ALWAYS_INLINE bool take_id(char **at, uint32_t *id) {
    uint64_t digits = load_u64(*at) ^ 0x3030303030303030u;
    uint64_t others = (digits | (digits + 0x7676767676767676u)) & 0x8080808080808080u;
    unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    if (!count)
        return false;
    digits <<= 64 - 8 * count;
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFu;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFFu;
    *id = (uint32_t)(digits * 10000 + (digits >> 32));
    *at += count;
    return true;
}

// Most reasons are short, and a call of memchr costs more than they do.
ALWAYS_INLINE char *find_quote(char *at, const char *end, bool is_likely_near) {
    unsigned near = is_likely_near ? lanes_first(lanes_equal(lanes_load(at), '"')) : LANE_COUNT;
    return near < LANE_COUNT ? at + near : memchr(at, '"', (size_t)(end - at));
}

ALWAYS_INLINE bool take_text(char **at, const char *end, bool is_likely_short, DgmlElement *element) {
    char *close = find_quote(*at, end, is_likely_short);
    if (!close)
        return false;
    element->escaped = *at;
    element->escaped_size = (size_t)(close - *at);
    *at = close;
    return true;
}

// The compiler's own spelling of a node or link, with no parsing. Anything else is left to scan_element.
ALWAYS_INLINE bool scan_usual_element(Scan *scan, DgmlElement *element) {
    char *at = scan->at;
    if (TAKE(at, "Node Id=\"")) {
        if (!take_id(&at, &element->id) || !TAKE(at, "\" Label=\"") || !take_text(&at, scan->end, false, element))
            return false;
        element->kind = DGML_NODE;
        element->target = 0;
    } else if (TAKE(at, "Link Source=\"") && take_id(&at, &element->id) && TAKE(at, "\" Target=\"") &&
               take_id(&at, &element->target) && TAKE(at, "\" Reason=\"") && take_text(&at, scan->end, true, element)) {
        bool is_input = TAKE(at, "\" Stroke=\"#00FF00");
        (void)(is_input || TAKE(at, "\" Stroke=\"#FF0000") || TAKE(at, "\" Stroke=\"#0000FF"));
        element->kind = link_kind(is_input, element);
    } else {
        return false;
    }
    if (!TAKE(at, "\" />"))
        return false;
    scan->at = at;
    return true;
}

// Keeps what is not scanned yet, and reads at least as much again, so a long element is not rescanned often.
static bool refill(DgmlReader *reader) {
    Buf *buffer = &reader->buffer;
    size_t kept = buffer->size - reader->position;
    reader->offset += reader->position;
    if (kept > DGML_LONGEST_ELEMENT)
        return FAIL_LIMIT(reader->error,
                          "the XML element at byte %" PRIu64
                          " is longer than the limit of %d MiB; use the graph as it was published, unedited",
                          reader->offset, DGML_LONGEST_ELEMENT >> 20);
    if (kept)
        memmove(buffer->data, buffer->data + reader->position, kept);
    buffer->size = kept;
    reader->position = 0;
    uint64_t to_stop = reader->stop > reader->offset ? reader->stop - reader->offset : READ_SIZE;
    size_t wanted = (size_t)MIN_OF(MAX_OF(to_stop, LEAST_READ), READ_SIZE);
    ptrdiff_t count;
    do {
        count =
            reader->source.read(reader->source.context, buf_reserve(buffer, wanted + PADDING), wanted, reader->error);
        buffer->size += (size_t)MAX_OF(count, 0);
    } while (count > 0 && buffer->size < 2 * kept);
    memset(buf_reserve(buffer, PADDING), 0, PADDING);
    return count >= 0 && (buffer->size > kept || FAIL_AT(reader->error, reader->offset + kept,
                                                         "the graph is cut short; copy the file or publish again"));
}

// Moves to the next "<", or to the end of the buffer.
ALWAYS_INLINE char *find_markup(DgmlReader *reader) {
    size_t left = reader->buffer.size - reader->position;
    if (!left)
        return NULL;
    char *at = reader->buffer.data + reader->position;
    // The processor can run ahead through this test of the usual indent, but not through a search.
    const Str usual = STR("\n  <");
    if (LIKELY(memcmp(at, usual.data, usual.size) == 0)) {
        reader->position += usual.size - 1;
        return at + usual.size - 1;
    }
    unsigned near = lanes_first(lanes_equal(lanes_load(at), '<'));
    char *open = LIKELY(near < LANE_COUNT) ? at + near : memchr(at, '<', left);
    reader->position += open ? (size_t)(open - at) : left;
    return open;
}

bool dgml_next(DgmlReader *reader, DgmlElement *element) {
    while (!reader->complete && !reader->failed) {
        char *open = find_markup(reader);
        uint64_t offset = dgml_offset(reader);
        if (UNLIKELY(reader->stop && offset >= reader->stop))
            return false;
        Outcome outcome = NEEDS_MORE;
        if (LIKELY(open)) {
            Scan scan = {open + 1, reader->buffer.data + reader->buffer.size};
            outcome = scan_usual_element(&scan, element)                   ? FOUND
                      : open[1] == '/' || open[1] == '!' || open[1] == '?' ? skip_markup(&scan, &reader->complete)
                                                                           : scan_element(&scan, element);
            if (LIKELY(outcome <= FOUND))
                reader->position = (size_t)(scan.at - reader->buffer.data);
            if (UNLIKELY(!reader->has_met_markup)) {
                reader->has_met_markup = true;
                reader->first_markup = offset;
            }
        }
        if (LIKELY(outcome == FOUND)) {
            element->offset = offset;
            element->unescaped = &reader->unescaped;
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

// Appends the character of the reference at `in`, and returns where that ends. It is never longer than the reference.
static const char *unescape_rare(Buf *out, const char *in, const char *end) {
    enum { LONGEST_REFERENCE = 12 };
    const char *name = in + 1, *close = memchr(name, ';', MIN_OF((size_t)(end - name), LONGEST_REFERENCE));
    uint32_t character = close ? referenced_character((Str){name, (size_t)(close - name)}) : 0;
    buf_code_point(out, character ? character : '&');
    return character ? close + 1 : name;
}

// Whole vectors are copied, and what lies past a reference or the end is overwritten or left out.
Str dgml_text(const DgmlElement *element) {
    if (!element->escaped_size || !memchr(element->escaped, '&', element->escaped_size))
        return (Str){element->escaped_size ? element->escaped : "", element->escaped_size};
    Buf *text = element->unescaped;
    text->size = 0;
    char *out = buf_reserve(text, element->escaped_size + PADDING);
    const char *in = element->escaped, *end = in + element->escaped_size;
    while (in < end) {
        memcpy(out, in, LANE_COUNT);
        unsigned plain = lanes_first(lanes_equal(lanes_load(in), '&'));
        in += plain;
        out += plain;
        if (plain == LANE_COUNT || in >= end)
            continue;
        if (LIKELY((in[1] == 'l' || in[1] == 'g') && in[2] == 't' && in[3] == ';')) {
            *out++ = in[1] == 'l' ? '<' : '>';
            in += 4;
        } else {
            text->size = (size_t)(out - text->data);
            in = unescape_rare(text, in, end);
            out = text->data + text->size;
        }
    }
    return (Str){text->data, (size_t)(out - text->data - (in - end))};
}

void dgml_free(DgmlReader *reader) {
    buf_free(&reader->buffer);
    buf_free(&reader->unescaped);
}
