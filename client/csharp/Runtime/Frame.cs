using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>The render batches of one moment. Its views last as long as it does.</summary>
    public sealed unsafe class Frame : NativeObject
    {
        internal Frame(IntPtr handle)
            : base(handle, phalanx_frame_close)
        {
        }

        /// <summary>The tick, the obstacles, the HUD and the overview.</summary>
        public FrameInfo Info
        {
            get
            {
                var native = phalanx_frame_info.Sized;
                Check(phalanx_frame_get_info(Handle, &native));
                return new FrameInfo(native, Lease);
            }
        }

        public Landscape Landscape
        {
            get
            {
                var native = phalanx_landscape.Sized;
                Check(phalanx_frame_get_landscape(Handle, &native));
                return new Landscape(native, Lease);
            }
        }

        /// <summary>The state of play. It needs <see cref="Arrays.Hud"/>.</summary>
        public GameState Game
        {
            get
            {
                var native = phalanx_game.Sized;
                Check(phalanx_frame_get_game(Handle, &native));
                return new GameState(native, Lease);
            }
        }

        /// <param name="number">Below <see cref="FrameInfo.AgentBatchCount"/>.</param>
        public AgentBatch GetAgents(int number)
        {
            var native = phalanx_agent_batch.Sized;
            Check(phalanx_frame_get_agents(Handle, (uint)number, &native));
            return new AgentBatch(native, Lease);
        }

        /// <param name="number">Below <see cref="FrameInfo.EffectBatchCount"/>.</param>
        public EffectBatch GetEffects(int number)
        {
            var native = phalanx_effect_batch.Sized;
            Check(phalanx_frame_get_effects(Handle, (uint)number, &native));
            return new EffectBatch(native, Lease);
        }

        /// <summary>The teams and styles, which are the same in every frame of a match.</summary>
        public Setup CopySetup()
        {
            var native = phalanx_setup.Sized;
            Check(phalanx_frame_get_setup(Handle, &native));
            return Copied(new Setup(native));
        }

        /// <summary>The rules, which are the same in every frame of a match.</summary>
        public Catalogue CopyCatalogue()
        {
            var native = phalanx_catalogue.Sized;
            Check(phalanx_frame_get_catalogue(Handle, &native));
            return Copied(new Catalogue(native));
        }

        /// <summary>The ground's height at places given as x and y. Without a map, 0.</summary>
        public void GetHeights(ReadOnlySpan<double> placesCm, Span<double> heightsCm)
        {
            uint count = PlaceCount(placesCm, nameof(placesCm));
            CheckLength(heightsCm.Length, count, nameof(heightsCm));
            fixed (double* places = &First(placesCm), heights = heightsCm)
            {
                Check(phalanx_frame_get_heights(Handle, places, count, heights));
            }
        }
    }
}
