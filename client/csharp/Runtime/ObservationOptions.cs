using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>What each unit observes: itself, its nearest friends, its nearest enemies.</summary>
    public struct ObservationOptions
    {
        /// <summary>Rows, up to 256.</summary>
        public int Friends { get; set; }

        /// <summary>Rows, up to 256.</summary>
        public int Enemies { get; set; }

        /// <summary>Lengths come in multiples of it. 0: 1,000.</summary>
        public double ScaleCm { get; set; }

        public bool SeesThroughFog { get; set; }

        /// <summary>For each unit. A row has <see cref="Feature.Count"/> floats.</summary>
        public readonly int RowCount => 1 + Friends + Enemies;

        internal readonly phalanx_observation_options ToNative()
        {
            var native = phalanx_observation_options.Sized;
            native.flags = (uint)(SeesThroughFog ? ObserveFlags.ThroughFog : 0);
            native.friends = (uint)Friends;
            native.enemies = (uint)Enemies;
            native.scale_cm = ScaleCm;
            return native;
        }
    }
}
