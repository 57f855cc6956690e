using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace Sward
{
    /// <summary>Makes the prefabs of static plants, live plants and terrain details.</summary>
    sealed class PrefabBuilder
    {
        // Sward chooses the LOD distances for a vertical field of view of 55 degrees. This is twice the tangent of half that.
        const float ViewHeight = 1.041f;
        const float CulledHeight = 0.002f;

        readonly KitFolder folder;
        readonly MaterialBuilder materials;

        public PrefabBuilder(KitFolder folder, MaterialBuilder materials)
        {
            this.folder = folder;
            this.materials = materials;
        }

        public GameObject BuildPlant(SceneFile.Form form)
        {
            string name = Path.GetFileNameWithoutExtension(form.mesh);
            return folder.SavePrefab("Plants/" + name + ".prefab", root =>
            {
                if (form.trunk[0] > 0)
                {
                    CapsuleCollider trunk = root.AddComponent<CapsuleCollider>();
                    trunk.radius = form.trunk[0];
                    trunk.height = form.trunk[1];
                    trunk.center = new Vector3(0, form.trunk[1] / 2, 0);
                }
                if (form.Grows)
                    AddGrowth(root, name, form);
                else
                    AddLods(root, name, form);
            });
        }

        public GameObject BuildDetail(SceneFile.Layer layer, int mesh)
        {
            string name = Path.GetFileNameWithoutExtension(layer.meshes[mesh]);
            // The kit's shaders apply the paint themselves.
            bool isUnpainted = MaterialBuilder.HasUrp && layer.paint.meshes != null && layer.paint.meshes.Length > 0;
            string file = (isUnpainted ? layer.paint.meshes : layer.meshes)[mesh];
            MeshRenderer source = folder.LoadModel(file).GetComponentsInChildren<MeshRenderer>()[0];
            Material[] own = MaterialsOf(source, name, Mathf.Max(MeshOf(source).bounds.max.y, 0.01f));
            if (MaterialBuilder.HasUrp)
                materials.SetLayer(own[0], layer);
            return folder.SavePrefab("Details/" + name + ".prefab", root => AddRenderer(root, MeshOf(source), own));
        }

        static Mesh MeshOf(Renderer renderer) => renderer.GetComponent<MeshFilter>().sharedMesh;

        static Renderer AddRenderer(GameObject owner, Mesh mesh, Material[] own)
        {
            owner.AddComponent<MeshFilter>().sharedMesh = mesh;
            MeshRenderer renderer = owner.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = own;
            return renderer;
        }

        static GameObject AddChild(GameObject parent, string name)
        {
            GameObject child = new GameObject(name);
            child.transform.SetParent(parent.transform, false);
            return child;
        }

        // glTFast makes a renderer for each vertex layout in a mesh: the first on its node, and the others below it.
        ILookup<int, MeshRenderer> RenderersByLod(SceneFile.Form form)
        {
            return folder.LoadModel(form.mesh).GetComponentsInChildren<MeshRenderer>().ToLookup(renderer =>
            {
                // The root has the file's name. It is the node itself only if there is one LOD.
                for (Transform node = renderer.transform; node.parent != null && form.lodDistances.Length > 1; node = node.parent)
                {
                    Match suffix = Regex.Match(node.name, @"_LOD(\d+)$");
                    if (suffix.Success)
                        return int.Parse(suffix.Groups[1].Value);
                }
                return 0;
            });
        }

        Material[] MaterialsOf(Renderer source, string shape, float height)
        {
            return source.sharedMaterials.Select(plain => MaterialBuilder.HasUrp ? materials.VariantOf(plain.name, shape, height) : plain).ToArray();
        }

        void AddLods(GameObject root, string name, SceneFile.Form form)
        {
            ILookup<int, MeshRenderer> sources = RenderersByLod(form);
            List<Renderer[]> levels = new List<Renderer[]>();
            for (int lod = 0; lod < form.lodDistances.Length; lod++)
                levels.Add(sources[lod].Select(source =>
                    AddRenderer(AddChild(root, source.name), MeshOf(source), MaterialsOf(source, name, form.height))).ToArray());
            if (form.HasImpostor && MaterialBuilder.HasUrp)
                levels.Add(new[] { AddImpostor(AddChild(root, "Impostor"), name, form) });

            Vector3 low = KitFolder.ToVector3(form.min), high = KitFolder.ToVector3(form.max);
            float size = Mathf.Max(high.x - low.x, Mathf.Max(high.y - low.y, high.z - low.z));
            LOD[] lods = new LOD[levels.Count];
            float height = 1;
            for (int lod = 0; lod < lods.Length; lod++)
            {
                // Unity refuses heights that do not decrease.
                height = Mathf.Min(0.9f * height, lod + 1 < lods.Length ? size / (ViewHeight * form.lodDistances[lod]) : CulledHeight);
                lods[lod] = new LOD(height, levels[lod]);
            }
            LODGroup group = root.AddComponent<LODGroup>();
            group.SetLODs(lods);
            group.size = size;
            group.localReferencePoint = new Vector3(-(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2);
            group.fadeMode = MaterialBuilder.HasUrp ? LODFadeMode.CrossFade : LODFadeMode.None;
            group.animateCrossFading = true;
        }

        Renderer AddImpostor(GameObject owner, string name, SceneFile.Form form)
        {
            float[] corners = form.impostor.corners;
            Vector4 sphere = KitFolder.ToVector4(form.impostor.sphere);
            Mesh card = folder.LoadOrCreate("Shapes/" + name + " impostor.asset", () => new Mesh());
            card.Clear();
            card.vertices = Enumerable.Range(0, corners.Length / 2).Select(index => new Vector3(corners[2 * index], corners[2 * index + 1], 0)).ToArray();
            card.triangles = Enumerable.Range(2, corners.Length / 2 - 2).SelectMany(index => new[] { 0, index - 1, index }).ToArray();
            // The shader moves the corners to the plant's sphere.
            card.bounds = new Bounds(new Vector3(-sphere.x, sphere.y, sphere.z), Vector3.one * (2.2f * sphere.w));

            Material material = materials.VariantOf(form.impostor.material, name, form.height);
            material.SetVector("_Sphere", sphere);
            material.SetFloat("_Views", form.impostor.views);
            return AddRenderer(owner, card, new[] { material });
        }

        void AddGrowth(GameObject root, string name, SceneFile.Form form)
        {
            Texture2D keyframes = BuildKeyframes(name, form.growth);
            List<GrowingModel.Part> parts = new List<GrowingModel.Part>();
            foreach (IGrouping<int, MeshRenderer> lod in RenderersByLod(form))
                foreach (MeshRenderer source in lod)
                    parts.AddRange(MaterialsOf(source, name, form.height).Select((material, submesh) => new GrowingModel.Part
                    {
                        mesh = MeshOf(source),
                        submesh = submesh,
                        material = material,
                        start = lod.Key > 0 ? form.lodDistances[lod.Key - 1] : 0,
                        end = form.lodDistances[lod.Key],
                    }));
            foreach (GrowingModel.Part part in parts)
            {
                part.material.SetTexture("_Keyframes", keyframes);
                part.material.SetFloat("_KeyframeCount", form.growth.keyframeCount);
                part.material.SetVector("_KeyframeLimits", KitFolder.ToVector4(form.growth.limits));
                part.material.SetFloat("_ColourGain", form.growth.colourGain);
            }

            GrowingModel model = folder.LoadOrCreate("Shapes/" + name + ".asset", ScriptableObject.CreateInstance<GrowingModel>);
            model.parts = parts.ToArray();
            model.stages = form.growth.stages;
            model.radius = 1.1f * KitFolder.ToVector3(form.min.Zip(form.max, (low, high) => Math.Max(-low, high)).ToArray()).magnitude;
            model.lastKeyframe = (float)StageMachine.ActiveStages(model.stages).Last().keyframes.Last();
            SwardPlant plant = root.AddComponent<SwardPlant>();
            plant.model = model;
            plant.trunk = root.GetComponent<CapsuleCollider>();
        }

        Texture2D BuildKeyframes(string name, SceneFile.Growth growth)
        {
            byte[] packed = folder.ReadBytes(growth.texture);
            MemoryStream texels = new MemoryStream();
            // A zlib stream is a deflate stream after a header of two bytes.
            using (DeflateStream stream = new DeflateStream(new MemoryStream(packed, 2, packed.Length - 2), CompressionMode.Decompress))
                stream.CopyTo(texels);
            Texture2D texture = folder.LoadOrCreate("Shapes/" + name + " keyframes.asset", () => new Texture2D(1, 1, TextureFormat.RGBAFloat, false, true));
            texture.Reinitialize(growth.size[0], growth.size[1]);
            texture.filterMode = FilterMode.Point;
            texture.LoadRawTextureData(texels.ToArray());
            texture.Apply();
            return texture;
        }
    }
}
