using System;
using System.Diagnostics;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Phalanx.Tests;

/// <summary>A running program from PATH.</summary>
internal sealed class Command : IDisposable
{
    private readonly Process process;

    public Command(string program, string arguments, string input = "")
    {
        process = Process.Start(new ProcessStartInfo(program, arguments)
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
        })!;
        process.StandardInput.Write(input);
        process.StandardInput.Close();
    }

    public static Command Daemon(string arguments, out string address)
    {
        // It must not outlive a runtime that crashes.
        var daemon = new Command(
            "setpriv",
            $"--pdeathsig KILL phalanxd {arguments} --listen 127.0.0.1:0 --http 127.0.0.1:0"
                + " --threads 1 --log-level error");
        address = JsonText(daemon.process.StandardOutput.ReadLine() ?? "", "tcp");
        return daemon;
    }

    /// <summary>Waits for it to succeed.</summary>
    public string Output()
    {
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Expect.Equal(0, process.ExitCode);
        return output;
    }

    public (ulong State, ulong Grid) LastHashes()
    {
        string output = Output();
        ulong Hash(string key) =>
            ulong.Parse(JsonText(output, key), NumberStyles.HexNumber, CultureInfo.InvariantCulture);
        return (Hash("state_hash"), Hash("grid_hash"));
    }

    public void Dispose()
    {
        if (!process.HasExited)
        {
            process.Kill();
        }
        process.Dispose();
    }

    private static string JsonText(string json, string key) =>
        Regex.Match(json, $"\"{key}\":\"([^\"]*)\"", RegexOptions.RightToLeft).Groups[1].Value;
}
