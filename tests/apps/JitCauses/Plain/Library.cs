using System.Runtime.CompilerServices;

namespace Plain;

public static class Library
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int NeverPrecompiled(int value) => value * 3;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long LongLoop()
    {
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++)
            sum += i % 7;
        return sum;
    }
}
