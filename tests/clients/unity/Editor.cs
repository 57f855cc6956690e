// Stand-ins for the members of UnityEditor that the kit and the runtime use. See Engine.cs.
using System;
using System.IO;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class MenuItem : Attribute { public MenuItem(string itemName, bool isValidateFunction = false) { } }

    public enum ImportAssetOptions { ForceUpdate }
    public enum TextureImporterAlphaSource { FromInput, None }
    public enum TextureImporterCompression { Uncompressed }
    public enum TextureImporterNPOTScale { None }
    public enum TextureImporterType { Default, NormalMap }

    public static class Selection { public static Object activeObject { get; set; } }
    public static class EditorUtility { public static void SetDirty(Object target) { } }

    public static class Undo
    {
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
        public static void DestroyObjectImmediate(Object objectToUndo) => Object.DestroyImmediate(objectToUndo);
    }

    public class AssetImporter : Object
    {
        public string userData { get; set; }
        public static AssetImporter GetAtPath(string path) => File.Exists(path) ? Fake.Importers[path] = new TextureImporter() : null;
        public void SaveAndReimport() { }
    }

    public class TextureImporter : AssetImporter
    {
        public TextureImporterAlphaSource alphaSource;
        public TextureImporterCompression textureCompression;
        public TextureImporterNPOTScale npotScale;
        public TextureImporterType textureType;
        public TextureWrapMode wrapMode;
        public int anisoLevel, maxTextureSize;
        public bool sRGBTexture, mipmapEnabled;
    }

    public static class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => assetObject.name;
        public static string AssetPathToGUID(string path) => path;
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static string CreateFolder(string parentFolder, string newFolderName) => Directory.CreateDirectory(parentFolder + "/" + newFolderName).Name;
        public static void ImportAsset(string path, ImportAssetOptions options) { }
        public static void SaveAssets() { }

        public static void CreateAsset(Object asset, string path)
        {
            Fake.Require(Directory.Exists(Path.GetDirectoryName(path)) && !Fake.Assets.ContainsKey(path), "a folder, and no asset, at " + path);
            Fake.Assets[path] = asset;
        }

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object
        {
            if (!Fake.Assets.ContainsKey(assetPath) && File.Exists(assetPath))
                Fake.Assets[assetPath] = assetPath.EndsWith(".glb") ? (Object)Fake.ImportGlb(assetPath) : new Texture2D(1, 1);
            return Fake.Assets.ContainsKey(assetPath) ? Fake.Assets[assetPath] as T : null;
        }
    }

    public static class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }

        // References to a prefab stay valid when it is saved again.
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            if (!Fake.Assets.ContainsKey(assetPath))
                Fake.Assets[assetPath] = instanceRoot;
            return (GameObject)Fake.Assets[assetPath];
        }

        // Copies only the root's components.
        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent)
        {
            GameObject copy = new GameObject(assetComponentOrGameObject.name);
            copy.transform.SetParent(parent, false);
            ((GameObject)assetComponentOrGameObject).components.FindAll(each => !(each is Transform)).ForEach(each => copy.Attach(each.Copy()));
            return copy;
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
    public abstract class ScriptedImporter : AssetImporter { public abstract void OnImportAsset(AssetImportContext ctx); }

    public class AssetImportContext
    {
        public string assetPath { get; internal set; }
        public Object mainObject { get; private set; }
        public void AddObjectToAsset(string identifier, Object obj) => Fake.Assets.Add(assetPath + "#" + identifier, obj);
        public void SetMainObject(Object obj) => mainObject = obj;
        public void DependsOnArtifact(string path) { }
        public void LogImportError(string msg, Object obj = null) => Fake.Errors.Add(msg);
    }
}
