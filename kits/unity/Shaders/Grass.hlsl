// A blade or a tuft that the terrain scatters. Its `bend.x` is the fraction of its height.
#include "Common.hlsl"

Placed PlaceVertex(Attributes input)
{
    float3 root = PlantRoot();
    SwardWind wind = WindAt(root);
    SwardPaint paint = PaintAt(root);
    float along = input.bend.x;
    float own = frac(dot(root.xz, float2(37.1, 61.7)));
    float2 bend = swardGrassBend(wind.velocity, _Pliancy, ceil(1.1 * wind.period) * wind.phase + own);
    float pressure = min(length(wind.trample), 1.0);
    float2 tilt = (swardPaintedTilt(paint, along) + bend * lerp(0.25, 1.0, along)) * (1.0 - pressure) + wind.trample * (1.2 + 0.2 * own);
    float gust = swardGustStrength(wind.velocity, length(wind.mean), _Pliancy) * (1.0 - pressure);

    Placed placed;
    placed.position = Mirrored(root + swardLean(PlantToWorld(Mirrored(input.position) * float3(1.0, paint.height, 1.0)), tilt));
    placed.normal = TransformObjectToWorldNormal(input.normal);
    placed.uv = float4(Flipped(input.uv), 0.0, 0.0);
    placed.colour = float4(swardPaintedColour(paint, input.colour.rgb, along) * _BaseColor.rgb * (1.0 + 1.6 * gust * along), 1.0);
    placed.fade = LodGroupFade();
    return placed;
}

Surface DescribeSurface(Placed pixel, bool isFront)
{
    float4 texel = SampleColours(pixel.uv.xy);
    Surface surface;
    surface.isCutOut = texel.a < AlphaCutoff(pixel.uv.xy);
    surface.albedo = min(texel.rgb * pixel.colour.rgb, 1.0);
    surface.normal = normalize(pixel.normal);
    surface.emission = 0.0;
    surface.roughness = 1.0;
    surface.skyVisibility = 1.0;
    // It has the ground's normal, and stands for blades that face every way.
    surface.response = swardPlantResponse(1.0, 0.6);
    surface.response.ambient = surface.response.direct = surface.response.canopy = 1.0;
    return surface;
}
