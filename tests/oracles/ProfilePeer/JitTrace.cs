using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace ProfilePeer;

/// <summary>Has the runtime find each method of a .jittrace, and compile those that are not generic.</summary>
static class JitTrace
{
    const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static string[] Fields(string text, char separator) =>
        [.. text.Split(separator).Select(field => string.Join('\\', field.Split(@"\\").Select(part => part.Replace(@"\s", $"{separator}"))))];

    public static int Prepare(string file, string folder)
    {
        AssemblyLoadContext.Default.Resolving += (context, name) =>
            context.LoadFromAssemblyPath(Path.GetFullPath(Path.Combine(folder, name.Name + ".dll")));
        int missing = 0;
        foreach (string[] fields in File.ReadLines(file).Select(line => Fields(line, '~')))
        {
            var owner = Type.GetType(fields[1], throwOnError: true)!;
            Type[] arguments = [.. Fields(fields[3], ':').Skip(1).Select(name => Type.GetType(name, throwOnError: true)!)];
            var method = owner.GetMembers(Declared).OfType<MethodBase>().FirstOrDefault(method =>
                method.Name == fields[4] && !method.IsAbstract && method.GetParameters().Length == int.Parse(fields[2])
                && (method.IsGenericMethod ? method.GetGenericArguments().Length : 0) == arguments.Length);
            if (method is null)
                missing++;
            else if (arguments.Length == 0 && !owner.IsGenericType)
                RuntimeHelpers.PrepareMethod(method.MethodHandle);
            Console.WriteLine($"{(method is null ? "missing" : "found")} {fields[0]}");
        }
        return missing == 0 ? 0 : 1;
    }
}
