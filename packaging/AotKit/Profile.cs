using System.Runtime.CompilerServices;
using static AotKit.Native;

namespace AotKit;

/// <summary>A method of a profile, named as dotnet-pgo's dump names it.</summary>
public readonly record struct ProfileMethod(string Name, string Assembly, double ExclusiveWeight, int Callees, int InstrumentationElements);

/// <summary>The number of methods that a profile has in one assembly.</summary>
public readonly record struct ProfileTotal(string Assembly, long Methods);

/// <summary>A method that differs. The overlap is the share of its counts that both profiles place alike.</summary>
public readonly record struct ProfileChange(string Name, string Assembly, string Change, double? OverlapPercent);

/// <summary>How many methods came and went, and the methods that differ.</summary>
public sealed record ProfileDiff(long AddedMethods, long RemovedMethods, IReadOnlyList<ProfileChange> Changes, IReadOnlyList<AotKitWarning> Warnings);

/// <summary>A .mibc profile. Threads may share one.</summary>
public sealed class Profile : IDisposable
{
    private readonly Session session;
    private RepeatedText assembly;

    private Profile(Session session)
    {
        this.session = session;
        using var lease = session.Enter();
        Count = (int)aotkit_profile_methods(session.File);
    }

    /// <summary>Reads a .mibc, zipped or bare.</summary>
    /// <exception cref="AotKitException">It is missing, damaged or of another kind.</exception>
    public static unsafe Profile Open(string path) => new(Session.Open(path, &aotkit_profile_open, &aotkit_profile_free));

    /// <summary>The number of methods.</summary>
    public int Count { get; }

    /// <summary>What could not be read.</summary>
    public IReadOnlyList<AotKitWarning> Warnings => session.Warnings();

    /// <summary>Every method, read as it is asked for.</summary>
    public IEnumerable<ProfileMethod> Methods => new Batched<ProfileMethod>(Read);

    /// <summary>The methods of each assembly.</summary>
    public IReadOnlyList<ProfileTotal> Totals()
    {
        using var lease = session.Enter();
        using var report = new Report(session.Checked(aotkit_profile_report(session.File)));
        return report.Rows(row => new ProfileTotal(row.Text("name"u8), row.Integer("methods"u8)));
    }

    /// <summary>Compares two profiles by method.</summary>
    /// <exception cref="AotKitException">One is missing, damaged or of another kind.</exception>
    public static ProfileDiff Diff(string before, string after)
    {
        using var session = new Session();
        using var report = Report.Diff(session, before, after, "method"u8, skipGraph: false);
        if (report.Summary("compared_methods"u8) is null)
            throw Report.OtherKind(before, ".mibc profile");
        var changes = report.Rows(row =>
            new ProfileChange(row.Text("name"u8), row.Text("assembly"u8), row.Text("change"u8), row.Real("overlap_percent"u8)));
        return new ProfileDiff(report.Summary("added_methods"u8) ?? 0, report.Summary("removed_methods"u8) ?? 0, changes, session.Warnings());
    }

    /// <summary>Frees the profile's memory.</summary>
    public void Dispose() => session.Dispose();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private unsafe int Read(int first, ProfileMethod[] batch)
    {
        using var lease = session.Enter();
        Native.ProfileMethod method;
        int count = 0;
        while (count < batch.Length && aotkit_profile_method_at(session.File, (nuint)(first + count), &method))
            batch[count++] = new ProfileMethod(Text(method.Name), assembly.Of(method.Assembly), method.ExclusiveWeight,
                (int)method.Callees, (int)method.InstrumentationElements);
        return count;
    }
}
