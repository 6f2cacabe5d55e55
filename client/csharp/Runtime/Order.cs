using System;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>Each <see cref="OrderKind"/> says which of the properties it reads.</summary>
    public unsafe struct Order
    {
        public Order(OrderKind kind, int team, Selection units = default)
            : this()
        {
            Kind = kind;
            Team = team;
            Units = units;
        }

        internal Order(phalanx_order native)
        {
            var flags = (OrderFlags)native.flags;
            int[] uids = new ReadOnlySpan<int>(native.uids, (int)native.uid_count).ToArray();
            Kind = (OrderKind)native.kind;
            Team = native.team;
            Units = new((SelectionKind)native.select, native.regiment, uids, new Area(native.area));
            IsQueued = (flags & OrderFlags.Queued) != 0;
            IsStraight = (flags & OrderFlags.Straight) != 0;
            XCm = native.x_cm;
            YCm = native.y_cm;
            FacingDeg = (flags & OrderFlags.Facing) != 0 ? native.facing_deg : null;
            FrontageCm = native.frontage_cm;
            SpacingCm = native.spacing_cm;
            Walk = native.walk != 0;
            Target = native.target;
            TargetRegiment = native.target_regiment;
            Obstacle = native.obstacle;
            Formation = (Formation)native.formation;
            Stance = (Stance)native.stance;
            Type = native.type;
            Count = native.count;
            Name = Utf8.Read(native.name);
            Arguments = new Span<int>(native.arguments, (int)native.argument_count).ToArray();
            WantedTick = (int)native.wanted_tick;
        }

        /// <summary>One of the library's functions that take an order.</summary>
        internal delegate ErrorCode Receiver(Handle handle, phalanx_order* order, uint* number);

        public OrderKind Kind { get; set; }

        /// <summary>Who gives it.</summary>
        public int Team { get; set; }

        public Selection Units { get; set; }

        /// <summary>After the units' present orders, not in their place.</summary>
        public bool IsQueued { get; set; }

        /// <summary>Push at the goal, with no pathfinding.</summary>
        public bool IsStraight { get; set; }

        /// <summary>With <see cref="YCm"/>, the goal of the units' centre.</summary>
        public double XCm { get; set; }

        public double YCm { get; set; }

        /// <summary>From +x toward +y.</summary>
        public double? FacingDeg { get; set; }

        /// <summary>Above 0: the regiments form one line of this width.</summary>
        public double FrontageCm { get; set; }

        /// <summary>0: a quarter more than the body's width.</summary>
        public double SpacingCm { get; set; }

        /// <summary>At half speed.</summary>
        public bool Walk { get; set; }

        /// <summary>A UID.</summary>
        public int Target { get; set; }

        public int TargetRegiment { get; set; }
        public int Obstacle { get; set; }
        public Formation Formation { get; set; }
        public Stance Stance { get; set; }
        public int Type { get; set; }

        /// <summary>0: one.</summary>
        public int Count { get; set; }

        /// <summary>Of an ability, an upgrade or a custom order.</summary>
        public string? Name { get; set; }

        public ReadOnlyMemory<int> Arguments { get; set; }

        /// <summary>For a client. 0, or a tick that is sealed already: the next one.</summary>
        public int WantedTick { get; set; }

        /// <summary>Returns <paramref name="number"/> as the receiver has left it.</summary>
        internal readonly uint GiveTo(Receiver receive, Handle handle, uint number = 0)
        {
            using var texts = new TextArguments();
            fixed (int* uids = &Native.First(Units.Uids.Span))
            fixed (int* arguments = &Native.First(Arguments.Span))
            {
                phalanx_order native = Numbers();
                native.uids = uids;
                native.arguments = arguments;
                native.name = texts.Add(Name);
                Native.Check(receive(handle, &native, &number));
            }
            return number;
        }

        private readonly phalanx_order Numbers() => new()
        {
            struct_size = (uint)sizeof(phalanx_order),
            kind = (int)Kind,
            team = Team,
            flags = (uint)((IsQueued ? OrderFlags.Queued : 0)
                | (IsStraight ? OrderFlags.Straight : 0)
                | (FacingDeg.HasValue ? OrderFlags.Facing : 0)),
            select = (int)Units.Kind,
            regiment = Units.Regiment,
            area = Units.Area.Native,
            uid_count = (uint)Units.Uids.Length,
            x_cm = XCm,
            y_cm = YCm,
            facing_deg = FacingDeg ?? 0,
            frontage_cm = FrontageCm,
            spacing_cm = SpacingCm,
            walk = Walk ? 1 : 0,
            target = Target,
            target_regiment = TargetRegiment,
            obstacle = Obstacle,
            formation = (int)Formation,
            stance = (int)Stance,
            type = Type,
            count = Count,
            argument_count = (uint)Arguments.Length,
            wanted_tick = (uint)Math.Max(WantedTick, 0),
        };
    }
}
