// A graph is the same however it is cut into pieces, and on any number of threads.
#include "support/testing.h"

#include "import/sizes/graph_file.h"

#include <stdio.h>
#include <unistd.h>

enum { NODES = 100, WHOLE = 1 << 20 };

// What looks like an element but is none lies in wait for a piece that starts there.
static void add_filler(Buf *text, Random *random) {
    static const char *const fillers[] = {"\n  ",
                                          "\r\n",
                                          "",
                                          "<!-- <Node Id=\"7\" Label=\"x\" /> </DirectedGraph> -->",
                                          "<![CDATA[ <!-- <Link Source=\"0\" Target=\"1\" Reason=\"\" /> ]]>",
                                          "                                        "};
    buf_text(text, fillers[random_below(random, COUNT_OF(fillers))]);
}

static Str label_of(Buf *label, uint32_t node, bool is_escaped) {
    label->size = 0;
    buf_repeat(label, 'a', node % 37);
    buf_printf(label, is_escaped ? "&lt;%u&gt;&amp;&#x1F600;" : "<%u>&\xF0\x9F\x98\x80", node);
    buf_text(label, node % 9 ? "" : "<Node Id='3'/>");
    return buf_str(label);
}

static Buf random_text(Random *random) {
    Buf text = {0}, label = {0};
    buf_text(&text, "<DirectedGraph><Nodes>");
    for (uint32_t node = 0; node < NODES; node++) {
        add_filler(&text, random);
        label_of(&label, node, true);
        if (random_below(random, 4))
            buf_printf(&text, "<Node Id=\"%u\" Label=\"%s\" />", node, buf_cstr(&label));
        else
            buf_printf(&text, "<Node Label=\"%s\" Id=\"%09u\"/>", buf_cstr(&label), node);
    }
    buf_text(&text, "</Nodes><Links>");
    for (uint32_t node = 1; node < NODES; node++) {
        add_filler(&text, random);
        buf_printf(&text, "<Link Source=\"%u\" Target=\"%u\" Reason=\"r%u\" Stroke=\"#FF0000\" />", node / 2, node,
                   node % 7);
    }
    buf_text(&text, "</Links></DirectedGraph>\n");
    buf_free(&label);
    return text;
}

// Everything that was loaded, or the error.
static void describe(Buf *out, char *path, const GraphRequest *request) {
    GraphFile file;
    Error error = {0};
    Arena arena = {0};
    out->size = 0;
    bool is_sound = graph_file_load(&file, &(GraphPlace){.name = path}, request, &error);
    const Graph *graph = &file.graph;
    for (uint32_t node = 0; is_sound && node < graph->nodes.count; node += 3) {
        Str label = STR("");
        is_sound = graph_file_labels(&file, &node, 1, &label, &arena, &error);
        buf_printf(out, "%u %.*s\n", graph->tags.items[node], STR_ARG(label));
    }
    for (size_t i = 0; is_sound && i < graph->links.count; i++)
        buf_printf(out, "%u>%u %u %s\n", (uint32_t)graph->links.items[i].source, (uint32_t)graph->links.items[i].target,
                   graph->reasons.items[i], interner_get(&graph->reason_texts, graph->reasons.items[i]).data);
    buf_text(out, is_sound ? "" : error.message);
    arena_free(&arena);
    graph_file_close(&file);
}

