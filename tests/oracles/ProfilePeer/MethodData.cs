namespace ProfilePeer;

/// <summary>Values are longs, types or methods.</summary>
sealed record Element(int Offset, int Kind, int Count, int Other, List<object> Values)
{
    public const int TypeHistogram = 195, MethodHistogram = 196, Version = 256, Runs = 320, ValueHistogram = 578;
    public const int HandleCount = 177, EdgeCount = 385, WideEdgeCount = 386;

    public (int, int, int) Key => (Offset, Kind >> 6, Kind is EdgeCount or WideEdgeCount ? Other : 0);

    public Element Plus(Element other)
    {
        if (Kind is TypeHistogram or MethodHistogram or ValueHistogram)
        {
            Values.AddRange(other.Values);
            return this with { Count = Values.Count };
        }
        if (Kind is Runs or Version)
            return this with { Other = Kind == Runs ? Other + other.Other : Math.Max(Other, other.Other) };
        if ((Kind & 15) is 1 or 2)
            Values[0] = (long)Values[0] + (long)other.Values[0];
        return this;
    }
}

sealed class MethodData
{
    public double Weight { get; set; }
    public Dictionary<Method, long>? Calls { get; set; }
    public List<Element>? Schema { get; set; }

    static IEnumerable<Element> WithRuns(List<Element> schema) =>
        schema.Exists(element => element.Kind == Element.Runs) ? schema : schema.Append(new(0, Element.Runs, 1, 1, []));

    public void Add(MethodData other)
    {
        Weight += other.Weight;
        foreach (var (callee, weight) in other.Calls ?? Enumerable.Empty<KeyValuePair<Method, long>>())
            (Calls ??= [])[callee] = Calls.GetValueOrDefault(callee) + weight;
        if (Schema is null || other.Schema is null)
        {
            Schema ??= other.Schema;
            return;
        }
        var sums = new Dictionary<(int, int, int), Element>();
        foreach (var element in WithRuns(Schema).Concat(WithRuns(other.Schema)))
            sums[element.Key] = sums.TryGetValue(element.Key, out var sum) ? sum.Plus(element) : element;
        Schema = [.. sums.Values.OrderBy(element => element.Key)];
    }
}
