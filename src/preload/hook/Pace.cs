using System.Diagnostics;
using System.Numerics;

namespace AotKit.Preload;

// Notices when the app has caught up with the player. The two would then work on the same things, and wait for each
// other's locks.
internal sealed class Pace
{
    private const int NanosecondsIfDone = 600, Window = 16, DoneInWindow = 2;

    private readonly long ticksIfDone = Stopwatch.Frequency * NanosecondsIfDone / 1_000_000_000;
    private uint wereDone;

    // Preparing a method takes next to no time if the app has done it already.
    public void NotePreparation(long ticks) => wereDone = (wereDone << 1 | (ticks < ticksIfDone ? 1u : 0)) & ((1u << Window) - 1);

    public bool IsCaughtUp => BitOperations.PopCount(wereDone) >= DoneInWindow;

    public void Forget() => wereDone = 0;
}
