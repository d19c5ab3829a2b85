using System;
using System.Reflection;
using System.Runtime.Loader;

namespace AotKit.Preload;

// Decides when a step is safe. A condition is a list of gates, and each listed assembly has two of them: one opens when
// it has been loaded and checked, and the next when the app has run its module initializer.
internal sealed class Gates(PreloadList list)
{
    private readonly int[] passed = new int[list.Conditions.Length];
    private bool isRebuilt, hasCheckedAll;

    // The recording shows what a step touches only while the code is the same, and is compiled in the same way.
    // Otherwise a step must wait for every module initializer that its assemblies could reach.
    public bool DistrustsRecording = list.CoreLibrary != typeof(object).Module.ModuleVersionId || IsOff("ReadyToRun");

    // Nothing more may be loaded. Without tiers, code that is compiled early would stay, and would be the worse for it.
    public bool AreShut = IsOff("TieredCompilation") || IsOff("TC_QuickJit");

    private static bool IsOff(string setting) =>
        (Environment.GetEnvironmentVariable("DOTNET_" + setting) ?? Environment.GetEnvironmentVariable("COMPlus_" + setting)) == "0";

    public bool AreOpen(int condition)
    {
        int[] gates = list.Conditions[condition];
        while (MayGoOn())
        {
            if (passed[condition] == gates.Length)
                return true;
            if (!IsOpen(gates[passed[condition]]))
                break;
            passed[condition]++;
        }
        return false;
    }

    // Whether AreOpen has stopped at a gate that will never open.
    public bool AreBarred(int condition) =>
        passed[condition] < list.Conditions[condition].Length && list.Assemblies[list.Conditions[condition][passed[condition]] / 2].IsBarred;

    // The JIT loads the assemblies of a method's callees, which the recorded, precompiled code may have left for later.
    public bool MayRevealAssembly(int condition) => list.FollowsApp && DistrustsRecording && list.Conditions[condition].Length > 0;

    // A list that is out of date causes exceptions, and wording one uses a culture.
    private bool MayGoOn()
    {
        if (DistrustsRecording && list.AppChoosesGlobalization && !Collation.AreSettingsRead)
            return false;
        if (isRebuilt && !hasCheckedAll)
            CheckAll();
        return !AreShut;
    }

    // An app that lists its assemblies must see no more of its own than it has loaded itself. Rebuilt code might load
    // others, so the steps that could reach it are left to the app.
    public void NoteAppsLoads()
    {
        if (!list.FollowsApp)
            return;
        foreach (Assembly assembly in AppDomain.CurrentDomain.GetAssemblies())
            if (Find(assembly.FullName) is ListedAssembly listed && AssemblyLoadContext.GetLoadContext(assembly) == AssemblyLoadContext.Default)
            {
                listed.Loaded = assembly;
                listed.IsBarred = listed.HasChanged;
                AreShut |= listed.IsBarred && !listed.KeepsItsLimits(list.FrameworkNames);
                if (list.Generics is not null && !AreShut && listed.IsPresent)
                    Generics.Introduce(listed.Name);
            }
    }

    private ListedAssembly Find(string fullName)
    {
        int length = fullName.IndexOf(',');
        foreach (ListedAssembly listed in list.Assemblies)
            if (listed.Name.Length == length && listed.Loaded is null && !listed.Is(AssemblyTraits.IsPlugIn) &&
                string.CompareOrdinal(fullName, 0, listed.Name, 0, length) == 0)
                return listed;
        return null;
    }

    private bool IsOpen(int gate)
    {
        ListedAssembly assembly = list.Assemblies[gate / 2];
        if (assembly.Loaded is null && !list.FollowsApp && Load(assembly) && assembly.HasChanged)
            isRebuilt = DistrustsRecording = true;
        return assembly.Loaded is not null && !assembly.IsBarred && (gate % 2 == 0 || assembly.HasRunInitializer());
    }

    private bool Load(ListedAssembly assembly)
    {
        if (assembly.Is(AssemblyTraits.IsPlugIn))
            return false;
        AreShut = AreShut || !assembly.IsPresent || Listeners.WatchLoads;
        if (!AreShut)
            assembly.Loaded ??= Host.Load(assembly.Name);
        return !AreShut;
    }

    // A rebuilt assembly may use any other, and that may have been rebuilt too.
    private void CheckAll()
    {
        hasCheckedAll = true;
        AreShut |= Listeners.WatchExceptions;
        foreach (ListedAssembly assembly in list.Assemblies)
            if (Load(assembly) && assembly.HasChanged && !assembly.KeepsItsLimits(list.FrameworkNames))
                AreShut = true;
    }
}
