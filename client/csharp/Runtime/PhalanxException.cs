using System;

namespace Phalanx
{
    /// <summary>A call that the library refused or that failed, with its own message.</summary>
    public sealed class PhalanxException : Exception
    {
        internal PhalanxException(ErrorCode code, string message)
            : base(message)
        {
            Code = code;
        }

        public ErrorCode Code { get; }
    }
}
