using System;

namespace Phalanx.Interop
{
    /// <summary>
    /// One object that stands for its owner's present frame or world, tick after tick. The handle
    /// is opened when it is first wanted.
    /// </summary>
    internal sealed class Loan<T>
        where T : NativeObject
    {
        private readonly Func<IntPtr> open;
        private readonly Func<IntPtr, T> wrap;
        private T? lent;

        public Loan(Func<IntPtr> open, Func<IntPtr, T> wrap)
        {
            this.open = open;
            this.wrap = wrap;
        }

        public T Present
        {
            get
            {
                if (lent == null || lent.Handle.IsClosed)
                {
                    lent = OpenOwn();
                }
                else if (lent.Handle.IsInvalid)
                {
                    lent.Handle.Replace(open());
                }
                return lent;
            }
        }

        public T OpenOwn() => wrap(open());

        public void End() => lent?.Handle.Replace(IntPtr.Zero);
    }
}
