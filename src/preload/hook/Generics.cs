using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace AotKit.Preload;

// The image that has the code of instantiations which combine the app's assemblies. src/preload/generics.h explains it.
internal sealed class Generics(string[] sources, int[] stamps)
{
    private const string Name = "AotKit.Preload.Generics";

    // The runtime searches an image for other assemblies' methods once that image's module has been initialized.
    public bool TryTurnOn()
    {
        for (int i = 0; i < sources.Length; i++)
            if (Host.FindAssembly(sources[i]) is not HostFile source || StampOf(source) != stamps[i])
                return false;
        if (Host.FindAdded(Name) is not HostFile file || !file.IsIntact() || file.Load(Name) is not Assembly image)
            return false;
        RuntimeHelpers.RunModuleConstructor(image.ManifestModule.ModuleHandle);
        return true;
    }

    // The image refers to assemblies without a version. The runtime matches such a reference only after something has asked
    // for the assembly in the same way, as the player's steps do.
    public static void Introduce(string assembly) => Host.Load(assembly);

    // This stands in for the player while `tune` records, and loads nothing before the app does.
    public void TurnOnForRecording()
    {
        if (!TryTurnOn())
            return;
        AppDomain.CurrentDomain.AssemblyLoad += (_, load) => IntroduceIfKnown(load.LoadedAssembly);
        foreach (Assembly loaded in AppDomain.CurrentDomain.GetAssemblies())
            IntroduceIfKnown(loaded);
    }

    private static void IntroduceIfKnown(Assembly assembly)
    {
        string name = assembly.GetName().Name;
        if (AssemblyLoadContext.GetLoadContext(assembly) == AssemblyLoadContext.Default && Host.FindAssembly(name + ".dll") is not null)
            Introduce(name);
    }

    // This reads the file, because an app that lists its assemblies would notice it if one were loaded.
    private static int StampOf(HostFile assembly)
    {
        const int HeadersSize = 1024, PointerToSignature = 0x3C, StampAfterSignature = 8;
        if (assembly.IsCompressed)
            return 0;
        byte[] headers = assembly.Read(HeadersSize);
        int at = BitConverter.ToInt32(headers, PointerToSignature) + StampAfterSignature;
        return (uint)at <= HeadersSize - sizeof(int) ? BitConverter.ToInt32(headers, at) : 0;
    }
}
