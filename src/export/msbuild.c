#include "export/msbuild.h"

#include "export/msbuild_preloading.h"
#include "export/msbuild_text.h"
#include "model/groups.h"

// The names of an assembly's own that its part of the profile depends on.
typedef struct OwnNames {
    const Identities *ids;
    NameId assembly;
    Interner names;
} OwnNames;

// The check looks for them in the assembly's bytes, inside a quoted argument, so a plain beginning is all it takes.
static void note_name(OwnNames *own, NameId name) {
    enum { MOST_NAMES = 40 };
    const char *text = name_text(own->ids, name).data;
    Str plain = {text, strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_<>")};
    if (own->names.values.count < MOST_NAMES)
        interner_add(&own->names, plain);
}

static void note_types(OwnNames *own, TypeListId list);

static void note_type(OwnNames *own, TypeId type) {
    TypeId definition = type_definition(own->ids, type);
    if (definition && type_assembly(own->ids, definition) == own->assembly)
        note_name(own, type_get(own->ids, definition).name);
    note_types(own, type_arguments(own->ids, type));
}

static void note_types(OwnNames *own, TypeListId list) {
    TypeList types = list_get(own->ids, list);
    for (uint32_t i = 0; i < types.count; i++)
        note_type(own, types.items[i]);
}

static void add_names(Buf *out, const Identities *ids, const TunedAssembly *assembly) {
    OwnNames own = {.ids = ids, .assembly = assembly->name};
    for (size_t i = 0; i < assembly->profile->methods.count; i++) {
        MethodId method = assembly->profile->methods.items[i];
        note_type(&own, method_get(ids, method).owner);
        note_types(&own, method_get(ids, method).arguments);
        if (method_assembly(ids, method) == assembly->name)
            note_name(&own, method_get(ids, method).name);
    }
    for (size_t i = 0; i < own.names.values.count; i++) {
        buf_text(out, i ? ";" : "");
        msbuild_escape(out, own.names.values.items[i]);
    }
    interner_free(&own.names);
}

static void add_assembly(Buf *out, const Identities *ids, const TunedAssembly *assembly) {
    buf_printf(out, "    <%s Include=\"", assembly->is_left_out ? "PublishReadyToRunExclude" : "_AotKitTuned");
    if (assembly->file)
        msbuild_escape(out, str_from(assembly->file));
    else
        buf_text(out, "$(TargetFileName)");
    if (!assembly->is_left_out) {
        buf_printf(out, "\"%s%s Names=\"", assembly->recipe.is_partial ? " Partial=\"true\"" : "",
                   assembly->recipe.borrows ? " Borrows=\"true\"" : "");
        add_names(out, ids, assembly);
    }
    buf_text(out, "\" />\n");
}

static void add_properties(Buf *out, const TunedProject *project) {
    buf_printf(
        out,
        "  <PropertyGroup>\n"
        "    <PublishReadyToRun>true</PublishReadyToRun>\n"
        "    <PublishReadyToRunComposite Condition=\"'$(PublishReadyToRunComposite)' == ''\">%s"
        "</PublishReadyToRunComposite>\n"
        "    <!-- The SDK compiles one assembly at a time, and expands the list then. -->\n"
        "    <PublishReadyToRunCrossgen2ExtraArgs>@(_AotKitCycleOption);@(_ReadyToRunCompileList->'%%(AotKitOptions)');"
        "$(PublishReadyToRunCrossgen2ExtraArgs)</PublishReadyToRunCrossgen2ExtraArgs>\n"
        "    <!-- Only a tool's package for one platform can hold precompiled code. Other platforms get IL. -->\n"
        "    <RuntimeIdentifiers Condition=\"'$(PackAsTool)' == 'true' and "
        "'$(RuntimeIdentifiers)$(ToolPackageRuntimeIdentifiers)' == ''\">%s;any</RuntimeIdentifiers>\n"
        "  </PropertyGroup>\n",
        project->is_composite ? "true" : "false", project->rid);
}

static void add_items(Buf *out, const Identities *ids, const TunedProject *project) {
    buf_printf(out, "  <ItemGroup>\n    <PublishReadyToRunPgoFiles Include=\"$(MSBuildThisFileDirectory)%s\" />\n",
               project->profile_name);
    for (size_t i = 0; i < project->assemblies.count; i++)
        add_assembly(out, ids, &project->assemblies.items[i]);
    for (size_t i = 0; i < project->unfit_lenders.count; i++) {
        buf_text(out, "    <_AotKitHasInitializer Include=\"");
        msbuild_escape(out, name_text(ids, project->unfit_lenders.items[i]));
        buf_text(out, "\" />\n");
    }
    buf_text(out, "  </ItemGroup>\n");
}

static void add_planning(Buf *out, const TunedProject *project) {
    buf_printf(
        out,
        "  <Target Name=\"_AotKitPlanTuning\" BeforeTargets=\"_PrepareForReadyToRunCompilation\">\n"
        "    <ItemGroup>\n"
        "      <_AotKitPublished Include=\"@(ResolvedFileToPublish->WithMetadataValue('PostprocessAssembly', "
        "'true'))\" />\n"
        "      <_AotKitOwn Include=\"@(_AotKitPublished->'%%(Filename)')\"\n"
        "                  "
        "Condition=\"!$([System.String]::Copy('%%(_AotKitPublished.NuGetPackageId)').Contains('.App.Runtime.'))\" />\n"
        "      <_AotKitLender Include=\"@(_ManagedRuntimePackAssembly->'%%(Filename)')\" "
        "Exclude=\"@(_AotKitOwn);@(_AotKitHasInitializer)\" />\n"
        "      <_AotKitCycleOption Include=\"" CYCLE_DEPTH_OPTION
        "\" Condition=\"$(_TargetFrameworkVersionWithoutV) >= %d.0\" />\n"
        "      <_AotKitCycleOption Include=\"" FIND_CYCLES_OPTION "\"\n"
        "                          Condition=\"'@(_AotKitCycleOption)' != '' and %d.0 > "
        "$(_TargetFrameworkVersionWithoutV)\" />\n"
        "%s"
        "    </ItemGroup>\n"
        "    <PropertyGroup Condition=\"$([MSBuild]::VersionGreaterThanOrEquals('$(TargetFrameworkVersion)', "
        "'%d.0'))\">\n"
        "      <_AotKitBorrowing>" BORROW_OPTION ";@(_AotKitLender->'" LENDER_OPTION
        "%%(Identity)')</_AotKitBorrowing>\n"
        "    </PropertyGroup>\n"
        "    <Warning Code=\"AOTKIT010\" File=\"$(MSBuildThisFileFullPath)\" "
        "Condition=\"'$(TargetFrameworkVersion)' "
        "!= 'v%u.0'\"\n"
        "             Text=\"The app was tuned on .NET %u, and the project targets $(TargetFramework). Run "
        "'aotkit "
        "tune' again.\" />\n"
        "  </Target>\n",
        FIRST_RUNTIME_THAT_FINDS_CYCLES, FIRST_RUNTIME_THAT_ALWAYS_FINDS_CYCLES,
        project->is_composite
            ? "      <PublishReadyToRunCompositeExclusions Include=\"@(_AotKitOwn->'%(Identity).dll');"
              "@(_AotKitHasInitializer->'%(Identity).dll')\" />\n"
            : "",
        FIRST_RUNTIME_THAT_LENDS, project->runtime_major, project->runtime_major);
}

static const char applying[] =
    "  <Target Name=\"_AotKitApplyTuning\" AfterTargets=\"_PrepareForReadyToRunCompilation\" "
    "Outputs=\"%(_AotKitTuned.Identity)\"\n"
    "          Condition=\"'@(_AotKitTuned)' != ''\">\n"
    "    <PropertyGroup>\n"
    "      <_AotKitName>%(_AotKitTuned.Filename)</_AotKitName>\n"
    "      <_AotKitPath>@(_AotKitPublished->WithMetadataValue('Filename', "
    "'$(_AotKitName)')->'%(FullPath)'->Distinct())</_AotKitPath>\n"
    "      <_AotKitOptions></_AotKitOptions>\n"
    "      <_AotKitOptions Condition=\"'%(_AotKitTuned.Borrows)' == 'true'\">$(_AotKitBorrowing)</_AotKitOptions>\n"
    "      <_AotKitOptions Condition=\"'%(_AotKitTuned.Partial)' == 'true'\">$(_AotKitOptions);" PARTIAL_OPTION
    "</_AotKitOptions>\n"
    "    </PropertyGroup>\n"
    "    <ItemGroup>\n"
    "      <_ReadyToRunCompileList AotKitOptions=\"$(_AotKitOptions)\"\n"
    "                              Condition=\"'%(Filename)' == '$(_AotKitName)' and "
    "'%(_ReadyToRunCompileList.CreateCompositeImage)' != 'true'\" />\n"
    "      <_AotKitRecorded Remove=\"@(_AotKitRecorded)\" />\n"
    "      <_AotKitGone Remove=\"@(_AotKitGone)\" />\n"
    "      <_AotKitRecorded Include=\"%(_AotKitTuned.Names)\" Condition=\"Exists('$(_AotKitPath)')\" />\n"
    "      <_AotKitGone Include=\"@(_AotKitRecorded)\"\n"
    "                   Condition=\"'%(Identity)' != '' and "
    "!$([System.IO.File]::ReadAllText($(_AotKitPath)).Contains('%(Identity)'))\" />\n"
    "    </ItemGroup>\n"
    "    <PropertyGroup>\n"
    "      <_AotKitRecordedCount>@(_AotKitRecorded->Count())</_AotKitRecordedCount>\n"
    "    </PropertyGroup>\n"
    "    <Warning Code=\"AOTKIT010\" File=\"$(MSBuildThisFileFullPath)\" Condition=\"'$(_AotKitPath)' == ''\"\n"
    "             Text=\"The profile is stale: the app no longer has $(_AotKitName). Run 'aotkit tune' again.\" />\n"
    "    <Warning Code=\"AOTKIT010\" File=\"$(MSBuildThisFileFullPath)\"\n"
    "             Condition=\"@(_AotKitGone->Count()) > $([MSBuild]::Divide($(_AotKitRecordedCount), 10))\"\n"
    "             Text=\"The profile is stale: $(_AotKitName) no longer has @(_AotKitGone, ', '). Run 'aotkit tune' "
    "again.\" />\n"
    "  </Target>\n";

// The SDK leaves out the runtime pack's own profile, without which a trimmed or composite framework has less code than
// the one that it replaces.
static const char profiling_framework[] =
    "  <Target Name=\"_AotKitProfileFramework\" AfterTargets=\"_PrepareForReadyToRunCompilation\">\n"
    "    <PropertyGroup>\n"
    "      <_AotKitPack>@(ResolvedRuntimePack->WithMetadataValue('FrameworkName', "
    "'Microsoft.NETCore.App')->'%(PackageDirectory)')</_AotKitPack>\n"
    "      <_AotKitPackProfile>$(_AotKitPack)/tools/StandardOptimizationData.mibc</_AotKitPackProfile>\n"
    "    </PropertyGroup>\n"
    "    <ItemGroup Condition=\"Exists('$(_AotKitPackProfile)')\">\n"
    "      <_ReadyToRunCompileList AotKitOptions=\"-m:&quot;$(_AotKitPackProfile)&quot;\"\n"
    "                              Condition=\"'%(_ReadyToRunCompileList.CreateCompositeImage)' == 'true' or\n"
    "                                         "
    "$([System.String]::Copy('%(_ReadyToRunCompileList.NuGetPackageId)').Contains('.App.Runtime.'))\" />\n"
    "    </ItemGroup>\n"
    "  </Target>\n";

// PackAsTool may be set after the import, and the platforms must be known before the restore.
static const char packing[] = "  <Target Name=\"_AotKitCheckTool\" BeforeTargets=\"PackTool\"\n"
                              "          Condition=\"'$(PackAsTool)' == 'true' and "
                              "'$(RuntimeIdentifier)$(RuntimeIdentifiers)$(ToolPackageRuntimeIdentifiers)' == ''\">\n"
                              "    <Error Code=\"AOTKIT011\" File=\"$(MSBuildProjectFullPath)\"\n"
                              "           Text=\"The tool would be packed without its precompiled code. Import "
                              "$(MSBuildThisFile) below the line that sets PackAsTool.\" />\n"
                              "  </Target>\n";

// The SDK makes its own items after the project has been read, so only a target can replace them.
static void add_settings(Buf *out, SettingSet settings) {
    buf_text(out,
             "  <Target Name=\"_AotKitAddSettings\" BeforeTargets=\"_GenerateRuntimeConfigurationFilesInputCache\">\n"
             "    <ItemGroup>\n");
    for (size_t i = 0; i < RUNTIME_SETTING_COUNT; i++)
        if (has_setting(settings, i))
            buf_printf(out,
                       "      <RuntimeHostConfigurationOption Remove=\"%s\" />\n"
                       "      <RuntimeHostConfigurationOption Include=\"%s\" Value=\"%s\" />\n",
                       runtime_settings[i].property, runtime_settings[i].property,
                       runtime_settings[i].value ? "true" : "false");
    buf_text(out, "    </ItemGroup>\n  </Target>\n");
}

void msbuild_export(Buf *out, const Identities *ids, const TunedProject *project) {
    buf_printf(out,
               "<!-- Written by 'aotkit tune'. Import it at the end of the app's project, with %s beside it. -->\n"
               "<Project>\n",
               project->profile_name);
    if (project->precompiles) {
        add_properties(out, project);
        add_items(out, ids, project);
        add_planning(out, project);
        buf_text(out, applying);
        buf_text(out, profiling_framework);
        buf_text(out, packing);
        if (project->preloads)
            msbuild_add_preloading(out, ids, project->generics_lenders);
    } else if (!project->settings) {
        buf_text(out, "  <!-- The app was delivered without precompiled code, so there is nothing to set. -->\n");
    }
    if (project->settings)
        add_settings(out, project->settings);
    buf_text(out, "</Project>\n");
}
