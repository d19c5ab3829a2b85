// Programs whose stacks are known. Each argument names one.
using System.Diagnostics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Shapes;

public static class Program
{
    static long sink;

    static void Main(string[] modes)
    {
        foreach (string mode in modes)
        {
            Action run = mode switch
            {
                "split" => Split,
                "recurse" => () => Recurse(20, 200),
                "deep" => () => Recurse(150, 100),
                "names" => Names,
                "reuse" => Reuse,
                "events" => Telemetry.WriteAll,
                "threads" => Threads,
                "serve" => Serve,
                _ => throw new ArgumentException($"there is no mode {mode}"),
            };
            run();
        }
    }

    // Reading the clock is native code, so it is done seldom.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Spin(double milliseconds)
    {
        long start = Stopwatch.GetTimestamp();
        while (Stopwatch.GetElapsedTime(start).TotalMilliseconds < milliseconds)
            Churn();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Churn()
    {
        for (int i = 0; i < 20_000; i++)
            sink = sink * 31 + i;
    }

    // Prints the milliseconds that each part really took, which a busy machine stretches.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Split()
    {
        Action[] parts = [Light, Heavy, Nap];
        double[] spent = new double[parts.Length];
        for (int i = 0; i < 4 * parts.Length; i++)
        {
            long start = Stopwatch.GetTimestamp();
            parts[i % parts.Length]();
            spent[i % parts.Length] += Stopwatch.GetElapsedTime(start).TotalMilliseconds;
        }
        Console.WriteLine($$"""{"Light": {{spent[0]}}, "Heavy": {{spent[1]}}, "Nap": {{spent[2]}}}""");
    }

    static void Light() => Spin(50);
    static void Heavy() => Spin(150);
    static void Nap() => Thread.Sleep(300);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Recurse(int depth, int milliseconds)
    {
        if (depth == 0)
            Spin(milliseconds);
        else
            Recurse(depth - 1, milliseconds);
        sink++;
    }

    static void EmitSpin(ILGenerator il, double milliseconds)
    {
        il.Emit(OpCodes.Ldc_R8, milliseconds);
        il.Emit(OpCodes.Call, typeof(Program).GetMethod(nameof(Spin))!);
        // This keeps the call from becoming a jump.
        il.Emit(OpCodes.Call, typeof(Thread).GetMethod(nameof(Thread.MemoryBarrier))!);
        il.Emit(OpCodes.Ret);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void RunInNewAssembly(string assembly, string method)
    {
        TypeBuilder type = AssemblyBuilder
            .DefineDynamicAssembly(new AssemblyName(assembly), AssemblyBuilderAccess.RunAndCollect)
            .DefineDynamicModule(assembly)
            .DefineType("Made.Type", TypeAttributes.Public);
        EmitSpin(type.DefineMethod(method, MethodAttributes.Public | MethodAttributes.Static).GetILGenerator(), 60);
        type.CreateType().GetMethod(method)!.CreateDelegate<Action>()();
    }

    static Action DynamicSpin(string name, double milliseconds)
    {
        var method = new DynamicMethod(name, null, null, typeof(Program).Module);
        EmitSpin(method.GetILGenerator(), milliseconds);
        return method.CreateDelegate<Action>();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void RunDynamicMethod(string name) => DynamicSpin(name, 60)();

    static void Names()
    {
        RunInNewAssembly("Foo.il", "InFoo");
        RunDynamicMethod("odd;\"name\"\n<b>\\ \u001b[31m é😀");
    }

    static void Reuse()
    {
        for (int i = 0; i < 3; i++)
        {
            RunInNewAssembly($"Plugin{i}", $"Entry{i}");
            FreeCode();
        }
        // These keep their heap alive, so the next ones take the places of those before.
        Action[] anchors = [.. Enumerable.Range(0, 3).Select(_ => DynamicSpin("Anchor", 0))];
        Array.ForEach(anchors, anchor => anchor());
        for (int i = 0; i < 8; i++)
        {
            RunDynamicMethod($"Fleeting{i}");
            FreeCode();
        }
        GC.KeepAlive(anchors);
    }

    static void FreeCode()
    {
        for (int round = 0; round < 5; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        // Samples in a row that have the same addresses count as one method's, so one must fall between the methods.
        Thread.Sleep(20);
    }

    // A server's shape: 32 threads that mostly wait, at ever different depths. The sampler's pace depends on the
    // machine, so it runs until its trace, which must be streamed, has 60 MB, or for 45 seconds.
    static void Threads()
    {
        string trace = Environment.GetEnvironmentVariable("DOTNET_EventPipeOutputPath")!;
        using var stop = new CancellationTokenSource(TimeSpan.FromSeconds(45));
        var threads = Enumerable.Range(0, 32).Select(seed => new Thread(() =>
        {
            var random = new Random(seed);
            while (!stop.IsCancellationRequested)
                Handle(random, random.Next(20, 75));
        })).ToList();
        threads.ForEach(thread => thread.Start());
        while (!stop.IsCancellationRequested && new FileInfo(trace).Length < 60_000_000)
            Thread.Sleep(100);
        stop.Cancel();
        threads.ForEach(thread => thread.Join());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Handle(Random random, int depth)
    {
        if (depth == 0)
        {
            Churn();
            Thread.Sleep(random.Next(1, 6));
        }
        else if (depth % 6 == 0 && random.Next(2) == 0)
            Route(random, depth - 1);
        else
            Handle(random, depth - 1);
        sink++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Route(Random random, int depth)
    {
        Handle(random, depth);
        sink++;
    }

    // Works and writes events until its standard input closes.
    static void Serve()
    {
        Task input = Task.Run(Console.In.ReadToEnd);
        Console.WriteLine(Environment.ProcessId);
        for (int tick = 0; !input.IsCompleted; tick++)
        {
            Spin(5);
            Thread.Sleep(15);
            Telemetry.Log.Tick(tick, tick % 10 == 9 ? "tenth" : "other");
        }
    }
}
