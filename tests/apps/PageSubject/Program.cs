// A program with awkward names and one hot method, for the tests of the page. "extra" does more work.
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

if (args is ["idle"])
    return;

if (args is ["relayed", var rounds])
{
    Work.Start(int.Parse(rounds));
    return;
}

if (args is ["deep"])
{
    Work.Descend(40);
    return;
}

var worker = new Thread(() => Work.Hot(2));
worker.Start();
Work.Hot(4);
worker.Join();
if (args is ["extra"])
    Work.Extra(new List<Point> { new(1) });

var awkward = new DynamicMethod("</script><img src=x onerror=alert(1)>&amp;", typeof(void), []);
awkward.GetILGenerator().Emit(OpCodes.Ret);
awkward.CreateDelegate<Action>()();

record struct Point(int X);

static class Work
{
    static long sink;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Hot(int rounds)
    {
        for (long i = 0; i < rounds * 15_000_000L; i++)
            sink += i ^ sink;
    }

    // Optimized code has no frame for Relay.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Start(int rounds)
    {
        Relay(rounds);
        sink++;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    public static void Descend(int levels)
    {
        if (levels > 0)
            Descend(levels - 1);
        else
            Hot(2);
    }

    static void Relay(int rounds) => Hot(rounds);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Hot(string never) => sink += never.Length;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Extra(List<Point> points) => Hot(16 * points.Count);
}
