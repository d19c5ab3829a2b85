using System;
using System.Globalization;

namespace AotKit.Preload;

// The first comparison that ignores case makes ICU build tables for several milliseconds, which all cultures then share.
internal static class Collation
{
    private static readonly Type Settings = typeof(object).Assembly.GetType("System.Globalization.GlobalizationMode+Settings");

    // An app may choose its globalization settings in code, until the first use of a culture makes the runtime read them.
    public static bool AreSettingsRead => Settings is not null && StaticConstructors.HasRun(Settings.TypeHandle.Value);

    public static bool TryPrepare()
    {
        if (!AreSettingsRead)
            return false;
        CultureInfo.InvariantCulture.CompareInfo.Compare("a", "\u00E9", CompareOptions.IgnoreCase);
        return true;
    }
}
