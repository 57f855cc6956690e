// Runs the kit's scripts on the stand-ins. Run in a Unity project's folder as: mono checks.exe PACKAGE CHECK [SCENE...]
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sward;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;
using static Fake;

static class Checks
{
    static string[] scenes;

    static void Main(string[] args)
    {
        Package = args[0];
        scenes = args.Skip(2).ToArray();
        GraphicsSettings.currentRenderPipeline = new UniversalRenderPipelineAsset();
        typeof(Checks).GetMethod(args[1]).Invoke(null, null);
    }

    static SceneFile Read() => JsonUtility.FromJson<SceneFile>(File.ReadAllText(scenes[0]));
    static T[] Build<T>() => SwardImporter.Build(scenes[0]).GetComponentsInChildren<T>();
    static string ShadersOf(LOD lod) => string.Join(" ", lod.renderers.SelectMany(each => each.sharedMaterials).Select(each => each.shader.name).OrderBy(name => name));

    public static void Lods()
    {
        SceneFile scene = Read();
        LOD[] lods = Build<LODGroup>()[0].GetLODs();
        Require(lods.Length > 2 && lods.Length == scene.forms[scene.plants[0].form].lodDistances.Length + 1, "a LOD for each level");
        Require(lods[0].renderers.Length == 2, "a case with two renderers in a level");
        for (int lod = 0; lod + 1 < lods.Length; lod++)
            Require(ShadersOf(lods[lod]) == "Sward/Bark Sward/Foliage" &&
                    lods[lod].renderers.All(each => each.GetComponent<MeshFilter>().sharedMesh.name.EndsWith("_LOD" + lod)), "the whole plant in LOD " + lod);
        Require(ShadersOf(lods.Last()) == "Sward/Impostor", "an impostor");
    }

    public static void WithoutUrp()
    {
        GraphicsSettings.currentRenderPipeline = null;
        Require(Build<LODGroup>()[0].GetLODs().All(lod => ShadersOf(lod) == "glTF glTF"), "glTFast's materials, and no impostor");
    }

    public static void TwoKits()
    {
        GameObject first = SwardImporter.Build(scenes[0]), second = SwardImporter.Build(scenes[1]);
        Func<GameObject, TerrainData> terrainOf = root => root.GetComponentsInChildren<Terrain>()[0].terrainData;
        Require(first.name != second.name && terrainOf(first) != terrainOf(second), "a root and a terrain for each");
        first.name = "Renamed";
        GameObject again = SwardImporter.Build(scenes[0]);
        Require(SceneManager.GetActiveScene().GetRootGameObjects().SequenceEqual(new[] { second, again }), "only the first kit is replaced");
        Require(again.name == "Renamed" && terrainOf(again) == terrainOf(first), "its name and its assets stay");
        Require(Assets.Keys.All(path => scenes.Any(scene => path.StartsWith(Path.GetDirectoryName(scene)))), "assets stay in their kit's folder");
    }

    public static void Details()
    {
        TerrainData data = Build<Terrain>()[0].terrainData;
        double wanted = Read().layers.Sum(layer => layer.density) * data.size.x * data.size.z;
        Require(wanted > 16 * Math.Pow(data.heightmapResolution, 2), "a case over the cap");
        Require(Math.Abs(data.layers.Values.Sum(counts => counts.Cast<int>().Sum()) / wanted - 1) < 0.01, "the full density");
        Require(data.detailPrototypes.Length > 1 && data.detailPrototypes.All(detail =>
            detail.prototype.GetComponentsInChildren<MeshRenderer>().Single().sharedMaterials.Length == 1), "one material for each detail");
        Require(Importers.Single(each => each.Key.EndsWith("ground.png")).Value.alphaSource == TextureImporterAlphaSource.None, "matt ground");

        // Too wide for smaller cells.
        DetailPlan plan = new DetailPlan(1024, 4000.0 * 4000, 24);
        byte[] cover = Enumerable.Range(0, 1024 * 1024).Select(index => (byte)(index < 1024 * 512 ? 255 : 0)).ToArray();
        int[,] one = plan.Counts(cover, 24, new Random(1));
        Require(plan.Side == 2048 && one.Cast<int>().Max() <= 16 && one[1023, 2047] > 0 && one[1024, 0] == 0, "the map, within the cap");
        Require(Math.Abs(one.Cast<int>().Sum() / (24.0 * 4000 * 2000) * plan.CopiesFor(24) - 1) < 0.001, "copies hold the rest");
    }

