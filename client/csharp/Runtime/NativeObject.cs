using System;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>
    /// Something that lives in the library until it is disposed, or else finalised. Use each on one
    /// thread at a time.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(IntPtr handle, Func<IntPtr, ErrorCode> close)
        {
            Handle = new Handle(handle, close);
        }

        internal Handle Handle { get; }

        private protected Lease Lease => new(Handle);

        public void Dispose()
        {
            MoveOn();
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>Closes what this object has lent out, before a call that changes it.</summary>
        internal virtual void MoveOn() => Handle.EndLeases();

        /// <summary>Holds off the finaliser until the copy has been made.</summary>
        private protected T Copied<T>(T copy)
        {
            GC.KeepAlive(this);
            return copy;
        }
    }
}
