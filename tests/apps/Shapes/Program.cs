// Runs one method of each shape that a profile must be able to name.
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Shapes;

public struct Point { public int X; }
public enum Colour { Red }

public class Outer<T>
{
    public class Inner<U>
    {
        [MethodImpl(MethodImplOptions.NoInlining)] public static int Both<V>(T t, U u, V v) => 1;
    }
}

public interface IGreeter
{
    int Greet() => 1;
}

public class Greeter : IGreeter, IDisposable
{
    public int Size { [MethodImpl(MethodImplOptions.NoInlining)] get; [MethodImpl(MethodImplOptions.NoInlining)] init; }
    [MethodImpl(MethodImplOptions.NoInlining)] public virtual int Modified(in Point point) => point.X;
    [MethodImpl(MethodImplOptions.NoInlining)] void IDisposable.Dispose() { }
}

public static unsafe class Signatures
{
#if REBUILT
    public static int ShiftsEveryToken() => 0;
#endif
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Generic<T>() => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Overload(int value) => value;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Overload(string value) => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Arrays(int[,] grid, Point[][] rows) => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Pointers(void* raw, delegate*<int, int> managed, delegate* unmanaged[Cdecl, SuppressGCTransition]<Point, void> native) => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Forwarded(Uri? uri, List<Guid>? list, Environment.SpecialFolder folder) => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Größe() => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int NeverRuns() => 1;

    public static int Run() =>
        Generic<int>() + Generic<string>() + Generic<Point>() + Generic<Colour>() + Generic<int[]>() + Generic<Point?>() +
        Generic<(string, Point)>() + Generic<Guid>() + Overload(1) + Overload("") + Arrays(new int[1, 1], []) +
        Pointers(null, null, null) + Forwarded(null, null, default) + Größe();
}

public static class Plugin
{
    [MethodImpl(MethodImplOptions.NoInlining)] public static int First() => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Second() => 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Third() => 1;
}

public static class Program
{
    static async Task<int> Awaiting()
    {
        await Task.Yield();
        return 1;
    }

    static IEnumerable<int> Yielding() { yield return 1; }

    static int Generated()
    {
        var method = new DynamicMethod("MadeAtRunTime", typeof(int), null);
        ILGenerator code = method.GetILGenerator();
        code.Emit(OpCodes.Ldc_I4_1);
        code.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<int>>()();
    }

    // Unloading frees the runtime's ids for the next load to use again.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference RunUnloadable(string method)
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        Assembly copy = context.LoadFromAssemblyPath(typeof(Plugin).Assembly.Location);
        copy.GetType("Shapes.Plugin")!.GetMethod(method)!.Invoke(null, null);
        context.Unload();
        return new WeakReference(context);
    }

    public static void Main()
    {
        using var greeter = new Greeter { Size = 1 };
        int total = Signatures.Run() + Outer<string>.Inner<long>.Both("", 1, new Point()) + ((IGreeter)greeter).Greet() +
                    greeter.Modified(default) + greeter.Size + Awaiting().Result + Yielding().Select(item => item + 1).Sum() + Generated();
        foreach (string method in new[] { "First", "Second", "Third" })
        {
            WeakReference context = RunUnloadable(method);
            for (int attempt = 0; attempt < 10 && context.IsAlive; attempt++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
        Console.WriteLine(total);
    }
}
