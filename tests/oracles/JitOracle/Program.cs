// Other readers' view of what the JIT did, for tests and as peers in benchmarks.
//   stats TRACE      the totals of TraceEvent's JIT statistics, as JSON
//   compiles TRACE   each compile in those statistics, as JSON
//   log FILE         a methods.txt of one thread, read by lines and regular expressions, in the layout of jit-times
using System.Text.Json;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Analysis;

if (args[0] == "log")
{
    LogReader.Print(args[1]);
    return;
}

using var source = new EventPipeEventSource(args[1]);
source.NeedLoadedDotNetRuntimes();
source.Process();
var methods = source.Processes().Select(process => process.LoadedDotNetRuntime()).Where(runtime => runtime != null)
    .SelectMany(runtime => runtime.JIT.Methods).ToList();
static long Nanoseconds(double milliseconds) => (long)Math.Round(milliseconds * 1e6);
if (args[0] == "stats")
{
    Console.WriteLine($"{{\"compilations\": {methods.Count}, \"total_ns\": {Nanoseconds(methods.Sum(method => method.CompileCpuTimeMSec))}}}");
    return;
}
Console.WriteLine(JsonSerializer.Serialize(methods.Select(method => new
{
    name = method.MethodName,
    thread = method.ThreadID,
    start_ns = Nanoseconds(method.StartTimeMSec),
    total_ns = Nanoseconds(method.CompileCpuTimeMSec),
    il_bytes = method.ILSize,
    native_bytes = method.NativeSize,
})));
