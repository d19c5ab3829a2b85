// Finds the marks on any thread that belong to one task or one piece of queued work.
#pragma once

#include "model/start_timeline.h"

typedef struct Link {
    uint64_t id;
    int64_t ns;
    uint32_t thread;
    // This is the mark's own stack. If it has none, it is that of the latest one before it with the same kind and id.
    uint32_t stack;
} Link;

// A LinkIndex has the marks of one kind.
typedef struct LinkIndex {
    PAGED(Link) sorted; // by id and time
    VEC(Link) firsts;   // of each small group, so that a search reads only one page, and little of that
} LinkIndex;

// These are the kinds of mark that others lead back to.
typedef struct Links {
    LinkIndex offers, suspensions, completions;
} Links;

Links links_of(const StartTimeline *timeline);
// Finds the latest mark with this id that is not after this time.
bool find_link(const LinkIndex *index, uint64_t id, int64_t ns, Link *found);
void links_free(Links *links);
