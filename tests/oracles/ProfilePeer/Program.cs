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
    case ["fleet", var input, var profiles, var methods, var folder]:
        Fleet.Write([.. ProfileReader.Read(input).Select(r => r.Method)], int.Parse(profiles), int.Parse(methods), folder);
        return 0;
    case ["jittrace", var file, var folder]:
        return JitTrace.Prepare(file, folder);
    default:
        Console.Error.WriteLine(
            "scan OUTPUT ASSEMBLY... | merge OUTPUT PROFILE... | fleet PROFILE COUNT METHODS FOLDER | jittrace FILE FOLDER");
        return 2;
}
