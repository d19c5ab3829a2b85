#include "export/msbuild_preloading.h"

#include "export/msbuild_text.h"
#include "model/preloading.h"
#include "model/recipe.h"

// The hook is part of every build, since publishing copies the build's runtimeconfig.json. It does nothing without the
// list, which is only published. The SDK would let our setting replace the hooks of a runtimeconfig.template.json.
static const char preloading[] =
    "  <PropertyGroup>\n"
    "    <_AotKitHook>$(MSBuildThisFileDirectory)" HOOK_FILE "</_AotKitHook>\n"
    "    <_AotKitList>$(MSBuildThisFileDirectory)" PRELOAD_LIST_FILE "</_AotKitList>\n"
    "    <_AotKitGenerics>$(MSBuildThisFileDirectory)" GENERICS_FILE "</_AotKitGenerics>\n"
    "    <_AotKitTemplate>$(MSBuildProjectDirectory)/runtimeconfig.template.json</_AotKitTemplate>\n"
    "    <_AotKitTemplateHasHooks Condition=\"Exists('$(_AotKitTemplate)')\">"
    "$([System.IO.File]::ReadAllText('$(_AotKitTemplate)').Contains('STARTUP_HOOKS'))</_AotKitTemplateHasHooks>\n"
    "    <_AotKitNoPreload Condition=\"!Exists('$(_AotKitHook)') or !Exists('$(_AotKitList)')\">"
    "copy " HOOK_FILE " and " PRELOAD_LIST_FILE " beside $(MSBuildThisFile)</_AotKitNoPreload>\n"
    "    <_AotKitNoPreload Condition=\"'$(_AotKitTemplateHasHooks)' == 'true'\">"
    "move STARTUP_HOOKS from runtimeconfig.template.json to a RuntimeHostConfigurationOption item</_AotKitNoPreload>\n"
    "    <AotKitPreload Condition=\"'$(PublishTrimmed)' == 'true' or '$(PublishAot)' == 'true' or\n"
    "                              '$(TieredCompilation)' == 'false'\">false</AotKitPreload>\n"
    "    <_AotKitPreloads Condition=\"'$(AotKitPreload)' != 'false' and '$(_AotKitNoPreload)' == ''\">true"
    "</_AotKitPreloads>\n"
    "  </PropertyGroup>\n"
    "  <Target Name=\"_AotKitAddHook\" BeforeTargets=\"ResolveAssemblyReferences;"
    "_GenerateRuntimeConfigurationFilesInputCache\"\n"
    "          Condition=\"'$(_AotKitPreloads)' == 'true' and $(_TargetFrameworkVersionWithoutV) >= 10.0\">\n"
    "    <PropertyGroup>\n"
    "      <_AotKitHooks>@(RuntimeHostConfigurationOption->WithMetadataValue('Identity', 'STARTUP_HOOKS')->'%(Value)')"
    "</_AotKitHooks>\n"
    "      <_AotKitSeparator>:</_AotKitSeparator>\n"
    "      <_AotKitSeparator Condition=\"$(RuntimeIdentifier.StartsWith('win')) or\n"
    "                                   ('$(RuntimeIdentifier)' == '' and '$(OS)' == 'Windows_NT')\">%3B"
    "</_AotKitSeparator>\n"
    "      <_AotKitHooks Condition=\"'$(_AotKitHooks)' != ''\">$(_AotKitHooks)$(_AotKitSeparator)</_AotKitHooks>\n"
    "    </PropertyGroup>\n"
    "    <ItemGroup>\n"
    "      <Reference Include=\"$(_AotKitHook)\" />\n"
    "      <RuntimeHostConfigurationOption Remove=\"STARTUP_HOOKS\" />\n"
    "      <RuntimeHostConfigurationOption Include=\"STARTUP_HOOKS\" Value=\"$(_AotKitHooks)" HOOK_ASSEMBLY "\" />\n"
    "    </ItemGroup>\n"
    "  </Target>\n"
    "  <Target Name=\"_AotKitAddList\" AfterTargets=\"ComputeResolvedFilesToPublishList\"\n"
    "          Condition=\"'$(AotKitPreload)' != 'false' and $(_TargetFrameworkVersionWithoutV) >= 10.0\">\n"
    "    <ItemGroup Condition=\"'$(_AotKitPreloads)' == 'true'\">\n"
    "      <ResolvedFileToPublish Include=\"$(_AotKitList)\" RelativePath=\"" PRELOAD_LIST_FILE "\"\n"
    "                             CopyToPublishDirectory=\"Always\" />\n"
    "    </ItemGroup>\n"
    "    <Message Importance=\"high\" Condition=\"'$(_AotKitPreloads)' != 'true'\"\n"
    "             Text=\"The app is published without preloading. To get it, $(_AotKitNoPreload).\" />\n"
    "  </Target>\n";

