using static AotKit.Native;

namespace AotKit;

/// <summary>The changes that would make a published app smaller, as <c>aotkit shrink</c> lists them.</summary>
/// <param name="TotalBytes">The app's size on disk.</param>
/// <param name="SavedBytes">What the savings that are in the total would save together.</param>
/// <param name="MeasuredBytes">What a publish with all of those saved, if that was measured.</param>
/// <param name="Savings">The changes, with the largest first.</param>
/// <param name="Warnings">What could not be read or measured.</param>
public sealed record ShrinkAdvice(long TotalBytes, long SavedBytes, long? MeasuredBytes, IReadOnlyList<Saving> Savings,
    IReadOnlyList<AotKitWarning> Warnings)
{
    /// <summary>Advises on a project's folder, or on a published folder, program or archive.</summary>
    /// <exception cref="AotKitException">It is missing, damaged or of another kind.</exception>
    public static unsafe ShrinkAdvice For(string path, ShrinkSettings? settings = null)
    {
        Session.CheckPath(path);
        settings ??= new ShrinkSettings();
        using var texts = new NativeTexts();
        var options = new ShrinkOptions
        {
            Size = (nuint)sizeof(ShrinkOptions),
            Traces = texts.ListOf(settings.Traces),
            Runtime = texts.Of(settings.Runtime),
            PublishArguments = texts.ListOf(settings.PublishArguments),
            Measure = settings.Measure,
        };
        using var session = new Session();
        using var report = new Report(session.Checked(aotkit_shrink(session.Context, path, &options)));
        var savings = report.Rows(row => new Saving(row.Text("name"u8), row.Integer("bytes"u8), row.Text("basis"u8),
            row.Text("cost"u8), row.Text("line"u8), row.Text("kind"u8), row.Integer("in_total"u8) != 0,
            row.IntegerIfAny("measured_bytes"u8)));
        return new ShrinkAdvice(report.Summary("total_bytes"u8) ?? 0, report.Summary("saved_bytes"u8) ?? 0,
            report.Summary("measured_bytes"u8), savings, session.Warnings());
    }
}

/// <summary>The options of <see cref="ShrinkAdvice.For"/>.</summary>
public sealed record ShrinkSettings
{
    /// <summary>Traces of the app at work, which show the assemblies that it never loaded.</summary>
    public IReadOnlyList<string> Traces { get; init; } = [];
    /// <summary>Where the app will run, such as linux-x64. The default is this machine.</summary>
    public string? Runtime { get; init; }
    /// <summary>Publishes the project with each setting, into temporary folders, to see what it really saves.</summary>
    public bool Measure { get; init; }
    /// <summary>More arguments for those publishes.</summary>
    public IReadOnlyList<string> PublishArguments { get; init; } = [];
}

/// <summary>One change, with the same values as a row of the command's JSON. <paramref name="Line"/> is what to paste
/// into the project, or is empty.</summary>
public readonly record struct Saving(string Name, long Bytes, string Basis, string Cost, string Line, string Kind,
    bool InTotal, long? MeasuredBytes);
