#include "format/mono/jit_log.h"

enum { READ_SIZE = 128 << 10, LONGEST_LINE = 16 << 20, MOST_DIGITS = 9, MILLION = 1000000 };

#define ENTRY_START STR("JIT method ")

static inline bool take_suffix(Str *text, Str suffix) {
    bool found = str_ends_with(*text, suffix);
    text->size -= found ? suffix.size : 0;
    return found;
}

static inline bool take_prefix(Str *text, Str prefix) {
    bool found = str_starts_with(*text, prefix);
    if (found)
        *text = (Str){text->data + prefix.size, text->size - prefix.size};
    return found;
}

static inline bool take_last_number(Str *text, int64_t *number) {
    const char *end = text->data + text->size, *at = end, *limit = end - MIN_OF(text->size, MOST_DIGITS);
    int64_t value = 0;
    for (int64_t scale = 1; at > limit && (uint8_t)(at[-1] - '0') < 10; scale *= 10)
        value += (*--at - '0') * scale;
    text->size = (size_t)(at - text->data);
    *number = value;
    return at < end;
}

// A name may hold anything, so the time is read backwards from the end of the line.
static inline bool take_time(JitLogReader *reader, Str *line, int64_t *time) {
    while (line->size && (uint8_t)line->data[line->size - 1] <= ' ')
        line->size--;
    int64_t seconds, milliseconds, nanoseconds;
    if (!take_last_number(line, &nanoseconds) || nanoseconds >= MILLION || !take_suffix(line, STR("::")) ||
        !take_last_number(line, &milliseconds) || !take_suffix(line, STR("s:")) || !take_last_number(line, &seconds) ||
        !take_suffix(line, STR(" elapsed: ")))
        return false;
    reader->counts_total_milliseconds |= milliseconds >= 1000;
    *time = (seconds * 1000 + milliseconds % 1000) * MILLION + nanoseconds;
    return true;
}

// The last one, since an entry may follow a cut one on the same line.
static const char *last_entry_in(Str line) {
    const char *found = str_starts_with(line, ENTRY_START) ? line.data : NULL, *end = line.data + line.size;
    for (const char *at = line.data + (found != NULL); (at = memchr(at, 'J', (size_t)(end - at))); at++)
        if (str_starts_with((Str){at, (size_t)(end - at)}, ENTRY_START))
            found = at;
    return found;
}

static bool parse_line(JitLogReader *reader, Str line, JitLogEntry *entry) {
    const char *start = last_entry_in(line);
    if (!start)
        return false;
    // The log is never flushed, so a launch may carry on in the middle of the last one's final line.
    reader->unreadable += start != line.data && str_starts_with(line, ENTRY_START);
    line = (Str){start + ENTRY_START.size, line.size - (size_t)(start - line.data) - ENTRY_START.size};
    while (take_prefix(&line, STR(" ")))
        continue;
    if (take_prefix(&line, STR("begin: ")))
        entry->word = JIT_LOG_BEGIN;
    else if (take_prefix(&line, STR("done: ")))
        entry->word = JIT_LOG_DONE;
    else if (take_prefix(&line, STR("failed: ")))
        entry->word = JIT_LOG_FAILED;
    else
        return false;
    bool is_whole = take_time(reader, &line, &entry->nanoseconds) && line.size;
    entry->name = line;
    reader->entries += is_whole;
    reader->unreadable += !is_whole;
    return is_whole;
}

static bool refill(JitLogReader *reader, Error *error) {
    Buf *window = &reader->window;
    window->size -= reader->start;
    if (reader->start)
        memmove(window->data, window->data + reader->start, window->size);
    reader->start = 0;
    Source source = decoder_source(&reader->text);
    size_t wanted = MAX_OF(READ_SIZE, window->size);
    ptrdiff_t count = -1;
    if (window->size > LONGEST_LINE)
        error_set(error, ERROR_UNSUPPORTED, "a line is longer than the limit of 16 MiB; is this a methods.txt?");
    else
        count = source.read(source.context, buf_reserve(window, wanted), wanted, error);
    window->size += (size_t)MAX_OF(count, 0);
    reader->failed = count < 0;
    reader->ended = count <= 0;
    return count > 0;
}

// Without its line end, the last number may have lost digits. It is whole if it has all six.
static bool parse_unended_line(JitLogReader *reader, JitLogEntry *entry) {
    Str line = buf_str(&reader->window);
    reader->start = line.size;
    if (reader->failed || !parse_line(reader, line, entry))
        return false;
    if (line.data[line.size - 1] <= ' ' || entry->nanoseconds % MILLION >= MILLION / 10)
        return true;
    reader->entries--;
    reader->unreadable++;
    return false;
}

bool jit_log_next(JitLogReader *reader, JitLogEntry *entry, Error *error) {
    while (!reader->ended) {
        size_t left = reader->window.size - reader->start;
        const char *start = buf_str(&reader->window).data + reader->start, *end = memchr(start, '\n', left);
        if (UNLIKELY(!end)) {
            if (!refill(reader, error))
                return parse_unended_line(reader, entry);
            continue;
        }
        reader->start += (size_t)(end - start) + 1;
        if (parse_line(reader, (Str){start, (size_t)(end - start)}, entry))
            return true;
    }
    return false;
}

void jit_log_close(JitLogReader *reader) {
    decoder_free(&reader->text);
    buf_free(&reader->window);
}

Str mono_take_parameters(Str *text) {
    size_t depth = 0;
    for (size_t at = str_ends_with(*text, STR(")")) ? text->size : 0; at--;) {
        depth += text->data[at] == ')';
        if (text->data[at] == '(' && --depth == 0) {
            Str parameters = {text->data + at + 1, text->size - at - 2};
            text->size = at;
            return parameters;
        }
    }
    return STR("");
}

MonoMethodName mono_split_name(Str name) {
    MonoMethodName parts = {.is_wrapper = str_starts_with(name, STR("(wrapper "))};
    if (parts.is_wrapper) {
        str_take_until(&name, ')');
        take_prefix(&name, STR(" "));
    }
    parts.parameters = mono_take_parameters(&name);
    take_suffix(&name, STR(" "));
    parts.type = str_take_until(&name, ':');
    parts.member = name;
    return parts;
}
