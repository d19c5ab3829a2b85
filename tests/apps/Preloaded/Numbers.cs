// The runtime looks for this native library as soon as it prepares a caller.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

// Looking at the first method of this assembly would load another.
public class Unused : Plain.Box<int>
{
    public static object Make() => new Unused();
}

public static class Numbers
{
    public static int Absolute<T>(int value) => abs(value);

    public static long Absolute(long value) => Inlined(value);

    static long Inlined(long value) => llabs(value);

    [DllImport("numbers"), UnmanagedCallConv(CallConvs = [typeof(CallConvSuppressGCTransition)])]
    static extern int abs(int value);

    [DllImport("numbers"), SuppressGCTransition]
    static extern long llabs(long value);
}
