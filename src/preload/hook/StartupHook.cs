using System;
using System.Diagnostics;
using System.Threading;

// The runtime calls this before Main, because the app's runtimeconfig.json names this assembly.
internal static class StartupHook
{
    public static void Initialize()
    {
        string setting = Environment.GetEnvironmentVariable("AOTKIT_PRELOAD");
        if (setting == "record")
            TurnOnGenerics();
        // The count heeds the processor limit of a container. A debugger would stop at the player's exceptions.
        else if (Environment.ProcessorCount > 1 && setting != "0" && !Debugger.IsAttached)
            StartThread();
    }

    // While `tune` records what to preload, nothing must depend on which of two threads is faster.
    private static void TurnOnGenerics() => AotKit.Preload.PreloadList.Open()?.Generics?.TurnOnForRecording();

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
