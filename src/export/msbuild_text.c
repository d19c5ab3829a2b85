#include "export/msbuild_text.h"

// MSBuild's own escape serves for XML's special characters too.
void msbuild_escape(Buf *out, Str text) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = (uint8_t)text.data[i];
        if (c < ' ' || strchr("%$@';?*<>&\"\\", c))
            buf_printf(out, "%%%02X", c);
        else
            buf_u8(out, c);
    }
}
