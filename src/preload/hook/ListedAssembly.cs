using System;
using System.Reflection;
using System.Reflection.Metadata;

namespace AotKit.Preload;

[Flags]
internal enum AssemblyTraits
{
    HasInitializer = 1,
    IsFramework = 2,
    // Only code of the app can find it, so the player must never cause it to be loaded.
    IsPlugIn = 4,
}

// An assembly as it was when the app was tuned.
internal sealed class ListedAssembly(string name, string file, string references, Guid id, AssemblyTraits traits)
{
    private const int GlobalType = 0x02000001;

    public readonly string Name = name;
    public Assembly Loaded;
    public bool IsBarred;

    private IntPtr globalType;

    public bool Is(AssemblyTraits trait) => (traits & trait) != 0;

    public bool HasChanged => Loaded.ManifestModule.ModuleVersionId != id;

    // Asking for an assembly that is not there would call the app's resolve handlers.
    public bool IsPresent => Is(AssemblyTraits.IsFramework) || Host.FindAssembly(file) is not null;

    // A module initializer is the static constructor of the module's global type.
    public bool HasRunInitializer()
    {
        if (globalType == 0)
            globalType = FindGlobalType().Value;
        return StaticConstructors.HasRun(globalType);
    }

    // Whether a rebuilt assembly leads to no module initializer or native library that the list does not know of.
    public bool KeepsItsLimits(string frameworkNames)
    {
        foreach (AssemblyName reference in Loaded.GetReferencedAssemblies())
        {
            string entry = ";" + reference.Name + ";";
            if (!references.Contains(entry) && !frameworkNames.Contains(entry))
                return false;
        }
        return Is(AssemblyTraits.IsFramework) || ((Is(AssemblyTraits.HasInitializer) || !HasInitializer()) && !MayBindEarly());
    }

    // src/preload/early_binding.h explains the danger.
    private unsafe bool MayBindEarly() =>
        !Loaded.TryGetRawMetadata(out byte* metadata, out int size) ||
        new ReadOnlySpan<byte>(metadata, size).IndexOf("SuppressGCTransition"u8) >= 0;

    private bool HasInitializer() => Type.GetTypeFromHandle(FindGlobalType()).TypeInitializer is not null;

    private RuntimeTypeHandle FindGlobalType() => Loaded.ManifestModule.ModuleHandle.ResolveTypeHandle(GlobalType);
}
