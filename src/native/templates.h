// The files of native/project/, which the build turns into strings.
#pragma once

extern const char template_app_csproj[], template_native_props[], template_standins_cs[], template_tables_c_in[],
    template_tables_cs[];
