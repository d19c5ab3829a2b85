// The rebuilt struct has the same size and alignment, but is passed in other registers.
#if REBUILT
public record struct Pair(float First, float Second);
#else
public record struct Pair(int First, int Second);
#endif
