// What the kit's surfaces have in common. Shared.hlsl works in Sward's axes, whose x is the opposite of Unity's, and
// with v down. glTFast converts both in a mesh, so the shaders convert them back.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Shared.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _BaseColor;
float4 _BaseMap_TexelSize;
float4 _SurfaceScale;
float4 _AlphaCutoffs;
float4 _Sphere;
float4 _KeyframeLimits;
float4 _PaintExtent;
float4 _KitOrigin;
float _WindStrength;
float _Height;
float _Pliancy;
float _Views;
float _KeyframeCount;
float _ColourGain;
CBUFFER_END

TEXTURE2D(_BaseMap);
SAMPLER(sampler_BaseMap);
TEXTURE2D(_BumpMap);
SAMPLER(sampler_BumpMap);
TEXTURE2D(_ShapeMap);
SAMPLER(sampler_ShapeMap);
TEXTURE2D(_TintMap);
SAMPLER(sampler_TintMap);

// SwardWind sets these. The state is the x and z that the map is centred on, the seconds and the strength.
TEXTURE2D(_SwardWindMap);
SAMPLER(sampler_SwardWindMap);
float4 _SwardWindSettings;
float4 _SwardWindState;

// URP sets these for a shadow map.
float3 _LightDirection;
float3 _LightPosition;

struct Attributes
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
    float2 bend : TEXCOORD1;
    float2 sway : TEXCOORD2;
    float2 shading : TEXCOORD3;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// A vertex or a pixel, in Unity's world space. Each surface decides what `uv` and `colour` hold.
struct Placed
{
    float3 position;
    float3 normal;
    float4 uv;
    float4 colour;
    float2 fade;
};

struct Surface
{
    bool isCutOut;
    float3 albedo;
    float3 normal;
    float emission;
    float roughness;
    float skyVisibility;
    SwardResponse response;
};

float3 Mirrored(float3 value)
{
    return float3(-value.x, value.y, value.z);
}

float2 Flipped(float2 uv)
{
    return float2(uv.x, 1.0 - uv.y);
}

// The next five are in Sward's axes.
float3 PlantRoot()
{
    return Mirrored(TransformObjectToWorld(float3(0.0, 0.0, 0.0)));
}

float3 PlantToWorld(float3 offset)
{
    return Mirrored(mul((float3x3)GetObjectToWorldMatrix(), Mirrored(offset)));
}

float3 WorldToPlant(float3 offset)
{
    return Mirrored(mul((float3x3)GetWorldToObjectMatrix(), Mirrored(offset)));
}

SwardWind WindAt(float3 root)
{
    float4 texel = SAMPLE_TEXTURE2D_LOD(_SwardWindMap, sampler_SwardWindMap, root.xz / 64.0, 0.0);
    // Without a SwardWind, the period is 0.
    float4 settings = float4(_SwardWindSettings.xyz, max(_SwardWindSettings.w, 0.001));
    SwardWind wind = swardDecodeWind(texel, settings, _SwardWindState.z, distance(root.xz, _SwardWindState.xy));
    wind.velocity *= _WindStrength * _SwardWindState.w;
    wind.mean *= _WindStrength * _SwardWindState.w;
    return wind;
}

SwardPaint PaintAt(float3 root)
{
    float2 uv = Flipped(swardPaintUv((root - Mirrored(_KitOrigin.xyz)).xz, _PaintExtent));
    return swardDecodePaint(SAMPLE_TEXTURE2D_LOD(_ShapeMap, sampler_ShapeMap, uv, 0.0),
                            SAMPLE_TEXTURE2D_LOD(_TintMap, sampler_TintMap, uv, 0.0), _PaintExtent);
}

float PlantScale()
{
    return length(PlantToWorld(float3(0.0, 1.0, 0.0)));
}

// The range of dither values that a LODGroup's cross-fade keeps. Of its two LODs, one gets a negative factor.
float2 LodGroupFade()
{
#ifdef LOD_FADE_CROSSFADE
    return unity_LODFade.x < 0.0 ? float2(-unity_LODFade.x, 1.0) : float2(0.0, unity_LODFade.x);
#else
    return float2(0.0, 1.0);
#endif
}

float4 SampleColours(float2 uv)
{
    return SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, Flipped(uv));
}

float4 SampleNormals(float2 uv)
{
    return SAMPLE_TEXTURE2D(_BumpMap, sampler_BumpMap, Flipped(uv));
}

float AlphaCutoff(float2 uv)
{
    float2 texels = uv * _BaseMap_TexelSize.zw;
    return swardAlphaCutoff(_AlphaCutoffs, ddx(texels), ddy(texels));
}
