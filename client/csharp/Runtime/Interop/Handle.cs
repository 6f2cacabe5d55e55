using System;
using System.Runtime.InteropServices;

namespace Phalanx.Interop
{
    /// <summary>
    /// Owns one handle of the library's at a time. Taking another in its place is what lets each
    /// tick's frame come without garbage.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Func<IntPtr, ErrorCode> close;

        public Handle(IntPtr value, Func<IntPtr, ErrorCode> close)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            this.close = close;
            SetHandle(value);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Rises whenever the memory that the library has lent out may move.</summary>
        public long Generation { get; private set; }

        public void EndLeases() => Generation++;

        public void Replace(IntPtr value)
        {
            EndLeases();
            if (!IsInvalid && !IsClosed)
            {
                close(handle);
            }
            SetHandle(value);
        }

        protected override void Dispose(bool disposing)
        {
            EndLeases();
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle() => close(handle) == ErrorCode.Ok;
    }
}
