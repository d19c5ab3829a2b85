// Words that people choose from a list, and what they may have meant by one that is not on it.
#pragma once

#include "base/error.h"
#include "base/str.h"

// The nearest of the words that have been offered. A zeroed one has none, and so has one to which nothing near was.
typedef struct Suggestion {
    Str word; // borrowed
    size_t distance;
} Suggestion;

// Case is ignored. Near are a slip or two of the fingers, and a word's beginning.
void suggestion_offer(Suggestion *best, Str typed, Str word);
// Of `choices`, which here and below is "a|b|c". Empty if none is near.
Str suggest_nearest(Str typed, const char *choices);

// The word's position among the choices, in any case, or -1.
int choice_index(Str word, const char *choices);
// A NULL word leaves the index alone. `what` names the option in the error.
bool choose_word(const char *word, const char *choices, const char *what, int *index, Error *error);
