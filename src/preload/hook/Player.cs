using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace AotKit.Preload;

// Loads the recorded types, and finds or compiles the code of the recorded methods, ahead of the app. It calls none of
// them. `aotkit jit` knows this thread by the name of this class.
internal sealed class Player(PreloadList list)
{
    private const int MostFailures = 200, MostWaits = 1000, StepsBetweenLooks = 64;
    private const int Leap = 200, CollationLead = 1000;

    private readonly Gates gates = new Gates(list);
    private readonly Pace pace = new Pace();
    private readonly Step[] steps = list.Steps;
    private readonly bool[] isLeftToApp = new bool[list.Steps.Length];
    private bool hasLeapt, needsCollation = list.CollationStep != 0;
    private int failures, played, leaptTo;

    public static void Start()
    {
        try
        {
            if (PreloadList.Open() is PreloadList list)
                new Player(list).Play();
        }
        catch (Exception)
        {
            // The app loads the rest by itself.
        }
    }

    // With nothing else to do, the player turns to what it has leapt over, since the app may be waiting for something.
    // Steps that are held back get about six seconds for their gates to open.
    private void Play()
    {
        // The recording ran with that image, and the JIT's code for the same methods may touch other things.
        gates.DistrustsRecording |= list.Generics is not null && !gates.AreShut && !list.Generics.TryTurnOn();
        for (int first = 0, waits = 0; waits < MostWaits && !gates.AreShut && (first < steps.Length || hasLeapt);)
        {
            int playedBefore = played;
            LookAround(first, isHolding: true);
            first = PlayFrom(first);
            if (played > playedBefore)
                continue;
            if (hasLeapt)
            {
                Array.Clear(isLeftToApp);
                (hasLeapt, first) = (false, 0);
            }
            else if (first < steps.Length)
                Thread.Sleep(1 + waits++ / 100);
        }
    }

    // Gives the first step that was held back. That one is the most urgent, so the pass ends once it may go.
    private int PlayFrom(int first)
    {
        int held = steps.Length;
        for (int step = first; step < steps.Length && !gates.AreShut; step++)
        {
            if (steps[step].Kind == StepKind.Done || isLeftToApp[step])
                continue;
            if (!MayPlay(step))
            {
                if (gates.AreBarred(steps[step].Condition) || gates.AreBarred(steps[step].WaryCondition))
                    steps[step].Kind = StepKind.Done;
                else
                    held = Math.Min(held, step);
                continue;
            }
            PlayStep(ref steps[step]);
            if (pace.IsCaughtUp)
                LeapFrom(step);
            if (played % StepsBetweenLooks == 0)
                LookAround(step, isHolding: held < steps.Length);
            if (held < steps.Length && MayPlay(held))
                break;
        }
        return held;
    }

    private void LeapFrom(int step)
    {
        pace.Forget();
        if (step < leaptTo)
            return;
        hasLeapt = true;
        for (leaptTo = Math.Min(steps.Length, step + Leap); step < leaptTo; step++)
            isLeftToApp[step] = true;
    }

    private void LookAround(int step, bool isHolding)
    {
        if (isHolding)
            gates.NoteAppsLoads();
        if (needsCollation && step + CollationLead >= list.CollationStep)
            needsCollation = !Collation.TryPrepare();
    }

    // The first condition comes first, because opening its gates may reveal that an assembly has changed.
    private bool MayPlay(int step) =>
        gates.AreOpen(steps[step].Condition) && (!gates.DistrustsRecording || gates.AreOpen(steps[step].WaryCondition));

    private void PlayStep(ref Step step)
    {
        StepKind kind = step.Kind;
        step.Kind = StepKind.Done;
        played++;
        // Only a list that is out of date names things that do not exist.
        gates.AreShut |= Listeners.WatchLoads || ((gates.DistrustsRecording || failures > 0) && Listeners.WatchExceptions);
        if (gates.AreShut || (kind != StepKind.Type && gates.MayRevealAssembly(step.WaryCondition)))
            return;
        try
        {
            bool isAtHome = step.Home != 0 && list.Homes[step.Home].IsUnchanged(list.Module);
            ModuleHandle module = isAtHome ? list.Homes[step.Home].Module : list.Module;
            int token = isAtHome ? step.HomeToken : step.Token;
            if (kind == StepKind.Type)
                module.ResolveTypeHandle(token);
            else
                Prepare(module.ResolveMethodHandle(token), kind);
        }
        catch (Exception)
        {
            gates.AreShut |= ++failures == MostFailures;
        }
    }

    private void Prepare(RuntimeMethodHandle method, StepKind kind)
    {
        if (pace.NoteWhetherDone(method))
            return;
        // PrepareMethod takes a virtual method to be ready as long as nothing has asked for its address.
        if (kind == StepKind.VirtualMethod)
            method.GetFunctionPointer();
        RuntimeHelpers.PrepareMethod(method);
    }
}
