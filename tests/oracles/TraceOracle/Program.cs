// TraceEvent's view of a trace, for tests and as a peer in benchmarks.
//   count TRACE      events by provider and id, as JSON
//   tracelog TRACE   only builds the index that dotnet-pgo starts from
//   methods TRACE    the name of each method that ran, once for each runtime method, without dynamic ones
using System.Text.Json;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Etlx;

if (args[0] == "tracelog")
{
    string index = Path.GetTempFileName();
    TraceLog.CreateFromEventPipeDataFile(args[1], index);
    File.Delete(index);
    return;
}

using var source = new EventPipeEventSource(args[1]);
if (args[0] == "count")
{
    var counts = new Dictionary<(Guid, TraceEventID), Tally>();
    source.AllEvents += data =>
    {
        if (!counts.TryGetValue((data.ProviderGuid, data.ID), out Tally? tally))
            counts[(data.ProviderGuid, data.ID)] = tally = new Tally();
        tally.Count++;
    };
    source.Process();
    var byId = counts.GroupBy(entry => (int)entry.Key.Item2).ToDictionary(group => group.Key, group => group.Sum(entry => entry.Value.Count));
    Console.WriteLine(JsonSerializer.Serialize(new { events = byId.Values.Sum(), lost_events = source.EventsLost, by_id = byId }));
    return;
}

var methods = new Dictionary<long, string>();
void Note(long id, string type, string name)
{
    if (type != "dynamicClass")
        methods[id] = name;
}
source.Clr.MethodJittingStarted += data => Note(data.MethodID, data.MethodNamespace, data.MethodName);
source.Clr.MethodR2RGetEntryPoint += data => Note(data.MethodID, data.MethodNamespace, data.MethodName);
source.Process();
Console.WriteLine(string.Join('\n', methods.Values));

sealed class Tally
{
    public long Count;
}
