// The page's HTML. Users' text is only ever inside its parts, which are base64, so nothing needs escaping.
#pragma once

#include "base/stream.h"

// Built from web/ by cmake/page.cmake. Each ends in NUL.
extern const unsigned char page_script[], page_style[];

void render_page_start(Sink *out);
// `packed` comes from page_part_start. The script unpacks a part when a view first needs it.
void render_page_part(Sink *out, const char *name, size_t number, Span packed);
void render_page_end(Sink *out);
