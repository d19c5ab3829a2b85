// What the stand-in for XamlC adds.
static class WovenPage
{
    public static void InitializeComponentXamlC() => Console.WriteLine("woven");
}
