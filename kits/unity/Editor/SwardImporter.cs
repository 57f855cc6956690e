using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sward
{
    /// <summary>Builds the scene that a Sward kit describes. See the kit's README.</summary>
    public static class SwardImporter
    {
        const string MenuPath = "Assets/Build Sward Scene";

        [MenuItem(MenuPath, true)]
        static bool IsSceneSelected() => Path.GetFileName(AssetDatabase.GetAssetPath(Selection.activeObject)) == "scene.json";

        [MenuItem(MenuPath)]
        static void BuildSelected() => Build(AssetDatabase.GetAssetPath(Selection.activeObject));

        /// <summary>Builds the kit whose scene.json has that asset path into the active scene, and returns its root.</summary>
        public static GameObject Build(string path)
        {
            SceneFile scene = JsonUtility.FromJson<SceneFile>(File.ReadAllText(path));
            if (scene.materials == null || scene.wind == null || scene.wind.settings == null || scene.wind.settings.Length == 0 ||
                scene.layers.Any(layer => layer.paint == null || string.IsNullOrEmpty(layer.paint.shape)))
                throw new IOException(path + " is not from this version of Sward. Export the kit again.");
            if (!MaterialBuilder.HasUrp && scene.plants.Any(plant => scene.forms[plant.form].Grows))
                throw new IOException("Live plants need the Universal Render Pipeline. Export the kit without --animate.");

            // The assets come first, so that an error leaves the open scene as it was.
            KitFolder folder = new KitFolder(path);
            MaterialBuilder materials = new MaterialBuilder(folder, scene.materials);
            PrefabBuilder prefabs = new PrefabBuilder(folder, materials);
            GameObject[] forms = scene.forms.Select(form => form.Grows && !MaterialBuilder.HasUrp ? null : prefabs.BuildPlant(form)).ToArray();
            GameObject objects = string.IsNullOrEmpty(scene.objects) ? null : folder.LoadModel(scene.objects);
            TerrainData terrain = scene.terrain != null && scene.terrain.side > 0 ? TerrainBuilder.Build(scene, folder, prefabs) : null;
            AssetDatabase.SaveAssets();

            GameObject root = ReplaceRoot(AssetDatabase.AssetPathToGUID(path), folder.Name);
            root.GetComponent<SwardKit>().details = materials.Details.ToArray();
            if (MaterialBuilder.HasUrp)
                AddWind(root, scene.wind);
            if (terrain != null)
                PlaceTerrain(terrain, scene, root.transform);
            if (objects != null)
                PrefabUtility.InstantiatePrefab(objects, root.transform);
            foreach (SceneFile.Plant plant in scene.plants)
                Place(plant, forms[plant.form], root.transform);
            Undo.RegisterCreatedObjectUndo(root, "Build Sward Scene");
            return root;
        }

        // The new root takes the name, the parent and the position of the one that the same kit built earlier.
        static GameObject ReplaceRoot(string source, string name)
        {
            SwardKit earlier = SceneManager.GetActiveScene().GetRootGameObjects()
                .SelectMany(each => each.GetComponentsInChildren<SwardKit>(true)).FirstOrDefault(kit => kit.source == source);
            GameObject root = new GameObject(earlier != null ? earlier.name : name == "" ? "Sward" : name);
            root.AddComponent<SwardKit>().source = source;
            if (earlier != null)
            {
                root.transform.SetParent(earlier.transform.parent, false);
                root.transform.localPosition = earlier.transform.localPosition;
                Undo.DestroyObjectImmediate(earlier.gameObject);
            }
            return root;
        }

        static void AddWind(GameObject root, SceneFile.Wind source)
        {
            SwardWind wind = root.AddComponent<SwardWind>();
            int[] modes = Enumerable.Range(0, source.timings.Length / 2).ToArray();
            wind.settings = KitFolder.ToVector4(source.settings);
            wind.modes = modes.Select(mode => KitFolder.ToVector4(source.modes.Skip(4 * mode).ToArray())).ToArray();
            wind.timings = modes.Select(mode => new Vector4(source.timings[2 * mode], source.timings[2 * mode + 1], 0, 0)).ToArray();
            wind.mapShader = MaterialBuilder.LoadShader("Hidden/Sward/WindMap");
        }

        static void PlaceTerrain(TerrainData data, SceneFile scene, Transform root)
        {
            GameObject terrain = Terrain.CreateTerrainGameObject(data);
            terrain.transform.SetParent(root, false);
            terrain.transform.localPosition = KitFolder.ToVector3(scene.terrain.position);
            terrain.GetComponent<Terrain>().drawHeightmap = scene.ground;
            terrain.GetComponent<TerrainCollider>().enabled = scene.ground;
        }

        static void Place(SceneFile.Plant plant, GameObject prefab, Transform root)
        {
            GameObject placed = (GameObject)PrefabUtility.InstantiatePrefab(prefab, root);
            placed.name = plant.name;
            placed.transform.localPosition = KitFolder.ToVector3(plant.position);
            placed.transform.localRotation = Quaternion.Euler(plant.pitch, plant.yaw, plant.roll);
            placed.transform.localScale = Vector3.one * plant.scale;
            PrefabUtility.RecordPrefabInstancePropertyModifications(placed);
            PrefabUtility.RecordPrefabInstancePropertyModifications(placed.transform);
            SwardPlant live = placed.GetComponent<SwardPlant>();
            if (live == null)
                return;
            live.delay = plant.delay;
            live.rate = plant.rate;
            live.maturity = plant.maturity;
            PrefabUtility.RecordPrefabInstancePropertyModifications(live);
        }
    }
}
