using System;
using System.Collections.Generic;

namespace Phalanx.Tests;

internal static class Expect
{
    public static void That(bool holds, string claim)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"It is not true that {claim}.");
        }
    }

    public static void Equal<T>(T wanted, T found) =>
        That(EqualityComparer<T>.Default.Equals(wanted, found), $"{found} is {wanted}");

    public static T Throws<T>(Action action)
        where T : Exception
    {
        T? thrown = null;
        try
        {
            action();
        }
        catch (T error)
        {
            thrown = error;
        }
        That(thrown?.GetType() == typeof(T), $"{thrown} is a {typeof(T).Name}");
        return thrown!;
    }

    public static void Refusal(ErrorCode code, string words, Action action)
    {
        PhalanxException error = Throws<PhalanxException>(action);
        Equal(code, error.Code);
        That(error.Message.Contains(words), $"\"{error.Message}\" has \"{words}\"");
    }

    public static long GarbageBytesOf(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
