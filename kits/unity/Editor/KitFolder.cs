using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Sward
{
    /// <summary>One kit's files. All that is generated from them stays in its folder, so kits cannot replace each other's.</summary>
    sealed class KitFolder
    {
        // Ends in a slash.
        readonly string path;

        public KitFolder(string scenePath)
        {
            path = scenePath.Substring(0, scenePath.LastIndexOf('/') + 1);
        }

        public string Name => path.Substring(path.IndexOf('/') + 1).Replace('/', ' ').Trim();

        public static Vector3 ToVector3(float[] parts) => new Vector3(parts[0], parts[1], parts[2]);
        public static Vector4 ToVector4(float[] parts) => new Vector4(parts[0], parts[1], parts[2], parts[3]);

        public byte[] ReadBytes(string file) => File.ReadAllBytes(path + file);

        public GameObject LoadModel(string file)
        {
            // It fails to import if it arrives before its textures.
            if (AssetDatabase.LoadAssetAtPath<GameObject>(path + file) == null)
                AssetDatabase.ImportAsset(path + file, ImportAssetOptions.ForceUpdate);
            GameObject model = AssetDatabase.LoadAssetAtPath<GameObject>(path + file);
            if (model == null)
                throw new IOException(path + file + " is not imported. It needs the package com.unity.cloud.gltfast.");
            return model;
        }

        /// <summary>Configures the texture only when its `use` is new, so that the user's own settings stay.</summary>
        public Texture2D LoadTexture(string file, string use, Action<TextureImporter> configure)
        {
            TextureImporter importer = AssetImporter.GetAtPath(path + file) as TextureImporter;
            if (importer == null)
                throw new IOException(path + file + " is missing. Export the kit again.");
            if (importer.userData != use)
            {
                importer.userData = use;
                importer.npotScale = TextureImporterNPOTScale.None;
                importer.maxTextureSize = 8192;
                configure(importer);
                importer.SaveAndReimport();
            }
            return AssetDatabase.LoadAssetAtPath<Texture2D>(path + file);
        }

        public bool Has(string generated) => AssetDatabase.LoadAssetAtPath<UnityEngine.Object>(GeneratedPath(generated)) != null;

        /// <summary>Returns the generated asset, for the caller to update in place, so that references to it stay valid.</summary>
        public T LoadOrCreate<T>(string file, Func<T> create) where T : UnityEngine.Object
        {
            string generated = GeneratedPath(file);
            T asset = AssetDatabase.LoadAssetAtPath<T>(generated);
            if (asset == null)
                AssetDatabase.CreateAsset(asset = create(), generated);
            EditorUtility.SetDirty(asset);
            return asset;
        }

        /// <summary>`build` fills in the prefab's root.</summary>
        public GameObject SavePrefab(string file, Action<GameObject> build)
        {
            GameObject root = new GameObject(Path.GetFileNameWithoutExtension(file));
            try
            {
                build(root);
                return PrefabUtility.SaveAsPrefabAsset(root, GeneratedPath(file));
            }
            finally
            {
                UnityEngine.Object.DestroyImmediate(root);
            }
        }

        string GeneratedPath(string file)
        {
            string[] parts = ("Generated/" + file).Split('/');
            string parent = path.TrimEnd('/');
            for (int index = 0; index + 1 < parts.Length; parent += "/" + parts[index++])
                if (!AssetDatabase.IsValidFolder(parent + "/" + parts[index]))
                    AssetDatabase.CreateFolder(parent, parts[index]);
            return path + "Generated/" + file;
        }
    }
}
