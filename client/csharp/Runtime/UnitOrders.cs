using System;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>An order for each of many units, as arrays. Leave empty what no kind reads.</summary>
    public ref struct UnitOrders
    {
        /// <summary>The kinds that move, stop, hold or attack, or else NoOrder.</summary>
        public ReadOnlySpan<OrderKind> Kinds { get; set; }

        /// <summary>x and y for each.</summary>
        public ReadOnlySpan<double> ToCm { get; set; }

        /// <summary>A UID, an obstacle or a regiment for each.</summary>
        public ReadOnlySpan<int> Targets { get; set; }

        public bool AreQueued { get; set; }
        public bool AreStraight { get; set; }

        internal readonly uint Flags =>
            (uint)((AreQueued ? OrderFlags.Queued : 0) | (AreStraight ? OrderFlags.Straight : 0));

        internal readonly void CheckLengths(long count)
        {
            Native.CheckOptionalLength(Kinds.Length, count, nameof(Kinds));
            Native.CheckOptionalLength(ToCm.Length, 2 * count, nameof(ToCm));
            Native.CheckOptionalLength(Targets.Length, count, nameof(Targets));
        }
    }
}
