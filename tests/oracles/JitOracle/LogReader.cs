using System.Globalization;
using System.Text.RegularExpressions;

static class LogReader
{
    sealed class Times
    {
        public long Total, Self;
    }

    sealed record OpenCompile(string Name, long Start)
    {
        public long Nested;
    }

    public static void Print(string path)
    {
        var entry = new Regex(@"^JIT method +(begin|done|failed): (.*) elapsed: (\d+)s:(\d+)::(\d+)$");
        var methods = new Dictionary<string, Times>();
        var open = new Stack<OpenCompile>();
        foreach (string line in File.ReadLines(path))
        {
            Match match = entry.Match(line);
            if (!match.Success)
                continue;
            long Number(int group) => long.Parse(match.Groups[group].Value, CultureInfo.InvariantCulture);
            long time = (Number(3) * 1000 + Number(4) % 1000) * 1_000_000 + Number(5);
            string name = match.Groups[2].Value;
            if (match.Groups[1].Value == "begin")
            {
                open.Push(new OpenCompile(name, time));
            }
            else if (open.TryPeek(out OpenCompile? compile) && compile.Name == name)
            {
                open.Pop();
                if (!methods.TryGetValue(name, out Times? times))
                    methods[name] = times = new Times();
                long total = time - compile.Start;
                times.Total += total;
                times.Self += total - compile.Nested;
                if (open.TryPeek(out OpenCompile? outer))
                    outer.Nested += total;
            }
        }

        using var output = new StreamWriter(Console.OpenStandardOutput());
        output.WriteLine("Total (ms) |  Self (ms) | Method");
        foreach ((string name, Times times) in methods.OrderByDescending(method => method.Value.Self))
            output.WriteLine($"{times.Total / 1e6m,10:F2} | {times.Self / 1e6m,10:F2} | {name}");
        output.WriteLine($"Sum of self time (ms): {methods.Values.Sum(times => times.Self) / 1e6m:F2}");
    }
}
