using System;

namespace Phalanx
{
    /// <summary>The units that an order is for. The default is none.</summary>
    public readonly struct Selection
    {
        internal Selection(SelectionKind kind, int regiment, ReadOnlyMemory<int> uids, Area area)
        {
            Kind = kind;
            Regiment = regiment;
            Uids = uids;
            Area = area;
        }

        /// <summary>All of the team's units.</summary>
        public static Selection All => new(SelectionKind.All, 0, default, default);

        public SelectionKind Kind { get; }
        public int Regiment { get; }
        public ReadOnlyMemory<int> Uids { get; }
        public Area Area { get; }

        public static Selection OfRegiment(int id) =>
            new(SelectionKind.Regiment, id, default, default);

        /// <summary>The UIDs are read when the order is given.</summary>
        public static Selection OfUids(ReadOnlyMemory<int> uids) =>
            new(SelectionKind.Uids, 0, uids, default);

        /// <summary>The team's units whose centres are in the area.</summary>
        public static Selection InArea(Area area) => new(SelectionKind.Area, 0, default, area);
    }
}
