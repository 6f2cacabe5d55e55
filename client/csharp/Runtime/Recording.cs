using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>A .phx file that is being read.</summary>
    public sealed unsafe class Recording : NativeObject
    {
        private Recording(IntPtr handle)
            : base(handle, phalanx_recording_close)
        {
        }

        public RecordingInfo Info
        {
            get
            {
                var native = phalanx_recording_info.Sized;
                Check(phalanx_recording_get_info(Handle, &native));
                return Copied(new RecordingInfo(native));
            }
        }

        public static Recording Open(string path)
        {
            CheckVersion();
            using var texts = new TextArguments();
            IntPtr recording;
            Check(phalanx_recording_open(texts.Add(path), &recording));
            return new Recording(recording);
        }

        /// <summary>In the order of play. Its wanted tick is the one that applied it.</summary>
        public Order GetOrder(int number)
        {
            var native = phalanx_order.Sized;
            Check(phalanx_recording_get_order(Handle, (uint)number, &native));
            return Copied(new Order(native));
        }

        /// <summary>The world at a tick, with its events. The next tick is the quickest.</summary>
        public FrozenWorld OpenWorld(int tick)
        {
            IntPtr world;
            Check(phalanx_recording_open_world(Handle, (uint)tick, &world));
            return new FrozenWorld(world);
        }
    }
}
