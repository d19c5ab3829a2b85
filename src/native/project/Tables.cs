using System.Runtime.InteropServices;

namespace Internal.Runtime.CompilerHelpers;

// The compiler finds this class by its name, and calls it once the program's tables have been unpacked.
internal static class LibraryInitializer
{
    public static void InitializeLibrary() => aotkit_release_packed_tables();

    [DllImport("AotKit.Tables")]
    private static extern void aotkit_release_packed_tables();
}
