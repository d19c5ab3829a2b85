using System.Runtime.CompilerServices;

namespace Hello;

// Hello world, with one of each thing that a size report lists. Nothing is inlined, so each method has a record.
static class Program
{
    static void Main(string[] args)
    {
        using var greeting = new StreamReader(typeof(Program).Assembly.GetManifestResourceStream("greeting.txt")!);
        Console.WriteLine(greeting.ReadLine());
        Console.WriteLine(Shop.Checkout(args.Length));
#if ONE_MORE_LINE
        Console.WriteLine(Audit.Checksum(args.Length));
#endif
    }
}

static class Shop
{
    static readonly int[] Prices = [3, 1, 4, 1, 5, 9, 2, 6];
    static ReadOnlySpan<byte> Discounts => [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110];

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Checkout(int count) =>
        Price(count) + Price("abc") + new Box<int>(count).Open() + new Box<long>(count).Open();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Price(int item) => Prices[item % 8] - Tax(item);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Price(string item) => Discounts[item.Length];

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Tax(int item) => item * 19 / 100;
}

sealed class Box<T>(T content)
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public T Open() => content;
}

static class Audit
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Checksum(int seed) => Mix(seed) ^ Mix(seed + 1);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Mix(int value) => value * 31 + (value >> 3);
}
