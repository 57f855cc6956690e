using UnityEngine;

namespace Sward
{
    /// <summary>Marks the root of a built scene, so that building again replaces only this kit's objects.</summary>
    [ExecuteAlways]
    public sealed class SwardKit : MonoBehaviour
    {
        // The GUID of its scene.json, which stays the same when the folder is moved or the root is renamed.
        [HideInInspector]
        public string source;
        [HideInInspector]
        public Material[] details = new Material[0];

        // The grass's paint maps move with the terrain.
        void LateUpdate()
        {
            Vector3 origin = transform.position;
            foreach (Material detail in details)
                if (detail != null)
                    detail.SetVector("_KitOrigin", new Vector4(origin.x, origin.y, origin.z, 0));
        }
    }
}
