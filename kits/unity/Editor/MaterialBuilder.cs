using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Sward
{
    /// <summary>Makes a material for each in scene.json, and variants of them that hold one shape's height and growth.</summary>
    sealed class MaterialBuilder
    {
        readonly KitFolder folder;
        readonly Dictionary<string, Material> materials = new Dictionary<string, Material>();

        /// <summary>The materials of the terrain's details.</summary>
        public readonly List<Material> Details = new List<Material>();

        public MaterialBuilder(KitFolder folder, SceneFile.Look[] looks)
        {
            this.folder = folder;
            foreach (SceneFile.Look look in looks)
                Add(look);
        }

        /// <summary>Other pipelines cannot run the kit's shaders, and get glTFast's materials.</summary>
        public static bool HasUrp =>
            GraphicsSettings.currentRenderPipeline != null && GraphicsSettings.currentRenderPipeline.GetType().Name == "UniversalRenderPipelineAsset";

        public static Shader LoadShader(string name)
        {
            Shader shader = Shader.Find(name);
            if (shader == null)
                throw new IOException("The shader " + name + " is missing. Copy the package com.sward.kit again.");
            return shader;
        }

        public Material VariantOf(string material, string shape, float height)
        {
            Material parent = materials[material];
            Material variant = folder.LoadOrCreate("Shapes/" + shape + " " + material + ".mat", () => new Material(parent.shader));
            if (variant.parent != parent)
            {
                variant.parent = parent;
                variant.RevertAllPropertyOverrides();
            }
            variant.SetFloat("_Height", height);
            variant.enableInstancing = true;
            return variant;
        }

        public void SetLayer(Material detail, SceneFile.Layer layer)
        {
            detail.SetFloat("_Pliancy", layer.pliancy);
            detail.SetTexture("_ShapeMap", LoadData(layer.paint.shape, "paint"));
            detail.SetTexture("_TintMap", LoadData(layer.paint.tint, "paint"));
            detail.SetVector("_PaintExtent", KitFolder.ToVector4(layer.paint.extent));
            Details.Add(detail);
        }

        void Add(SceneFile.Look look)
        {
            // glTFast's materials need the import settings too.
            Texture2D colours = LoadTexture(look.colours, look.repeats, TextureImporterType.Default, true);
            // An impostor's normals are in the plant's space, and have the sky visibility in alpha.
            TextureImporterType normalType = look.shader == "Impostor" ? TextureImporterType.Default : TextureImporterType.NormalMap;
            Texture2D normals = LoadTexture(look.normals, look.repeats, normalType, false);
            if (!HasUrp)
                return;

            Shader shader = LoadShader("Sward/" + look.shader);
            Material material = materials[look.name] = folder.LoadOrCreate("Materials/" + look.name + ".mat", () => new Material(shader));
            // A shader of the user's own stays.
            if (material.shader.name.StartsWith("Sward/"))
                material.shader = shader;
            material.enableInstancing = true;
            material.SetTexture("_BaseMap", colours);
            material.SetTexture("_BumpMap", normals);
            material.SetTexture("_SurfaceMap", look.properties == "" ? null : LoadData("textures/" + look.properties, "properties"));
            material.SetVector("_SurfaceScale", new Vector4(look.surface[0], look.surface[1], look.surface[2], look.normalStrength));
            material.SetVector("_AlphaCutoffs", KitFolder.ToVector4(look.alphaCutoffs));
            material.SetFloat("_Cull", (float)(look.twoSided ? CullMode.Off : CullMode.Back));
        }

        Texture2D LoadTexture(string file, bool repeats, TextureImporterType type, bool isColour)
        {
            return file == "" ? null : folder.LoadTexture("textures/" + file, type + (repeats ? " repeat" : " clamp"), importer =>
            {
                importer.textureType = type;
                importer.sRGBTexture = isColour;
                importer.wrapMode = repeats ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
                // The ratio that swardAlphaCutoff assumes.
                importer.anisoLevel = 4;
            });
        }

        // Mipmaps and compression would mix unrelated values, such as those of an atlas's regions.
        Texture2D LoadData(string file, string use)
        {
            return folder.LoadTexture(file, use, importer =>
            {
                importer.wrapMode = TextureWrapMode.Clamp;
                importer.sRGBTexture = false;
                importer.mipmapEnabled = false;
                importer.textureCompression = TextureImporterCompression.Uncompressed;
            });
        }
    }
}
