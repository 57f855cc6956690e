using System;
using System.Text;
using static Sward.Live.Interop;
using static Sward.Live.Native;

namespace Sward.Live
{
    /// <summary>A plant that grows. One thread at a time may use it. sward.h has the full contract of each call.</summary>
    public sealed class Plant : IDisposable
    {
        public const int LodCount = 3, KeyframeTextureWidth = 2048;

        // A game may set these in every frame.
        static readonly byte[] waterName = Encode("water"), lightName = Encode("light");

        readonly PlantHandle handle;
        bool isRaisingEvents;

        /// <summary>At time 0 of its timeline. A seed of -1 is the one that was exported.</summary>
        public Plant(Species species, long seed = -1) : this(sward_plant_create(species?.handle, seed)) { }

        Plant(IntPtr created) { handle = new PlantHandle(Check(created)); }

        /// <summary>Raised by Advance, once for each stage and in order. A listener may change or dispose of the plant.</summary>
        public event Action<string> StageStarted, StageEnded;

        public double Time => sward_plant_time(handle);
        /// <summary>In growth steps, from -1.</summary>
        public double Age => sward_plant_age(handle);
        public string Stage => TextOrNull(sward_plant_stage(handle), handle);
        /// <summary>The signal that the current stage waits for, or null.</summary>
        public string AwaitedSignal => TextOrNull(sward_plant_awaited_signal(handle), handle);

        /// <summary>The metres in one unit of the segments.</summary>
        public double Scale
        {
            get
            {
                double scale = sward_plant_scale(handle);
                ThrowIfFailed();
                return scale;
            }
        }

        public static Plant Restore(Species species, byte[] saved) => new Plant(sward_plant_restore(species?.handle, saved, SizeOf(saved)));
        public byte[] Save() => Read<byte>((output, capacity) => sward_plant_save(handle, output, capacity));
        public void Dispose() => handle.Dispose();

        // Growing

        /// <summary>Allocates nothing, apart from the name of a stage that starts or ends.</summary>
        public void Advance(double seconds)
        {
            Check(sward_plant_advance(handle, seconds));
            RaiseStageEvents();
        }

        /// <summary>Sets "water" or "light", from 0 to 1, or a param, from now on.</summary>
        public void Set(string name, double value) => Check(sward_plant_set(handle, EncodeQuantity(name), value));

        /// <summary>Reads "water" or "light", with the stage's share, "age", a param, or the number of organs of that name.</summary>
        public double Get(string name)
        {
            Check(sward_plant_get(handle, EncodeQuantity(name), out double value));
            return value;
        }

        /// <summary>Replaces its obstacles and neighbours. Each change is saved, so call it seldom.</summary>
        public void SetSurroundings(params Volume[] volumes) => Check(sward_plant_set_surroundings(handle, volumes, SizeOf(volumes)));

        /// <summary>Its foliage, to move and pass to its neighbours.</summary>
        public Volume GetCrown()
        {
            Check(sward_plant_crown(handle, out Volume crown));
            return crown;
        }

        /// <summary>Ends the current wait. Fails if it does not wait for that signal.</summary>
        public void Signal(string name) => Check(sward_plant_signal(handle, Encode(name)));

        /// <summary>Heads for that stage once the current one is over.</summary>
        public void Go(string stage) => Check(sward_plant_go(handle, Encode(stage)));

        // Picking and cutting

        /// <summary>Finds the nearest part of the drawn mesh, without wind. Stems count as `margin` thicker.</summary>
        public bool Raycast(Float3 origin, Float3 direction, out Part hit, float margin = 0)
        {
            bool isHit = Check(sward_plant_raycast(handle, ref origin, ref direction, margin, out NativePart part)) > 0;
            hit = isHit ? new Part(part, handle) : new Part();
            return isHit;
        }

        /// <summary>The organs of that name, or all if it is null.</summary>
        public Part[] GetOrgans(string name = null)
        {
            NativePart[] parts = Read<NativePart>((output, capacity) => sward_plant_organs(handle, Encode(name), output, capacity));
            return Array.ConvertAll(parts, part => new Part(part, handle));
        }

        /// <summary>Removes a leaf, flower or fruit, which then starts again as the bud that it grew from.</summary>
        public void Pick(ulong id) => Check(sward_plant_pick(handle, id));

