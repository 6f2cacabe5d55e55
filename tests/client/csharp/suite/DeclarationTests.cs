using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Phalanx.Tests;

internal static class DeclarationTests
{
    private const BindingFlags Everything =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static;

    private static readonly Assembly Package = typeof(World).Assembly;

    private static IEnumerable<Type> Structs => Package.GetTypes()
        .Where(type => type.Name.StartsWith("phalanx_", StringComparison.Ordinal));

    private static IEnumerable<MethodInfo> Functions => Package.GetTypes()
        .SelectMany(type => type.GetMethods(Everything))
        .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));

    private static string Headers => TextOf("client/capi/include", "*.h");

    public static void TheCompilerOfCAgreesWithEverySizeAndOffset()
    {
        var claims = new List<string>();
        foreach (Type type in Structs)
        {
            claims.Add($"sizeof({type.Name}) == {Marshal.SizeOf(type)}");
            claims.AddRange(type.GetFields().Select(field =>
                $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}"));
        }
        string source = string.Concat(claims.Select(claim => $"_Static_assert({claim}, \"\");\n"));
        using var compiler = new Command(
            "cc", "-include client/capi/include/phalanx_learning.h -fsyntax-only -xc -", source);
        compiler.Output();
        Expect.Equal(Regex.Matches(Headers, @"typedef struct \w+ \{").Count, Structs.Count());
    }

    public static void EveryFunctionAndEveryMemberThatACallerFillsIsWrapped()
    {
        Expect.Equal(Regex.Matches(Headers, @"\nPHALANX_API ").Count, Functions.Count());
        string sources = TextOf("client/csharp/Runtime", "*.cs");
        IEnumerable<string> members = Structs
            .Where(type => Regex.IsMatch(type.Name, "(options|subscription|order|orders|input|start)$"))
            .Where(type => type.Name != "phalanx_hud_order")
            .SelectMany(type => type.GetFields().Select(field => field.Name))
            .Where(name => !name.StartsWith("reserved", StringComparison.Ordinal));
        IEnumerable<string> unused = Functions.Select(function => function.Name).Concat(members)
            .Where(name => !Regex.IsMatch(sources, $@"\b{name}\b"));
        Expect.Equal("", string.Join(" ", unused));
    }

    // Code that is compiled ahead of time can neither be called back freely nor make marshallers.
    public static void CallsPassOnlyNumbersPointersAndSafeHandles()
    {
        IEnumerable<Type> others = Functions
            .SelectMany(function => function.GetParameters().Append(function.ReturnParameter))
            .Select(parameter => parameter.ParameterType)
            .Where(type => !(type.IsPrimitive || type.IsPointer || type.IsEnum))
            .Where(type => !type.IsSubclassOf(typeof(SafeHandle)));
        Expect.Equal("", string.Join(" ", others));
    }

    public static void TheLibraryNamesItselfAndItsErrors()
    {
        Expect.Equal(Package.GetName().Version!.ToString(3), Library.Version);
        Expect.Equal(Library.ApiVersion, Library.LoadedApiVersion);
        Expect.Equal("not_found", Library.NameOf(ErrorCode.NotFound));
    }

    private static string TextOf(string folder, string pattern) => string.Concat(
        Directory.GetFiles(folder, pattern, SearchOption.AllDirectories).Select(File.ReadAllText));
}
