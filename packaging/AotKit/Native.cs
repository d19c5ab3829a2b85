using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

namespace AotKit;

// The declarations of include/aotkit that this library uses, under their C names. tests/unit/test_binding.c reads
// this file, and compares it with the headers.
internal static unsafe partial class Native
{
    // Without the prefix, Windows would find the managed AotKit.dll.
    private const string Library = "libaotkit";

#pragma warning disable CS0649 // The C side fills these, or takes zero for the default.
    internal struct Warning
    {
        public byte* Code, Message;
        public long Count;
    }

    internal struct Value
    {
        public int Type;
        public long Integer;
        public double Real;
        public byte* Text;
    }

    internal struct SizeItem
    {
        public SizeKind Kind;
        public bool NeverRan;
        public long Bytes, CodeBytes, GcBytes, EhBytes, SavedBytes;
        public nuint NameSize, TypeSize;
        public byte* Name, Assembly, Namespace, Type, FoldedInto;
    }

    internal struct SizesInputs
    {
        public nuint Size;
        public byte* Binary;
        public byte** References, Traces;
        public bool Outline, Deferred;
        public long View;
    }

    internal struct SizeOptions
    {
        public nuint Size;
        public byte* By;
        public uint Depth;
        public nuint Rows;
        public byte** Includes, Excludes, Assemblies, Namespaces, Kinds;
        public bool Retained;
    }

    internal struct DiffOptions
    {
        public nuint Size;
        public byte* By;
        public byte** Includes, Excludes, References;
        public byte* Until;
        public byte** Assemblies, Namespaces, Kinds;
        public nuint Rows, LongestName;
        public bool SkipGraph;
        public uint Process, BaselineProcess;
        public byte* ProcessName, BaselineProcessName;
        public long View;
    }

    internal struct ShrinkOptions
    {
        public nuint Size;
        public byte** Traces;
        public byte* Runtime;
        public byte** PublishArguments;
        public bool Measure;
    }

    internal struct ProfileMethod
    {
        public byte* Assembly, Name;
        public double ExclusiveWeight;
        public nuint Callees, InstrumentationElements;
    }
#pragma warning restore CS0649

    internal static string Text(byte* text) => Marshal.PtrToStringUTF8((nint)text) ?? "";

    [DllImport(Library)] internal static extern nint aotkit_context_new();
    [DllImport(Library)] internal static extern void aotkit_context_free(nint context);
    [DllImport(Library)] internal static extern AotKitError aotkit_error(nint context);
    [DllImport(Library)] internal static extern byte* aotkit_error_message(nint context);
    [DllImport(Library)] internal static extern bool aotkit_warning_at(nint context, nuint index, Warning* warning);

    [DllImport(Library)] internal static extern nuint aotkit_report_rows(nint report);
    [DllImport(Library)] internal static extern Value aotkit_report_summary(nint report, byte* key);
    [DllImport(Library)] internal static extern Value aotkit_report_cell(nint report, nuint row, byte* key);
    [DllImport(Library)] internal static extern void aotkit_report_free(nint report);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    internal static partial nint aotkit_diff(nint context, string before, string after, DiffOptions* options);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    internal static partial nint aotkit_sizes_open(nint context, string path, SizesInputs* inputs);
    [DllImport(Library)] internal static extern void aotkit_sizes_free(nint sizes);
    [DllImport(Library)] internal static extern bool aotkit_sizes_are_intact(nint sizes);
    [DllImport(Library)] internal static extern uint aotkit_sizes_major_version(nint sizes);
    [DllImport(Library)] internal static extern uint aotkit_sizes_minor_version(nint sizes);
    [DllImport(Library)] internal static extern long aotkit_sizes_total(nint sizes);
    [DllImport(Library)] internal static extern nuint aotkit_sizes_count(nint sizes);
    [DllImport(Library)] internal static extern bool aotkit_sizes_item(nint sizes, nuint index, SizeItem* item);
    [DllImport(Library)] internal static extern nint aotkit_sizes_report(nint sizes, SizeOptions* options);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    internal static partial nint aotkit_shrink(nint context, string path, ShrinkOptions* options);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    internal static partial nint aotkit_profile_open(nint context, string path);
    [DllImport(Library)] internal static extern void aotkit_profile_free(nint profile);
    [DllImport(Library)] internal static extern nuint aotkit_profile_methods(nint profile);
    [DllImport(Library)] internal static extern bool aotkit_profile_method_at(nint profile, nuint index, ProfileMethod* method);
    [DllImport(Library)] internal static extern nint aotkit_profile_report(nint profile);
}
