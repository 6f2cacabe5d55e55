using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>A rectangle on the ground. Its edges are inside.</summary>
    public readonly struct Area
    {
        public Area(double minXCm, double minYCm, double maxXCm, double maxYCm)
            : this(new phalanx_area
            {
                min_x_cm = minXCm,
                min_y_cm = minYCm,
                max_x_cm = maxXCm,
                max_y_cm = maxYCm,
            })
        {
        }

        internal Area(phalanx_area native)
        {
            Native = native;
        }

        public double MinXCm => Native.min_x_cm;
        public double MinYCm => Native.min_y_cm;
        public double MaxXCm => Native.max_x_cm;
        public double MaxYCm => Native.max_y_cm;

        internal phalanx_area Native { get; }
    }
}
