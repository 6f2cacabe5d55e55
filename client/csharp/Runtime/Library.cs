using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>The native library as a whole, and its constants.</summary>
    public static unsafe partial class Library
    {
        /// <summary>The release, such as "1.2.3".</summary>
        public static string Version => Utf8.Read(phalanx_version());

        /// <summary>It must be at least <see cref="ApiVersion"/>.</summary>
        public static int LoadedApiVersion => (int)phalanx_api_version();

        /// <summary>The code's lasting name, such as "not_found".</summary>
        public static string NameOf(ErrorCode code) => Utf8.Read(phalanx_error_name(code));

        /// <summary>
        /// Waits for disposed clients to say farewell. Call it before the process exits.
        /// </summary>
        public static void WaitForThreads(TimeSpan timeout) =>
            Check(phalanx_wait_for_threads(
                (uint)Math.Clamp(timeout.TotalMilliseconds, 0, uint.MaxValue)));
    }
}
