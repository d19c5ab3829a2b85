// What TraceEvent makes of a trace.
//   events TRACE    a JSON object on each line, with the payload's numbers, truths and texts
//   totals TRACE    the numbers of events read and lost
//   stacks TRACE    folded stacks of the samples, as "PID;METHOD;... COUNT", without modules or parameters
//   shares TRACE    the table of `dotnet-trace report topN`, by its own code, from a trace's samples and no other events
//   machine TRACE   writes a format 6 trace, to be read by both
//   compiles TRACE  writes one in which two processes compile
using System.Text.Json;
using Diagnostics.Tracing.StackSources;
using Microsoft.Diagnostics.Symbols;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Etlx;
using Microsoft.Diagnostics.Tracing.EventPipe;
using Microsoft.Diagnostics.Tracing.Parsers;
using Microsoft.Diagnostics.Tracing.Stacks;

using var output = new StreamWriter(Console.OpenStandardOutput());
switch (args[0])
{
    case "events": PrintEvents(args[1]); break;
    case "totals": PrintTotals(args[1]); break;
    case "stacks": PrintStacks(args[1]); break;
    case "shares": PrintShares(args[1]); break;
    case "compiles": File.WriteAllBytes(args[1], MachineTrace.MakeCompiles()); break;
    case "machine": File.WriteAllBytes(args[1], MachineTrace.Make()); break;
    default: throw new ArgumentException($"there is no mode {args[0]}");
}

void PrintEvents(string path)
{
    using var source = new EventPipeEventSource(path);
    void Print(TraceEvent data)
    {
        var payload = new Dictionary<string, object>();
        for (int i = 0; i < data.PayloadNames.Length; i++)
            if (Plain(data.PayloadValue(i)) is { } value)
                payload[data.PayloadNames[i]] = value;
        output.WriteLine(JsonSerializer.Serialize(new
        {
            provider = data.ProviderName,
            id = (int)data.ID,
            process = data.ProcessID,
            thread = data.ThreadID,
            ms = data.TimeStampRelativeMSec,
            activity = data.ActivityID == Guid.Empty ? null : data.ActivityID.ToString(),
            payload,
        }));
    }
    source.Clr.All += _ => { };
    source.Dynamic.All += _ => { };
    new Microsoft.Diagnostics.Tracing.Parsers.Clr.ClrRundownTraceEventParser(source).All += _ => { };
    new UniversalSystemTraceEventParser(source).All += _ => { };
    source.AllEvents += Print;
    source.Process();
}

static object? Plain(object? value) => value switch
{
    Enum flags => Convert.ToInt64(flags),
    Guid id => id.ToString(),
    string or bool or byte or sbyte or short or ushort or int or uint or long or ulong or int[] => value,
    double real when double.IsFinite(real) => real,
    _ => null,
};

void PrintTotals(string path)
{
    using var source = new EventPipeEventSource(path);
    long events = 0;
    source.AllEvents += _ => events++;
    source.Process();
    output.WriteLine(JsonSerializer.Serialize(new { events, lost_events = source.EventsLost }));
}

void PrintShares(string path)
{
    using var log = new TraceLog(TraceLog.CreateFromEventPipeDataFile(path, Path.GetFileName(path) + ".etlx"));
    using var symbols = new SymbolReader(TextWriter.Null, "");
    var stacks = new MutableTraceEventStackSource(log) { OnlyManagedCodeStacks = true };
    new SampleProfilerThreadTimeComputer(log, symbols)
        .GenerateThreadTimeStacks(stacks, log.Events.Filter(data => data.ProviderGuid == SampleProfilerTraceEventParser.ProviderGuid));
    var folding = new FilterParams { FoldRegExs = "CPU_TIME;UNMANAGED_CODE_TIME;{Thread (}" };
    var tree = new CallTree(ScalingPolicyKind.ScaleToData) { StackSource = new FilterStackSource(folding, stacks, ScalingPolicyKind.ScaleToData) };
    foreach (CallTreeNodeBase node in tree.ByID.Where(node => node.Name.Contains('!')))
        output.WriteLine(JsonSerializer.Serialize(new { name = node.Name.Split('!', 2)[1], self = node.ExclusiveMetricPercent, total = node.InclusiveMetricPercent }));
}

void PrintStacks(string path)
{
    using var log = new TraceLog(TraceLog.CreateFromEventPipeDataFile(path, Path.GetFileName(path) + ".etlx"));
    var counts = new SortedDictionary<string, int>(StringComparer.Ordinal);
    foreach (TraceEvent data in log.Events)
    {
        if (data is not ClrThreadSampleTraceData && data.EventName != "cpu")
            continue;
        var frames = new List<string>();
        for (TraceCallStack? stack = data.CallStack(); stack != null; stack = stack.Caller)
        {
            string name = stack.CodeAddress.FullMethodName.Split('(')[0].Replace("::", ".");
            frames.Insert(0, name == "" ? "[unknown]" : name);
        }
        if (frames.Count == 0)
            continue;
        string key = $"{data.ProcessID};{string.Join(';', frames)}";
        counts[key] = counts.GetValueOrDefault(key) + 1;
    }
    foreach (var (stack, count) in counts)
        output.WriteLine($"{stack} {count}");
}
