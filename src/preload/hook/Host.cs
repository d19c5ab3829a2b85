using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

// This lets crossgen2 precompile the calls below.
[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]

namespace AotKit.Preload;

// The app's files, as the .NET host knows them.
internal static unsafe class Host
{
    private static readonly string Trusted = AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES") as string + Path.PathSeparator;

    // The assemblies of a single-file app have no files of their own.
    public static readonly bool IsBundle = typeof(Host).Assembly.Location.Length == 0;

    // Whether the runtime finds this assembly without asking the app's resolve handlers.
    public static bool Offers(string file)
    {
        int at = Trusted.AsSpan().IndexOf(Path.DirectorySeparatorChar + file + Path.PathSeparator);
        return at < 0
            ? IsBundle && FindInBundle(file, out _, out _, out _)
            : File.Exists(Trusted[(Trusted.LastIndexOf(Path.PathSeparator, at) + 1)..(at + 1 + file.Length)]);
    }

    // This asks through the struct host_runtime_contract, whose fourth member is `bundle_probe`.
    public static bool FindInBundle(string file, out long offset, out long size, out bool isCompressed)
    {
        var contract = (IntPtr*)Convert.ToUInt64(AppContext.GetData("HOST_RUNTIME_CONTRACT") as string, 16);
        var probe = contract is null ? null : (delegate* unmanaged<byte*, long*, long*, long*, byte>)contract[3];
        long* place = stackalloc long[] { 0, 0, 0 };
        bool isFound;
        fixed (byte* name = Encoding.UTF8.GetBytes(file + '\0'))
            isFound = probe is not null && probe(name, place, place + 1, place + 2) != 0;
        (offset, size, isCompressed) = (place[0], place[1], place[2] != 0);
        return isFound;
    }

    // Whatever cannot be read stays zero. On Unix, the first file that the framework opens fixes the setting
    // System.IO.DisableFileLocking, which the app may be about to change.
    public static byte[] Read(string path, long offset, long size)
    {
        const int ReadOnlyAndCloseOnExec = 0x10;
        var bytes = new byte[size];
        if (Path.DirectorySeparatorChar != '/')
        {
            using var handle = File.OpenHandle(path);
            RandomAccess.Read(handle, bytes, offset);
            return bytes;
        }
        fixed (byte* name = Encoding.UTF8.GetBytes(path + '\0'), start = bytes)
        {
            IntPtr file = SystemNative_Open(name, ReadOnlyAndCloseOnExec, 0);
            if (file >= 0)
            {
                SystemNative_PRead(file, start, bytes.Length, offset);
                SystemNative_Close(file);
            }
        }
        return bytes;
    }

    [DllImport("libSystem.Native")]
    private static extern IntPtr SystemNative_Open(byte* path, int flags, int mode);

    [DllImport("libSystem.Native")]
    private static extern int SystemNative_PRead(IntPtr file, byte* bytes, int size, long offset);

    [DllImport("libSystem.Native")]
    private static extern int SystemNative_Close(IntPtr file);
}
