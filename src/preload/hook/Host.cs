using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using System.Text;

// This lets crossgen2 precompile the calls of native code.
[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]

namespace AotKit.Preload;

// Finds the app's files, as the .NET host knows them. A search gives null for a file that is not there.
internal static unsafe class Host
{
    private static readonly string Trusted = AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES") as string + Path.PathSeparator;

    // The assemblies of a single-file app have no files of their own.
    private static readonly bool IsBundle = typeof(Host).Assembly.Location.Length == 0;

    // Finds an assembly only if the runtime does so without asking the app's resolve handlers.
    public static HostFile FindAssembly(string file)
    {
        int at = Trusted.AsSpan().IndexOf(Path.DirectorySeparatorChar + file + Path.PathSeparator);
        return at < 0
            ? FindInBundle(file)
            : FindOnDisk(Trusted[(Trusted.LastIndexOf(Path.PathSeparator, at) + 1)..(at + 1 + file.Length)]);
    }

    // The host is not told of the assemblies that the hook reads, so that the app still starts without them.
    public static HostFile FindAdded(string name) => FindInBundle(name + ".dll") ?? FindOnDisk(AppContext.BaseDirectory + name + ".dll");

    public static Assembly Load(string name) => AssemblyLoadContext.Default.LoadFromAssemblyName(new AssemblyName { Name = name });

    private static HostFile FindOnDisk(string path) =>
        new FileInfo(path) is { Exists: true } file ? new HostFile(file.FullName, 0, file.Length, false) : null;

    // This asks through the struct host_runtime_contract, whose fourth member is `bundle_probe`.
    private static HostFile FindInBundle(string file)
    {
        if (!IsBundle)
            return null;
        var contract = (IntPtr*)Convert.ToUInt64(AppContext.GetData("HOST_RUNTIME_CONTRACT") as string, 16);
        var probe = contract is null ? null : (delegate* unmanaged<byte*, long*, long*, long*, byte>)contract[3];
        long offset = 0, size = 0, compressedSize = 0;
        fixed (byte* name = Encoding.UTF8.GetBytes(file + '\0'))
            return probe is not null && probe(name, &offset, &size, &compressedSize) != 0
                ? new HostFile(Environment.ProcessPath, offset, size, compressedSize != 0)
                : null;
    }
}
