#include "export/msbuild.h"

// MSBuild's own escape serves for XML's special characters too.
static void add_escaped(Buf *out, Str text) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = (uint8_t)text.data[i];
        if (c < ' ' || strchr("%$@';?*<>&\"", c))
            buf_printf(out, "%%%02X", c);
        else
            buf_u8(out, c);
    }
}

void msbuild_export(Buf *out, Recipe recipe, Str entry_assembly, const char *profile_name, const char *const *excluded,
                    size_t excluded_count) {
    buf_text(
        out,
        "<!-- Import this in the app's project, or copy its lines there. Delete obj/ when the profile changes. -->\n"
        "<Project>\n  <PropertyGroup>\n    <PublishReadyToRun>true</PublishReadyToRun>\n");
    if (recipe.is_composite)
        buf_text(out, "    <PublishReadyToRunComposite>true</PublishReadyToRunComposite>\n");
    if (recipe.is_partial) {
        Buf entry = {0};
        add_escaped(&entry, entry_assembly);
        buf_text(
            out,
            "    "
            "<PublishReadyToRunUseRuntimePackOptimizationData>false</PublishReadyToRunUseRuntimePackOptimizationData>\n"
            "    <PublishReadyToRunCrossgen2ExtraArgs>");
        recipe_add_options(out, recipe, buf_str(&entry), ';');
        buf_text(out, "$(PublishReadyToRunCrossgen2ExtraArgs)</PublishReadyToRunCrossgen2ExtraArgs>\n");
        buf_free(&entry);
    }
    buf_text(out, "  </PropertyGroup>\n");
    if (recipe.is_partial) {
        buf_printf(out, "  <ItemGroup>\n    <PublishReadyToRunPgoFiles Include=\"$(MSBuildThisFileDirectory)%s\" />\n",
                   profile_name);
        for (size_t i = 0; i < excluded_count; i++) {
            buf_text(out, "    <PublishReadyToRunExclude Include=\"");
            add_escaped(out, str_from(excluded[i]));
            buf_text(out, "\" />\n");
        }
        buf_text(out, "  </ItemGroup>\n");
    }
    buf_text(out, "</Project>\n");
}
