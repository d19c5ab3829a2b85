// Plants delays in its own start. Each argument is KIND=MILLISECONDS, and the app prints how long each delay really
// took. A kind is the name of a method of Plant. With "pool:" in front it runs on the thread pool, behind an await.
// Work is a fixed amount, so that tracing slows it as it would a real app's, and its milliseconds are only a rough guide.
using System.Diagnostics;
using System.IO.Compression;
using System.Linq.Expressions;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

static class Program
{
    static async Task Main(string[] args)
    {
        foreach (string argument in args)
        {
            string[] parts = argument.Split('=');
            int milliseconds = int.Parse(parts[1]);
            Plant.Took = TimeSpan.Zero;
            if (parts[0].StartsWith("pool:", StringComparison.Ordinal))
                await Task.Run(() => Run(parts[0][5..], milliseconds));
            else
                await Run(parts[0], milliseconds);
            if (parts[0] != "Exit")
                Plant.Report(parts[0]);
        }
    }

    static Task Run(string kind, int milliseconds)
    {
        switch (kind)
        {
            case "Sleep": Plant.Sleep(milliseconds); break;
            case "Compute": Plant.Compute(milliseconds); break;
            case "Initialize": Plant.Initialize(milliseconds); break;
            case "Lock": Plant.Lock(milliseconds); break;
            case "Join": Plant.Join(milliseconds); break;
            case "TimeOut": Plant.TimeOut(milliseconds); break;
            case "Collect": Plant.Collect(milliseconds); break;
            case "Throw": Plant.Throw(milliseconds); break;
            case "Retry": Plant.Retry(milliseconds); break;
            case "Reflect": Plant.Reflect(milliseconds); break;
            case "Emit": Plant.Emit(milliseconds); break;
            case "Compile": Plant.Compile(); break;
            case "LoadTypes": Plant.LoadTypes(milliseconds); break;
            case "LoadAssemblies": Plant.LoadAssemblies(milliseconds); break;
            case "Prepare": Plant.Prepare(Plant.PrecompiledMethods()); break;
            case "Compress": Plant.Compress(milliseconds); break;
            case "Exit": Plant.Exit(milliseconds); break;
            case "Child": Plant.Child(milliseconds); break;
            case "Read": Plant.Read(milliseconds); break;
            case "Receive": Plant.Receive(milliseconds); break;
            case "Distract": Plant.Distract(); break;
            case "Delay": return Plant.Delay(milliseconds);
            case "Hop": return Plant.Hop(milliseconds);
            case "Starve": return Plant.Starve(milliseconds);
            case "AwaitChild": return Plant.AwaitChild(milliseconds);
            case "AwaitReceive": return Plant.AwaitReceive(milliseconds);
            default: throw new ArgumentException(kind);
        }
        return Task.CompletedTask;
    }
}

static class Plant
{
    public static TimeSpan Took;
    static int initializerMilliseconds;
    static long sink;

    readonly struct Timing() : IDisposable
    {
        readonly long start = Stopwatch.GetTimestamp();
        public void Dispose() => Took = Stopwatch.GetElapsedTime(start);
    }

    public static void Report(string kind) => Console.WriteLine($"{kind} {Took.Ticks * 100}");

    public static void Sleep(int milliseconds)
    {
        using var timing = new Timing();
        Thread.Sleep(milliseconds);
    }

    public static async Task Delay(int milliseconds)
    {
        using var timing = new Timing();
        await Task.Delay(milliseconds);
    }

    public static void Compute(int milliseconds)
    {
        using var timing = new Timing();
        for (long i = 0; i < milliseconds * 1_000_000L; i++)
            sink = sink * 31 + i;
    }

    static class Table
    {
        static Table()
        {
            using var timing = new Timing();
            for (long i = 0; i < initializerMilliseconds * 1_000_000L; i++)
                sink = sink * 31 + i;
        }

        public static void Touch() { }
    }

    public static void Initialize(int milliseconds)
    {
        initializerMilliseconds = milliseconds;
        Table.Touch();
    }

    static void Hold(object gate, ManualResetEventSlim held, int milliseconds)
    {
        lock (gate)
        {
            held.Set();
            Thread.Sleep(milliseconds);
        }
        Thread.Sleep(Timeout.Infinite);
    }

