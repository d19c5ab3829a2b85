public class Initialized
{
    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Initialize() => Witness.Say("a library's initializer");

    public static T Same<T>(T value) => value;

    public override string ToString() => "initialized";
}
