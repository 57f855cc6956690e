using System;
using UnityEngine;
using UnityEngine.Events;

namespace Sward.Live
{
    /// <summary>A plant that grows from its rules while the game runs, and can be watered, picked and cut.</summary>
    public sealed class SwardLivePlant : MonoBehaviour
    {
        [Tooltip("An imported .plant file. Call Replant after changing it, the seed or the starting seconds.")]
        public SwardSpecies species;
        [Tooltip("-1 is the seed that was exported.")]
        public long seed = -1;
        [Tooltip("How long it has already grown when it is planted.")]
        public float startingSeconds;
        [Tooltip("Growth speed multiplier. 0 pauses it.")]
        public float rate = 1;
        [Range(0, 1)]
        public float water = 1;
        // Not `light`, which is an obsolete property of Component.
        [Range(0, 1)]
        public float sunlight = 1;
        [Tooltip("0 has the most detail.")]
        [Range(0, Plant.LodCount - 1)]
        public int lod;
        [Tooltip("The most capsule colliders, which go around the thickest stems. Applies from the next mesh on.")]
        [Range(0, 32)]
        public int colliders;
        public UnityEvent<string> stageStarted = new UnityEvent<string>(), stageEnded = new UnityEvent<string>();

        readonly StemColliders stems = new StemColliders();
        Plant plant;
        PlantMeshes meshes;
        KitMaterials materials;
        uint uploadedRevision;
        bool awaitsUpload, hasFailed;

        /// <summary>
        /// The whole API, in Sward's axes. It is created on first use, so that a script can set the fields of a component
        /// that it has just added. Replant and Restore replace it.
        /// </summary>
        public Plant Plant
        {
            get
            {
                if (plant == null)
                    Replant();
                return plant;
            }
        }

        Species Rules => species != null ? species.Species : throw new InvalidOperationException("The plant has no species.");

        /// <summary>Starts again from the species, the seed and the starting seconds. The stages before those raise no events.</summary>
        public void Replant() => Adopt(new Plant(Rules, seed), startingSeconds);

        public byte[] Save() => Plant.Save();

        /// <summary>From then on it has this component's water and sunlight. If it fails, the present plant stays.</summary>
        public void Restore(byte[] saved) => Adopt(Plant.Restore(Rules, saved), 0);

        /// <summary>The ray, the point and the margin that is added to stems are in world space. The wind is ignored.</summary>
        public bool Raycast(Ray ray, out Part part, out Vector3 point, float margin = 0.005f)
        {
            Float3 origin = transform.InverseTransformPoint(ray.origin).ToSward();
            Float3 direction = transform.InverseTransformVector(ray.direction).ToSward();
            bool isHit = Plant.Raycast(origin, direction, out part, margin / Mathf.Abs(transform.lossyScale.y));
            point = PositionOf(part);
            return isHit;
        }

        /// <summary>In world space.</summary>
        public Vector3 PositionOf(Part part) => transform.TransformPoint(part.Position.ToUnity());

        public void Pick(Part part) => Plant.Pick(part.Id);
        public void Cut(Part part, double buds = 2) => Plant.Cut(part.Id, buds);
        public void Harvest(string organs) => Plant.Harvest(organs);
        public void Signal(string signal) => Plant.Signal(signal);

        internal void Upload()
        {
            awaitsUpload = false;
            Frame frame = plant.GetFrame();
            meshes.Upload(plant, frame, materials);
            uploadedRevision = frame.Revision;
            stems.Fit(transform, plant.GetColliders(), colliders);
        }

        void Update()
        {
            // Planting may take seconds to fail, so it is not tried again.
            if (plant == null && (species == null || hasFailed))
                return;
            try
            {
                ApplySettings(Plant);
                plant.Advance(Time.deltaTime * Mathf.Max(rate, 0));
                hasFailed = false;
            }
            catch (SwardException error)
            {
                // It fails in every frame until something changes, so only the first is reported.
                if (!hasFailed)
                    Debug.LogException(error, this);
                hasFailed = true;
            }
            // A listener may have destroyed it.
            if (plant != null)
                FollowFrame();
        }

        void LateUpdate()
        {
            if (plant == null)
                return;
            LivePlants.Work();
            meshes.Draw(transform);
        }

        void OnDisable() => CancelUpload();

        void OnDestroy()
        {
            if (plant == null)
                return;
            CancelUpload();
            stems.Clear();
            meshes.Dispose();
            plant.Dispose();
            plant = null;
            LivePlants.Leave();
        }

        void ApplySettings(Plant target)
        {
            target.Set("water", Mathf.Clamp01(water));
            target.Set("light", Mathf.Clamp01(sunlight));
            target.SetLod(lod);
        }

        // The old meshes are drawn until the new plant has its own.
        void Adopt(Plant next, float seconds)
        {
            Scheduler scheduler = LivePlants.Join();
            try
            {
                ApplySettings(next);
                if (seconds > 0)
                    next.Advance(seconds);
                next.SetScheduler(scheduler);
                materials = species.Materials;
            }
            catch
            {
                next.Dispose();
                LivePlants.Leave();
                throw;
            }
            if (plant != null)
            {
                CancelUpload();
                plant.Dispose();
                LivePlants.Leave();
            }
            plant = next;
            plant.StageStarted += stage => stageStarted.Invoke(stage);
            plant.StageEnded += stage => stageEnded.Invoke(stage);
            meshes = meshes ?? new PlantMeshes();
            uploadedRevision = 0;
        }

        // While it waits for an upload, it holds the keyframe that it last showed.
        void FollowFrame()
        {
            Frame frame = plant.GetFrame();
            if (frame.Revision == 0 || awaitsUpload)
                return;
            awaitsUpload = frame.Revision != uploadedRevision;
            if (awaitsUpload)
                LivePlants.RequestUpload(this);
            else
                meshes.Keyframe = frame.Keyframe;
        }

        void CancelUpload()
        {
            if (awaitsUpload)
                LivePlants.CancelUpload(this);
            awaitsUpload = false;
        }
    }
}
