using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>Simulates the match on a thread of its own, and so knows everything.</summary>
    public sealed unsafe class Peer : Client
    {
        private readonly Loan<FrozenWorld> world;

        /// <summary>Returns at once. The polls show whether the daemon can be reached.</summary>
        public Peer(ClientOptions options)
            : base(options.Connect(phalanx_peer_connect))
        {
            world = new Loan<FrozenWorld>(OpenWorldHandle, opened => new FrozenWorld(opened));
        }

        /// <summary>The present tick, until the next poll.</summary>
        public FrozenWorld World => world.Present;

        /// <summary>The present tick, to keep until you dispose it. Nothing is copied.</summary>
        public FrozenWorld OpenWorld() => world.OpenOwn();

        internal override void MoveOn()
        {
            world.End();
            base.MoveOn();
        }

        private IntPtr OpenWorldHandle()
        {
            IntPtr opened;
            Check(phalanx_peer_open_world(Handle, &opened));
            return opened;
        }
    }
}
