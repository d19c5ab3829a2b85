#include "analysis/starts/links.h"

enum { BY_ID_AND_TIME = 2, GROUP_LINKS = 32 };
_Static_assert(PAGE_ITEMS % GROUP_LINKS == 0, "a group must lie in one page");

static void finish_index(LinkIndex *index) {
    PAGED_SORT(&index->sorted, BY_ID_AND_TIME);
    Link previous = {0};
    for (size_t i = 0; i < index->sorted.count; i++) {
        Link link = PAGED_GET(&index->sorted, i);
        if (!link.stack && link.id == previous.id) {
            link.stack = previous.stack;
            PAGED_SET(&index->sorted, i, link);
        }
        if (i % GROUP_LINKS == 0)
            VEC_PUSH(&index->firsts, link);
        previous = link;
    }
}

Links links_of(const StartTimeline *timeline) {
    Links links = {0};
    for (uint32_t thread = 0; thread < timeline->threads.count; thread++) {
        const ThreadLine *line = &timeline->threads.items[thread];
        for (size_t i = 0; i < line->marks.count; i++) {
            Mark mark = PAGED_GET(&line->marks, i);
            LinkIndex *index = mark.kind == MARK_OFFER      ? &links.offers
                               : mark.kind == MARK_SUSPEND  ? &links.suspensions
                               : mark.kind == MARK_COMPLETE ? &links.completions
                                                            : NULL;
            if (index)
                PAGED_PUSH(&index->sorted, timeline->pager,
                           (Link){mark.id, mark.ns, thread, stack_at(timeline, mark.moment)});
        }
    }
    finish_index(&links.offers);
    finish_index(&links.suspensions);
    finish_index(&links.completions);
    return links;
}

ALWAYS_INLINE bool is_after(const Link *link, uint64_t id, int64_t ns) {
    return link->id != id ? link->id > id : link->ns > ns;
}

// Gives the last link that is not after the wanted one, which the first must not be. The ids of queued work are hashes,
// so a branch here would be mispredicted half of the time, and the links are seldom in the cache.
static const Link *last_up_to(const Link *links, size_t count, uint64_t id, int64_t ns) {
    for (size_t half; (half = count / 2); count -= half) {
        __builtin_prefetch(links + half / 2);
        __builtin_prefetch(links + half + half / 2);
        links += half & ((size_t)is_after(links + half, id, ns) - 1);
    }
    return links;
}

bool find_link(const LinkIndex *index, uint64_t id, int64_t ns, Link *found) {
    const Link *firsts = index->firsts.items;
    if (!index->firsts.count || is_after(firsts, id, ns))
        return false;
    size_t first = (size_t)(last_up_to(firsts, index->firsts.count, id, ns) - firsts) * GROUP_LINKS;
    const Link *group = (const Link *)paged_place(&index->sorted.array, first, sizeof(Link), false);
    *found = *last_up_to(group, MIN_OF(index->sorted.count - first, GROUP_LINKS), id, ns);
    return found->id == id;
}

static void free_index(LinkIndex *index) {
    PAGED_FREE(&index->sorted);
    VEC_FREE(&index->firsts);
}

void links_free(Links *links) {
    free_index(&links->offers);
    free_index(&links->suspensions);
    free_index(&links->completions);
}