// src/preload/checksum.h explains the sum. The SDK keeps an image that is up to date, and that has its sum already.
static const char summing[] = "  <UsingTask TaskName=\"_AotKitAddChecksum\" TaskFactory=\"RoslynCodeTaskFactory\"\n"
                              "             AssemblyFile=\"$(MSBuildToolsPath)/Microsoft.Build.Tasks.Core.dll\">\n"
                              "    <ParameterGroup><Image Required=\"true\" /></ParameterGroup>\n"
                              "    <Task><Code Type=\"Fragment\" Language=\"cs\"><![CDATA[\n"
                              "      byte[] bytes = File.ReadAllBytes(Image);\n"
                              "      Array.Resize(ref bytes, (bytes.Length + 7) / 8 * 8);\n"
                              "      ulong sum = 1, word = 0, sumBefore = 1;\n"
                              "      for (int at = 0; at < bytes.Length; at += 8) {\n"
                              "        word = BitConverter.ToUInt64(bytes, at);\n"
                              "        sumBefore = sum;\n"
                              "        sum = unchecked(((sum << 29 | sum >> 35) ^ word) * 0x9E3779B97F4A7C15);\n"
                              "      }\n"
                              "      if (word != sumBefore)\n"
                              "        File.WriteAllBytes(Image, bytes.Concat(BitConverter.GetBytes(sum)).ToArray());\n"
                              "    ]]></Code></Task>\n"
                              "  </UsingTask>\n"
                              "  <Target Name=\"_AotKitSumGenerics\" AfterTargets=\"_CreateR2RImages\">\n"
                              "    <_AotKitAddChecksum Image=\"%(_ReadyToRunCompileList.OutputR2RImage)\"\n"
                              "                        Condition=\"'%(Filename)' == '" GENERICS_ASSEMBLY "' and "
                              "Exists('%(_ReadyToRunCompileList.OutputR2RImage)')\" />\n"
                              "  </Target>\n";

static void add_generics(Buf *out, const Identities *ids, const U32Vec *lenders) {
    buf_text(out,
             "  <Target Name=\"_AotKitAddGenerics\" AfterTargets=\"ComputeResolvedFilesToPublishList\"\n"
             "          Condition=\"'$(_AotKitPreloads)' == 'true' and $(_TargetFrameworkVersionWithoutV) >= 10.0\">\n"
             "    <ItemGroup>\n"
             "      <ResolvedFileToPublish Include=\"$(_AotKitGenerics)\" RelativePath=\"" GENERICS_FILE "\"\n"
             "                             Condition=\"Exists('$(_AotKitGenerics)')\" PostprocessAssembly=\"true\"\n"
             "                             CopyToPublishDirectory=\"Always\" />\n"
             "    </ItemGroup>\n"
             "    <Message Importance=\"high\" Condition=\"!Exists('$(_AotKitGenerics)')\"\n"
             "             Text=\"The app is published without some precompiled code. To get it, copy " GENERICS_FILE
             " beside $(MSBuildThisFile).\" />\n"
             "  </Target>\n"
             "  <Target Name=\"_AotKitCompileGenerics\" AfterTargets=\"_PrepareForReadyToRunCompilation\">\n"
             "    <ItemGroup>\n"
             "      <_ReadyToRunCompileList Condition=\"'%(Filename)' == '" GENERICS_ASSEMBLY "'\"\n"
             "                              AotKitOptions=\"$(_AotKitBorrowing);" PARTIAL_OPTION);
    for (size_t i = 0; i < lenders->count; i++) {
        buf_text(out, ";" LENDER_OPTION "&quot;");
        msbuild_escape(out, name_text(ids, lenders->items[i]));
        buf_text(out, "&quot;");
    }
    buf_text(out, "\" />\n    </ItemGroup>\n  </Target>\n");
    buf_text(out, summing);
}

void msbuild_add_preloading(Buf *out, const Identities *ids, const U32Vec *generics_lenders) {
    buf_text(out, preloading);
    if (generics_lenders)
        add_generics(out, ids, generics_lenders);
}
