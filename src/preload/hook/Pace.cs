using System;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace AotKit.Preload;

// Notices when the app has caught up with the player. The two would then work on the same things, and wait for each
// other's locks.
internal sealed class Pace
{
    private const int Window = 16, DoneInWindow = 2;

    // No public member tells whether a method has its code. So this reads the runtime's own record, in the MethodDesc,
    // once a method of ours has shown that the record means what we take it to mean.
    private readonly bool isRecordKnown = TryRecord();
    private uint wereDone;

    public bool IsCaughtUp => BitOperations.PopCount(wereDone) >= DoneInWindow;

    public void Forget() => wereDone = 0;

    // Gives false if there is no telling, as for a generic method.
    public bool NoteWhetherDone(RuntimeMethodHandle method)
    {
        if (!isRecordKnown || !KeepsRecord(method))
            return false;
        bool isDone = HasCode(method);
        wereDone = (wereDone << 1 | (isDone ? 1u : 0)) & ((1u << Window) - 1);
        return isDone;
    }

    private static unsafe int FlagsOf(RuntimeMethodHandle method) => *(ushort*)(method.Value + 6);

    private static bool KeepsRecord(RuntimeMethodHandle method)
    {
        const int KindBits = 0x7, PlainIl = 0, HasCodeSlot = 0x20;
        return (FlagsOf(method) & (KindBits | HasCodeSlot)) == (PlainIl | HasCodeSlot);
    }

    // The slot follows 8 bytes and a pointer, and up to three more pointers that the flags announce.
    private static unsafe bool HasCode(RuntimeMethodHandle method)
    {
        const int HasEntrySlot = 0x8, OverridesExplicitly = 0x10;
        int flags = FlagsOf(method);
        return ((IntPtr*)(method.Value + 8))[1 + ((flags & HasEntrySlot) != 0 ? 1 : 0) + ((flags & OverridesExplicitly) != 0 ? 2 : 0)] != 0;
    }

    private static bool TryRecord()
    {
        RuntimeMethodHandle probe = new Action(Probe).Method.MethodHandle;
        if (!KeepsRecord(probe) || HasCode(probe))
            return false;
        RuntimeHelpers.PrepareMethod(probe);
        return HasCode(probe);
    }

    private static void Probe()
    {
    }
}
