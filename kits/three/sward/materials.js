// Sward's shaders as Lambert materials, so that three.js supplies the lights, shadows, fog and tone mapping.
//
// Each kind has a vertex function, which returns a position and a normal in the object's space; a function that
// discards pixels; and one that sets `surface`.
import * as THREE from 'three';

import {common, grass, groundMaterial, water} from './shaders.js';

const WIND = `
  uniform sampler2D windMap;
  uniform vec4 windSettings;
  uniform float windSeconds, windStrength;
  uniform vec3 mainCamera;

  SwardWind windAt(vec3 point) {
    SwardWind wind = swardDecodeWind(textureLod(windMap, point.xz / 64.0, 0.0), windSettings, windSeconds, distance(point.xz, mainCamera.xz));
    wind.velocity *= windStrength;
    wind.mean *= windStrength;
    return wind;
  }`;

const TEXTURES = `
  uniform sampler2D colours, normals, properties;
  uniform vec4 alphaCutoffs;
  uniform float relief, snow;

  float alphaCutoffAt(vec2 at) {
    vec2 texels = at * vec2(textureSize(colours, 0));
    return swardAlphaCutoff(alphaCutoffs, dFdx(texels), dFdy(texels));
  }`;

// An instance's state is its keyframe, 0, its cull distance and 0. For a plant of a growing layer, it is its start
// time, its final fraction of the keyframes, its cull distance and the seconds that it takes.
const INSTANCE = `
  attribute vec4 instanceState;
  uniform vec3 heightAndRange;

  // Returns the position in the plant's space, moved by the wind, or collapsed if this LOD is not shown.
  vec3 placeVertex(mat4 model, vec3 point, vec2 sway, vec3 flutter) {
    vec3 root = model[3].xyz;
    mat3 basis = mat3(model);
    float size = length(basis[1]);
    float away = distance(root, mainCamera);
    vFade = swardLodFade(heightAndRange.yz, away / size);
    float presence = instanceState.z > 0.0 ? clamp(5.0 * (1.0 - away / instanceState.z), 0.0, 1.0) : 1.0;
    vec3 offset = swardAnimatePlant(windAt(root), root, heightAndRange.x * size, basis * point, sway * size, basis * flutter / size);
    return offset * basis * (vFade.x < vFade.y ? presence / (size * size) : 0.0);
  }`;

const PLANT = {
  varyings: 'varying vec2 vPlantUv; varying vec4 vColourAndSky; flat varying vec2 vFade; uniform float keyframeCount;',
  vertex: `${INSTANCE}
    attribute vec3 swardColour;
    attribute vec2 swardBend, swardSway, swardShading;
    uniform highp sampler2D keyframes;
    uniform vec4 keyframeLimits;
    uniform float lastKeyframe, layerSeconds;

    SwardJoint jointAt(float keyframe) {
      ivec2 texel = swardKeyframeTexel(swardBend, keyframe, keyframeCount);
      return swardDecodeJoint(texelFetch(keyframes, texel, 0), texelFetch(keyframes, texel + ivec2(1, 0), 0), keyframeLimits);
    }

    void swardVertex(out vec3 placed, out vec3 facing) {
      mat4 model = modelMatrix * instanceMatrix;
      SwardPlantVertex point = SwardPlantVertex(position, normal, swardColour, uv, swardSway, swardBend.y, swardShading.x);
      if (keyframeCount > 0.0) {
        vec4 own = instanceState;
        float keyframe = own.w > 0.0 ? clamp((layerSeconds - own.x) / own.w, 0.0, 1.0) * own.y * lastKeyframe : own.x;
        point.flutter = swardShading.y;
        point = swardGrowVertex(point, jointAt(floor(keyframe)), jointAt(floor(keyframe) + 1.0), fract(keyframe),
                                (mainCamera - model[3].xyz) * mat3(model) / dot(model[1].xyz, model[1].xyz));
      }
      placed = placeVertex(model, point.position, point.sway, point.normal * point.flutter);
      facing = point.normal;
      vPlantUv = point.uv;
      vColourAndSky = vec4(point.colour, point.skyVisibility);
    }`,
  fragment: `
    bool isDiscarded() {
      return texture(colours, vPlantUv).a < alphaCutoffAt(vPlantUv) || swardIsFadedOut(vFade, gl_FragCoord.xy);
    }`,
  surface: `
    vec4 own = texture(properties, vPlantUv);
    // three.js has reversed the normal of a back face, which would also reverse its bend.
    bool seesBack = !gl_FrontFacing && own.b > 0.0;
    normal = swardShadingNormal(seesBack ? -normal : normal, seesBack && keyframeCount == 0.0, normalize(vViewPosition),
                                (texture(normals, vPlantUv).rg * 2.0 - 1.0) * relief, dFdx(-vViewPosition), dFdy(-vViewPosition), dFdx(vPlantUv), dFdy(vPlantUv));
    diffuseColor.rgb = min(diffuse * texture(colours, vPlantUv).rgb * vColourAndSky.rgb, 1.0);
    diffuseColor.rgb = swardUnderside(diffuseColor.rgb, seesBack ? 2.0 - 2.0 * own.a : 0.0);
    float white = swardSnowOn(dot(normal, viewMatrix[1].xyz), snow, 0.6 * (1.0 - vColourAndSky.a));
    diffuseColor.rgb = mix(diffuseColor.rgb, swardSnowAlbedo, white);
    totalEmissiveRadiance += 4.0 * own.r * diffuseColor.rgb;
    surface = Surface(swardPlantResponse(vColourAndSky.a, own.b * (1.0 - white)), own.g, vColourAndSky.a, false);`,
};

