// The light within a layer of grass, and the ground's look under and beyond it.

const float swardBladeRoughness = 0.55;
const float swardBladeTranslucency = 0.6;
// The sky's light comes from all directions, and this is its mean extinction.
const float swardSkyExtinction = 0.9;
// For an engine, whose lights are not known to a material: that of a sun 40 degrees high.
const float swardUsualSunExtinction = 0.82;

// A layer's leaf area, for each square metre, from its optical depth.
float swardLeafArea(float opticalDepth, bool isBlades) {
    return opticalDepth * (isBlades ? 0.3 : 0.6);
}

// The share of the leaf area that is above a fraction of the height. Blades narrow toward their tips, and those of a
// tuft also differ in length.
float swardShareAbove(float height, bool isBlades) {
    return isBlades ? 1.0 - height * (4.0 - height * height * height) / 3.0 : (1.0 - height) * (1.0 - height) * (1.0 - 0.6 * height);
}

// `canopy` is 0 for one blade, and 1 for many that face every way. `above` is the leaf area over the point, and
// `leafArea` that of a layer which is seen as a whole. `sunExtinction` is 0 if the grass is in a shadow map.
SwardResponse swardGrassResponse(float canopy, float above, float leafArea, float viewCosine, float sunExtinction) {
    SwardResponse response;
    response.skyVisibility = exp(-swardSkyExtinction * above) * swardCanopyTransmittance(leafArea, swardExtinction(viewCosine), swardSkyExtinction);
    // An upright blade has half the sky on each side, and a canopy's normal faces all of it.
    response.ambient = response.skyVisibility * mix(1.0 + 0.85 * swardBladeTranslucency, 0.85, canopy);
    response.direct = exp(-sunExtinction * above);
    response.transmission = swardBladeTranslucency;
    response.canopy = canopy;
    response.leafArea = leafArea;
    response.scatter = (1.0 + swardBladeTranslucency) * swardScatterAt(response.skyVisibility);
    return response;
}

// The direct light of one blade, which is either in the sun or not, down to a depth of its own.
float swardSunFleck(SwardResponse response, float random) {
    return mix(response.direct, smoothstep(-0.2, 0.2, 1.4 * response.direct - 0.2 - random), 0.7 * (1.0 - response.canopy));
}

// Distant grass is thinned and widened, so it fades with the ground to their common colour. Returns 0 up to
// `thinningStart`, then rises toward 1.
float swardCanopyBlend(float away, float thinningStart) {
    return 1.0 - min(thinningStart / away, 1.0);
}

// A grazing view shows more of the pale tips than one along the blades. `fit` is the brightness of each case, and the
// sheen.
float swardCanopyBrightness(vec3 toCamera, vec3 ground, vec2 meanWind, float pliancy, float gust, vec3 fit) {
    vec3 along = normalize(ground + 0.35 * vec3(swardGrassBend(meanWind, pliancy, 0.25), 0.0).xzy);
    float slant = 1.0 - min(abs(dot(toCamera, along)), 1.0);
    return (1.0 + 0.6 * gust) * mix(fit.x, fit.y, slant * sqrt(slant));
}

// The roughness at which a canopy has the sheen of `fit`.
float swardCanopyRoughness(vec3 fit) {
    return 1.0 - 0.2 * fit.z;
}

// The share of the grass's look that the ground gives, as the blades thin out. `far` is the grass's thinning start and
// draw distance.
float swardMissingGrass(float away, vec2 far) {
    return max(swardCanopyBlend(away, far.x), smoothstep(0.6, 1.0, away / far.y));
}

struct SwardGround {
    vec3 albedo;
    SwardResponse response;
};

// Soil in the shade of nearby blades, or the canopy of those that are `missing`. `cover` is the grass's premultiplied
// colour and coverage, and `brightness` that of `swardCanopyBrightness`.
SwardGround swardGroundSurface(vec3 soil, vec4 cover, float missing, float brightness, float viewCosine, float sunExtinction) {
    float leafArea = -0.45 * log(1.0 - 0.997 * cover.a);
    float canopy = missing * cover.a;
    SwardGround ground;
    ground.albedo = mix(soil * (1.0 - cover.a) + 0.6 * cover.rgb, cover.rgb / max(cover.a, 0.004), canopy);
    ground.response = swardGrassResponse(1.0, 0.0, leafArea, viewCosine, 0.0);
    ground.response.skyVisibility = mix(exp(-swardSkyExtinction * leafArea), ground.response.skyVisibility * brightness, canopy);
    ground.response.ambient = ground.response.skyVisibility;
    ground.response.direct = mix(exp(-sunExtinction * leafArea), brightness, canopy);
    ground.response.transmission *= canopy;
    ground.response.canopy = canopy;
    ground.response.scatter *= cover.a * mix(1.0, brightness, canopy);
    return ground;
}

// The same for an engine. `far` is the grass's thinning start, draw distance and pliancy.
SwardGround swardGroundInGame(vec3 soil, vec4 cover, vec3 normal, vec3 fromCamera, SwardWind wind, vec3 far, vec3 fit) {
    vec3 toCamera = normalize(-fromCamera);
    float gust = swardGustStrength(wind.velocity, length(wind.mean), far.z);
    return swardGroundSurface(soil, cover, swardMissingGrass(length(fromCamera), far.xy), swardCanopyBrightness(toCamera, normal, wind.mean, far.z, gust, fit),
                              dot(normal, toCamera), swardUsualSunExtinction);
}
