// Makes very large traces. `serve MB` works steadily until its trace has that size; `compile N` JITs N methods.
using System.Diagnostics.Tracing;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.RegularExpressions;

long amount = long.Parse(args[1]);
if (args[0] == "serve")
    Serve(new FileInfo(Environment.GetEnvironmentVariable("DOTNET_EventPipeOutputPath")!), amount * 1_000_000);
else
    Compile(amount);

static void Serve(FileInfo trace, long size)
{
    var random = new Random(1);
    for (; trace.Length < size; trace.Refresh())
    {
        for (int request = 0; request < 500; request++)
        {
            string body = JsonSerializer.Serialize(Enumerable.Range(0, random.Next(5, 60)).Select(_ => random.Next()));
            int matches = Regex.Count(body, "1[0-4]+");
            for (int stage = 0; stage < 8; stage++)
                Requests.Log.Stage(matches, body[..(body.Length >> (stage % 4))]);
        }
        // The runtime drops events that its writer cannot keep up with.
        Thread.Sleep(1);
    }
}

// Each list of digits is a type of its own, with ten methods.
static void Compile(long methods)
{
    Type[] digits = [typeof(byte), typeof(sbyte), typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(float), typeof(double)];
    for (int number = 0; number < methods / 10; number++)
    {
        Type type = typeof(Ten<,,,,>).MakeGenericType([.. $"{number:D5}".Select(digit => digits[digit - '0'])]);
        ((IRuns)RuntimeHelpers.GetUninitializedObject(type)).Run();
    }
}

interface IRuns
{
    int Run();
}

sealed class Ten<A, B, C, D, E> : IRuns
{
    public int Run() => One() + Two() + Three() + Four() + Five() + Six() + Seven() + Eight() + Nine();
    static int One() => 1;
    static int Two() => 2;
    static int Three() => 3;
    static int Four() => 4;
    static int Five() => 5;
    static int Six() => 6;
    static int Seven() => 7;
    static int Eight() => 8;
    static int Nine() => 9;
}

[EventSource(Name = "LongRun-Requests")]
sealed class Requests : EventSource
{
    public static readonly Requests Log = new();

    [Event(1)]
    public void Stage(int matches, string body) => WriteEvent(1, matches, body);
}
