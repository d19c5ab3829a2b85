using ProfilePeer;

switch (args)
{
    case ["scan", var output, .. var assemblies]:
        ProfileWriter.Write(output, new Scanner(assemblies).SelectAll().ToDictionary(m => m, _ => new MethodData()));
        return 0;
    case ["merge", var output, .. var inputs]:
        var sum = new Dictionary<Method, MethodData>();
        foreach (var (method, data) in inputs.SelectMany(ProfileReader.Read))
            if (!sum.TryAdd(method, data))
                sum[method].Add(data);
        ProfileWriter.Write(output, sum);
        return 0;
    case ["totals", var input]:
        foreach (var total in ProfileReader.Read(input).CountBy(r => r.Method.Owner.Key[..(r.Method.Owner.Key.IndexOf(']') + 1)]))
            Console.WriteLine(total);
        return 0;
    case ["diff", var before, var after]:
        var differing = ProfileReader.Read(before).Select(r => r.Method).ToHashSet();
        differing.SymmetricExceptWith(ProfileReader.Read(after).Select(r => r.Method));
        Console.WriteLine(differing.Count);
        return 0;
    case ["fleet", var input, var profiles, var methods, var folder]:
        Fleet.Write([.. ProfileReader.Read(input).Select(r => r.Method)], int.Parse(profiles), int.Parse(methods), folder);
        return 0;
    case ["jittrace", var file, var folder]:
        return JitTrace.Prepare(file, folder);
    default:
        Console.Error.WriteLine(
            "scan OUTPUT ASSEMBLY... | merge OUTPUT PROFILE... | totals PROFILE | diff BEFORE AFTER | " +
            "fleet PROFILE COUNT METHODS FOLDER | jittrace FILE FOLDER");
        return 2;
}
