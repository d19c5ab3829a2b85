// A quick test that spares most names a slower match.
#pragma once

#include "base/str.h"

static inline bool ascii_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool ascii_is_letter(char c) { return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z'; }

// In any case. Every text contains the empty word.
bool contains_word(Str text, Str word);
// The run of letters to look for in place of a dotted name: the longest of the last part that has one.
Str telling_word(Str name);
