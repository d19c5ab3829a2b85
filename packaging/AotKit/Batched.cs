using System.Collections;
using System.Runtime.CompilerServices;

namespace AotKit;

// Enumerates what `read` gives a batch at a time, from the index that it is passed. An iterator would run unoptimised
// for most of a short program, and copy each item once more.
internal sealed class Batched<T>(Func<int, T[], int> read) : IEnumerable<T>
{
    public IEnumerator<T> GetEnumerator() => new Enumerator(read);
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private sealed class Enumerator(Func<int, T[], int> read) : IEnumerator<T>
    {
        private readonly T[] batch = new T[256];
        private int first, count, index;

        public T Current
        {
            [MethodImpl(MethodImplOptions.AggressiveOptimization)]
            get => batch[index];
        }

        object? IEnumerator.Current => Current;

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public bool MoveNext()
        {
            if (++index < count)
                return true;
            first += count;
            (index, count) = (0, read(first, batch));
            return count > 0;
        }

        public void Reset() => first = count = 0;
        public void Dispose() { }
    }
}
