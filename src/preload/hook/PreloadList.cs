using System;
using System.Reflection;

namespace AotKit.Preload;

internal enum StepKind { Type, Method, VirtualMethod, Done }

// The list's bytes are copied into these, so the compiler sees no assignments.
#pragma warning disable CS0649
internal struct Step
{
    // A reference in the list, which gives the name.
    public int Token;
    // The number of the home that defines the thing, and its token there. The number is 0 if it has no definition.
    public int Home, HomeToken;
    public StepKind Kind;
    // The second condition is for when the recording is distrusted.
    public int Condition, WaryCondition;
}
#pragma warning restore CS0649

// The list of what to load. src/preload/list_file.c writes it, and describes its layout.
internal sealed class PreloadList
{
    private const string Name = "AotKit.Preload.List";
    private const int Version = 4, PlanToken = 0x11000001;

    // The steps are tokens of this module.
    public ModuleHandle Module;
    public Guid CoreLibrary;
    public bool FollowsApp, AppChoosesGlobalization;
    public string FrameworkNames;
    public Generics Generics; // null if the app was tuned without that image
    public ListedAssembly[] Assemblies;
    public int[][] Conditions;
    public int CollationStep;
    public Step[] Steps;
    public Home[] Homes;

    private byte[] bytes;
    private int position;

    // Gives null if the list is missing or damaged, or was made for another version of .NET.
    public static PreloadList Open()
    {
        Module module = FindAssembly()?.ManifestModule;
        if (module is null)
            return null;
        var list = new PreloadList { Module = module.ModuleHandle, bytes = module.ResolveSignature(PlanToken) };
        if (list.ReadNumber() != Version || list.ReadNumber() != Environment.Version.Major)
            return null;
        list.ReadPlan();
        return list;
    }

    private static Assembly FindAssembly() =>
        Host.FindAdded(Name) is HostFile file && (file.IsCompressed || file.IsIntact()) ? file.Load(Name) : null;

    private void ReadPlan()
    {
        FollowsApp = ReadNumber() != 0;
        AppChoosesGlobalization = ReadNumber() != 0;
        CoreLibrary = ReadId();
        FrameworkNames = ReadText();
        Generics = ReadNumber() != 0 ? ReadGenerics() : null;
        Assemblies = new ListedAssembly[ReadNumber()];
        for (int i = 0; i < Assemblies.Length; i++)
            Assemblies[i] = new ListedAssembly(ReadText(), ReadText(), ReadText(), ReadId(), (AssemblyTraits)ReadNumber());
        Conditions = new int[ReadNumber()][];
        for (int i = 0; i < Conditions.Length; i++)
            Conditions[i] = ReadNumbers();
        CollationStep = ReadNumber();
        Steps = ReadSteps();
        Homes = new Home[1 + ReadNumber()];
        for (int i = 1; i < Homes.Length; i++)
            Homes[i] = new Home(ReadNumber(), ReadId());
    }

    private Generics ReadGenerics()
    {
        var sources = new string[ReadNumber()];
        var stamps = new int[sources.Length];
        for (int i = 0; i < sources.Length; i++)
            (sources[i], stamps[i]) = (ReadText(), ReadNumber());
        return new Generics(sources, stamps);
    }

    private unsafe Step[] ReadSteps()
    {
        var steps = new Step[ReadNumber()];
        int size = sizeof(Step) * steps.Length;
        fixed (void* from = &bytes[Skip(size)], to = steps)
            Buffer.MemoryCopy(from, to, size, size);
        return steps;
    }

    private int ReadNumber() => BitConverter.ToInt32(bytes, Skip(4));

    private Guid ReadId() => new Guid(new ReadOnlySpan<byte>(bytes, Skip(16), 16));

    private string ReadText()
    {
        int size = ReadNumber();
        return System.Text.Encoding.UTF8.GetString(bytes, Skip(size), size);
    }

    private int[] ReadNumbers()
    {
        var numbers = new int[ReadNumber()];
        Buffer.BlockCopy(bytes, Skip(4 * numbers.Length), numbers, 0, 4 * numbers.Length);
        return numbers;
    }

    private int Skip(int size) => (position += size) - size;
}
