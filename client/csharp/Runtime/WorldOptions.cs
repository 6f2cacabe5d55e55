using System.Collections.Generic;

namespace Phalanx
{
    /// <summary>With neither a path nor a text, the embedded battle of 10,000 units.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Of a scenario file.</summary>
        public string? Path { get; set; }

        /// <summary>A scenario's text.</summary>
        public string? Toml { get; set; }

        /// <summary>Each is KEY=VALUE, as for <c>phalanx run --set</c>.</summary>
        public IList<string> Overrides { get; } = new List<string>();

        /// <summary>Up to 256, or <see cref="Library.AllCpus"/>. 0: the caller's alone.</summary>
        public int Threads { get; set; }
    }
}
