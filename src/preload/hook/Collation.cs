using System;
using System.Globalization;

namespace AotKit.Preload;

// The first comparison that ignores case makes ICU build tables for several milliseconds, which all cultures then share.
internal static class Collation
{
    private static readonly Type Settings = typeof(object).Assembly.GetType("System.Globalization.GlobalizationMode+Settings");

    // An app may choose its globalization settings in code, so ICU is used only once the runtime has read those.
    public static bool TryPrepare()
    {
        if (Settings is null || !StaticConstructors.HasRun(Settings.TypeHandle.Value))
            return false;
        CultureInfo.InvariantCulture.CompareInfo.Compare("a", "\u00E9", CompareOptions.IgnoreCase);
        return true;
    }
}
