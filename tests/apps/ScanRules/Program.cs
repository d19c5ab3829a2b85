using System.Runtime.CompilerServices;

namespace ScanRules;

[AttributeUsage(AttributeTargets.All)]
sealed class StartupAttribute : Attribute;

record struct Point(int X, int Y);

class Box<T>(T content)
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public T Open() => content;

    public Func<T> Later() => () => content;
}

class Page
{
    public async Task InitializeComponent()
    {
        int offset = Environment.ProcessorCount;
        Func<int, int> pure = x => x + 1, capturing = x => x + offset;
        await Task.Yield();
        Console.WriteLine(Local(pure(1)) + capturing(2) + Calls.First() + Calls.Echo(new Point(1, 2)).X);
        Console.WriteLine(new Box<string>("a").Open() + new Box<Point>(default).Later()());
        static int Local(int x) => x * 2;
    }

    public IEnumerable<int> InitializeComponentXamlC()
    {
        yield return 1;
    }

    public Func<int> Unrelated() => () => 7;

    public class Header
    {
        public void InitializeComponentRuntime() { }

        public void InitializeComponentSourceGen() { }

        public void InitializeComponentLater() { }
    }
}

abstract class AbstractPage
{
    public abstract void InitializeComponent();
}

static class Calls
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int First() => Second() + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Second() => Third() + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Third() => 3;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Echo<T>(T value) => new Box<T>(value).Open();

    public static int Endless<T>(int n) => n == 0 ? 0 : Endless<(T, T)>(n - 1);

    [Startup]
    public static int Marked() => Endless<int>(0);

#if UPGRADED
    public static long Changed(long x) => x;
#else
    public static int Changed(int x) => x;

    public static void Removed() { }
#endif
}

#if !UPGRADED
static class Retired
{
    public static void Run() { }
}
#endif

static class Declined
{
    // An explicit static constructor takes beforefieldinit away.
    public class Precise<T>
    {
        static Precise() => Console.WriteLine();
    }

    public static object[] Use() => [new Precise<string>(), new Precise<int>()];

    public static void Throws() => throw new NotSupportedException();

    public static void MayThrow(bool fine)
    {
        if (fine)
            return;
        throw new NotSupportedException();
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static int Optimized() => 1;
}

[Startup]
class MarkedType
{
    public void Own() { }

    public class Inner
    {
        public void Nested() { }
    }
}

static class Program
{
    static void Main()
    {
        new Page().InitializeComponent().Wait();
        Console.WriteLine(new Page().InitializeComponentXamlC().Sum() + Calls.Marked() + Calls.Changed(1));
    }
}
