// REBUILT stands for a later version, and INITIALIZED for one that has gained a module initializer.
public static class Plain
{
#if INITIALIZED
    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Initialize() => Witness.Say("a new initializer");
#endif

#if REBUILT
    public static string Describe() => "rebuilt";
#else
    public static string Describe() => Name();

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    static string Name() => "plain";
#endif

    public static T Echo<T>(T value) => Inlined.IsTrue() ? value : default;

    static class Inlined
    {
#if REBUILT
        static Inlined() => Witness.Say("a new static constructor");
#endif
        public static bool IsTrue() => true;
    }

    public class Box<T> : System.ICloneable
    {
        public object Clone() => "a box";
    }
}
