using System.Runtime.CompilerServices;

static class Program
{
    static void Main()
    {
        InitializeComponent();
        Marked();
        First();
        Second();
#if GROWN
        Console.WriteLine(new System.Numerics.BigInteger(Environment.ProcessId) << 100);
#endif
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void InitializeComponent() => Console.WriteLine("xaml");

    [AotKit.Precompile, MethodImpl(MethodImplOptions.NoInlining)]
    static void Marked() => Console.WriteLine("marked");

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void First() => Console.WriteLine("first");

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Second() => Console.WriteLine("second");

    [AotKit.Precompile]
    static void NeverCalled() => Console.WriteLine("trimmed away");
}
