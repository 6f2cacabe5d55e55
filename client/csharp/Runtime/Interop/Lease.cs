using System;

namespace Phalanx.Interop
{
    /// <summary>
    /// The right to read a handle's memory until it moves. The default never ends, and is for
    /// copying at once.
    /// </summary>
    internal readonly unsafe struct Lease
    {
        private readonly Handle? owner;
        private readonly long generation;

        public Lease(Handle owner)
        {
            this.owner = owner;
            generation = owner.Generation;
        }

        public void Check()
        {
            if (owner != null && owner.Generation != generation)
            {
                throw new InvalidOperationException(
                    "This view is out of date: its source has stepped, polled or been disposed.");
            }
        }

        public ReadOnlySpan<T> Span<T>(void* items, long count)
            where T : unmanaged
        {
            Check();
            return items == null ? default : new ReadOnlySpan<T>(items, checked((int)count));
        }

        public string Text(byte* text)
        {
            Check();
            return Utf8.Read(text);
        }
    }
}
