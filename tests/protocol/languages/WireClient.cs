using System;
using System.Globalization;
using System.IO;
using System.Net.Sockets;
using FlatBuffers;
using phalanx.fb;
using phalanx.fb.frames;

namespace WireTest;

/// <summary>A thin client of generated code and a socket: WireClient PORT FIXTURE</summary>
internal static class WireClient
{
    public static void Main(string[] arguments)
    {
        ReadFixture(arguments[1]);
        using var daemon = new TcpClient("127.0.0.1", int.Parse(arguments[0], CultureInfo.InvariantCulture));
        Join(daemon.GetStream());
        Follow(daemon.GetStream());
    }

    private static byte[] Payload(Func<FlatBufferBuilder, int> pack)
    {
        var builder = new FlatBufferBuilder(256);
        builder.Finish(pack(builder));
        return builder.SizedByteArray();
    }

    private static void Send(Stream daemon, MessageBodyUnion body)
    {
        var builder = new FlatBufferBuilder(256);
        Message.FinishSizePrefixedMessageBuffer(builder, Message.Pack(builder, new() { Body = body }));
        daemon.Write(builder.SizedByteArray());
    }

    /// <summary>The next message's body, or null at the end of the stream.</summary>
    private static object? Receive(Stream stream)
    {
        var prefix = new byte[4];
        if (stream.ReadAtLeast(prefix, prefix.Length, throwOnEndOfStream: false) == 0)
        {
            return null;
        }
        var bytes = new byte[BitConverter.ToInt32(prefix)];
        stream.ReadExactly(bytes);
        return MessageT.DeserializeFromBinary(bytes).Body.Value;
    }

    private static void ReadFixture(string path)
    {
        using FileStream stream = File.OpenRead(path);
        while (Receive(stream) is { } body)
        {
            if (body is ProbeT probe)
            {
                Console.WriteLine($"probe of table {probe.Parts[0].Table}");
            }
            else if (body is DesyncReportT report)
            {
                Console.WriteLine($"desync in table {report.Table}");
            }
        }
    }

    private static void Join(Stream daemon)
    {
        Send(daemon, MessageBodyUnion.FromHello(new() { WireVersion = 1, Role = Role.Thin, Seats = ["red"] }));
        uint sequence = 0;
        foreach (SelectionKind selection in new[] { SelectionKind.Regiment, SelectionKind.None })
        {
            var order = new OrderT { Selection = selection, Regiment = 1, FacingQ16 = 0 };
            order.ToSubcm.Y = 600 * 256;
            byte[] bytes = Payload(builder => Order.Pack(builder, order).Value);
            Send(daemon, MessageBodyUnion.FromSubmitOrder(new() { Sequence = sequence++, Payload = [.. bytes] }));
        }
        // C#'s objects start with a struct of zeros where the schema has none.
        var subscription = new SubscriptionT
        {
            Arrays = (uint)(Arrays.Location | Arrays.Orientation),
            Encoding = Encoding.Plain,
            View = null,
            Camera = null,
        };
        byte[] wishes = Payload(builder => Subscription.Pack(builder, subscription).Value);
        Send(daemon, MessageBodyUnion.FromSubscribe(new() { Payload = [.. wishes] }));
    }

    private static void Follow(Stream daemon)
    {
        string soldier = "";
        while (Receive(daemon) is { } body)
        {
            switch (body)
            {
                case PingT ping:
                    Send(daemon, MessageBodyUnion.FromPong(new() { Stamp = ping.Stamp }));
                    break;
                case OrderResultT result:
                    Console.WriteLine($"order {result.Sequence} has refusal {result.Refusal:d}");
                    break;
                case FrameDataT data:
                    Send(daemon, MessageBodyUnion.FromFrameAck(new()));
                    foreach (AgentBatchT batch in FrameT.DeserializeFromBinary([.. data.Payload]).Agents)
                    {
                        double facingDeg = 360 / Math.PI * Math.Asin(Math.Abs(batch.Transforms.Orientation[2]));
                        soldier = $"soldier at {batch.Transforms.Location[1] / 100:f0} m faces {facingDeg:f0}";
                    }
                    break;
                case MatchEndT end:
                    Console.WriteLine($"{soldier}\nstate {end.StateHash:x16}");
                    return;
            }
        }
    }
}
