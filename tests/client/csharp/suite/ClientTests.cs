using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Threading;
using static Phalanx.Tests.Battles;

namespace Phalanx.Tests;

internal static class ClientTests
{
    public static void APeerPlaysTheSameGameLiveAsOffline()
    {
        using var daemon = Command.Daemon(
            $"{Duel} --pace lockstep --wait-for 1 --ticks 200", out string address);
        using var peer = new Peer(new ClientOptions(address) { Seats = { "red" }, Name = "Zoë" });
        using var offline = World.Load(Duel);
        PollUntil(peer, () => peer.Status.HasAdvanced);
        using FrozenWorld start = peer.OpenWorld();
        uint sequence = peer.Give(RedAdvance);
        offline.Give(RedAdvance);
        offline.Step(200);

        Notice sealedOrder = NextNotice(peer);
        Expect.Equal(
            (NoticeKind.OrderSealed, sequence, 1),
            (sealedOrder.Kind, sealedOrder.Sequence, sealedOrder.Tick));
        ExpectNoGarbageFrom(peer, 100, 150, () => XCmOfFirstUnit(peer.World));
        PollUntil(peer, () => peer.Status.State == ClientState.Ended);
        Expect.Equal(offline.GetHashes(), peer.World.GetHashes());
        Expect.Equal(daemon.LastHashes(), (peer.GetResult().StateHash, peer.GetResult().GridHash));
        Expect.Equal(offline.GetHashes().State, peer.GetResult().StateHash);
        Expect.That(XCmOfFirstUnit(peer.World) > XCmOfFirstUnit(start) + 500, "red has moved");
        Expect.That(peer.GetSeat(0).Player.StartsWith("Zoë", StringComparison.Ordinal), "it is Zoë");
    }

    public static void AThinClientTakesASeatAndIsObeyed()
    {
        using var daemon = Command.Daemon($"{Duel} --required-seats red", out string address);
        using var client = new ThinClient(
            new ClientOptions(address) { Seats = { "red" }, StartsUnready = true });
        PollUntil(client, () => client.Status.HasAdvanced);
        Expect.Equal((0b01u, 0), (client.Status.OwnTeams, client.Status.Tick));
        float startCm = CentreCm(client.Frame, 0).X;
        client.Give(RedAdvance);
        client.SetReady(true);
        Expect.Equal(NoticeKind.OrderSealed, NextNotice(client).Kind);
        client.Give(new Order(OrderKind.Stop, 0, Selection.OfRegiment(2)));
        Expect.Equal("not_allowed", NextNotice(client).Reason);

        int tick = client.Status.DaemonTick;
        ExpectNoGarbageFrom(client, tick + 20, tick + 50, () => CentreCm(client.Frame, 0).X);
        Expect.That(CentreCm(client.Frame, 0).X > startCm + 100, "red has moved");
        client.Subscribe(new Subscription { Arrays = Arrays.Hidden });
        PollUntil(client, () => client.Frame.Info.Arrays == Arrays.Hidden);
        client.SetPaused(true);
        Expect.Equal(NoticeKind.PauseGranted, NextNotice(client).Kind);
    }

    public static void ARefusalIsThrownAndLeavesTheStatus()
    {
        using var daemon = Command.Daemon($"{Duel} --wait-for 2", out string address);
        using var client = new ThinClient(new ClientOptions(address) { Seats = { "mauve" } });
        Expect.Refusal(ErrorCode.State, "", () => _ = client.Frame);
        Expect.Refusal(ErrorCode.Daemon, "mauve", () => PollUntil(client, () => false));
        Expect.Equal(
            (ClientState.Ended, "unknown_seat"), (client.Status.State, client.Status.EndReason));
    }

    public static void AClientChecksACertificateAndTriesToReconnectWhenAsked()
    {
        string keys = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
        using var script = new Command("bash", $"scripts/test_certificates {keys}");
        script.Output();
        ThinClient client;
        using (Command.Daemon(
            $"{Duel} --tls-cert {keys}/chain.pem --tls-key {keys}/key.pem", out string address))
        {
            var options = new ClientOptions($"tls://{address}");
            using var wary = new ThinClient(options);
            Expect.Refusal(ErrorCode.Io, "not trusted", () => PollUntil(wary, () => false));
            options.CaFile = $"{keys}/authority.crt";
            options.Reconnects = true;
            options.ReconnectTimeout = TimeSpan.FromSeconds(0.3);
            client = new ThinClient(options);
            PollUntil(client, () => client.Status.HasAdvanced);
        }
        Directory.Delete(keys, recursive: true);
        using (client)
        {
            Expect.Refusal(ErrorCode.Io, "after 0.3 s", () => PollUntil(client, () => false));
            Expect.That(client.TryTakeNotice(out Notice notice), "there is a notice");
            Expect.Equal(NoticeKind.Disconnected, notice.Kind);
        }
    }

    public static void AForgottenClientIsClosedByTheCollector()
    {
        using var daemon = Command.Daemon($"{Duel} --wait-for 9", out string address);
        using var witness = new ThinClient(new ClientOptions(address));
        var held = new List<Client>();
        // On a thread of its own, since Mono takes any word on a stack for a reference.
        var thread = new Thread(() => held.Add(new Peer(new ClientOptions(address) { Seats = { "red" } })));
        thread.Start();
        thread.Join();
        PollUntil(witness, () => witness.Status.HasAdvanced);
        PollUntil(witness, () => witness.GetSeat(0).State != SeatState.Empty);
        held.Clear();
        PollUntil(witness, () =>
        {
            GC.Collect();
            return witness.GetSeat(0).State == SeatState.Empty;
        });
    }

    /// <summary>It plays up to the first tick to warm up, and then counts up to the last.</summary>
    private static void ExpectNoGarbageFrom(Client client, int first, int last, Func<double> read)
    {
        int until = first;
        Func<bool> isThere = () => double.IsFinite(read()) && client.Status.Tick >= until;
        PollUntil(client, isThere);
        until = Math.Max(last, client.Status.Tick + 10);
        Expect.Equal(0, Expect.GarbageBytesOf(() => PollUntil(client, isThere)));
    }

    private static Notice NextNotice(Client client)
    {
        Notice notice = default;
        PollUntil(client, () => client.TryTakeNotice(out notice));
        return notice;
    }

    private static void PollUntil(Client client, Func<bool> isDone)
    {
        long deadline = Stopwatch.GetTimestamp() + (60 * Stopwatch.Frequency);
        do
        {
            Expect.That(Stopwatch.GetTimestamp() < deadline, "it happened within a minute");
            if (!client.Poll())
            {
                Thread.Sleep(2);
            }
        }
        while (!isDone());
    }
}
