using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Text;

namespace AotKit.Preload;

// A file of the app. In a single-file app it is a part of the executable.
internal sealed unsafe class HostFile(string path, long offset, long size, bool isCompressed)
{
    public bool IsCompressed => isCompressed;

    // Gives null once the app listens for loads.
    public Assembly Load(string name) =>
        Listeners.WatchLoads ? null
        : offset == 0 ? AssemblyLoadContext.Default.LoadFromAssemblyPath(path)
        : Host.Load(name);

    // The runtime trusts an assembly's bytes, so a damaged one must never reach it. src/preload/checksum.c writes the sum.
    public bool IsIntact()
    {
        if (isCompressed || size == 0 || size % 8 != 0)
            return false;
        fixed (byte* start = Read(size))
        {
            ulong* word = (ulong*)start, last = (ulong*)(start + size) - 1;
            ulong sum = 1;
            for (; word < last; word++)
                sum = ((sum << 29 | sum >> 35) ^ *word) * 0x9E3779B97F4A7C15;
            return sum == *last;
        }
    }

    // Whatever cannot be read stays zero. On Unix, the first file that the framework opens fixes the setting
    // System.IO.DisableFileLocking, which the app may be about to change.
    public byte[] Read(long count)
    {
        const int ReadOnlyAndCloseOnExec = 0x10;
        var bytes = new byte[count];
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
