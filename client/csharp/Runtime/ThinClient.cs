using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>Plays or watches with no simulation, through fog of war.</summary>
    public sealed unsafe class ThinClient : Client
    {
        /// <summary>Returns at once. The polls show whether the daemon can be reached.</summary>
        public ThinClient(ClientOptions options)
            : base(options.Connect(Native.phalanx_thin_connect))
        {
        }
    }
}
