#include "base/word_search.h"

#include "base/lanes.h"

// Looks for the word's first and last letters at sixteen places at once.
bool contains_word(Str text, Str word) {
    enum { LOWER_CASE = 0x20 };
    if (!word.size || text.size < word.size)
        return !word.size;
    char first = (char)(word.data[0] | LOWER_CASE), last = (char)(word.data[word.size - 1] | LOWER_CASE);
    for (size_t at = 0, places = text.size - word.size + 1; at < places; at++) {
        if (at + LANE_COUNT <= places) {
            unsigned passed = lanes_first(lanes_equal(lanes_load(text.data + at) | LOWER_CASE, first) &
                                          lanes_equal(lanes_load(text.data + at + word.size - 1) | LOWER_CASE, last));
            at += MIN_OF(passed, LANE_COUNT - 1);
        }
        if ((char)(text.data[at] | LOWER_CASE) == first &&
            str_equal_ignoring_case((Str){text.data + at, word.size}, word))
            return true;
    }
    return false;
}

Str telling_word(Str name) {
    Str longest = STR("");
    for (size_t at = name.size, end = at; at-- && !(longest.size && name.data[at] == '.');) {
        if (!ascii_is_letter(name.data[at]))
            end = at;
        else if (end - at > longest.size)
            longest = (Str){name.data + at, end - at};
    }
    return longest;
}
