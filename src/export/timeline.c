#include "export/timeline.h"

Timeline timeline_of(const CallStacks *stacks) {
    Timeline timeline = {.stacks = stacks,
                         .first_run = NEW_ARRAY(uint32_t, stacks->threads.count),
                         .next_run = NEW_ARRAY(uint32_t, stacks->runs.count)};
    for (uint32_t run = (uint32_t)stacks->runs.count; run; run--) {
        uint32_t *first = &timeline.first_run[stacks->runs.items[run - 1].thread];
        timeline.next_run[run - 1] = *first;
        *first = run;
    }
    return timeline;
}

bool timeline_start_thread(Timeline *timeline, uint32_t thread) {
    timeline->run = timeline->first_run[thread];
    timeline->open_stack = 0;
    timeline->end_ns = 0;
    return timeline->run != 0;
}

// Of two stacks, the one with the larger id cannot be a caller of the other.
static void move_to(Timeline *timeline, uint32_t stack, int64_t ns) {
    const StackTree *tree = &timeline->stacks->tree;
    for (uint32_t closing = timeline->open_stack, opening = stack; closing != opening;) {
        StackNode node = stack_node(tree, MAX_OF(closing, opening));
        if (closing > opening) {
            VEC_PUSH(&timeline->steps, (TimelineStep){ns, node.frame, false});
            closing = node.caller;
        } else {
            VEC_PUSH(&timeline->opening, node.frame);
            opening = node.caller;
        }
    }
    while (timeline->opening.count)
        VEC_PUSH(&timeline->steps, (TimelineStep){ns, timeline->opening.items[--timeline->opening.count], true});
    timeline->open_stack = stack;
}

bool timeline_advance(Timeline *timeline) {
    timeline->steps.count = 0;
    if (!timeline->run) {
        move_to(timeline, 0, timeline->end_ns);
        return timeline->steps.count > 0;
    }
    const SampleRun *run = &timeline->stacks->runs.items[timeline->run - 1];
    timeline->run = timeline->next_run[timeline->run - 1];
    // A kernel's samples last a nominal period, which their real spacing misses by a little.
    if (timeline->open_stack && run->start_ns - timeline->end_ns > run->ns / MAX_OF(run->count, 1) / 16)
        move_to(timeline, 0, timeline->end_ns);
    int64_t start_ns = timeline->open_stack ? timeline->end_ns : run->start_ns;
    move_to(timeline, run->stack, start_ns);
    timeline->end_ns = add_time(start_ns, run->ns);
    return true;
}

void timeline_free(Timeline *timeline) {
    free(timeline->first_run);
    free(timeline->next_run);
    VEC_FREE(&timeline->steps);
    VEC_FREE(&timeline->opening);
}
