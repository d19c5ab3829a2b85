#include "model/recipe.h"

void recipe_add_options(Buf *out, Recipe recipe, Str entry_assembly, char separator) {
    if (recipe.is_partial && !recipe.keeps_the_rest)
        buf_printf(out, "--partial%c", separator);
    if (recipe.crosses_modules)
        buf_printf(out, "--opt-cross-module:*%c--non-local-generics-module:\"%.*s\"%c", separator,
                   STR_ARG(entry_assembly), separator);
    if (recipe.uses_counts)
        buf_printf(out, "--method-layout:hotwarmcold%c", separator);
    // crossgen2 10 throws when it embeds the counts of another assembly's generic code. It still optimises by them.
    if (recipe.uses_counts && !recipe.crosses_modules)
        buf_printf(out, "--embed-pgo-data%c", separator);
}
