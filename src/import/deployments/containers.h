// Unpacks a file into the pieces of a deployment.
#pragma once

#include "import/deployments/deployment.h"

// Adds the file, or what it holds if it is a container. Only a damaged container that the user named is an error, and
// any other becomes one piece.
bool deployment_add_file(Deployment *deployment, Str path, Span content, bool is_top, Error *error);
// `problems` is one of the deployment's own.
void deployment_note_problem(Deployment *deployment, Problems *problems, Str path, const Error *problem);

// Divides a packed size among parts in proportion to their unpacked sizes, so that the shares add up exactly.
typedef struct Shares {
    uint64_t packed, unpacked; // of the whole
    uint64_t seen, given;
} Shares;

int64_t next_share(Shares *shares, uint64_t unpacked);