TEST(pieces_and_threads_change_nothing) {
    Random random = {1};
    char path[] = "/tmp/aotkit-graph-XXXXXX";
    int descriptor = mkstemp(path);
    LabelTags tags = {0};
    Buf expected = {0}, actual = {0};
    for (uint32_t node = 0; node < NODES; node++) {
        Str label = label_of(&actual, node, false);
        label_tags_claim(&tags, label, label_hash(label), 1000 + node);
    }
    for (int round = 0; round < 60; round++) {
        Buf text = random_text(&random);
        Span damaged = random_damage(&random, buf_span(&text)), written = round % 2 ? damaged : buf_span(&text);
        written.size = round % 6 == 5 ? random_below(&random, written.size) : written.size;
        assert_int_equal(ftruncate(descriptor, 0), 0);
        assert_int_equal(pwrite(descriptor, written.data, written.size, 0), written.size);
        GraphRequest request = {.tags = &tags, .keeps_reasons = true, .piece_size = WHOLE};
        describe(&expected, path, &request);
        if (round % 2 == 0) {
            assert_contains(buf_cstr(&expected),
                            "\n1099 aaaaaaaaaaaaaaaaaaaaaaaaa<99>&\xF0\x9F\x98\x80<Node Id='3'/>\n0>1 1 r1\n");
            assert_contains(buf_cstr(&expected), "\n49>99 1 r1\n");
        }
        setenv("AOTKIT_THREADS", round % 3 ? "1" : "3", 1);
        request.piece_size = 8 + random_below(&random, 300);
        describe(&actual, path, &request);
        assert_string_equal(buf_cstr(&actual), buf_cstr(&expected));
        free((void *)damaged.data);
        buf_free(&text);
    }
    close(descriptor);
    remove(path);
    map_free(&tags.by_hash);
    buf_free(&expected);
    buf_free(&actual);
}

// The last of its nodes are AND nodes, and the last of all is not.
static Buf text_with_pairs(uint32_t plain, uint32_t pairs) {
    Buf text = {0};
    buf_text(&text, "<DirectedGraph><Nodes>");
    for (uint32_t node = 0; node <= plain + pairs; node++)
        buf_printf(&text, "\n  <Node Id=\"%u\" Label=\"%snode%u\" />", node, node - plain < pairs ? "(" : "", node);
    buf_text(&text, "</Nodes><Links>");
    for (uint32_t node = plain; node < plain + pairs; node++)
        for (uint32_t input = 0; input < 2; input++)
            buf_printf(&text, "\n  <Link Source=\"%u\" Target=\"%u\" Reason=\"%s\" Stroke=\"#00FF00\" />", input, node,
                       input ? "Secondary" : "Primary");
    buf_text(&text, "</Links></DirectedGraph>\n");
    return text;
}

TEST(runs_of_pairs_are_counted_without_being_read) {
    enum { PLAIN = 100, PAIRS = 900, LAST = PLAIN + PAIRS };
    char path[] = "/tmp/aotkit-graph-XXXXXX";
    int descriptor = mkstemp(path);
    Buf text = text_with_pairs(PLAIN, PAIRS);
    // Damage in the middle of the run shows whether it was read.
    text.data[str_find(buf_str(&text), STR("Id=\"555\"")) + 2] = ' ';
    assert_int_equal(write(descriptor, text.data, text.size), text.size);
    LabelTags tags = {0};
    label_tags_claim(&tags, STR("node99"), label_hash(STR("node99")), 7);
    label_tags_claim(&tags, STR("node1000"), label_hash(STR("node1000")), 8);
    GraphFile file;
    Error error = {0};
    GraphRequest request = {.tags = &tags, .piece_size = 1000};
    assert_false(graph_file_load(&file, &(GraphPlace){.name = path}, &request, &error));
    graph_file_close(&file);
    request.skips_pairs = true;
    assert_true(graph_file_load(&file, &(GraphPlace){.name = path}, &request, &error));
    assert_int_equal(file.graph.nodes.count, LAST + 1);
    assert_int_equal(file.landmarks.count, LAST / LANDMARK_SPACING + 1);
    for (uint32_t node = 0; node <= LAST; node++) {
        assert_int_equal(file.graph.tags.items[node], node == PLAIN - 1 ? 7 : node == LAST ? 8 : 0);
        assert_int_equal(file.graph.nodes.items[node].is_and, node - PLAIN < PAIRS);
    }
    Arena arena = {0};
    Str label = STR("");
    assert_true(graph_file_labels(&file, &(uint32_t){PLAIN - 1}, 1, &label, &arena, &error));
    assert_string_equal(label.data, "node99");
    arena_free(&arena);
    graph_file_close(&file);
    map_free(&tags.by_hash);
    buf_free(&text);
    close(descriptor);
    remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pieces_and_threads_change_nothing),
                                       cmocka_unit_test(runs_of_pairs_are_counted_without_being_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
