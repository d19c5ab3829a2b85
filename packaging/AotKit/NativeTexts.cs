using System.Runtime.InteropServices;

namespace AotKit;

// UTF-8 copies of a call's options, which last until it is disposed.
internal sealed unsafe class NativeTexts : IDisposable
{
    private readonly List<nint> blocks = [];

    public byte* Of(string? text)
    {
        if (text is null)
            return null;
        if (text.Contains('\0'))
            throw new ArgumentException("An option cannot hold a null character.", nameof(text));
        blocks.Add(Marshal.StringToCoTaskMemUTF8(text));
        return (byte*)blocks[^1];
    }

    // The list ends in a null pointer.
    public byte** ListOf(IReadOnlyList<string> texts)
    {
        blocks.Add(Marshal.AllocCoTaskMem((texts.Count + 1) * sizeof(byte*)));
        var list = (byte**)blocks[^1];
        for (int i = 0; i < texts.Count; i++)
            list[i] = Of(texts[i] ?? throw new ArgumentException("A list of options cannot hold null.", nameof(texts)));
        list[texts.Count] = null;
        return list;
    }

    public void Dispose() => blocks.ForEach(Marshal.FreeCoTaskMem);
}