    public static void Lock(int milliseconds)
    {
        var gate = new object();
        var held = new ManualResetEventSlim();
        new Thread(() => Hold(gate, held, milliseconds)) { IsBackground = true }.Start();
        held.Wait();
        using var timing = new Timing();
        lock (gate)
            sink++;
    }

    public static void Join(int milliseconds)
    {
        var thread = new Thread(() => Compute(milliseconds));
        thread.Start();
        thread.Join();
    }

    public static void TimeOut(int milliseconds)
    {
        using var never = new ManualResetEvent(false);
        using var timing = new Timing();
        never.WaitOne(milliseconds);
    }

    static object[] Objects() => Array.ConvertAll(new object[200_000], _ => new object());

    public static void Collect(int milliseconds)
    {
        object[] kept = Objects();
        using var timing = new Timing();
        for (int i = 0; i < milliseconds / 2; i++)
            GC.Collect();
        GC.KeepAlive(kept);
    }

    public static void Throw(int milliseconds)
    {
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 100; i++)
        {
            try { throw new InvalidOperationException(); }
            catch (InvalidOperationException) { sink++; }
        }
    }

    // Nothing is compiled between the exceptions and the sleep, so an error in one could move into the other.
    public static void Retry(int milliseconds)
    {
        Throw(5 * milliseconds);
        using var timing = new Timing();
        Thread.Sleep(milliseconds);
    }

    public static void Reflect(int milliseconds)
    {
        MethodInfo method = typeof(Plant).GetMethod(nameof(Old), BindingFlags.Static | BindingFlags.NonPublic)!;
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 200; i++)
            sink += method.GetCustomAttributesData().Count + method.GetCustomAttributes(true).Length;
    }

    [Conditional("A"), Conditional("B"), Conditional("C")]
    static void Old() { }

    public static void Emit(int milliseconds)
    {
        ParameterExpression x = Expression.Parameter(typeof(int));
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 30; i++)
            sink += Expression.Lambda<Func<int, int>>(Expression.Add(x, Expression.Constant(i)), x).Compile()(i);
    }

    // The JIT compiles the last of these a thousand times, once for each three type arguments.
    public static void Compile()
    {
        using var timing = new Timing();
        Compile<byte>(); Compile<sbyte>(); Compile<short>(); Compile<ushort>(); Compile<int>();
        Compile<uint>(); Compile<long>(); Compile<ulong>(); Compile<float>(); Compile<double>();
    }

    static void Compile<A>()
    {
        Compile<A, byte>(); Compile<A, sbyte>(); Compile<A, short>(); Compile<A, ushort>(); Compile<A, int>();
        Compile<A, uint>(); Compile<A, long>(); Compile<A, ulong>(); Compile<A, float>(); Compile<A, double>();
    }

    static void Compile<A, B>()
    {
        Compile<A, B, byte>(); Compile<A, B, sbyte>(); Compile<A, B, short>(); Compile<A, B, ushort>(); Compile<A, B, int>();
        Compile<A, B, uint>(); Compile<A, B, long>(); Compile<A, B, ulong>(); Compile<A, B, float>(); Compile<A, B, double>();
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    static void Compile<A, B, C>()
    {
        for (int i = 0; i < (sink & 3); i++)
            sink += i % 3 == 0 ? sink / 7 + Unsafe.SizeOf<A>() : sink % 11 + Unsafe.SizeOf<B>() * Unsafe.SizeOf<C>();
    }

    static Type[] Enums() => Array.FindAll(typeof(object).Assembly.GetExportedTypes(), type => type.IsEnum && !type.IsGenericType);

    public static void LoadTypes(int milliseconds)
    {
        Type[] enums = Enums();
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 10; i++)
            typeof(Dictionary<,>).MakeGenericType(enums[i % enums.Length], enums[i / enums.Length]);
    }

    public static void LoadAssemblies(int milliseconds)
    {
        string path = typeof(Plant).Assembly.Location;
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 25; i++)
            new AssemblyLoadContext(null).LoadFromAssemblyPath(path);
    }

    const BindingFlags Declared =
        BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    public static RuntimeMethodHandle[] PrecompiledMethods() =>
        typeof(object).Assembly.GetTypes()
            .Where(type => !type.ContainsGenericParameters && type.Namespace?.Contains("Intrinsics") == false && type.Namespace != "System.Numerics")
            .SelectMany(type => type.GetMethods(Declared))
            .Where(method => !method.IsAbstract && !method.ContainsGenericParameters && method.GetMethodBody() != null)
            .Select(method => method.MethodHandle).ToArray();

    // Some of the methods turn out to have no precompiled code, and their compiles are not counted.
    public static void Prepare(RuntimeMethodHandle[] methods)
    {
        TimeSpan compiled = JitInfo.GetCompilationTime(currentThread: true);
        using (new Timing())
            foreach (RuntimeMethodHandle method in methods)
                RuntimeHelpers.PrepareMethod(method);
        Took -= JitInfo.GetCompilationTime(currentThread: true) - compiled;
    }

    static byte[] SomeCode(int size) => File.ReadAllBytes(typeof(object).Assembly.Location)[..size];

    public static void Compress(int milliseconds)
    {
        byte[] bytes = SomeCode(milliseconds * 300), packed = new byte[bytes.Length];
        using var timing = new Timing();
        BrotliEncoder.TryCompress(bytes, packed, out _, quality: 11, window: 22);
    }

    public static void Exit(int milliseconds) => AppDomain.CurrentDomain.ProcessExit += (_, _) =>
    {
        Compute(milliseconds);
        Report("Exit");
    };

    public static async Task Hop(int milliseconds)
    {
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 100; i++)
            await Task.Run(() => sink++);
    }

    public static async Task Starve(int milliseconds)
    {
        ThreadPool.GetMaxThreads(out int workers, out int ports);
        ThreadPool.SetMaxThreads(Environment.ProcessorCount, ports);
        for (int i = 0; i < Environment.ProcessorCount; i++)
            ThreadPool.QueueUserWorkItem(_ => Thread.Sleep(milliseconds));
        using var timing = new Timing();
        await Task.Yield();
        ThreadPool.SetMaxThreads(workers, ports);
    }

    static string Seconds(int milliseconds) => $"{milliseconds / 1000}.{milliseconds % 1000:000}";

    public static void Child(int milliseconds)
    {
        using var child = Process.Start("sleep", Seconds(milliseconds));
        using var timing = new Timing();
        child.WaitForExit();
    }

    public static async Task AwaitChild(int milliseconds)
    {
        using var child = Process.Start("sleep", Seconds(milliseconds));
        using var timing = new Timing();
        await child.WaitForExitAsync();
    }

    public static void Read(int milliseconds)
    {
        var bytes = new byte[1 << 20];
        using var file = File.OpenHandle(typeof(object).Assembly.Location);
        using var timing = new Timing();
        for (int i = 0; i < milliseconds * 20; i++)
            RandomAccess.Read(file, bytes, 0);
    }

    // Gives a socket whose other end, a program outside the app, sends a byte after the delay.
    static Socket SlowPeer(int milliseconds)
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        int port = ((IPEndPoint)listener.LocalEndpoint).Port;
        Process.Start("bash", ["-c", $"exec 3<>/dev/tcp/127.0.0.1/{port}; sleep {Seconds(milliseconds)}; echo >&3"]);
        return listener.AcceptSocket();
    }

    public static void Receive(int milliseconds)
    {
        using Socket peer = SlowPeer(milliseconds);
        using var timing = new Timing();
        peer.Receive(new byte[1]);
    }

    public static async Task AwaitReceive(int milliseconds)
    {
        using Socket peer = SlowPeer(milliseconds);
        using var timing = new Timing();
        await peer.ReceiveAsync(new byte[1].AsMemory());
    }

    // Starts threads that the start never waits for: one idle, and one that is always busy or asleep.
    public static void Distract()
    {
        new Thread(() => Thread.Sleep(Timeout.Infinite)) { IsBackground = true }.Start();
        new Thread(Bystander) { IsBackground = true }.Start();
    }

    static void Bystander()
    {
        for (long sum = 0; ; Thread.Sleep(1))
            for (int i = 0; i < 300_000; i++)
                sum = sum * 31 + i;
    }
}
