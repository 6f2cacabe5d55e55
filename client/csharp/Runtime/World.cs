using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>A battle in this process, stepped by you.</summary>
    public sealed unsafe class World : ReadOnlyWorld
    {
        private readonly Loan<Frame> frame;

        internal World(IntPtr handle)
            : base(handle)
        {
            frame = new Loan<Frame>(OpenFrameHandle, opened => new Frame(opened));
        }

        /// <summary>The present frame, until the world or its subscription changes.</summary>
        public Frame Frame => frame.Present;

        public static World Load(string path) => Load(new WorldOptions { Path = path });

        public static World Load(WorldOptions options)
        {
            CheckVersion();
            using var texts = new TextArguments();
            var native = phalanx_world_options.Sized;
            native.threads = options.Threads;
            native.path = texts.Add(options.Path);
            native.toml = texts.Add(options.Toml);
            native.overrides = texts.Add(options.Overrides, out native.override_count);
            IntPtr world;
            Check(phalanx_world_load(&native, &world));
            return new World(world);
        }

        public static World Unpack(ReadOnlySpan<byte> packed)
        {
            CheckVersion();
            IntPtr world;
            fixed (byte* bytes = &First(packed))
            {
                Check(phalanx_world_unpack(bytes, (UIntPtr)packed.Length, &world));
            }
            return new World(world);
        }

        /// <summary>Checks the order now, and applies it in the next step.</summary>
        public void Give(in Order order) =>
            order.GiveTo((world, native, _) => phalanx_world_order(world, native), Handle);

        /// <summary>Each unit's order is from its own team. If one is refused, all are.</summary>
        public void Give(ReadOnlySpan<int> uids, in UnitOrders orders)
        {
            orders.CheckLengths(uids.Length);
            fixed (int* units = &First(uids), targets = &First(orders.Targets))
            fixed (OrderKind* kinds = &First(orders.Kinds))
            fixed (double* goals = &First(orders.ToCm))
            {
                var native = phalanx_unit_orders.Sized;
                native.count = (uint)uids.Length;
                native.uids = units;
                native.kinds = (int*)kinds;
                native.to_cm = goals;
                native.targets = targets;
                native.flags = orders.Flags;
                Check(phalanx_world_order_units(Handle, &native));
            }
        }

        /// <summary>Lets the built-in bot give the team's orders, or stops it.</summary>
        public void SetBot(int team, bool plays = true) =>
            Check(phalanx_world_set_bot(Handle, team, plays ? 1 : 0));

        public void Step()
        {
            MoveOn();
            Check(phalanx_world_step(Handle));
        }

        /// <summary>One step of several ticks, which leaves the events of them all.</summary>
        public void Step(int ticks, StepOptions options = StepOptions.None)
        {
            if (ticks < 0)
            {
                throw new ArgumentOutOfRangeException(nameof(ticks));
            }
            MoveOn();
            Check(phalanx_world_step_many(Handle, (uint)ticks, (uint)options));
        }

        /// <summary>Back to tick 0. The seed is below 2^63.</summary>
        public void Reset(ulong seed)
        {
            MoveOn();
            Check(phalanx_world_reset(Handle, seed));
        }

        /// <summary>Back to tick 0, with x and y for each of its units in order of UID.</summary>
        public void Reset(ulong seed, ReadOnlySpan<double> positionsCm)
        {
            uint count = PlaceCount(positionsCm, nameof(positionsCm));
            MoveOn();
            fixed (double* positions = &First(positionsCm))
            {
                Check(phalanx_world_reset_at(Handle, seed, positions, count));
            }
        }

        /// <summary>Takes on the snapshot's scenario and state, or else stays as it was.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            MoveOn();
            fixed (byte* bytes = &First(snapshot))
            {
                Check(phalanx_world_restore(Handle, bytes, (UIntPtr)snapshot.Length));
            }
        }

        /// <summary>Frames then have the fog of war of <paramref name="team"/>.</summary>
        public void Subscribe(in Subscription subscription, int team = Library.NoTeam)
        {
            frame.End();
            phalanx_subscription native = subscription.ToNative();
            Check(phalanx_world_subscribe(Handle, team, &native));
        }

        /// <summary>The present frame, to keep until you dispose it.</summary>
        public Frame OpenFrame() => frame.OpenOwn();

        /// <summary>Every team's messages and failed orders.</summary>
        public bool TryTakeNotice(out Notice notice)
        {
            var native = phalanx_notice.Sized;
            Check(phalanx_world_next_notice(Handle, &native));
            notice = Copied(new Notice(native));
            return notice.Kind != NoticeKind.None;
        }

        /// <summary>It throws until the battle is finished.</summary>
        public MatchResult GetResult()
        {
            var native = phalanx_result.Sized;
            Check(phalanx_world_get_result(Handle, &native));
            return Copied(new MatchResult(native));
        }

        internal override void MoveOn()
        {
            frame.End();
            base.MoveOn();
        }

        private IntPtr OpenFrameHandle()
        {
            IntPtr opened;
            Check(phalanx_world_open_frame(Handle, &opened));
            return opened;
        }
    }
}
