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
    public long Size => size;

    public bool IsCompressed => isCompressed;

    public Assembly Load(string name) => offset == 0
        ? AssemblyLoadContext.Default.LoadFromAssemblyPath(path)
        : AssemblyLoadContext.Default.LoadFromAssemblyName(new AssemblyName { Name = name });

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
