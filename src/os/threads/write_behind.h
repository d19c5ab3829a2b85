// Lets another thread write a pager's pages. The system takes longer to find room for a new page than its owner takes
// to fill it.
#pragma once

#include "base/paged.h"

// Takes over the store, which must allow one page to be read while another is written.
PageStore write_behind(PageStore store);
