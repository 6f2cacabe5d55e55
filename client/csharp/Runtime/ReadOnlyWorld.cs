using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>
    /// What every world answers. Its views last until it is stepped, reset, restored or disposed.
    /// </summary>
    public abstract unsafe class ReadOnlyWorld : NativeObject
    {
        private protected ReadOnlyWorld(IntPtr handle)
            : base(handle, phalanx_world_close)
        {
        }

        private delegate ErrorCode Writer(Handle world, void** bytes, UIntPtr* size);

        public WorldInfo Info
        {
            get
            {
                var native = phalanx_world_info.Sized;
                Check(phalanx_world_get_info(Handle, &native));
                return Copied(new WorldInfo(native));
            }
        }

        public Units Units
        {
            get
            {
                var native = phalanx_units.Sized;
                Check(phalanx_world_get_units(Handle, &native));
                return new Units(native, Lease);
            }
        }

        /// <summary>Those of the last step.</summary>
        public ReadOnlySpan<WorldEvent> Events
        {
            get
            {
                phalanx_event* events;
                uint count;
                Check(phalanx_world_get_events(Handle, &events, &count));
                return Lease.Span<WorldEvent>(events, count);
            }
        }

        /// <summary>Those of <c>phalanx run</c>. They are computed when you ask.</summary>
        public (ulong State, ulong Grid) GetHashes()
        {
            ulong state, grid;
            Check(phalanx_world_get_hashes(Handle, &state, &grid));
            return (state, grid);
        }

        public Team GetTeam(int team)
        {
            var native = phalanx_team.Sized;
            Check(phalanx_world_get_team(Handle, team, &native));
            return Copied(new Team(native));
        }

        public UnitType GetUnitType(int type)
        {
            var native = phalanx_unit_type.Sized;
            Check(phalanx_world_get_type(Handle, type, &native));
            return Copied(new UnitType(native));
        }

        /// <summary>The number of the team, type, regiment or obstacle with this name.</summary>
        public int FindId(NameKind kind, string name)
        {
            using var texts = new TextArguments();
            int id;
            Check(phalanx_world_find_id(Handle, (int)kind, texts.Add(name), &id));
            return id;
        }

        /// <param name="number">Below <see cref="WorldInfo.FieldCount"/>.</param>
        public Column GetField(int number)
        {
            var native = phalanx_field.Sized;
            Check(phalanx_world_get_field(Handle, (uint)number, &native));
            return new Column(native, Lease);
        }

        public Column FindField(string table, string name)
        {
            using var texts = new TextArguments();
            var native = phalanx_field.Sized;
            Check(phalanx_world_find_field(Handle, texts.Add(table), texts.Add(name), &native));
            return new Column(native, Lease);
        }

        /// <summary>The units whose centres are in the area, by UID.</summary>
        /// <returns>How many there are, which may be more than fitted.</returns>
        public int QueryArea(Area area, Span<int> uids)
        {
            phalanx_area native = area.Native;
            uint count;
            fixed (int* found = uids)
            {
                Check(phalanx_world_query_area(Handle, &native, found, (uint)uids.Length, &count));
            }
            return (int)count;
        }

        /// <summary>The units whose bodies come within reach, the nearest first.</summary>
        /// <returns>How many there are, which may be more than fitted.</returns>
        public int QueryPoint(double xCm, double yCm, double reachCm, Span<int> uids)
        {
            uint count;
            fixed (int* found = uids)
            {
                Check(phalanx_world_query_point(
                    Handle, xCm, yCm, reachCm, found, (uint)uids.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Fills a word for each living unit, with bit T set if team T sees it.</summary>
        public void GetVisibility(Span<uint> seenBy)
        {
            fixed (uint* words = seenBy)
            {
                Check(phalanx_world_get_visibility(Handle, words, (uint)seenBy.Length));
            }
        }

        /// <summary>Fills each living unit's rows, and the UID that each row is of.</summary>
        public void Observe(in ObservationOptions options, Span<float> features, Span<int> uids)
        {
            int count = Info.UnitCount;
            long rows = (long)count * options.RowCount;
            CheckLength(features.Length, rows * Feature.Count, nameof(features));
            CheckLength(uids.Length, rows, nameof(uids));
            phalanx_observation_options native = options.ToNative();
            fixed (float* numbers = features)
            fixed (int* seen = uids)
            {
                Check(phalanx_world_observe(Handle, &native, numbers, seen, (uint)count));
            }
        }

        /// <summary>A world that goes on from here, with the same bots and waiting orders.</summary>
        public World Clone()
        {
            IntPtr clone;
            Check(phalanx_world_clone(Handle, &clone));
            return new World(clone);
        }

        public FrozenWorld Freeze()
        {
            IntPtr frozen;
            Check(phalanx_world_freeze(Handle, &frozen));
            return new FrozenWorld(frozen);
        }

        /// <summary>The scenario and the state, for <see cref="World.Restore"/>.</summary>
        public byte[] Snapshot() => BytesOf(phalanx_world_snapshot);

        /// <summary>All that a clone would have, for <see cref="World.Unpack"/>.</summary>
        public byte[] Pack() => BytesOf(phalanx_world_pack);

        /// <summary>Writes the battle from tick 0, which it simulates again.</summary>
        public void SaveRecording(string path, bool overwrites = false)
        {
            using var texts = new TextArguments();
            Check(phalanx_world_save_recording(Handle, texts.Add(path), overwrites ? 1 : 0));
        }

        private byte[] BytesOf(Writer write)
        {
            void* bytes;
            UIntPtr size;
            Check(write(Handle, &bytes, &size));
            return Copied(Lease.Span<byte>(bytes, (long)size).ToArray());
        }
    }
}
