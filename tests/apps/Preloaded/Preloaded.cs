// Does what each of its arguments says, for the tests of preloading. tests/e2e/preloaded.sh compiles these files.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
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
                case "finish": SpinWait.SpinUntil(() => PlayersSleeps() is null); break;
                case "work": Work(); break;
                case "optional": UseOptional(); break;
                case "context": UseContext(); break;
                case "list": Console.WriteLine(string.Join(' ', OwnAssemblies())); break;
                case "listen": AppDomain.CurrentDomain.AssemblyLoad += (_, _) => Witness.SayIfElsewhere("a load"); break;
                case "invariant": Wait(); AppContext.SetSwitch("System.Globalization.Invariant", true); break;
                case "collate": Console.WriteLine(string.Compare("é", "f", StringComparison.InvariantCultureIgnoreCase) < 0); break;
                case "unlocked": OpenTwiceWithoutLocks(); break;
                case "call": Call(); break;
                case "branch": Branch(); break;
                case "mark": Mark(); break;
                case "compile": Console.WriteLine(Compile()); break;
            }
        }
    }

    // The recordings end with this, so a player that has been through its list has loaded this assembly.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Mark() => GC.KeepAlive(new System.Formats.Asn1.AsnWriter(System.Formats.Asn1.AsnEncodingRules.DER));

    // The JIT loads the assembly of the branch that is never taken, and precompiled code does not.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static object Branch() => Environment.ProcessId == 0 ? Unused.Make() : null;

    // The player keeps going to sleep only when it has done all that it may. It does not do that in the list's order.
    static bool Wait()
    {
        for (int? first = PlayersSleeps(); PlayersSleeps() < first + 100;)
            Thread.Sleep(5);
        return File.ReadAllText("/proc/self/maps").Contains("System.Formats.Asn1.dll");
    }

    // Gives null if there is no player.
    static int? PlayersSleeps() => Directory.GetDirectories("/proc/self/task").Max(SleepsIfPlayer);

    static int? SleepsIfPlayer(string task)
    {
        try
        {
            string[] status = File.ReadAllLines(task + "/status");
            return status[0] != "Name:\taotkit preload" ? null : int.Parse(
                status.First(line => line.StartsWith("voluntary", StringComparison.Ordinal)).Split('\t')[1], new NumberFormatInfo());
        }
        catch (IOException)
        {
            return null;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Work() => Console.WriteLine(Plain.Describe() + new Derived() + Precise.Value + Relaxed.Value + Generic<Pair>.Value);

    // Each of these instantiations combines two of the app's assemblies.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static object Compile() => Plain.Echo(Initialized.Same(default(Pair))) + Copy(new Plain.Box<Pair>());

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Copy(ICloneable value) => (string)value.Clone();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void UseOptional() => Console.WriteLine(new Optional());

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Call()
    {
        NativeLibrary.SetDllImportResolver(typeof(Numbers).Assembly, (name, _, _) =>
        {
            Witness.Say("finding " + name);
            return NativeLibrary.GetMainProgramHandle();
        });
        Console.WriteLine(Numbers.Absolute<Pair>(-3) + Numbers.Absolute(-4L));
    }

    // Wait would open a file, and so make the runtime read this setting.
    static void OpenTwiceWithoutLocks()
    {
        Console.WriteLine(SpinWait.SpinUntil(
            () => AppDomain.CurrentDomain.GetAssemblies().Any(assembly => assembly.GetName().Name == "AotKit.Preload.List"), 60_000));
        AppContext.SetSwitch("System.IO.DisableFileLocking", true);
        using FileStream first = File.Create("file"), second = File.Create("file");
    }

    static void UseContext() => Console.WriteLine(new AssemblyLoadContext("second")
        .LoadFromAssemblyPath(Path.Combine(AppContext.BaseDirectory, "Initialized.dll")).CreateInstance("Initialized"));

    static string[] OwnAssemblies() => [.. AppDomain.CurrentDomain.GetAssemblies().Select(assembly => assembly.GetName().Name)
        .Where(name => name is "Plain" or "Initialized" or "Numbers").Order(StringComparer.Ordinal)];

    static Assembly Resolve(AssemblyLoadContext context, AssemblyName name)
    {
        Witness.Say("resolving " + name.Name);
        return context.LoadFromAssemblyPath(Path.Combine(AppContext.BaseDirectory, "extra", name.Name + ".dll"));
    }

    sealed class Derived : Initialized;

    static class Precise
    {
        public static readonly string Value;
        static Precise() => Value = Witness.Say("a static constructor");
    }

    static class Relaxed { public static readonly string Value = Witness.Say("a field's initializer"); }

    static class Generic<T> { public static readonly string Value = Witness.Say("a generic field's initializer"); }
}
