// What the two halves of the view of sizes share: the tree, and the reasons for its nodes.
#pragma once

#include "analysis/sizes/size_tree.h"
#include "jobs/sizes/sizes.h"
#include "page/job.h"

enum { LONGEST_SIZE_NAME = 2000 };

// Writes PART_WHY, which says what keeps the tree's nodes in the program, and what pulled the new ones in. `indexes`
// gives each node's place in the page, or 0.
void page_size_reasons(PageJob *job, OpenSizes *sizes, const SizeTree *tree, const uint32_t *indexes);
