// Finds the marks on any thread that belong to one task or one piece of queued work.
#pragma once

#include "model/start_timeline.h"

typedef struct Link {
    int64_t ns;
    uint64_t id;
    uint32_t thread;
    // This is the mark's own stack. If it has none, it is that of the latest one before it with the same kind and id.
    uint32_t stack;
    uint8_t kind;
} Link;

typedef struct Links {
    PAGED(Link) sorted; // by kind, id and time
    VEC(Link) firsts;   // of each page, so that a search reads only one
} Links;

// Gathers the marks that others lead back to: those of the kinds OFFER, SUSPEND and COMPLETE.
Links links_of(const StartTimeline *timeline);
// Finds the latest mark of this kind and id that is not after this time.
bool find_link(const Links *links, MarkKind kind, uint64_t id, int64_t ns, Link *found);
void links_free(Links *links);
