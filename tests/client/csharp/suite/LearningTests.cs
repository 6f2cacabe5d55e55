using System;
using System.Linq;
using static Phalanx.Tests.Battles;

namespace Phalanx.Tests;

internal static class LearningTests
{
    private const int DuelUnits = 196;

    public static void ArraysPlaceOrderAndObserveUnits()
    {
        using var world = World.Load(
            new WorldOptions { Path = Duel, Overrides = { "rules_version=2" } });
        world.Reset(1, Enumerable.Range(0, 2 * DuelUnits).Select(i => 100.0 * i).ToArray());
        Expect.Equal(200 * Library.SubcmPerCm, world.Units.XSubcm[1]);
        world.Give([1, 2], new UnitOrders { Kinds = [OrderKind.NoOrder, OrderKind.Hold] });
        world.Step();
        Expect.Equal((UnitTask.Idle, UnitTask.Hold), (world.Units.Task[0], world.Units.Task[1]));

        var options = new ObservationOptions { Friends = 1, Enemies = 1, ScaleCm = 100 };
        var uids = new int[DuelUnits * options.RowCount];
        var features = new float[uids.Length * Feature.Count];
        world.Observe(options, features, uids);
        Expect.Equal((1, 2, 97), (uids[0], uids[1], uids[2]));
        Expect.Equal(2, features[Feature.Count + Feature.X]);
        var seenBy = new uint[DuelUnits];
        world.GetVisibility(seenBy);
        Expect.Equal(0b01u, seenBy[0]);
    }

    public static void ArraysOfTheWrongLengthNeverReachTheLibrary()
    {
        using var world = World.Load(Duel);
        using var batch = new WorldBatch(world, new BatchOptions());
        Action[] mistakes =
        [
            () => world.Give([1, 2], new UnitOrders { Kinds = [OrderKind.Hold] }),
            () => world.Give([1], new UnitOrders { Kinds = [OrderKind.Move], ToCm = [0] }),
            () => world.Observe(default, new float[DuelUnits], new int[DuelUnits]),
            () => world.Observe(default, new float[DuelUnits * Feature.Count], new int[1]),
            () => batch.Step([AgentAction.Stop]),
            () => batch.Step([], new UnitOrders { Targets = [1] }),
            () => batch.Reset([0], []),
            () => batch.Reset([0], [1], [0, 0]),
        ];
        Array.ForEach(mistakes, mistake => Expect.Throws<ArgumentException>(mistake));
        Expect.Throws<PhalanxException>(() => world.GetVisibility(new uint[3]));
        Expect.Throws<PhalanxException>(() => world.Observe(
            new ObservationOptions { Friends = -1, Enemies = 1 },
            new float[DuelUnits * Feature.Count],
            new int[DuelUnits]));
    }

    public static void EachWorldOfABatchTakesItsOwnActionsAndOrders()
    {
        using var world = World.Load(Duel);
        using var batch = new WorldBatch(
            world, new BatchOptions { WorldCount = 3, TicksPerStep = 20, AgentTeams = 0b01 });
        BatchArrays arrays = batch.Arrays;
        batch.Reset([0, 1, 2], [5, 5, 5]);
        var actions = new AgentAction[arrays.WorldCount * arrays.AgentCount];
        actions[0] = AgentAction.Move + 4;
        batch.Give(2, RedAdvance);
        batch.Step(actions);

        using FrozenWorld west = batch.OpenWorld(0), still = batch.OpenWorld(1), east = batch.OpenWorld(2);
        Expect.That(XCmOfFirstUnit(west) < XCmOfFirstUnit(still) - 20, "the action was taken");
        Expect.That(XCmOfFirstUnit(east) > XCmOfFirstUnit(still) + 20, "the order was obeyed");
        Expect.Equal((20, 5UL, true), (arrays.Tick[2], arrays.Seed[2], arrays.Alive[^1]));
        Expect.Equal(1, arrays.Observation[^(arrays.RowCount * Feature.Count)]);
    }
}
