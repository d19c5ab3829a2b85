using System.Runtime.InteropServices;
using static AotKit.Native;

namespace AotKit;

// A native context with the one file that was opened in it. They are freed together, the file first.
internal sealed unsafe class Session : SafeHandle
{
    private readonly object gate = new();
    private delegate*<nint, void> closeFile;

    public Session() : base(0, ownsHandle: true) => SetHandle(aotkit_context_new());

    public override bool IsInvalid => handle == 0;
    public nint Context => handle;
    public nint File { get; private set; }

    public static Session Open(string path, delegate*<nint, string, nint> open, delegate*<nint, void> close)
    {
        CheckPath(path);
        var session = new Session();
        try
        {
            session.File = session.Checked(open(session.Context, path));
            session.closeFile = close;
            return session;
        }
        catch
        {
            session.Dispose();
            throw;
        }
    }

    public static void CheckPath(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        if (path.Contains('\0'))
            throw new ArgumentException("A path cannot hold a null character.", nameof(path));
    }

    // Every use of Context or File is inside one: it keeps them alive, and other threads out.
    public Lease Enter() => new(this);

    public nint Checked(nint result) =>
        result != 0 ? result : throw new AotKitException(aotkit_error(handle), Text(aotkit_error_message(handle)));

    public IReadOnlyList<AotKitWarning> Warnings()
    {
        using var lease = Enter();
        var warnings = new List<AotKitWarning>();
        Warning warning;
        while (aotkit_warning_at(handle, (nuint)warnings.Count, &warning))
            warnings.Add(new AotKitWarning(Text(warning.Code), Text(warning.Message), warning.Count));
        return warnings;
    }

    protected override bool ReleaseHandle()
    {
        if (closeFile != null)
            closeFile(File);
        aotkit_context_free(handle);
        return true;
    }

    public readonly ref struct Lease
    {
        private readonly Session session;

        public Lease(Session session)
        {
            bool added = false;
            session.DangerousAddRef(ref added);
            Monitor.Enter(session.gate);
            this.session = session;
        }

        public void Dispose()
        {
            Monitor.Exit(session.gate);
            session.DangerousRelease();
        }
    }
}
