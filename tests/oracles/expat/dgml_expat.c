// Parses a DGML graph with expat: dgml_expat FILE [--links]. Prints the numbers of nodes and links, or each link as
// the label of its source, its reason and the label of its target, between tabs.
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Graph {
    int prints_links;
    size_t nodes, links;
    char **labels;
} Graph;

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

static const char *label_of(const Graph *graph, const char *id) { return graph->labels[strtoul(id, NULL, 10)]; }

static void keep_label(Graph *graph, const char *label) {
    char **labels =
        graph->nodes % 4096 ? graph->labels : realloc(graph->labels, (graph->nodes + 4096) * sizeof *labels);
    size_t size = strlen(label) + 1;
    if (!labels || !(labels[graph->nodes] = malloc(size)))
        abort();
    memcpy(labels[graph->nodes], label, size);
    graph->labels = labels;
}

static void on_element(void *context, const char *name, const char **attributes) {
    Graph *graph = context;
    if (strcmp(name, "Node") == 0) {
        if (graph->prints_links)
            keep_label(graph, attribute(attributes, "Label"));
        graph->nodes++;
    } else if (strcmp(name, "Link") == 0) {
        if (graph->prints_links)
            printf("%s\t%s\t%s\n", label_of(graph, attribute(attributes, "Source")), attribute(attributes, "Reason"),
                   label_of(graph, attribute(attributes, "Target")));
        graph->links++;
    }
}

int main(int count, char **arguments) {
    enum { CHUNK = 128 << 10 };
    FILE *file = count > 1 ? fopen(arguments[1], "rb") : NULL;
    if (!file)
        return 2;
    Graph graph = {.prints_links = count > 2};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &graph);
    XML_SetStartElementHandler(parser, on_element);
    int sound = 1;
    for (size_t size = 1; sound && size;) {
        size = fread(XML_GetBuffer(parser, CHUNK), 1, CHUNK, file);
        sound = XML_ParseBuffer(parser, (int)size, size == 0) == XML_STATUS_OK;
    }
    fclose(file);
    if (!graph.prints_links)
        printf("%zu %zu\n", graph.nodes, graph.links);
    return !sound;
}
