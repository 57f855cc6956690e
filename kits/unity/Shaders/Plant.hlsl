// Plants with wind, growth and LOD fades. In a static mesh, `bend.y` is the amount of flutter, `sway` the branch sway
// and `shading.x` the visible fraction of the sky. In a growing mesh, `bend` is the joint, `shading.y` is 1 on a leaf,
// and the rest is as swardGrowVertex describes. `Placed.colour` has the sky visibility in alpha.
#include "Common.hlsl"

TEXTURE2D(_SurfaceMap);
SAMPLER(sampler_SurfaceMap);
// Each channel holds 24 bits, so it needs full precision on phones too.
TEXTURE2D_FLOAT(_Keyframes);

#ifdef UNITY_INSTANCING_ENABLED
// The keyframe, and the distances at which the LOD starts and ends. Crowds.cs sets it.
UNITY_INSTANCING_BUFFER_START(SwardInstances)
UNITY_DEFINE_INSTANCED_PROP(float4, _SwardInstance)
UNITY_INSTANCING_BUFFER_END(SwardInstances)
#endif

float4 LiveInstance()
{
#ifdef UNITY_INSTANCING_ENABLED
    return UNITY_ACCESS_INSTANCED_PROP(SwardInstances, _SwardInstance);
#else
    return float4(0.0, 0.0, 1e9, 0.0);
#endif
}

SwardJoint JointAt(float2 joint, float keyframe)
{
    int2 first = swardKeyframeTexel(joint, keyframe, _KeyframeCount);
    int2 second = first + int2(1, 0);
    return swardDecodeJoint(LOAD_TEXTURE2D(_Keyframes, first), LOAD_TEXTURE2D(_Keyframes, second), _KeyframeLimits);
}

Placed PlaceVertex(Attributes input)
{
    float3 root = PlantRoot();
    float paintedScale = _PaintExtent.z > 0.0 ? PaintAt(root).height : 1.0;
    float size = PlantScale() * paintedScale;
    float2 bend = Flipped(input.bend);
    float2 shading = Flipped(input.shading);
    SwardPlantVertex posed;
    posed.position = Mirrored(input.position);
    posed.normal = Mirrored(input.normal);
    posed.colour = input.colour.rgb * _ColourGain;
    posed.uv = Flipped(input.uv);
    posed.sway = Flipped(input.sway);
    posed.flutter = bend.y;
    posed.skyVisibility = shading.x;

    Placed placed;
    placed.fade = LodGroupFade();
    if (_KeyframeCount > 0.0)
    {
        float4 own = LiveInstance();
        float3 toCamera = Mirrored(GetCameraPositionWS()) - root;
        posed.flutter = shading.y;
        posed = swardGrowVertex(posed, JointAt(bend, floor(own.x)), JointAt(bend, floor(own.x) + 1.0), frac(own.x), WorldToPlant(toCamera));
        placed.fade = swardLodFade(own.yz, length(toCamera) / size);
    }
    float3 normal = normalize(PlantToWorld(posed.normal));
    float3 offset = swardAnimatePlant(WindAt(root), root, _Height * size, PlantToWorld(posed.position) * paintedScale, posed.sway * size, normal * posed.flutter);
    placed.position = Mirrored(root + offset);
    placed.normal = Mirrored(normal);
    placed.uv = float4(posed.uv, 0.0, 0.0);
    placed.colour = float4(posed.colour * _BaseColor.rgb, posed.skyVisibility);
    return placed;
}

Surface DescribeSurface(Placed pixel, bool isFront)
{
    float2 uv = pixel.uv.xy;
    float4 texel = SampleColours(uv);
    // A quarter of the emission, the roughness, the translucency, and 1 minus half of the underside's paleness.
    float4 own = SAMPLE_TEXTURE2D(_SurfaceMap, sampler_SurfaceMap, Flipped(uv)) * float4(_SurfaceScale.xyz, 1.0);
    float2 bump = UnpackNormal(SampleNormals(uv)).xy * _SurfaceScale.w;
    // A leaf's normal is bent out of the crown, so its back face cannot simply reverse it.
    bool isLeaf = own.b > 0.0;
    float3 normal = normalize(pixel.normal) * (isFront || isLeaf ? 1.0 : -1.0);

    Surface surface;
#ifdef SWARD_ALPHA_TEST
    surface.isCutOut = texel.a < AlphaCutoff(uv);
#else
    surface.isCutOut = false;
#endif
    surface.albedo = swardUnderside(min(texel.rgb * pixel.colour.rgb, 1.0), isFront ? 0.0 : 2.0 - 2.0 * own.a);
    surface.normal = swardShadingNormal(normal, !isFront && isLeaf && _KeyframeCount == 0.0, GetWorldSpaceNormalizeViewDir(pixel.position), bump,
                                        ddx(pixel.position), ddy(pixel.position), ddx(uv), ddy(uv));
    surface.emission = 4.0 * own.r;
    surface.roughness = own.g;
    surface.skyVisibility = pixel.colour.a;
    surface.response = swardPlantResponse(pixel.colour.a, own.b);
    return surface;
}
