using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>Many worlds of one scenario, for training an AI.</summary>
    public sealed unsafe class WorldBatch : NativeObject
    {
        /// <summary>
        /// Takes the world's scenario, looks and bots. World N starts with N added to the seed.
        /// </summary>
        public WorldBatch(ReadOnlyWorld world, BatchOptions options)
            : base(Open(world, options), phalanx_batch_close)
        {
            var native = phalanx_batch_arrays.Sized;
            Check(phalanx_batch_get_arrays(Handle, &native));
            Arrays = new BatchArrays(native, Lease);
        }

        /// <summary>They last as long as the batch. Each step or reset rewrites them.</summary>
        public BatchArrays Arrays { get; }

        /// <summary>
        /// Each array is by world and then by agent, or else empty. Orders prevail over actions.
        /// </summary>
        public void Step(ReadOnlySpan<AgentAction> actions, in UnitOrders orders = default)
        {
            long count = (long)Arrays.WorldCount * Arrays.AgentCount;
            CheckOptionalLength(actions.Length, count, nameof(actions));
            orders.CheckLengths(count);
            fixed (AgentAction* chosen = &First(actions))
            fixed (OrderKind* kinds = &First(orders.Kinds))
            fixed (double* goals = &First(orders.ToCm))
            fixed (int* targets = &First(orders.Targets))
            {
                var native = phalanx_batch_input.Sized;
                native.flags = orders.Flags;
                native.actions = (int*)chosen;
                native.kinds = (int*)kinds;
                native.to_cm = goals;
                native.targets = targets;
                Check(phalanx_batch_step(Handle, &native));
            }
        }

        /// <summary>Starts some worlds again, with the scenario's positions or with yours.</summary>
        public void Reset(
            ReadOnlySpan<int> worlds,
            ReadOnlySpan<ulong> seeds,
            ReadOnlySpan<double> positionsCm = default)
        {
            long numbers = 2L * worlds.Length * Arrays.StartingUnitCount;
            CheckLength(seeds.Length, worlds.Length, nameof(seeds));
            CheckOptionalLength(positionsCm.Length, numbers, nameof(positionsCm));
            fixed (int* chosen = &First(worlds))
            fixed (ulong* newSeeds = &First(seeds))
            fixed (double* positions = &First(positionsCm))
            {
                var native = phalanx_batch_start.Sized;
                native.count = (uint)worlds.Length;
                native.worlds = (uint*)chosen;
                native.seeds = newSeeds;
                native.positions_cm = positions;
                Check(phalanx_batch_reset(Handle, &native));
            }
        }

        /// <summary>Any order, which applies before the next step's actions.</summary>
        public void Give(int world, in Order order) => order.GiveTo(
            (batch, native, number) => phalanx_batch_order(batch, *number, native),
            Handle,
            (uint)world);

        /// <summary>A copy of one world, with the last step's events.</summary>
        public FrozenWorld OpenWorld(int world)
        {
            IntPtr opened;
            Check(phalanx_batch_open_world(Handle, (uint)world, &opened));
            return new FrozenWorld(opened);
        }

        private static IntPtr Open(ReadOnlyWorld world, BatchOptions options)
        {
            var observation = options.Observation.GetValueOrDefault().ToNative();
            var native = phalanx_batch_options.Sized;
            native.flags = (uint)((options.ResetsItself ? 0 : BatchFlags.NoAutoReset)
                | (options.KeepsHistory ? 0 : BatchFlags.NoHistory));
            native.world_count = (uint)options.WorldCount;
            native.threads = options.Threads;
            native.ticks_per_step = (uint)options.TicksPerStep;
            native.agent_teams = options.AgentTeams;
            native.agents_per_team = (uint)options.AgentsPerTeam;
            native.observation = options.Observation.HasValue ? &observation : null;
            IntPtr batch;
            Check(phalanx_batch_open(world.Handle, &native, &batch));
            return batch;
        }
    }
}
