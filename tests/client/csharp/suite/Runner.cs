using System;
using System.Linq;
using System.Reflection;

namespace Phalanx.Tests;

/// <summary>
/// Runs each public method of the classes called *Tests, or those that are named, in the
/// checkout's root. The usual test frameworks have no runner for .NET Standard under Mono.
/// </summary>
internal static class Runner
{
    public static int Main(string[] names)
    {
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => names.Length == 0 || names.Contains(test.Name))
            .ToArray();
        int passed = tests.Count(Passes);
        Library.WaitForThreads(TimeSpan.FromSeconds(30));
        Console.WriteLine($"{passed} of {tests.Length} passed");
        return passed > 0 && passed == Math.Max(tests.Length, names.Length) ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            Console.WriteLine($"passed {test.Name}");
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
