// Prints what the library reads, as lines of tab-separated values.
using System.Text;
using AotKit;

using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
try
{
    switch (args[0])
    {
        case "totals": Totals(args[1], args[2..]); break;
        case "items": Items(args[1]); break;
        case "largest": Largest(args[1]); break;
        case "size-diff": SizeChanges(args[1], args[2]); break;
        case "shrink": Savings(args[1], args[2], args[3..]); break;
        case "methods": Methods(args[1]); break;
        case "profile-diff": ProfileChanges(args[1], args[2]); break;
        case "share": Share(args[1]); break;
    }
    return 0;
}
catch (AotKitException exception)
{
    Console.Error.WriteLine($"{exception.Error}: {exception.Message}");
    return 1;
}

void Totals(string path, string[] groupings)
{
    using var report = SizeReport.Open(path);
    foreach (string by in groupings)
        foreach (var total in report.Totals(Enum.Parse<SizeGrouping>(by)))
            output.WriteLine($"{total.Name}\t{total.Bytes}");
}

void Items(string path)
{
    using var report = SizeReport.Open(path);
    long bytes = 0, parts = 0, methodBytes = 0;
    SizeItem largest = default;
    foreach (var item in report.Items)
    {
        bytes += item.Bytes;
        parts += item.CodeBytes + item.GcBytes + item.EhBytes;
        if (item.Kind != SizeKind.Method)
            continue;
        methodBytes += item.Bytes;
        largest = item.Bytes > largest.Bytes ? item : largest;
    }
    if (!largest.Name.StartsWith(largest.Type + ".", StringComparison.Ordinal))
        throw new InvalidDataException($"{largest.Type} is not the type of {largest.Name}");
    output.WriteLine($"{report.TotalBytes}\t{bytes}\t{methodBytes - parts}\t{largest.Assembly}\t{largest.Name}");
}

void Largest(string path)
{
    using var report = SizeReport.Open(path);
    output.WriteLine(report.Items.MaxBy(item => item.Bytes).Name);
}

void SizeChanges(string before, string after)
{
    var diff = SizeReport.Diff(before, after, SizeGrouping.Type);
    output.WriteLine(diff.DeltaBytes);
    foreach (var change in diff.Changes)
        output.WriteLine($"{change.Name}\t{change.DeltaBytes}");
}

void Savings(string path, string runtime, string[] traces)
{
    var advice = ShrinkAdvice.For(path, new() { Runtime = runtime, Traces = traces });
    output.WriteLine($"{advice.TotalBytes}\t{advice.SavedBytes}");
    foreach (var saving in advice.Savings)
        output.WriteLine($"{saving.Name}\t{saving.Bytes}\t{saving.Line}\t{(saving.InTotal ? "true" : "false")}");
}

void Methods(string path)
{
    using var profile = Profile.Open(path);
    output.WriteLine(profile.Totals().Sum(total => total.Methods));
    foreach (var method in profile.Methods)
        output.WriteLine(method.Name);
}

void ProfileChanges(string before, string after)
{
    var diff = Profile.Diff(before, after);
    output.WriteLine($"{diff.AddedMethods}\t{diff.RemovedMethods}\t{diff.Changes.Count}");
}

void Share(string path)
{
    var report = SizeReport.Open(path);
    var alone = report.Items.ToList();
    output.WriteLine(Enumerable.Range(0, 8).AsParallel().All(_ => report.Items.SequenceEqual(alone)));
    report.Dispose();
    try
    {
        output.WriteLine(report.Items.Count());
    }
    catch (ObjectDisposedException)
    {
        output.WriteLine("disposed");
    }
}
