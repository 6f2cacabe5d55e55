namespace Phalanx
{
    public sealed class BatchOptions
    {
        /// <summary>Up to 65,536. 0: one.</summary>
        public int WorldCount { get; set; }

        /// <summary>Up to 256, or <see cref="Library.AllCpus"/>. 0: the caller's alone.</summary>
        public int Threads { get; set; }

        /// <summary>0: 8.</summary>
        public int TicksPerStep { get; set; }

        /// <summary>Bit T makes agents of team T's units. 0: all teams without a bot.</summary>
        public uint AgentTeams { get; set; }

        /// <summary>0: one for each starting unit, and for up to 1,024 that come later.</summary>
        public int AgentsPerTeam { get; set; }

        /// <summary>Otherwise a finished world waits for <see cref="WorldBatch.Reset"/>.</summary>
        public bool ResetsItself { get; set; } = true;

        /// <summary>Otherwise no episode can be saved.</summary>
        public bool KeepsHistory { get; set; } = true;

        /// <summary>Null: 4 friends and 4 enemies.</summary>
        public ObservationOptions? Observation { get; set; }
    }
}
