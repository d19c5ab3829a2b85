using System.Runtime.CompilerServices;

namespace KnownProfile;

interface IShape
{
    int Corners();
}

sealed class Square : IShape
{
    public int Corners() => 4;
}

sealed class Triangle : IShape
{
    public int Corners() => 3;
}

static class Program
{
    static long sink;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Branch(int i)
    {
        if (i % 10 < 3)
            sink += 1;
        else
            sink += 2;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int OneReceiver(IShape shape) => shape.Corners();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int TwoReceivers(IShape shape) => shape.Corners();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Invoke(Func<int> callback) => callback();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool SameBytes(ReadOnlySpan<byte> a, ReadOnlySpan<byte> b) => a.SequenceEqual(b);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Light(long until)
    {
        while (Environment.TickCount64 < until)
            for (int i = 0; i < 20_000; i++)
                sink += i % 7;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Heavy(long until)
    {
        while (Environment.TickCount64 < until)
            for (int i = 0; i < 20_000; i++)
                sink += i % 11;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Spin()
    {
        Light(Environment.TickCount64 + 200);
        Heavy(Environment.TickCount64 + 800);
        sink++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Wait() => Thread.Sleep(Timeout.Infinite);

    static void Count(bool swapped)
    {
        IShape square = new Square(), triangle = new Triangle();
        Func<int> callback = new Triangle().Corners;
        // Below 8,192 calls the runtime counts exactly.
        for (int i = 0; i < 1000; i++)
        {
            Branch(swapped ? i % 10 / 9 * 5 : i);
            sink += OneReceiver(swapped ? triangle : square) + TwoReceivers(i % 8 == 0 ? triangle : square);
            sink += Invoke(callback) + (SameBytes(new byte[24], new byte[24]) ? 1 : 0);
        }
    }

    static void Main(string[] arguments)
    {
        if (arguments is ["spin"])
        {
            new Thread(Wait) { IsBackground = true }.Start();
            Spin();
        }
        else if (arguments is ["linger"])
        {
            for (int round = 0; round < 50; round++, Thread.Sleep(10))
                Count(false);
        }
        else
        {
            Count(arguments is ["swapped"]);
            sink += Many.Calls(new Square()).Length;
        }
        Console.WriteLine("done");
    }
}
