// Makes dependency graphs from the assemblies of a deployment, so that `why` can explain them as it does a Native AOT
// program. Nothing was compiled from these graphs: they only say what refers to what, and cannot see reflection.
#pragma once

#include "import/deployments/deployment.h"
#include "model/graph.h"

typedef enum IlLinks {
    IL_CALLS,      // from the entry points, through the methods and types that each method uses
    IL_EVERY_CALL, // the same with every link, and also from what only the runtime uses in the core library
    IL_REFERENCES, // from assembly to assembly, and from each to what it defines
} IlLinks;

// Gives a label to each item that can be a node: a type, a method with IL, or one part that stands for its assembly.
// `sizes` must come from this deployment, and not be an outline.
void il_label_items(Sizes *sizes);

// Node i stands for item i, and is tagged with i + 1. The nodes past the items are roots.
Graph il_graph(const Deployment *deployment, const Sizes *sizes, IlLinks links);
Str il_node_label(const Sizes *sizes, uint32_t node);