    public static void Paint()
    {
        SwardKit kit = Build<SwardKit>()[0];
        SceneFile.Layer[] layers = Read().layers;
        Require(kit.details.Length == layers.Sum(layer => layer.meshes.Length), "a material for each detail");
        kit.transform.localPosition = new Vector3(30, 0, 20);
        Send(kit, "LateUpdate");
        Dictionary<string, object> values = kit.details[0].values;
        Require(((Vector4)values["_KitOrigin"]).x == 30 && ((Vector4)values["_PaintExtent"]).z == 2, "maps that move with the root");
        Require(values["_ShapeMap"] != null && values["_ShapeMap"] != values["_TintMap"], "both maps");
        Require(Importers.Where(each => each.Key.Contains("_paint.")).Count(each => !each.Value.sRGBTexture) == 2 * layers.Length, "raw texels");
    }

    public static void MeanPaint()
    {
        Func<Mesh> buildDetailMesh = () => Build<Terrain>()[0].terrainData.detailPrototypes[0].prototype.GetComponent<MeshFilter>().sharedMesh;
        Func<string, Mesh> meshIn = file => ((GameObject)Assets[Path.GetDirectoryName(scenes[0]) + "/" + file]).GetComponent<MeshFilter>().sharedMesh;
        SceneFile.Layer layer = Read().layers[0];
        Require(buildDetailMesh() == meshIn(layer.paint.meshes[0]), "no paint in the mesh that the kit's shader paints");
        GraphicsSettings.currentRenderPipeline = null;
        Assets.Clear();
        Require(buildDetailMesh() == meshIn(layer.meshes[0]), "the mean paint in other pipelines");
    }

    // The second kit is a later export of the first, with other heights, a larger ground and no saplings.
    public static void TerrainEdits()
    {
        TerrainData data = Build<Terrain>()[0].terrainData;
        int side = data.heightmapResolution, cells = data.detailResolution, kitPrototypes = data.detailPrototypes.Length;
        data.size = new Vector3(data.size.x, 4, data.size.z);
        float[,] heights = data.GetHeights(0, 0, side, side);
        heights[0, 0] = 0.5f;
        data.SetHeights(0, 0, heights);
        int[,] lawn = data.GetDetailLayer(0, 0, cells, cells, 0), stones = new int[cells, cells];
        for (int row = 0; row < cells / 2; row++)
            for (int column = 0; column < cells; column++)
            {
                lawn[row, column] = 0;
                stones[row, column] = 4;
            }
        DetailPrototype stone = new DetailPrototype { prototype = new GameObject("Stone") };
        data.detailPrototypes = data.detailPrototypes.Concat(new[] { stone }).ToArray();
        data.detailPrototypes[0].maxHeight = 3;
        data.SetDetailLayer(0, 0, 0, lawn);
        data.SetDetailLayer(0, 0, kitPrototypes, stones);
        TerrainLayer gravel = new TerrainLayer();
        data.terrainLayers = new[] { data.terrainLayers[0], gravel };

        for (int build = 0; build < 2; build++)
        {
            Require(Build<Terrain>()[0].terrainData == data && data.detailPrototypes.Length == kitPrototypes + 1, "the same terrain and prototypes");
            Require(Math.Abs(data.GetHeights(0, 0, side, side)[0, 0] * data.size.y - 2) < 1e-4, "the sculpted height");
            Require(data.layers[0].Cast<int>().SequenceEqual(lawn.Cast<int>()) && data.detailPrototypes[0].maxHeight == 3, "the erased lawn");
            Require(data.layers[kitPrototypes].Cast<int>().SequenceEqual(stones.Cast<int>()), "the user's own details");
            Require(data.terrainLayers.Length == 2 && data.terrainLayers[1] == gravel, "the user's terrain layer");
        }

        string later = Path.GetDirectoryName(scenes[1]);
        foreach (string file in Directory.GetFiles(later, "*", SearchOption.AllDirectories))
            File.Copy(file, Path.GetDirectoryName(scenes[0]) + file.Substring(later.Length), true);
        Build<Terrain>();
        TerrainData built = (TerrainData)Assets.Single(each => each.Key.EndsWith("TerrainBaseline.asset")).Value;
        Func<TerrainData, int, float> heightAt = (terrain, index) => terrain.GetHeights(0, 0, 1, 1)[index, index] * terrain.size.y;
        Require(data.heightmapResolution > side && data.detailResolution > cells && heightAt(built, side) > 0.01, "a case with new resolutions and heights");
        Require(Math.Abs(heightAt(data, 0) - heightAt(built, 0) - 2) < 1e-3 && Math.Abs(heightAt(data, side) - heightAt(built, side)) < 1e-3, "new heights, with the sculpting");
        Require(data.detailPrototypes.Length == built.detailPrototypes.Length + 1 && data.detailPrototypes.Last() == stone, "no saplings");
        int quarter = data.detailResolution / 4;
        Require(built.layers[0][quarter, quarter] > 0 && data.layers[0][quarter, quarter] == 0 &&
                data.layers[0][3 * quarter, quarter] == built.layers[0][3 * quarter, quarter], "the new lawn, where it was not erased");
        // Counts are rounded at random.
        Require(Math.Abs(data.layers[built.detailPrototypes.Length].Cast<int>().Average() * 16 / stones.Cast<int>().Average() - 1) < 0.05, "as many stones, in cells of a 16th the size");
    }

