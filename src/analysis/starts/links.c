#include "analysis/starts/links.h"

ALWAYS_INLINE int subject_order(const Link *a, const Link *b) {
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->id, b->id);
}

static int link_order(const void *first, const void *second) {
    const Link *a = first, *b = second;
    int order = subject_order(a, b);
    return order ? order : COMPARE(a->ns, b->ns);
}

Links links_of(const StartTimeline *timeline) {
    Links links = {0};
    for (uint32_t thread = 0; thread < timeline->threads.count; thread++) {
        const ThreadLine *line = &timeline->threads.items[thread];
        for (size_t i = 0; i < line->marks.count; i++) {
            Mark mark = PAGED_GET(&line->marks, i);
            if (mark.kind == MARK_OFFER || mark.kind == MARK_SUSPEND || mark.kind == MARK_COMPLETE)
                PAGED_PUSH(&links.sorted, timeline->pager, (Link){mark.ns, mark.id, thread, mark.stack, mark.kind});
        }
    }
    PAGED_SORT(&links.sorted, link_order);
    Link previous = {0};
    for (size_t i = 0; i < links.sorted.count; i++) {
        Link link = PAGED_GET(&links.sorted, i);
        if (!link.stack && subject_order(&link, &previous) == 0) {
            link.stack = previous.stack;
            PAGED_SET(&links.sorted, i, link);
        }
        if (i % PAGE_ITEMS == 0)
            VEC_PUSH(&links.firsts, link);
        previous = link;
    }
    return links;
}

// Counts the links that do not come after the wanted one.
static size_t count_up_to(const Link *links, size_t count, const Link *wanted) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (link_order(&links[middle], wanted) <= 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

bool find_link(const Links *links, MarkKind kind, uint64_t id, int64_t ns, Link *found) {
    Link wanted = {ns, id, .kind = (uint8_t)kind};
    size_t pages = count_up_to(links->firsts.items, links->firsts.count, &wanted);
    if (!pages)
        return false;
    size_t first = (pages - 1) * PAGE_ITEMS;
    const Link *page = (const Link *)paged_place(&links->sorted.array, first, sizeof(Link), false);
    *found = page[count_up_to(page, MIN_OF(links->sorted.count - first, PAGE_ITEMS), &wanted) - 1];
    return subject_order(found, &wanted) == 0;
}

void links_free(Links *links) {
    PAGED_FREE(&links->sorted);
    VEC_FREE(&links->firsts);
}