const IMPOSTOR = {
  varyings: 'varying vec4 vFirstUvs, vLastUvs; flat varying vec2 vFade; flat varying mat3 vToView;',
  vertex: `${INSTANCE}
    uniform vec4 sphere;
    uniform float views;

    void swardVertex(out vec3 placed, out vec3 facing) {
      mat4 model = modelMatrix * instanceMatrix;
      vec3 toViewer = isOrthographic ? transpose(mat3(viewMatrix))[2] : cameraPosition - (model * vec4(sphere.xyz, 1.0)).xyz;
      facing = normalize(toViewer * mat3(model));
      SwardImpostorVertex card = swardImpostorVertex(position.xy, facing, sphere, views);
      vFirstUvs = card.firstUvs;
      vLastUvs = card.lastUvs;
      vToView = mat3(viewMatrix) * mat3(model);
      placed = placeVertex(model, card.position, vec2(0.0), vec3(0.0));
      // Moved toward the camera along the view ray, or the ground would clip the half behind the trunk.
      vec3 camera = (cameraPosition - model[3].xyz) * mat3(model) / dot(model[1].xyz, model[1].xyz);
      if (!isOrthographic)
        placed = mix(placed, camera, min(0.5 * sphere.w / length(camera), 0.5));
    }`,
  fragment: `
    uniform float translucency;

    vec4 blended(sampler2D views) {
      return swardBlendViews(texture(views, vFirstUvs.xy), texture(views, vFirstUvs.zw), texture(views, vLastUvs.xy), vLastUvs.zw);
    }

    bool isDiscarded() {
      return blended(colours).a < 0.8 * alphaCutoffAt(vFirstUvs.xy) || swardIsFadedOut(vFade, gl_FragCoord.xy);
    }`,
  surface: `
    vec4 baked = blended(normals);
    normal = normalize(vToView * (baked.rgb * 2.0 - 1.0));
    diffuseColor.rgb = mix(diffuse * blended(colours).rgb, swardSnowAlbedo, 0.7 * swardSnowOn(dot(normal, viewMatrix[1].xyz), snow, 0.6 * (1.0 - baked.a)));
    surface = Surface(swardPlantResponse(baked.a, translucency), 0.7, baked.a, true);`,
};

// Each draw is a square block of cells: the mesh stands on its corner, scaled by the number of cells per side.
const GRASS = {
  varyings: `${grass}
    varying vec3 vGrassUv; flat varying vec4 vLow, vCanopy; varying vec4 vHigh;`,
  vertex: `
    uniform mat4 layerToWorld, worldToLayer;

    void swardVertex(out vec3 placed, out vec3 facing) {
      mat4 block = worldToLayer * modelMatrix;
      vec3 cells = round(vec3(block[3].xz / 2.0, length(block[0].xyz)));
      vec3 camera = (worldToLayer * vec4(mainCamera, 1.0)).xyz;
      int code = int(position.z + 0.5);
      SwardRoot root = swardFindRoot(ivec3(cells), 32 * gl_InstanceID + code / 4, camera);
      placed = vec3(0.0);
      facing = vec3(0.0, 1.0, 0.0);
      if (root.widening <= 0.0)
        return;
      SwardWind wind = windAt((layerToWorld * vec4(root.position, 1.0)).xyz);
      mat2 turn = mat2(normalize(worldToLayer[0].xz), normalize(worldToLayer[2].xz));
      wind = SwardWind(turn * wind.velocity, turn * wind.mean, turn * wind.trample, wind.phase, wind.period);
      SwardGrassVertex point = swardGrassVertex(root, vec3(position.xy, float(code % 4)), wind, camera,
                                                normalize(mat3(worldToLayer) * transpose(mat3(viewMatrix))[0]));
      placed = (point.position - 2.0 * vec3(cells.x, 0.0, cells.y)) / cells.z;
      facing = point.normal;
      vGrassUv = point.uv;
      vLow = point.low;
      vHigh = point.high;
      vCanopy = point.canopy;
    }`,
  fragment: `
    bool isDiscarded() {
      float u = vGrassUv.x * float(textureSize(colours, 0).x);
      return texture(colours, vGrassUv.xy, -0.4).a < swardTuftCutoff(u, vec2(dFdx(u), dFdy(u)));
    }`,
  surface: `
    normal = swardGrassNormal(normalize(vNormal), normalize(vViewPosition), vGrassUv, vLow, vCanopy);
    diffuseColor.rgb = diffuse * swardGrassAlbedo(texture(colours, vGrassUv.xy).rgb, vGrassUv.z, vLow, vHigh, vCanopy);
    surface = Surface(swardGrassResponseAt(vGrassUv, vLow, vHigh, vCanopy), swardGrassRoughness(vCanopy), 1.0, false);`,
};

