#include "base/wildcard.h"

static bool fits(char wanted, char c, unsigned flags) {
    return wanted == c || (wanted == '?' && (flags & WILDCARD_QUESTION_MARK)) ||
           ((flags & WILDCARD_ANY_CASE) && ascii_lower(wanted) == ascii_lower(c));
}

bool wildcard_matches(Str pattern, Str name, unsigned flags) {
    size_t p = 0, n = 0, after_star = 0, retry = 0;
    while (n < name.size) {
        if (p < pattern.size && pattern.data[p] == '*') {
            after_star = ++p;
            retry = n;
        } else if (p < pattern.size && fits(pattern.data[p], name.data[n], flags)) {
            p++;
            n++;
        } else if (after_star) {
            p = after_star;
            n = ++retry;
        } else {
            return false;
        }
    }
    while (p < pattern.size && pattern.data[p] == '*')
        p++;
    return p == pattern.size;
}
