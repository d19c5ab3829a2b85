using System;

namespace AotKit.Preload;

// A module that defines some of the steps. While it is the recorded one, the runtime can find them by number, which
// saves it a search by name.
internal sealed class Home(int typeToken, Guid id)
{
    public ModuleHandle Module;
    private bool isChecked, isUnchanged;

    // This loads the first type that the list has of the module.
    public bool IsUnchanged(ModuleHandle list)
    {
        if (isChecked)
            return isUnchanged;
        isChecked = true;
        RuntimeTypeHandle type = list.ResolveTypeHandle(typeToken);
        Module = type.GetModuleHandle();
        return isUnchanged = Type.GetTypeFromHandle(type).Module.ModuleVersionId == id;
    }
}