const GROUND = {
  varyings: 'varying vec2 vGroundUv; varying vec3 vSoil, vPoint;',
  vertex: `
    attribute vec3 swardColour;

    void swardVertex(out vec3 placed, out vec3 facing) {
      placed = position;
      facing = normal;
      vGroundUv = uv;
      vSoil = swardColour;
      vPoint = (modelMatrix * vec4(position, 1.0)).xyz;
    }`,
  fragment: `
    uniform sampler2D ground_splat, ground_atlas;
    uniform vec4 ground_layers[24], canopy_fit;
    uniform int ground_layer_count;
    uniform vec3 far_grass;
    uniform float hasCover, hasMaterials;
    ${groundMaterial}

    bool isDiscarded() { return false; }`,
  surface: `
    vec3 up = normal * mat3(viewMatrix);
    float level = smoothstep(0.05, 0.3, up.y);
    SwardSoil bare = SwardSoil(diffuse * vSoil, up, 1.0, 0.0);
    if (hasMaterials > 0.0)
      bare = swardSoilAt(bare.albedo, vGroundUv, vPoint, up, dFdx(vPoint), dFdy(vPoint), false);
    float mottle = level * swardMottle(vPoint.xz, length(fwidth(vPoint.xz)));
    float white = swardSnowOn(up.y, snow, 1.5 * bare.wetness + mottle);
    vec4 cover = texture(colours, vGroundUv) * level * hasCover;
    normal = mat3(viewMatrix) * normalize(mix(bare.normal, up, max(cover.a, white)));
    SwardGround ground = swardGroundInGame(mix(bare.albedo, swardSnowAlbedo, white), cover, up, vPoint - mainCamera, windAt(vPoint), far_grass, canopy_fit.xyz);
    diffuseColor.rgb = ground.albedo * (1.0 + mottle * (1.0 - 0.8 * white));
    surface = Surface(ground.response, mix(mix(bare.roughness, 1.0, cover.a), swardCanopyRoughness(canopy_fit.xyz), ground.response.canopy), 1.0, false);`,
};

// It reflects the project's sky, and is blended over its bed.
const WATER = {
  varyings: GROUND.varyings,
  vertex: GROUND.vertex,
  fragment: `${water}
    uniform vec4 water_colour;
    uniform vec3 horizon, zenith;

    bool isDiscarded() { return false; }`,
  surface: `
    vec4 ripples = swardRipples(vPoint.xz, vGroundUv, windAt(vPoint), sqrt(length(dFdx(vPoint)) * length(dFdy(vPoint))));
    normal = mat3(viewMatrix) * ripples.xyz;
    vec3 ray = reflect(normalize(vPoint - cameraPosition), ripples.xyz);
    float reflectance = swardWaterReflectance(dot(ray, ripples.xyz));
    float opacity = 1.0 - swardWaterTransmittance(water_colour, 2.3 * swardWaterDepth(vSoil.r, water_colour.a)).g;
    diffuseColor.a = mix(opacity, 1.0, reflectance);
    diffuseColor.rgb = diffuse * water_colour.rgb * opacity * (1.0 - reflectance) / diffuseColor.a;
    totalEmissiveRadiance += mix(horizon, zenith, 1.0 - exp(-5.0 * abs(ray.y))) * reflectance / diffuseColor.a;
    surface = Surface(swardPlantResponse(1.0, 0.0), ripples.w, 1.0, false);`,
};

