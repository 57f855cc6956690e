using System;

namespace Sward
{
    /// <summary>
    /// The contents of scene.json. Positions and yaws are in Unity's axes. The forms and the wind are in Sward's, whose x
    /// is the opposite. JsonUtility fills a missing object with zeros.
    /// </summary>
    [Serializable]
    public sealed class SceneFile
    {
        [Serializable]
        public sealed class Impostor
        {
            public string material;
            public float[] sphere, corners;
            public int views;
            public float translucency;
        }

        [Serializable]
        public sealed class Growth
        {
            public string texture;
            public int[] size;
            public int keyframeCount;
            public float[] limits;
            public float colourGain;
            public Stage[] stages;
        }

        [Serializable]
        public sealed class Form
        {
            public string name, mesh;
            public float height;
            public float[] min, max, trunk, lodDistances;
            public Impostor impostor;
            public Growth growth;

            public bool HasImpostor => impostor != null && impostor.views > 0;
            public bool Grows => growth != null && growth.keyframeCount > 0;
        }

        [Serializable]
        public sealed class Plant
        {
            public string name;
            public int form;
            public float[] position;
            public float pitch, yaw, roll, scale, delay, rate, maturity;
        }

        [Serializable]
        public sealed class Paint
        {
            public string shape, tint;
            public float[] extent;
            // The layer's meshes without its mean height and tint. Missing if it has neither.
            public string[] meshes;
        }

        [Serializable]
        public sealed class Layer
        {
            public string name, map;
            public float density, pliancy;
            public Paint paint;
            public string[] meshes;
        }

        [Serializable]
        public sealed class Land
        {
            public int side;
            public float[] position, size;
        }

        [Serializable]
        public sealed class Look
        {
            public string name, shader, colours, normals, properties;
            public float[] alphaCutoffs, surface;
            public float normalStrength;
            public bool twoSided, repeats;
        }

        [Serializable]
        public sealed class Wind
        {
            public float[] settings, modes, timings;
        }

        public Form[] forms;
        public Plant[] plants;
        public Layer[] layers;
        public Look[] materials;
        public Land terrain;
        public Wind wind;
        public string objects;
        public bool ground;
    }
}
