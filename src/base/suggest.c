#include "base/suggest.h"

enum { LONGEST_WORD = 127, SHORT_WORD = 4, SHORTEST_BEGINNING = 3, BEGINNING_DISTANCE = 3 };

// Letters added, dropped, replaced, or swapped with a neighbour.
static size_t edit_distance(Str a, Str b) {
    uint8_t rows[3][LONGEST_WORD + 1];
    for (size_t j = 0; j <= b.size; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a.size; i++) {
        uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b.size; j++) {
            char from = ascii_lower(a.data[i - 1]), to = ascii_lower(b.data[j - 1]);
            int replaced = above[j - 1] + (from != to), shifted = MIN_OF(row[j - 1], above[j]) + 1;
            int least = MIN_OF(replaced, shifted);
            if (i > 1 && j > 1 && from == ascii_lower(b.data[j - 2]) && ascii_lower(a.data[i - 2]) == to)
                least = MIN_OF(least, two_above[j - 2] + 1);
            row[j] = (uint8_t)least;
        }
    }
    return rows[a.size % 3][b.size];
}

void suggestion_offer(Suggestion *best, Str typed, Str word) {
    if (typed.size > LONGEST_WORD || word.size > LONGEST_WORD)
        return;
    size_t distance = edit_distance(typed, word), shared = MIN_OF(typed.size, word.size);
    bool is_slip = distance <= (typed.size <= SHORT_WORD ? 1u : 2u) && distance < typed.size;
    bool is_beginning =
        shared >= SHORTEST_BEGINNING && str_equal_ignoring_case((Str){typed.data, shared}, (Str){word.data, shared});
    distance = is_slip ? distance : BEGINNING_DISTANCE;
    if ((is_slip || is_beginning) && (!best->word.size || distance < best->distance))
        *best = (Suggestion){word, distance};
}

Str suggest_nearest(Str typed, const char *choices) {
    Suggestion best = {STR(""), 0};
    for (Str rest = str_from(choices); rest.size;)
        suggestion_offer(&best, typed, str_take_until(&rest, '|'));
    return best.word;
}

int choice_index(Str word, const char *choices) {
    Str rest = str_from(choices);
    for (int i = 0; rest.size; i++)
        if (str_equal_ignoring_case(str_take_until(&rest, '|'), word))
            return i;
    return -1;
}

bool choose_word(const char *word, const char *choices, const char *what, int *index, Error *error) {
    int found = word ? choice_index(str_from(word), choices) : -1;
    if (found >= 0)
        *index = found;
    if (found >= 0 || !word)
        return true;
    Str nearest = suggest_nearest(str_from(word), choices);
    return FAIL(error, ERROR_USAGE, "%s takes %s, not '%s'%s%.*s%s", what, choices, word,
                nearest.size ? " (did you mean " : "", STR_ARG(nearest), nearest.size ? "?)" : "");
}
