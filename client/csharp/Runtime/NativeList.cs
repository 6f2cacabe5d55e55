using System;
using System.Collections;
using System.Collections.Generic;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>A list in the library's memory. Each entry that you read is a copy to keep.</summary>
    public readonly unsafe struct NativeList<T> : IReadOnlyList<T>
    {
        private readonly Lease lease;
        private readonly IntPtr items;
        private readonly Func<IntPtr, int, T> copy;

        internal NativeList(Lease lease, void* items, long count, Func<IntPtr, int, T> copy)
        {
            this.lease = lease;
            this.items = (IntPtr)items;
            this.copy = copy;
            Count = checked((int)count);
        }

        public int Count { get; }

        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count)
                {
                    throw new ArgumentOutOfRangeException(nameof(index));
                }
                lease.Check();
                return copy(items, index);
            }
        }

        public T[] ToArray()
        {
            var array = new T[Count];
            for (int i = 0; i < Count; i++)
            {
                array[i] = this[i];
            }
            return array;
        }

        public Enumerator GetEnumerator() => new(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>A struct, so that <c>foreach</c> makes no garbage.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly NativeList<T> list;
            private int taken;

            internal Enumerator(NativeList<T> list)
            {
                this.list = list;
                taken = 0;
            }

            public readonly T Current => list[taken - 1];

            readonly object? IEnumerator.Current => Current;

            public bool MoveNext() => ++taken <= list.Count;

            public void Reset() => taken = 0;

            public readonly void Dispose()
            {
            }
        }
    }
}
