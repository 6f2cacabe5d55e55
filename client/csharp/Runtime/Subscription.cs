using System.Numerics;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>What frames should hold. The default is the whole field.</summary>
    public struct Subscription
    {
        /// <summary>
        /// None: all but angular velocity, LOD, double location and the relative ones.
        /// </summary>
        public Arrays Arrays { get; set; }

        /// <summary>The bits for the view and the camera follow those two properties.</summary>
        public SubscribeOptions Options { get; set; }

        /// <summary>A thin client's frames a second. 0: 20.</summary>
        public float RateHz { get; set; }

        /// <summary>Null: everything is in view.</summary>
        public Area? View { get; set; }

        /// <summary>Where LOD is measured from. Null: every LOD is 0.</summary>
        public Vector3? CameraCm { get; set; }

        /// <summary>8 to 512 a side. 0: no overview.</summary>
        public int OverviewCells { get; set; }

        /// <summary>With more in view, only the overview comes. 0: no limit.</summary>
        public int MaxUnits { get; set; }

        internal readonly unsafe phalanx_subscription ToNative()
        {
            var native = phalanx_subscription.Sized;
            native.flags = (uint)((Options & ~(SubscribeOptions.View | SubscribeOptions.Camera))
                | (View.HasValue ? SubscribeOptions.View : 0)
                | (CameraCm.HasValue ? SubscribeOptions.Camera : 0));
            native.arrays = (uint)Arrays;
            native.rate_hz = RateHz;
            native.view = View.GetValueOrDefault().Native;
            *(Vector3*)native.camera_cm = CameraCm.GetValueOrDefault();
            native.overview_cells = (uint)OverviewCells;
            native.max_units = (uint)MaxUnits;
            return native;
        }
    }
}
