using System;
using System.Linq;
using System.Numerics;
using static Phalanx.Tests.Battles;

namespace Phalanx.Tests;

internal static class FrameTests
{
    public static void AgentsStandWhereTheWorldsUnitsDo()
    {
        using var world = World.Load(Duel);
        world.Subscribe(new Subscription
        {
            Arrays = Arrays.Identity | Arrays.DoubleLocation | Arrays.Location | Arrays.Orientation
                | Arrays.HealthBar | Arrays.DynamicParameters | Arrays.Interpolation | Arrays.Lod,
            View = new Area(0, 0, 3000, 5000),
            CameraCm = new Vector3(0, 0, 90000),
            OverviewCells = 16,
        });
        AgentBatch batch = world.Frame.GetAgents(0);
        Expect.Equal(25, batch.SlotCount);
        int row = world.Units.Uid.IndexOf(batch.Token[24]);
        double yCm = (double)world.Units.YSubcm[row] / Library.SubcmPerCm;
        Expect.That(Math.Abs(batch.Transforms.LocationDouble[24].Y - yCm) < 0.1, "y is the unit's");
        Expect.That(Math.Abs(batch.Transforms.Orientation[24].Length() - 1) < 1e-3, "it is a turn");
        Expect.That(batch.Transforms.Velocity.IsEmpty, "what was not asked for is empty");
        Expect.That(batch.Transforms.Interpolation[24].SnapCm > 1, "it snaps from afar");
        Expect.That(batch.Lod[24] > 0, "the camera is far");
        Expect.Equal((0, 1), (batch.HealthBar[24].Opacity, batch.HealthBar[24].TargetRatio));
        AgentParameters agent = batch.DynamicParameters[24];
        Expect.Equal((1, AgentPose.Idle), (agent.Team, agent.Pose));
        Expect.Equal(world.Frame.CopySetup().Teams[1].Colour, agent.TeamColour);
        Expect.Equal(196, world.Frame.Info.OverviewCount.ToArray().Sum(count => count));
    }

    public static void AMissileIsAnEffectAndItsHitAPopup()
    {
        using var world = World.Load(Market);
        Setup setup = world.Frame.CopySetup();
        world.Give(new Order(OrderKind.Cast, 0, Selection.OfRegiment(2)) { Name = "fireball", XCm = -600 });
        bool hasFlown = false;
        for (int tick = 0; tick < 200 && world.Frame.GetAgents(0).PopupCount == 0; tick++)
        {
            world.Step();
            hasFlown |= world.Frame.Info.EffectBatchCount > 0 && world.Frame.GetEffects(0).Style
                .ToArray().Any(style => setup.EffectStyles[style].Weapon == "fireball");
        }
        Expect.That(hasFlown, "the fireball was shown");
        Popup popup = world.Frame.GetAgents(0).PopupValues[0];
        Expect.Equal("damage", setup.PopupStyles[popup.Style].Name);
        Expect.That(popup.Value is > 1 and <= 30, $"{popup.Value} is the fireball's damage");
        Expect.That(world.Frame.GetEffects(0).BurstTransforms.Location.Length > 0, "it burst");
    }

    public static void TheCatalogueOutlivesItsWorld()
    {
        Catalogue rules;
        using (var world = World.Load(Market))
        {
            rules = world.Frame.CopyCatalogue();
            Stock gold = world.Frame.Game.Stocks[0];
            Expect.Equal(("gold", 100), (rules.Resources[gold.Resource].Name, gold.Amount));
        }
        TypeRules archer = rules.Types.Single(type => type.Name == "archer");
        Expect.Equal("20 0", string.Join(" ", archer.Price));
        Expect.Equal(0.25f, archer.Armour[rules.DamageTypes.ToList().IndexOf("fire")]);
        Expect.Equal("bow grenade", string.Join(" ", archer.Weapons.Select(weapon => weapon.Name)));
        AbilityInfo fireball = rules.Abilities.Single(ability => ability.Name == "fireball");
        Expect.Equal((AbilityTarget.Place, 150), (fireball.Target, fireball.Effect.AreaRadiusCm));
        Expect.Equal(200, rules.Placeables[0].Footprint.HalfXCm);
        Expect.Equal(-4000, rules.Allowances[0].Area.MinXCm);
    }

    public static void TheLandscapeHasTheMapAndTheFog()
    {
        using var world = World.Load(Outpost);
        world.Subscribe(new Subscription { Options = SubscribeOptions.Fog }, team: 0);
        world.Step();
        Landscape land = world.Frame.Landscape;
        Expect.That(land.Tiles.ToArray().Any(tile => land.Grounds[tile].BlocksWalkers), "crags block");
        Expect.That(land.FogSeen.IndexOf(true) >= 0, "some ground is in sight");
        Expect.That(world.Frame.Game.Objectives.Any(goal => goal.Text == "Outlast the waves"), "waves");

        Vector3 at = world.Frame.GetAgents(0).Transforms.Location[0];
        double[] heights = [double.NaN];
        world.Frame.GetHeights([at.X, at.Y], heights);
        Expect.That(Math.Abs(heights[0] - at.Z) < 2, "the agent stands on the ground");
        Expect.Throws<ArgumentException>(() => world.Frame.GetHeights([0, 0, 1, 1], heights));
        Expect.Throws<ArgumentException>(() => world.Frame.GetHeights([0, 0, 1], heights));
    }

    public static void ASteadyFrameMakesNoGarbage()
    {
        using var world = World.Load(Outpost);
        int letters = 0;
        void Play()
        {
            for (int tick = 0; tick < 20; tick++)
            {
                world.Give(new Order(OrderKind.Stop, 0, Selection.All));
                world.Step();
                letters += world.Info.Name.Length + world.Events.Length + world.Units.Uid.Length;
                letters += world.FindField("units", "health").Name.Length;
                letters += world.TryTakeNotice(out _) ? 1 : world.Frame.Landscape.Tiles.Length;
                foreach (Objective objective in world.Frame.Game.Objectives)
                {
                    letters += objective.Text.Length;
                }
                CentreCm(world.Frame, 0);
            }
        }
        // A text is garbage the first time, and the script sends two after a second.
        Play();
        Play();
        Expect.Equal(0, Expect.GarbageBytesOf(Play));
        Expect.That(Expect.GarbageBytesOf(() => world.Frame.CopySetup()) > 0, "garbage is counted");
    }
}
