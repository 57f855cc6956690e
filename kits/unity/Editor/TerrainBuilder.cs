using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Sward
{
    /// <summary>Makes the terrain, with detail layers for the grass and the scattered plants.</summary>
    static class TerrainBuilder
    {
        const int CellsPerPatch = 32;
        const string TerrainFile = "Terrain.asset";
        // The terrain without the user's edits.
        const string BaselineFile = "TerrainBaseline.asset";

        public static TerrainData Build(SceneFile scene, KitFolder folder, PrefabBuilder prefabs)
        {
            // Importing may unload assets, so it comes before the terrain is changed.
            GameObject[][] details = scene.layers.Select(layer => layer.meshes.Select((_, mesh) => prefabs.BuildDetail(layer, mesh)).ToArray()).ToArray();
            Vector3 size = KitFolder.ToVector3(scene.terrain.size);
            TerrainLayer[] soils = scene.ground ? new[] { BuildSoil(folder, size) } : new TerrainLayer[0];

            int side = scene.terrain.side;
            byte[] raw = folder.ReadBytes("maps/heights.raw");
            float[,] heights = new float[side, side];
            for (int index = 0; index < side * side; index++)
                heights[index / side, index % side] = (raw[2 * index] | raw[2 * index + 1] << 8) / 65535f;

            bool isRebuild = folder.Has(TerrainFile) && folder.Has(BaselineFile);
            TerrainData data = folder.LoadOrCreate(TerrainFile, () => new TerrainData());
            TerrainData baseline = folder.LoadOrCreate(BaselineFile, () => new TerrainData());
            TerrainEdits edits = isRebuild ? new TerrainEdits(data, baseline) : null;
            foreach (TerrainData each in new[] { data, baseline })
            {
                // Set the resolution first, because changing it changes the size.
                each.heightmapResolution = side;
                each.size = size;
                each.SetHeights(0, 0, heights);
                AddDetails(each, scene, folder, details);
            }
            edits?.ApplyTo(data);
            // The user's layers keep their indices, by which their splat maps are stored.
            data.terrainLayers = data.terrainLayers.Concat(soils.Except(data.terrainLayers)).ToArray();
            return data;
        }

        static TerrainLayer BuildSoil(KitFolder folder, Vector3 size)
        {
            Texture2D colours = folder.LoadTexture("maps/ground.png", "ground", importer =>
            {
                // A terrain layer reads alpha as smoothness, so an opaque texture would shine like a mirror.
                importer.alphaSource = TextureImporterAlphaSource.None;
                importer.wrapMode = TextureWrapMode.Repeat;
            });
            TerrainLayer soil = folder.LoadOrCreate("Ground.terrainlayer", () => new TerrainLayer { smoothness = 0 });
            soil.diffuseTexture = colours;
            // The texture uses Sward's axes, which are reversed in both directions.
            soil.tileSize = new Vector2(-size.x, -size.z);
            return soil;
        }

        static void AddDetails(TerrainData data, SceneFile scene, KitFolder folder, GameObject[][] details)
        {
            double[] densities = scene.layers.Select(layer => (double)layer.density / layer.meshes.Length).ToArray();
            DetailPlan plan = new DetailPlan(scene.terrain.side - 1, data.size.x * data.size.z, densities.DefaultIfEmpty().Max());
            data.SetDetailScatterMode(DetailScatterMode.InstanceCountMode);
            data.SetDetailResolution(plan.Side, CellsPerPatch);
            List<GameObject>[] copies = details.Select((meshes, layer) =>
                meshes.SelectMany(mesh => Enumerable.Repeat(mesh, plan.CopiesFor(densities[layer]))).ToList()).ToArray();
            data.detailPrototypes = copies.SelectMany(meshes => meshes).Select((mesh, index) => new DetailPrototype
            {
                prototype = mesh,
                usePrototypeMesh = true,
                useInstancing = true,
                renderMode = DetailRenderMode.VertexLit,
                // Or the copies would stand in the same places.
                noiseSeed = index + 1,
                minWidth = 0.8f, maxWidth = 1.2f, minHeight = 0.8f, maxHeight = 1.2f,
            }).ToArray();

            System.Random random = new System.Random(1);
            for (int layer = 0, prototype = 0; layer < copies.Length; layer++)
            {
                byte[] cover = ReadCover(folder, scene.layers[layer].map);
                for (int copy = 0; copy < copies[layer].Count; copy++)
                    data.SetDetailLayer(0, 0, prototype++, plan.Counts(cover, densities[layer], random));
            }
        }

        // From the file, since the imported texture is compressed.
        static byte[] ReadCover(KitFolder folder, string file)
        {
            Texture2D map = new Texture2D(2, 2);
            map.LoadImage(folder.ReadBytes(file));
            byte[] cover = map.GetPixels32().Select(texel => texel.r).ToArray();
            Object.DestroyImmediate(map);
            return cover;
        }
    }
}
