using System;
using System.IO;
using System.Linq;
using static Phalanx.Tests.Battles;

namespace Phalanx.Tests;

internal static class WorldTests
{
    public static void BotsReachTheCommandLinesHashes()
    {
        using var run = new Command("phalanx", $"run {Skirmish} --set seed=7 --bots --ticks 400 --json");
        using var world = World.Load(
            new WorldOptions { Path = Skirmish, Overrides = { "seed=7" }, Threads = 2 });
        world.SetBot(0);
        world.SetBot(1);
        world.Step(400, StepOptions.StopAtEnd);
        Expect.Equal(run.LastHashes(), world.GetHashes());
        Expect.That(world.Units.Count < 1000, "units have died");
        Console.WriteLine($"       the state's hash is {world.GetHashes().State:x16}");
    }

    public static void ErrorsCarryTheLibrarysMessages()
    {
        Expect.Refusal(ErrorCode.Scenario, "größe.toml", () => World.Load("größe.toml"));
        Expect.Throws<ArgumentException>(() => World.Load(Duel + "\0.bak"));
        using var world = World.Load(Duel);
        Expect.Refusal(ErrorCode.NotFound, "green", () => world.FindId(NameKind.Team, "green"));
        Expect.Refusal(ErrorCode.NotFound, "team", () => world.GetTeam(-1));
        Expect.Refusal(ErrorCode.Order, "", () => world.Give(new Order(OrderKind.Move, 0)));
        Expect.Refusal(ErrorCode.State, "", () => world.GetResult());
        Expect.Throws<PhalanxException>(() => world.Restore(new byte[40]));
        Expect.Throws<PhalanxException>(() => World.Unpack(default));
        Expect.Throws<ArgumentOutOfRangeException>(() => world.Step(-1));
    }

    public static void AViewOfMemoryThatHasMovedThrows()
    {
        var world = World.Load(Duel);
        Units units = world.Units;
        AgentBatch agents = world.Frame.GetAgents(0);
        NativeList<Ground> grounds = world.Frame.Landscape.Grounds;
        using Frame kept = world.OpenFrame();
        world.Step();
        Expect.Throws<InvalidOperationException>(() => _ = units.Uid.Length);
        Expect.Throws<InvalidOperationException>(() => _ = agents.Transforms.Location.Length);
        Expect.Throws<ArgumentOutOfRangeException>(() => _ = grounds[grounds.Count]);

        world.Frame.Dispose();
        Expect.Equal(1, world.Frame.Info.Tick);
        Column health = world.FindField("units", "health");
        world.Dispose();
        world.Dispose();
        Expect.Throws<InvalidOperationException>(() => _ = health.Name);
        Expect.Throws<ObjectDisposedException>(() => world.Step());
        Expect.Throws<ObjectDisposedException>(() => _ = world.Frame);
        Expect.Equal(0, kept.Info.Tick);
        Expect.Equal(196, kept.GetAgents(0).Token.Length);
    }

    public static void CopiesGoOnAsTheOriginalDoes()
    {
        using var world = World.Load(Duel);
        var start = world.GetHashes();
        world.Give(RedAdvance);
        world.Step(10);
        using FrozenWorld frozen = world.Freeze();
        using World clone = frozen.Clone();
        using var unpacked = World.Unpack(world.Pack());
        using var restored = World.Load(new WorldOptions { Toml = File.ReadAllText(Market) });
        restored.Restore(world.Snapshot());
        foreach (World each in new[] { world, clone, unpacked, restored })
        {
            each.Step(20);
            Expect.Equal(world.GetHashes(), each.GetHashes());
        }
        Expect.That(XCmOfFirstUnit(world) > XCmOfFirstUnit(frozen) + 50, "red has moved");
        world.Reset(world.Info.Seed);
        Expect.Equal(start, world.GetHashes());
    }

    public static void NamesQueriesAndFieldsDescribeTheUnits()
    {
        using var world = World.Load(Market);
        Expect.Equal("west", world.GetTeam(world.FindId(NameKind.Team, "green")).AllianceName);
        Expect.Equal(200, world.GetUnitType(world.FindId(NameKind.Type, "hall")).RadiusCm);
        Span<int> uids = stackalloc int[2];
        Expect.Equal(3, world.QueryArea(new Area(19000, -1000, 22000, 1000), uids));
        Expect.Equal((8, 9), (uids[0], uids[1]));
        Expect.Equal(1, world.QueryPoint(-2000, 800, 10, uids));
        Expect.Equal(3, uids[0]);
        Column column = world.GetField(world.Info.FieldCount - 1);
        Expect.Equal(column.Name, world.FindField(column.Table, column.Name).Name);
        Expect.That(
            world.FindField("units", "health").Values.SequenceEqual(world.Units.HealthMilli),
            "the field is the array");
    }

    public static void EventsNoticesAndTheResultTellWhatHappened()
    {
        using var world = World.Load(Market);
        var fireball = new Order(OrderKind.Cast, 0, Selection.OfRegiment(2)) { Name = "fireball" };
        world.Give(fireball);
        var train = new Order(OrderKind.Train, 0, Selection.OfRegiment(1))
        {
            Type = world.FindId(NameKind.Type, "archer"),
            Count = 2,
        };
        world.Give(train);
        world.Give(train);
        world.Step(30);
        Expect.Equal(2, world.Events.ToArray().Single(e => e.Kind == WorldEventKind.Cast).Source);
        Expect.That(world.TryTakeNotice(out Notice notice), "the gold ran out");
        Expect.Equal((NoticeKind.OrderFailed, OrderKind.Train), (notice.Kind, notice.OrderKind));

        world.Give(new Order(OrderKind.Surrender, world.FindId(NameKind.Team, "blue")));
        world.Step(5, StepOptions.StopAtEnd);
        Expect.Equal("west", world.GetResult().Winner);
    }

    public static void ARecordingGivesBackItsOrdersAndWorlds()
    {
        string path = Path.GetTempFileName();
        using var world = World.Load(Market);
        int[] uids = [2, 3];
        world.Give(new Order(OrderKind.Move, 0, Selection.OfUids(uids))
        {
            XCm = -1500,
            YCm = 250,
            FacingDeg = 0,
            FrontageCm = 300,
            IsQueued = true,
            IsStraight = true,
            Walk = true,
        });
        world.Step(20);
        Expect.Throws<PhalanxException>(() => world.SaveRecording(path));
        world.SaveRecording(path, overwrites: true);
        using var recording = Recording.Open(path);
        File.Delete(path);

        Expect.Equal((20, 1), (recording.Info.LastTick, recording.Info.OrderCount));
        Order order = recording.GetOrder(0);
        Expect.Equal((-1500, 250, 0, 300), (order.XCm, order.YCm, order.FacingDeg, order.FrontageCm));
        Expect.That(order is { IsQueued: true, IsStraight: true, Walk: true }, "the flags are kept");
        Expect.That(order.Units.Uids.Span.SequenceEqual(uids), "the UIDs are kept");
        using FrozenWorld last = recording.OpenWorld(20);
        Expect.Equal(world.GetHashes(), last.GetHashes());
    }
}
