// A native program has no assembly files, so Assembly.Location is empty there, and a path made from it silently means
// the current folder. aotkit redirects the app's calls to these methods, which answer as a self-contained app would.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.Loader;

namespace AotKit;

/// <summary>Each method has the name and the parameters of the member that it stands in for, after its instance.</summary>
public static class StandIns
{
    public static string get_Location(object assembly)
    {
        string location = ((Assembly)assembly).Location;
        return location.Length > 0 ? location : PathOf(((Assembly)assembly).GetName().Name);
    }

    // The usual runtime escapes nothing here, so apps take the path back out by cutting off the start.
    public static string get_CodeBase(object assembly)
    {
        string path = get_Location(assembly).Replace(Path.DirectorySeparatorChar, '/');
        return (path.StartsWith("//", StringComparison.Ordinal) ? "file:" : path[0] == '/' ? "file://" : "file:///") + path;
    }

    public static string get_FullyQualifiedName(object module) => get_Location(((Module)module).Assembly);

    public static string get_Name(object module) => Path.GetFileName(get_FullyQualifiedName(module));

    public static Assembly LoadFrom(string path) => CompiledIn(path) ?? Assembly.LoadFrom(path);

    public static Assembly LoadFromAssemblyPath(object context, string path) =>
        (context == AssemblyLoadContext.Default ? CompiledIn(path) : null)
        ?? ((AssemblyLoadContext)context).LoadFromAssemblyPath(path);

    public static int get_MetadataToken(object member) => Tokens.Of((MemberInfo)member) ?? ((MemberInfo)member).MetadataToken;

    internal static string? PlaceOf(string? name) => AppContext.GetData("AotKit.Place." + name) as string;

    private static string PathOf(string? name) =>
        Path.GetFullPath(Path.Combine(AppContext.BaseDirectory, PlaceOf(name) ?? name + ".dll"));

    private static Assembly? CompiledIn(string path)
    {
        string name = Path.GetFileNameWithoutExtension(path);
        return PlaceOf(name) != null && Path.GetFullPath(path) == PathOf(name) ? Assembly.Load(name) : null;
    }

    // The SDK wants an executable's project to have this. The app's own Main is the one that is compiled.
    private static void Main()
    {
    }
}

// Serializers sort members by token to get the order of the source. The tokens are read from the app's assemblies.
internal static class Tokens
{
    private const BindingFlags Declared =
        BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    private static readonly ConcurrentDictionary<Assembly, PEReader> files = new();

    // Gives null for a member of the framework, and for a generic parameter.
    public static int? Of(MemberInfo member)
    {
        Type? type = member as Type ?? member.DeclaringType;
        if (type == null || type.HasElementType || type.IsGenericParameter || StandIns.PlaceOf(type.Assembly.GetName().Name) == null)
        {
            return null;
        }
        MetadataReader reader = files.GetOrAdd(type.Assembly, assembly =>
            new PEReader(File.OpenRead(StandIns.get_Location(assembly)), PEStreamOptions.PrefetchMetadata)).GetMetadataReader();
        TypeDefinitionHandle handle = Find(reader, type);
        TypeDefinition owner = reader.GetTypeDefinition(handle);
        bool IsIt(StringHandle name) => reader.StringComparer.Equals(name, member.Name);
        EntityHandle[] namesakes = member switch
        {
            Type => [handle],
            FieldInfo => [.. owner.GetFields().Where(row => IsIt(reader.GetFieldDefinition(row).Name))],
            EventInfo => [.. owner.GetEvents().Where(row => IsIt(reader.GetEventDefinition(row).Name))],
            PropertyInfo => [.. owner.GetProperties().Where(row => IsIt(reader.GetPropertyDefinition(row).Name))],
            _ => [.. owner.GetMethods().Where(row => IsIt(reader.GetMethodDefinition(row).Name))],
        };
        if (namesakes.Length == 1)
        {
            return MetadataTokens.GetToken(namesakes[0]);
        }
        // Reflection lists overloads in the order of the file, provided that none was trimmed.
        MemberInfo[] overloads = type.GetMember(member.Name, member.MemberType, Declared);
        return overloads.Length == namesakes.Length
            ? MetadataTokens.GetToken(namesakes[Array.FindIndex(overloads, member.HasSameMetadataDefinitionAs)])
            : null;
    }

    private static TypeDefinitionHandle Find(MetadataReader reader, Type type) =>
        type.DeclaringType is { } outer
            ? reader.GetTypeDefinition(Find(reader, outer)).GetNestedTypes()
                .First(row => reader.StringComparer.Equals(reader.GetTypeDefinition(row).Name, type.Name))
            : reader.TypeDefinitions.First(row => reader.GetTypeDefinition(row) is { IsNested: false } candidate
                && reader.StringComparer.Equals(candidate.Name, type.Name)
                && reader.StringComparer.Equals(candidate.Namespace, type.Namespace ?? ""));
}
