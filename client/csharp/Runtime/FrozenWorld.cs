using System;

namespace Phalanx
{
    /// <summary>One tick that never changes, which another thread may read.</summary>
    public sealed class FrozenWorld : ReadOnlyWorld
    {
        internal FrozenWorld(IntPtr handle)
            : base(handle)
        {
        }
    }
}