    public static void Wind()
    {
        SwardWind wind = Build<SwardWind>()[0];
        SwardTrampler trampler = new GameObject("Walker").AddComponent<SwardTrampler>();
        Send(wind, "OnEnable");
        Send(trampler, "OnEnable");
        trampler.transform.localPosition = new Vector3(3, 0, 2);
        Send(wind, "LateUpdate");
        Vector4 foot = ((Vector4[])Blitted.values["_Footprints"])[1];
        Require((float)Blitted.values["_ModeCount"] == Read().wind.timings.Length / 2, "all the gusts");
        Require((float)Blitted.values["_FootprintCount"] == 2 && foot.x == -3 && foot.y == 2, "a step and a foot, in Sward's axes");
        for (int frame = 0; frame < 45; frame++)
            Send(wind, "LateUpdate");
        Require((float)Blitted.values["_FootprintCount"] == 1, "the grass recovers");
    }

    public static void Crowd()
    {
        SwardPlant[] plants = Build<SwardPlant>();
        Camera camera = new GameObject("Camera").AddComponent<Camera>();
        Require(plants.Length == 600, "live plants");
        foreach (SwardPlant plant in plants)
        {
            Send(plant, "OnEnable");
            plant.Advance(2);
        }
        RenderPipelineManager.Render(camera);
        Require(Draws.Count <= 2 * plants.Select(plant => plant.model).Distinct().Sum(model => model.parts.Length), "instanced draws");
        Require(Draws.Sum(draw => draw.Length) >= 600 && Draws.Any(draw => draw.Select(each => each.x).Distinct().Count() > 10), "an age for each plant");
        Draws.Clear();
        Array.ForEach(plants, plant => Send(plant, "OnDisable"));
        RenderPipelineManager.Render(camera);
        Require(Draws.Count == 0, "disabled plants are not drawn");
    }

    public static void Stages()
    {
        Stage[] stages = Read().forms.First(form => form.Grows).growth.stages;
        List<string> reached = new List<string>();
        Func<StageMachine, string> finish = plant =>
        {
            reached.Clear();
            plant.StageReached += reached.Add;
            plant.Advance(1000);
            plant.StageReached -= reached.Add;
            return string.Join(",", reached);
        };
        StageMachine plain = new StageMachine(stages);
        Require(finish(plain) == "Seed,Young,Watered,Ripe" && !plain.IsWaiting && !plain.Dry() && !plain.Resume(), "the active variation: " + string.Join(",", reached));
        Require(plain.Keyframe == StageMachine.ActiveStages(stages).Last().keyframes.Last(), "its last keyframe");

        StageMachine steered = new StageMachine(stages) { WaitsAtForks = true };
        Require(finish(steered) == "Seed,Young" && steered.IsWaiting, "a wait at the fork");
        Require(!steered.Go("Missing") && steered.Water() && steered.Dry() && steered.Prune() && !steered.IsWaiting, "routes");
        GrowthState saved = steered.SaveState();
        Require(finish(steered) == "Pruned,Ripe" && steered.Keyframe != plain.Keyframe, "the last route that was selected");

        StageMachine restored = new StageMachine(stages);
        Require(restored.RestoreState(saved) && finish(restored) == "Pruned,Ripe" && restored.Keyframe == steered.Keyframe, "a restored route");
        saved.route[0].index = 99;
        Require(restored.RestoreState(saved) && restored.CurrentStage == "Young", "stages are found by name");
        saved.route[0].name = "Gone";
        Require(!steered.RestoreState(saved) && !steered.RestoreState(null) && steered.CurrentStage == "Ripe", "a bad state changes nothing");

        StageMachine waiting = new StageMachine(stages) { WaitsAt = new[] { "Watered" } };
        Require(finish(waiting) == "Seed,Young,Watered" && waiting.IsWaiting && waiting.Resume() && finish(waiting) == "Ripe", "a wait at any stage");

        StageMachine half = new StageMachine(stages) { Maturity = 0.5 }, stepped = new StageMachine(stages);
        finish(half);
        stepped.Advance(-3);
        Require(stepped.Keyframe == stages[0].keyframes[0], "nothing during a delay");
        for (int step = 0; step < 100; step++)
            stepped.Advance((3 + StageMachine.ActiveStages(stages).Sum(stage => stage.seconds) / 2) / 100);
        Require(half.Keyframe > 0 && half.CurrentStage != "Ripe" && Math.Abs(half.Keyframe - stepped.Keyframe) < 1e-6, "maturity, and small steps");
        half.Maturity = 1;
        Require(finish(half).EndsWith("Ripe"), "growth goes on when the maturity is raised");
        half.Restart();
        Require(half.CurrentStage == "Seed" && half.Keyframe == stages[0].keyframes[0], "a restart");
    }
}
