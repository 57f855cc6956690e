// Stand-ins for the members of UnityEngine that the kit and the runtime use, with the signatures of Unity's C# reference
// source. They only remember what they are given, and enforce the documented limits.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public class ExecuteAlways : Attribute { }
    public class HideInInspector : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public enum CameraType { Game, Preview }
    public enum DetailRenderMode { GrassBillboard, VertexLit }
    public enum DetailScatterMode { CoverageMode, InstanceCountMode }
    public enum FilterMode { Point }
    public enum HideFlags { HideAndDontSave }
    public enum LODFadeMode { None, CrossFade }
    public enum MeshTopology { Triangles }
    public enum RenderTextureFormat { ARGB32 }
    public enum RenderTextureReadWrite { Linear }
    public enum TextureFormat { RGBA32, RGBAFloat }
    public enum TextureWrapMode { Repeat, Clamp }

    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Matrix4x4 { }
    public struct Color32 { public byte r; }

    public struct Quaternion
    {
        public static Quaternion Euler(float x, float y, float z) => new Quaternion();
        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection) => new Quaternion();
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) { this.origin = origin; this.direction = direction; }
        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 one => new Vector3(1, 1, 1);
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public static float Distance(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z).magnitude;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Vector4 zero => new Vector4();
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z + w * w);
        public static float Distance(Vector4 a, Vector4 b) => (a - b).magnitude;
        public static Vector4 operator -(Vector4 a, Vector4 b) => new Vector4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) { }
        public Vector3 max => Vector3.one;
        public void Encapsulate(Bounds bounds) { }
    }

    public static class Mathf
    {
        public static float Abs(float f) => Math.Abs(f);
        public static float Clamp01(float value) => Max(0, Min(value, 1f));
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Min(float a, float b) => Math.Min(a, b);
        public static int Min(int a, int b) => Math.Min(a, b);
    }

    public static class Application { public static bool IsPlaying(Object obj) => true; }
    public static class Debug { public static void LogException(Exception exception, Object context) => Fake.Errors.Add(exception.Message); }
    public static class Time { public static float deltaTime => 0.1f; public static int frameCount { get; internal set; } }
    public static class JsonUtility { public static T FromJson<T>(string json) => (T)Fake.Fill(typeof(T), Fake.ParseJson(json)); }

    public class Object
    {
        public virtual string name { get; set; }
        public HideFlags hideFlags { get; set; }
        public static void Destroy(Object obj) => DestroyImmediate(obj);
        public static void DestroyImmediate(Object obj) => Fake.Scene.Remove(obj as GameObject);
    }

    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>(); }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            AddComponent<Transform>();
            Fake.Scene.Add(this);
        }

        public int layer { get; set; }
        public Transform transform => GetComponent<Transform>();
        public T AddComponent<T>() where T : Component => (T)Attach(Activator.CreateInstance<T>());
        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
            components.OfType<T>().Concat(transform.children.SelectMany(child => child.gameObject.GetComponentsInChildren<T>())).ToArray();

        internal Component Attach(Component component)
        {
            component.gameObject = this;
            components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public override string name => gameObject.name;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        internal Component Copy() => (Component)MemberwiseClone();
    }

    public class Transform : Component
    {
        internal readonly List<Transform> children = new List<Transform>();
        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 position => localPosition;
        public Vector3 lossyScale => localScale;
        public Matrix4x4 localToWorldMatrix => new Matrix4x4();
        public void SetParent(Transform parent, bool worldPositionStays) => (this.parent = parent)?.children.Add(this);

        // These ignore the rotation and the parent, and take the scale to be uniform.
        public Vector3 TransformPoint(Vector3 position) => position * localScale.y - localPosition * -1;
        public Vector3 InverseTransformPoint(Vector3 position) => InverseTransformVector(position - localPosition);
        public Vector3 InverseTransformVector(Vector3 vector) => vector * (1 / localScale.y);
    }

    public class MonoBehaviour : Component { }
    public class Camera : Component { public static Camera main => null; public CameraType cameraType { get; set; } }
    public class Collider : Component { public bool enabled { get; set; } }
    public class TerrainCollider : Collider { }
    public class CapsuleCollider : Collider { public float radius, height; public Vector3 center; }
    public class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public class Renderer : Component { public Material[] sharedMaterials { get; set; } }
    public class MeshRenderer : Renderer { }

    public class Mesh : Object
    {
        internal Array vertexData, indexData;
        int stride;
        public Vector3[] vertices;
        public int[] triangles;
        public Bounds bounds;
        public int subMeshCount { get; set; }
        public void Clear() { }
        public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes) => stride = 4 * attributes.Sum(each => each.dimension);
        public void SetIndexBufferParams(int indexCount, IndexFormat format) { }

        public void SetVertexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count, int stream = 0, MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct
        {
            Fake.Require(System.Runtime.InteropServices.Marshal.SizeOf<T>() == stride, "the vertices have the declared layout");
            vertexData = data.Skip(dataStart).Take(count).ToArray();
        }

        public void SetIndexBufferData<T>(T[] data, int dataStart, int meshBufferStart, int count, MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct =>
            indexData = data.Skip(dataStart).Take(count).ToArray();

        public void SetSubMesh(int index, SubMeshDescriptor desc, MeshUpdateFlags flags = MeshUpdateFlags.Default) =>
            Fake.Require(index < subMeshCount && desc.indexCount <= indexData.Length, "the submesh fits");
    }

    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        public Renderer[] renderers;
        public LOD(float height, Renderer[] renderers) { screenRelativeTransitionHeight = height; this.renderers = renderers; }
    }

    public class LODGroup : Component
    {
        LOD[] lods;
        public float size;
        public Vector3 localReferencePoint;
        public LODFadeMode fadeMode;
        public bool animateCrossFading;
        public LOD[] GetLODs() => lods;

        public void SetLODs(LOD[] lods)
        {
            Fake.Require(lods.Zip(lods.Skip(1), (a, b) => a.screenRelativeTransitionHeight > b.screenRelativeTransitionHeight).All(x => x), "LOD heights decrease");
            this.lods = lods;
        }
    }

    public class Texture : Object { public FilterMode filterMode; public TextureWrapMode wrapMode; public int anisoLevel; }

    public class RenderTexture : Texture
    {
        public RenderTexture(int width, int height, int depth, RenderTextureFormat format, RenderTextureReadWrite readWrite) { }
        public static RenderTexture active { get; set; }
    }

    public class Texture2D : Texture
    {
        internal int texels;
        internal Array pixelData;
        readonly TextureFormat format;
        public Texture2D(int width, int height) { }
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { texels = width * height; format = textureFormat; }
        public static Texture2D blackTexture => null;
        public bool Reinitialize(int width, int height) => (texels = width * height) > 0;
        public void LoadRawTextureData(byte[] data) => Fake.Require(data.Length == 16 * texels, "the data fills the texture");
        public void Apply() { }
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) { }
        public Color32[] GetPixels32() => Enumerable.Repeat(new Color32 { r = 255 }, texels).ToArray();

        public void SetPixelData<T>(T[] data, int mipLevel, int sourceDataStartIndex = 0)
        {
            Fake.Require(Buffer.ByteLength(data) >= (format == TextureFormat.RGBAFloat ? 16 : 4) * texels, "the data fills the texture");
            pixelData = data.Take(4 * texels).ToArray();
        }
    }

    // Reads only a PNG's size, so every map is white.
    public static class ImageConversion
    {
        public static bool LoadImage(this Texture2D tex, byte[] data) => tex.Reinitialize(data[18] << 8 | data[19], data[22] << 8 | data[23]);
    }

    public class Shader : Object
    {
        internal string source;
        public static Shader Find(string name) => Fake.FindShader(name);
        public static void SetGlobalVector(string name, Vector4 value) => Fake.Require(Fake.ShaderFile("Common.hlsl").Contains(name + ";"), name);
        public static void SetGlobalTexture(string name, Texture value) => Fake.Require(Fake.ShaderFile("Common.hlsl").Contains(name + ")"), name);
    }

    public class Material : Object
    {
        internal readonly Dictionary<string, object> values = new Dictionary<string, object>();
        public Material(Shader shader) { this.shader = shader; }
        public Material(Material source) { shader = source.shader; }
        public Shader shader { get; set; }
        public Material parent { get; set; }
        public bool enableInstancing { get; set; }
        public void RevertAllPropertyOverrides() => values.Clear();
        public void SetFloat(string name, float value) => Set(name, value);
        public void SetVector(string name, Vector4 value) => Set(name, value);
        public void SetTexture(string name, Texture value) => Set(name, value);
        public void SetVectorArray(string name, Vector4[] values) => Set(name, values.Clone());

        void Set(string name, object value)
        {
            Fake.Require("(;[".Any(end => shader.source.Contains(" " + name + end)), shader.name + " has " + name);
            values[name] = value;
        }
    }

    public class MaterialPropertyBlock
    {
        internal Vector4[] values;
        internal readonly Dictionary<string, object> uniforms = new Dictionary<string, object>();
        public void SetFloat(string name, float value) => Set(name, value);
        public void SetVector(string name, Vector4 value) => Set(name, value);
        public void SetTexture(string name, Texture value) => Set(name, value);

        public void SetVectorArray(string name, Vector4[] values)
        {
            Fake.Require(Fake.ShaderFile("Plant.hlsl").Contains("UNITY_DEFINE_INSTANCED_PROP(float4, " + name + ")"), name);
            this.values = values;
        }

        void Set(string name, object value)
        {
            Fake.Require(Fake.ShaderFile("Foliage.shader").Contains(" " + name + "("), name);
            uniforms[name] = value;
        }
    }

    public struct RenderParams
    {
        public RenderParams(Material mat) : this() { material = mat; }
        public Material material;
        public Camera camera;
        public int layer;
        public MaterialPropertyBlock matProps;
        public Bounds worldBounds;
        public ShadowCastingMode shadowCastingMode;
        public bool receiveShadows;
    }

    public static class Graphics
    {
        public static void Blit(Texture source, RenderTexture dest, Material mat) => Fake.Blitted = mat;

        public static void RenderMeshInstanced<T>(RenderParams rparams, Mesh mesh, int submeshIndex, T[] instanceData, int instanceCount)
        {
            Fake.Require(instanceCount <= 511 && rparams.material.enableInstancing, "at most 511 instances, of an instanced material");
            Fake.Draws.Add(rparams.matProps.values.Take(instanceCount).ToArray());
            Fake.DrawnMeshes[mesh] = rparams;
        }
    }

    public class TerrainLayer : Object { public Texture2D diffuseTexture; public Vector2 tileSize; public float smoothness; }

    public class DetailPrototype
    {
        public GameObject prototype;
        public bool usePrototypeMesh, useInstancing;
        public DetailRenderMode renderMode;
        public int noiseSeed;
        public float minWidth, maxWidth, minHeight, maxHeight;
    }

    public class TerrainData : Object
    {
        internal readonly Dictionary<int, int[,]> layers = new Dictionary<int, int[,]>();
        float[,] heights;
        public int heightmapResolution, detailResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers = new TerrainLayer[0];
        public DetailPrototype[] detailPrototypes;
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => (float[,])heights.Clone();
        public int[,] GetDetailLayer(int xBase, int yBase, int width, int height, int layer) => (int[,])layers[layer].Clone();
        public void SetDetailScatterMode(DetailScatterMode scatterMode) { }
        public void SetDetailResolution(int detailResolution, int resolutionPerPatch) => this.detailResolution = detailResolution;

        public void SetHeights(int xBase, int yBase, float[,] heights)
        {
            Fake.Require(heights.GetLength(0) == heightmapResolution && heights.Cast<float>().All(each => each >= 0 && each <= 1), "heights fit");
            this.heights = (float[,])heights.Clone();
        }

        public void SetDetailLayer(int xBase, int yBase, int layer, int[,] details)
        {
            Fake.Require(layer < detailPrototypes.Length && details.GetLength(0) == detailResolution, "the detail layer fits");
            Fake.Require(details.Cast<int>().Max() <= 16, "at most 16 details a cell");
            layers[layer] = details;
        }
    }

    public class Terrain : Component
    {
        public TerrainData terrainData;
        public bool drawHeightmap;

        public static GameObject CreateTerrainGameObject(TerrainData assignTerrain)
        {
            GameObject terrain = new GameObject("Terrain");
            terrain.AddComponent<Terrain>().terrainData = assignTerrain;
            terrain.AddComponent<TerrainCollider>();
            return terrain;
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent<T0>
    {
        UnityAction<T0> calls;
        public void AddListener(UnityAction<T0> call) => calls += call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }
}

namespace UnityEngine.Rendering
{
    public enum CullMode { Off, Front, Back }
    public enum IndexFormat { UInt16, UInt32 }
    [Flags] public enum MeshUpdateFlags { Default = 0, DontValidateIndices = 1, DontRecalculateBounds = 8 }
    public enum ShadowCastingMode { Off, On }
    public enum VertexAttribute { Position, Normal, Tangent, Color, TexCoord0, TexCoord1, TexCoord2, TexCoord3 }
    public enum VertexAttributeFormat { Float32 }
    public struct ScriptableRenderContext { }
    public class RenderPipelineAsset { }
    public class UniversalRenderPipelineAsset : RenderPipelineAsset { }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline { get; internal set; } }

    public struct SubMeshDescriptor
    {
        public SubMeshDescriptor(int indexStart, int indexCount, MeshTopology topology = MeshTopology.Triangles) : this() { this.indexCount = indexCount; }
        public int indexCount { get; set; }
        public int vertexCount { get; set; }
    }

    public struct VertexAttributeDescriptor
    {
        public VertexAttributeDescriptor(VertexAttribute attribute = VertexAttribute.Position, VertexAttributeFormat format = VertexAttributeFormat.Float32,
                                         int dimension = 3, int stream = 0) { this.dimension = dimension; }
        public int dimension { get; set; }
    }

    public static class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering;
        internal static void Render(Camera camera) => beginCameraRendering?.Invoke(new ScriptableRenderContext(), camera);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public GameObject[] GetRootGameObjects() => Fake.Scene.Where(each => each.transform.parent == null).ToArray(); }
    public static class SceneManager { public static Scene GetActiveScene() => new Scene(); }
}