        /// <summary>Picks all organs of these names, separated by commas.</summary>
        public void Harvest(string organs) => Check(sward_plant_harvest(handle, Encode(organs)));

        /// <summary>Cuts off the part and all that it carries. On average, `buds` (0 to 8) sprout behind the cut.</summary>
        public void Cut(ulong id, double buds = 2) => Check(sward_plant_cut(handle, id, buds));

        /// <summary>Cuts the stem nearest to the point, which is in the units of the segments.</summary>
        public void CutAt(Float3 point) => Check(sward_plant_cut_at(handle, point.X, point.Y, point.Z));

        /// <summary>Cuts off what is inside the volume, or if `inverted` what is outside it.</summary>
        public void Trim(Volume volume, bool inverted = false, double buds = 2) =>
            Check(sward_plant_trim(handle, ref volume, inverted ? 1 : 0, buds));

        /// <summary>Up to 32 capsules around the thickest stems of the drawn mesh, the largest first.</summary>
        public Capsule[] GetColliders() => Read<Capsule>((output, capacity) => sward_plant_colliders(handle, output, capacity));

        public Segment[] GetSegments() => Read<Segment>((output, capacity) => sward_plant_segments(handle, output, capacity));

        /// <summary>The word that it has or is growing toward, as `sward derive` prints it.</summary>
        public string GetWord()
        {
            byte[] word = Read<byte>((output, capacity) => sward_plant_word(handle, output, capacity));
            return Encoding.UTF8.GetString(word, 0, word.Length - 1);
        }

        // Drawing

        /// <summary>With null, each mesh is built when it is first needed.</summary>
        public void SetScheduler(Scheduler scheduler) => Check(sward_plant_set_scheduler(handle, scheduler?.handle ?? SchedulerHandle.None));

        /// <summary>The LOD of the meshes to come.</summary>
        public void SetLod(int lod) => Check(sward_plant_set_lod(handle, lod));

        /// <summary>
        /// Call it in each frame; it allocates nothing. The three methods below return the mesh that it described, until
        /// the next call that advances, changes or queries the plant.
        /// </summary>
        public Frame GetFrame()
        {
            Check(sward_plant_frame(handle, out Frame frame));
            return frame;
        }

        public Surface[] GetSurfaces() => Read<Surface>((output, capacity) => sward_plant_surfaces(handle, output, capacity));

        /// <summary>Replaces an array that is null or too small. Triangles are anticlockwise from the front.</summary>
        public Surface ReadSurface(int index, ref Vertex[] vertices, ref uint[] indices)
        {
            Surface[] surfaces = GetSurfaces();
            if (index < 0 || index >= surfaces.Length)
                throw new ArgumentOutOfRangeException(nameof(index));
            Surface surface = surfaces[index];
            Reserve(ref vertices, surface.VertexCount);
            Reserve(ref indices, surface.IndexCount);
            using (Pin vertexPin = new Pin(vertices), indexPin = new Pin(indices))
                Check(sward_plant_read_surface(handle, (UIntPtr)(uint)index, vertexPin.Address, indexPin.Address, ref surface));
            return surface;
        }

        /// <summary>
        /// Reads an RGBA texture of KeyframeTextureWidth by Frame.TextureHeight, and returns the number of floats. Replaces
        /// an array that is null or too small.
        /// </summary>
        public int ReadKeyframes(ref float[] texels) => ReadInto(ref texels, (output, capacity) => sward_plant_keyframes(handle, output, capacity));

        static byte[] EncodeQuantity(string name) => name == "water" ? waterName : name == "light" ? lightName : Encode(name);

        void RaiseStageEvents()
        {
            // If a listener advances the plant, the other listeners must still get the events in order.
            if (isRaisingEvents)
                return;
            isRaisingEvents = true;
            try
            {
                while (!handle.IsClosed)
                {
                    string stage = TextOrNull(sward_plant_poll_stage(handle, out int ended), handle);
                    if (stage == null)
                        break;
                    (ended != 0 ? StageEnded : StageStarted)?.Invoke(stage);
                }
            }
            finally
            {
                isRaisingEvents = false;
            }
        }
    }
}
