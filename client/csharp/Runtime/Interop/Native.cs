using System;
using System.Runtime.InteropServices;

namespace Phalanx.Interop
{
    /// <summary>The checks around the generated functions.</summary>
    internal static unsafe partial class Native
    {
        public static void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok)
            {
                throw new PhalanxException(code, Utf8.Read(phalanx_last_error()));
            }
        }

        /// <summary>
        /// What to pin, which is null for an empty span. Debian's Mono cannot pin a read-only span.
        /// </summary>
        public static ref T First<T>(ReadOnlySpan<T> span) =>
            ref MemoryMarshal.GetReference(span.IsEmpty ? default : span);

        /// <summary>The library takes one count for several arrays, and cannot check this.</summary>
        public static void CheckLength(int length, long wanted, string name)
        {
            if (length != wanted)
            {
                throw new ArgumentException($"It has {length} entries, and needs {wanted}.", name);
            }
        }

        /// <summary>An empty span stands for an array that is absent.</summary>
        public static void CheckOptionalLength(int length, long wanted, string name) =>
            CheckLength(length, length == 0 ? 0 : wanted, name);

        /// <summary>The number of places in a list of x and y.</summary>
        public static uint PlaceCount(ReadOnlySpan<double> places, string name) =>
            places.Length % 2 == 0
                ? (uint)places.Length / 2
                : throw new ArgumentException("It needs an x and a y for each place.", name);

        /// <summary>An older library would leave the newer members unread.</summary>
        public static void CheckVersion()
        {
            if (Library.LoadedApiVersion < Library.ApiVersion)
            {
                throw new PhalanxException(
                    ErrorCode.State,
                    $"the native library has API version {Library.LoadedApiVersion}, "
                        + $"and this package needs {Library.ApiVersion}");
            }
        }
    }
}
