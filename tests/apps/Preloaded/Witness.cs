// Every assembly of this app has a copy.
using System;

static class Witness
{
    public static string Say(string what)
    {
        // The console would make the runtime read its globalization settings.
        if (Environment.GetEnvironmentVariable("SILENT") is not null)
            return ".";
        Console.WriteLine(Environment.CurrentManagedThreadId == 1 ? what : what + " ON ANOTHER THREAD");
        return ".";
    }

    public static void SayIfElsewhere(string what)
    {
        if (Environment.CurrentManagedThreadId != 1)
            Say(what);
    }
}