const LIGHTING = `
  struct Surface { SwardResponse response; float roughness; float skyVisibility; bool isImpostor; };
  Surface surface;

  void RE_Direct_Sward(const in IncidentLight light, const in vec3 point, const in vec3 normal, const in vec3 toCamera,
                       const in vec3 unused, const in LambertMaterial material, inout ReflectedLight reflected) {
    vec3 colour = light.color * RECIPROCAL_PI;
    if (surface.isImpostor)
      colour *= swardImpostorShadow(surface.skyVisibility, normal, light.direction, toCamera);
    reflected.directDiffuse += colour * (material.diffuseColor * swardDirectLight(surface.response, material.diffuseColor, normal, light.direction, toCamera) +
                                         swardSpecular(surface.response, surface.roughness, normal, light.direction, toCamera));
  }

  // What a surface that faces direction gets more than one that faces normal.
  vec3 hemisphereGain(vec3 normal, vec3 direction) {
    #if NUM_HEMI_LIGHTS > 0
      return getHemisphereLightIrradiance(hemisphereLights[0], direction) - getHemisphereLightIrradiance(hemisphereLights[0], normal);
    #else
      return vec3(0.0);
    #endif
  }

  void RE_IndirectDiffuse_Sward(const in vec3 irradiance, const in vec3 point, const in vec3 normal, const in vec3 toCamera,
                                const in vec3 unused, const in LambertMaterial material, inout ReflectedLight reflected) {
    float gloss = surface.response.skyVisibility * swardReflectance(surface.response, surface.roughness, dot(normal, toCamera)) * (1.0 - 0.5 * surface.response.canopy);
    float through = max(surface.response.ambient - surface.response.skyVisibility, 0.0);
    vec3 ambient = surface.response.ambient + through * (swardTransmissionTint(material.diffuseColor) - 1.0);
    vec3 scattered = swardScatteredLight(surface.response, material.diffuseColor, 0.6) * (1.0 - 0.5 * surface.response.canopy);
    reflected.indirectDiffuse += irradiance * RECIPROCAL_PI * (material.diffuseColor * (ambient + scattered) + gloss);
    // Light that passes through comes from behind, and a reflection from the mirror direction.
    reflected.indirectDiffuse += RECIPROCAL_PI * (1.0 - surface.response.canopy) *
      (hemisphereGain(normal, -normal) * material.diffuseColor * through * swardTransmissionTint(material.diffuseColor) +
       hemisphereGain(normal, reflect(-toCamera, normal)) * gloss);
    #if NUM_DIR_LIGHTS > 0
      reflected.indirectDiffuse += directionalLights[0].color * RECIPROCAL_PI * material.diffuseColor *
                                   swardScatteredLight(surface.response, material.diffuseColor, dot(directionalLights[0].direction, viewMatrix[1].xyz));
    #endif
  }

  #undef RE_Direct
  #undef RE_IndirectDiffuse
  #define RE_Direct RE_Direct_Sward
  #define RE_IndirectDiffuse RE_IndirectDiffuse_Sward`;

const KINDS = {plant: PLANT, impostor: IMPOSTOR, grass: GRASS, ground: GROUND, water: WATER};

/**
 * Returns a material, and the one that draws its shadows.
 * @param {keyof KINDS} name
 * @param {Record<string, THREE.IUniform>} uniforms
 * @param {boolean} isTwoSided
 */
export function createMaterials(name, uniforms, isTwoSided) {
  const kind = KINDS[name];
  const side = isTwoSided ? THREE.DoubleSide : THREE.FrontSide;
  const material = new THREE.MeshLambertMaterial({side, transparent: name === 'water'});
  const depth = new THREE.MeshDepthMaterial({side});
  for (const each of [material, depth]) {
    const isLit = each === material;
    each.customProgramCacheKey = () => `sward ${name}`;
    each.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, uniforms);
      const shared = `${common}\n${WIND}\n${kind.varyings}\n`;
      shader.vertexShader = shader.vertexShader
        .replace('void main() {', `${shared}${kind.vertex}\nvoid main() {\nvec3 transformed, objectNormal;\nswardVertex(transformed, objectNormal);`)
        .replace('#include <beginnormal_vertex>', '')
        .replace('#include <begin_vertex>', '');
      shader.fragmentShader = shader.fragmentShader
        .replace('void main() {', `${shared}${TEXTURES}\n${kind.fragment}\n${isLit ? LIGHTING : ''}\nvoid main() {`)
        .replace(isLit ? '#include <normal_fragment_maps>' : '#include <alphatest_fragment>', `${isLit ? kind.surface : ''}\nif (isDiscarded()) discard;`);
    };
  }
  return {material, depth};
}
