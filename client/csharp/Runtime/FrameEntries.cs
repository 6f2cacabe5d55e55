namespace Phalanx
{
    // The entries of a frame's arrays, laid out as the library has them. See docs/frames.md.

    public enum AgentPose
    {
        Idle,
        Moving,
        WindingUp,
        Recovering,
        Dead,
    }

    /// <summary>An agent's dynamic parameters.</summary>
    public readonly struct AgentParameters
    {
        /// <summary>From 255 down to 0.</summary>
        public uint HitFlash { get; }

        /// <summary>0xAABBGGRR.</summary>
        public uint TeamColour { get; }

        /// <summary>From 0 up to 255.</summary>
        public uint DeathFade { get; }

        /// <summary>The word that the properties below take apart.</summary>
        public uint Status { get; }

        public AgentPose Pose => (AgentPose)(Status & StatusBits.PoseMask);
        public bool IsBurning => (Status & StatusBits.Burning) != 0;
        public bool IsSlowed => (Status & StatusBits.Slowed) != 0;

        /// <summary>Indexes its type's weapons.</summary>
        public int Weapon => (int)(Status >> StatusBits.WeaponShift) & 0b111;

        public int Team => (int)(Status >> StatusBits.TeamShift) & 0xff;

        /// <summary>Indexes <see cref="GameState.StatusSets"/>.</summary>
        public int StatusSet => (int)(Status >> StatusBits.SetShift);
    }

    /// <summary>Four packed words, to pass to a shader as integers.</summary>
    public readonly struct AnimationWords
    {
        public uint X { get; }
        public uint Y { get; }
        public uint Z { get; }
        public uint W { get; }
    }

    public readonly struct DoubleVector3
    {
        public double X { get; }
        public double Y { get; }
        public double Z { get; }
    }

    public readonly struct HealthBar
    {
        public float Opacity { get; }

        /// <summary>It eases toward <see cref="TargetRatio"/>.</summary>
        public float CurrentRatio { get; }

        public float TargetRatio { get; }
    }

    /// <summary>How to smooth a slot's movement between frames.</summary>
    public readonly struct Interpolation
    {
        public float SpeedPerS { get; }
        public float PredictionS { get; }
        public float SnapCm { get; }
        public bool IsEnabled => Enabled != 0;

        private float Enabled { get; }
    }

    /// <summary>A number of damage or healing.</summary>
    public readonly struct Popup
    {
        public float Value { get; }

        /// <summary>Indexes <see cref="Setup.PopupStyles"/>.</summary>
        public int Style => (int)StyleNumber;

        private float StyleNumber { get; }

        public float Scale { get; }

        /// <summary>How far above its location it starts.</summary>
        public float HeightCm { get; }
    }
}
