using static AotKit.Native;

namespace AotKit;

// A native report. Keys are UTF-8 literals, which end in a null byte.
internal readonly unsafe struct Report(nint report) : IDisposable
{
    public static Report Diff(Session session, string before, string after, ReadOnlySpan<byte> by, bool skipGraph)
    {
        Session.CheckPath(before);
        Session.CheckPath(after);
        fixed (byte* grouping = by)
        {
            var options = new DiffOptions { Size = (nuint)sizeof(DiffOptions), By = grouping, SkipGraph = skipGraph };
            return new Report(session.Checked(aotkit_diff(session.Context, before, after, &options)));
        }
    }

    // aotkit_diff compares two files of any one kind.
    public static AotKitException OtherKind(string path, string wanted) =>
        new(AotKitError.Unsupported, $"{path}: this is not a {wanted}");

    public long? Summary(ReadOnlySpan<byte> key)
    {
        fixed (byte* name = key)
            return aotkit_report_summary(report, name) is { Type: not 0 } field ? field.Integer : null;
    }

    public T[] Rows<T>(Func<Row, T> convert)
    {
        var rows = new T[(int)aotkit_report_rows(report)];
        for (int i = 0; i < rows.Length; i++)
            rows[i] = convert(new Row(report, (nuint)i));
        return rows;
    }

    public void Dispose() => aotkit_report_free(report);

    public readonly struct Row(nint report, nuint index)
    {
        public long Integer(ReadOnlySpan<byte> key) => Cell(key).Integer;
        public long? IntegerIfAny(ReadOnlySpan<byte> key) => Cell(key) is { Type: not 0 } cell ? cell.Integer : null;
        public double? Real(ReadOnlySpan<byte> key) => Cell(key) is { Type: not 0 } cell ? cell.Real : null;
        public string Text(ReadOnlySpan<byte> key) => Native.Text(Cell(key).Text);

        private Value Cell(ReadOnlySpan<byte> key)
        {
            fixed (byte* name = key)
                return aotkit_report_cell(report, index, name);
        }
    }
}
