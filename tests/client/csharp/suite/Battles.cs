using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Phalanx.Tests;

internal static class Battles
{
    public const string Duel = "examples/python/duel.toml";
    public const string Market = "tests/fixtures/frames/market.toml";
    public const string Outpost = "config/scenarios/outpost.toml";
    public const string Skirmish = "config/scenarios/skirmish_1k.toml";

    /// <summary>Red's 96 units in the duel, which start round x = -3,000.</summary>
    public static Order RedAdvance => new(OrderKind.Move, 0, Selection.All) { XCm = -1000 };

    public static double XCmOfFirstUnit(ReadOnlyWorld world) =>
        (double)MemoryMarshal.GetReference(world.Units.XSubcm) / Library.SubcmPerCm;

    /// <summary>Reads what a renderer would, and gives the mean place of a team's agents.</summary>
    public static Vector3 CentreCm(Frame frame, int team)
    {
        Vector3 sum = default;
        int count = 0;
        for (int number = 0; number < frame.Info.AgentBatchCount; number++)
        {
            AgentBatch batch = frame.GetAgents(number);
            ReadOnlySpan<Vector3> locations = batch.Transforms.Location;
            for (int slot = 0; slot < batch.SlotCount; slot++)
            {
                if (!batch.Hidden[slot] && batch.DynamicParameters[slot].Team == team)
                {
                    sum += locations[slot];
                    count++;
                }
            }
        }
        return sum / count;
    }
}
