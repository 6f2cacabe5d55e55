// Draws a daemon's match in the terminal, with each team's initial for its units.
// With a seat, it also sends that team to attack.
using System;
using System.Numerics;
using System.Threading;
using Phalanx;

const int Columns = 78, Rows = 22;

if (args.Length is not (1 or 2))
{
    Console.Error.WriteLine("Usage: dotnet run HOST:PORT [SEAT]");
    return 2;
}
var options = new ClientOptions(args[0]) { Subscription = new Subscription { RateHz = 5 } };
if (args.Length == 2)
{
    options.Seats.Add(args[1]);
}

try
{
    using var client = new ThinClient(options);
    Play(client);
    Console.WriteLine($"The end: {client.Status.EndReason}");
    return 0;
}
catch (PhalanxException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
finally
{
    Library.WaitForThreads(TimeSpan.FromSeconds(5));
}

static void Play(ThinClient client)
{
    Setup? setup = null;
    while (client.Status.State != ClientState.Ended)
    {
        while (client.Poll())
        {
            if (setup == null)
            {
                setup = client.Frame.CopySetup();
                AttackTheMiddle(client, setup);
            }
            Draw(client.Frame, setup);
        }
        Thread.Sleep(16);
    }
}

static void AttackTheMiddle(Client client, Setup setup)
{
    if (setup.Team != Library.NoTeam)
    {
        client.Give(new Order(OrderKind.AttackMove, setup.Team, Selection.All)
        {
            XCm = (setup.Field.MinXCm + setup.Field.MaxXCm) / 2,
            YCm = (setup.Field.MinYCm + setup.Field.MaxYCm) / 2,
        });
    }
}

static void Draw(Frame frame, Setup setup)
{
    Span<char> screen = stackalloc char[Columns * Rows];
    screen.Fill('.');
    FrameInfo info = frame.Info;
    for (int number = 0; number < info.AgentBatchCount; number++)
    {
        AgentBatch batch = frame.GetAgents(number);
        ReadOnlySpan<bool> hidden = batch.Hidden;
        ReadOnlySpan<Vector3> locations = batch.Transforms.Location;
        ReadOnlySpan<AgentParameters> agents = batch.DynamicParameters;
        for (int slot = 0; slot < batch.SlotCount; slot++)
        {
            if (!hidden[slot] && agents[slot].Pose != AgentPose.Dead)
            {
                screen[Cell(locations[slot], setup.Field)] = setup.Teams[agents[slot].Team].Name[0];
            }
        }
    }
    Console.WriteLine($"\u001b[H\u001b[2Jtick {info.Tick}");
    for (int row = 0; row < Rows; row++)
    {
        Console.Out.WriteLine(screen.Slice(row * Columns, Columns));
    }
}

static int Cell(Vector3 atCm, Area field)
{
    double across = (atCm.X - field.MinXCm) / (field.MaxXCm - field.MinXCm);
    double down = (field.MaxYCm - atCm.Y) / (field.MaxYCm - field.MinYCm);
    return (Math.Clamp((int)(down * Rows), 0, Rows - 1) * Columns)
        + Math.Clamp((int)(across * Columns), 0, Columns - 1);
}
