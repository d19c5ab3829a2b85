// Does what each of its arguments says, for the tests of preloading. tests/e2e/preloaded.sh compiles these files.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;

static class Preloaded
{
    [ModuleInitializer]
    internal static void Initialize() => Witness.Say("the app's initializer");

    static void Main(string[] args)
    {
        AssemblyLoadContext.Default.Resolving += Resolve;
        foreach (string argument in args)
        {
            switch (argument)
            {
                case "wait": Console.WriteLine(Wait() ? "preloaded" : "not preloaded"); break;
                case "finish": SpinWait.SpinUntil(() => !IsPlaying()); break;
                case "work": Work(); break;
                case "optional": UseOptional(); break;
                case "context": UseContext(); break;
                case "list": Console.WriteLine(string.Join(' ', OwnAssemblies())); break;
                case "listen": AppDomain.CurrentDomain.AssemblyLoad += (_, _) => Witness.SayIfElsewhere("a load"); break;
                case "invariant": AppContext.SetSwitch("System.Globalization.Invariant", Wait()); break;
                case "collate": Console.WriteLine(string.Compare("é", "f", StringComparison.InvariantCultureIgnoreCase) < 0); break;
                case "mark": Mark(); break;
                case "compile": Console.WriteLine(Compile()); break;
            }
        }
    }

    // The recordings end with this, so the player has been through its whole list once this assembly is loaded.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Mark() => GC.KeepAlive(new System.Formats.Asn1.AsnWriter(System.Formats.Asn1.AsnEncodingRules.DER));

    static bool Wait()
    {
        for (bool isPlaying = true; ; Thread.Sleep(5))
        {
            if (File.ReadAllText("/proc/self/maps").Contains("System.Formats.Asn1.dll"))
                return true;
            if (!isPlaying)
                return false;
            isPlaying = IsPlaying();
        }
    }

    static bool IsPlaying() => Directory.GetDirectories("/proc/self/task").Any(IsPlayer);

    static bool IsPlayer(string task)
    {
        try { return File.ReadAllText(task + "/comm").StartsWith("aotkit preload", StringComparison.Ordinal); }
        catch (IOException) { return false; }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Work() => Console.WriteLine(Plain.Describe() + new Derived() + Precise.Value + Relaxed.Value + Generic<Pair>.Value);

    // No image can hold this, because it combines two of the app's assemblies.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static object Compile() => Plain.Echo(new Pair(1, 2)) + Copy(new Plain.Box<Pair>());

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Copy(ICloneable value) => (string)value.Clone();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void UseOptional() => Console.WriteLine(new Optional());

    static void UseContext() => Console.WriteLine(new AssemblyLoadContext("second")
        .LoadFromAssemblyPath(Path.Combine(AppContext.BaseDirectory, "Initialized.dll")).CreateInstance("Initialized"));

    static string[] OwnAssemblies() => [.. AppDomain.CurrentDomain.GetAssemblies().Select(assembly => assembly.GetName().Name)
        .Where(name => name is "Plain" or "Initialized").Order(StringComparer.Ordinal)];

    static Assembly Resolve(AssemblyLoadContext context, AssemblyName name)
    {
        Witness.Say("resolving " + name.Name);
        return context.LoadFromAssemblyPath(Path.Combine(AppContext.BaseDirectory, "extra", name.Name + ".dll"));
    }

    record struct Pair(int First, int Second);

    sealed class Derived : Initialized;

    static class Precise
    {
        public static readonly string Value;
        static Precise() => Value = Witness.Say("a static constructor");
    }

    static class Relaxed { public static readonly string Value = Witness.Say("a field's initializer"); }

    static class Generic<T> { public static readonly string Value = Witness.Say("a generic field's initializer"); }
}
