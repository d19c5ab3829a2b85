namespace ProfilePeer;

/// <summary>Profiles as machines that run one app would give: mostly the same methods, a tenth of them with data.</summary>
static class Fleet
{
    public static void Write(List<Method> all, int profiles, int methods, string folder)
    {
        // Where more are wanted than there are, copies get numbered names.
        Method[] shuffled = [.. Enumerable.Range(0, methods / all.Count + 1)
            .SelectMany(copy => all.Select(method => copy == 0 ? method : method with { Name = $"{method.Name}_copy{copy}" }))];
        new Random(0).Shuffle(shuffled);
        var app = shuffled[..Math.Min(shuffled.Length, methods + methods / 5)];
        for (int seed = 1; seed <= profiles; seed++)
        {
            var random = new Random(seed);
            int[] chosen = [.. Enumerable.Range(0, app.Length)];
            random.Shuffle(chosen);
            ProfileWriter.Write(Path.Combine(folder, $"{seed}.mibc"),
                chosen.Take(methods).OrderBy(i => app[i].Owner.Key, StringComparer.Ordinal)
                    .ToDictionary(i => app[i], i => Data(app, i, random)));
        }
    }

    static MethodData Data(Method[] app, int index, Random random)
    {
        var data = new MethodData();
        if (index % 20 == 0)
        {
            data.Weight = random.Next(1, 1000);
            data.Calls = new() { [app[(index + random.Next(4)) % app.Length]] = random.Next(1, 100) };
        }
        if (index % 20 == 1)
            data.Schema = [.. Enumerable.Range(0, 1 + index % 7).Select(edge =>
                new Element(9 * edge, Element.EdgeCount, 1, 9 * edge + 9, [(long)random.Next(10_000)]))];
        if (index % 200 == 1)
            data.Schema!.AddRange(
                new Element(4, Element.HandleCount, 1, int.MinValue, [32L]),
                new Element(4, Element.TypeHistogram, 32, int.MinValue,
                    [.. Enumerable.Range(0, 32).Select(_ => app[(index + random.Next(8) / 7) % app.Length].Owner)]));
        return data;
    }
}
