using System;
using System.Diagnostics;
using System.Threading;

// The runtime calls this before Main, because the app's runtimeconfig.json names this assembly.
internal static class StartupHook
{
    public static void Initialize()
    {
        string setting = Environment.GetEnvironmentVariable("AOTKIT_PRELOAD");
        // While `tune` records what to preload, the list has no steps, and nothing must depend on which thread is faster.
        if (setting == "record")
            AotKit.Preload.Player.Start();
        // The count heeds the processor limit of a container. A debugger would stop at the player's exceptions.
        else if (Environment.ProcessorCount > 1 && setting != "0" && !Debugger.IsAttached)
            StartThread();
    }

    private static void StartThread()
    {
        try
        {
            new Thread(AotKit.Preload.Player.Start) { IsBackground = true, Name = "aotkit preload" }.UnsafeStart();
        }
        catch (Exception)
        {
            // The process may have reached its limit of threads, and the app works without this one.
        }
    }
}
