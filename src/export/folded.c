#include "export/stack_formats.h"

#include "base/text.h"
#include "export/frame_texts.h"

// The format has no escapes: a semicolon would split the frame, and a line break the stack.
static void write_frame(Buf *out, Frame frame, Str label) {
    (void)frame;
    buf_printable(out, label);
    for (size_t i = 0; i < out->size; i++)
        if (out->data[i] == ';')
            out->data[i] = ':';
}

void export_folded(const CallProfile *profile, bool weighs_time, Sink *sink) {
    const StackTree *tree = &profile->stacks.tree;
    int64_t *weights = NEW_ARRAY(int64_t, stack_limit(tree));
    for (size_t i = 0; i < profile->stacks.runs.count; i++) {
        const SampleRun *run = &profile->stacks.runs.items[i];
        weights[run->stack] = add_time(weights[run->stack], weighs_time ? run->ns : run->count);
    }
    FrameTexts texts = frame_texts_of(profile, write_frame);
    U32Vec frames = {0};
    for (uint32_t stack = 1; stack < stack_limit(tree) && sink_pump(sink); stack++) {
        if (!weights[stack])
            continue;
        for (uint32_t at = stack; at; at = stack_node(tree, at).caller)
            VEC_PUSH(&frames, stack_node(tree, at).frame);
        while (frames.count) {
            buf_add_str(&sink->buf, frame_text(&texts, frames.items[--frames.count]));
            buf_char(&sink->buf, frames.count ? ';' : ' ');
        }
        buf_decimal(&sink->buf, weights[stack]);
        buf_char(&sink->buf, '\n');
    }
    VEC_FREE(&frames);
    frame_texts_free(&texts);
    free(weights);
}
