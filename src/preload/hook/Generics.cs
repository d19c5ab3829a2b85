using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace AotKit.Preload;

// The image that has the code of instantiations which combine the app's assemblies. src/preload/generics.h explains it.
internal sealed class Generics(string[] lenders, int[] stamps)
{
    private const string Name = "AotKit.Preload.Generics";

    // The runtime searches an image for other assemblies' methods once that image's module has been initialized.
    public bool TryTurnOn()
    {
        for (int i = 0; i < lenders.Length; i++)
            if (Host.FindAssembly(lenders[i]) is not HostFile lender || StampOf(lender) != stamps[i])
                return false;
        if (Host.FindAdded(Name) is not HostFile image)
            return false;
        try
        {
            RuntimeHelpers.RunModuleConstructor(image.Load(Name).ManifestModule.ModuleHandle);
            return true;
        }
        catch (BadImageFormatException)
        {
            return false;
        }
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
