#include "collect/crossgen.h"

#include "collect/jobs.h"
#include "os/environment.h"
#include "os/output.h"
#include "os/paths.h"

static const char *packages_folder(Arena *arena, const char *scratch) {
    const char *chosen = environment_value(arena, "NUGET_PACKAGES"), *home = environment_value(arena, "USERPROFILE");
    if (chosen && *chosen)
        return chosen;
    home = home ? home : environment_value(arena, "HOME");
    return arena_printf(arena, "%s/.nuget/packages", home ? home : scratch).data;
}

static const char *find_tool(Arena *arena, const char *package_folder) {
    static const char *const names[] = {"crossgen2", "crossgen2.exe", "crossgen2.dll"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = arena_printf(arena, "%s/tools/%s", package_folder, names[i]).data;
        if (path_kind(path) == PATH_FILE)
            return path;
    }
    return NULL;
}

// The project needs no framework, and takes no settings from the folders above it.
static bool restore(Loop *loop, const char *package, Str version, const char *project, const char *packages,
                    Error *error) {
    Buf text = {0};
    buf_printf(&text,
               "<Project>\n"
               "  <PropertyGroup>\n"
               "    <ImportDirectoryBuildProps>false</ImportDirectoryBuildProps>\n"
               "    <ImportDirectoryBuildTargets>false</ImportDirectoryBuildTargets>\n"
               "    <ImportDirectoryPackagesProps>false</ImportDirectoryPackagesProps>\n"
               "    <TargetFramework>netstandard2.0</TargetFramework>\n"
               "    <DisableImplicitFrameworkReferences>true</DisableImplicitFrameworkReferences>\n"
               "  </PropertyGroup>\n"
               "  <Import Project=\"Sdk.props\" Sdk=\"Microsoft.NET.Sdk\" />\n"
               "  <ItemGroup><PackageDownload Include=\"%s\" Version=\"[%.*s]\" /></ItemGroup>\n"
               "  <Import Project=\"Sdk.targets\" Sdk=\"Microsoft.NET.Sdk\" />\n"
               "</Project>\n",
               package, STR_ARG(version));
    Job job = {.command = (const char *[]){"dotnet", "restore", project, "--packages", packages,
                                           "--disable-build-servers", NULL}};
    bool restored = output_write_file(project, buf_span(&text), error) && run_jobs(loop, &job, 1, error) &&
                    (job.exit_status == 0 ||
                     FAIL(error, ERROR_SYSTEM, "NuGet did not give %s %.*s (%.*s); name a crossgen2 with --crossgen2",
                          package, STR_ARG(version), STR_ARG(job_complaint(&job))));
    buf_free(&job.output);
    buf_free(&text);
    return restored;
}

const char *crossgen_fetch(Loop *loop, Str platform, Str version, const char *scratch, Arena *arena, Error *error) {
    const char *packages = packages_folder(arena, scratch);
    const char *package = arena_printf(arena, "microsoft.netcore.app.crossgen2.%.*s", STR_ARG(platform)).data;
    const char *folder = arena_printf(arena, "%s/%s/%.*s", packages, package, STR_ARG(version)).data;
    const char *tool = find_tool(arena, folder);
    if (tool || !restore(loop, package, version, arena_printf(arena, "%s/fetch.csproj", scratch).data, packages, error))
        return tool;
    tool = find_tool(arena, folder);
    if (!tool)
        (void)FAIL_IN(error, folder, ERROR_INPUT, "this package holds no crossgen2; name one with --crossgen2");
    return tool;
}
