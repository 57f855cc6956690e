// What the materials have in common in Unreal. Sward's shared code is in metres with +Y up, so a vector crosses over as
// .xzy and a position is also scaled by 100.
//
// Each of the other files is the code of one Custom node, whose pins sward_materials.py lists. Its inputs and outputs are
// capitalised, and it reaches this file and common.hlsl through `sward`.

// An instance's transform, and the camera relative to it, in Sward's space.
struct SwardPlace {
    float3 root;
    float3 x;
    float3 y;
    float3 z;
    float size;
    float3 camera;
};

SwardPlace placeOf(float3 root, float3 axisX, float3 axisY, float3 axisZ, float3 camera) {
    SwardPlace place;
    place.root = root.xzy / 100.0;
    place.x = axisX.xzy;
    place.y = axisZ.xzy;
    place.z = axisY.xzy;
    place.size = length(axisZ);
    place.camera = camera.xzy / 100.0;
    return place;
}

float3 toWorld(SwardPlace place, float3 offset) {
    return place.x * offset.x + place.y * offset.y + place.z * offset.z;
}

float3 toPlant(SwardPlace place, float3 offset) {
    return float3(dot(offset, place.x), dot(offset, place.y), dot(offset, place.z)) / (place.size * place.size);
}

// The World Position Offset that moves a vertex to `offset` from the root. A scattered plant shrinks away as it nears its
// cull distance, which is 0 for a placed one.
float3 moveTo(SwardPlace place, float3 localPosition, float3 offset, float cullDistance) {
    float presence = cullDistance > 0.0 ? saturate(5.0 * (1.0 - 100.0 * length(place.camera) / cullDistance)) : 1.0;
    return (100.0 * presence * offset - toWorld(place, localPosition.xzy)).xzy;
}

// The script writes windSettings and sumGusts from scene.json.
SwardWind windAt(SwardPlace place, float seconds, float strength) {
    float4 settings = windSettings();
    SwardWind wind;
    wind.period = settings.w;
    wind.phase = frac(seconds / settings.w);
    wind.mean = strength * settings.xy;
    wind.velocity = wind.mean + strength * sumGusts(place.root.xz, wind.phase);
    wind.trample = float2(0.0, 0.0);
    return wind;
}

// The position of a plant's vertex in the wind, relative to the root.
float3 blow(SwardPlace place, SwardWind wind, float height, SwardPlantVertex posed) {
    return swardAnimatePlant(wind, place.root, height * place.size, toWorld(place, posed.position), posed.sway * place.size,
                             toWorld(place, posed.normal) / place.size * posed.flutter);
}

// Alpha is the inverse of a gain above 1.
float3 vertexColour(float4 stored) {
    return stored.rgb / max(stored.a, 0.001);
}

float2 sizeOf(Texture2D image) {
    uint width;
    uint height;
    image.GetDimensions(width, height);
    return float2(width, height);
}

float4 texelAt(Texture2D image, float2 uv) {
    return image.Load(int3(int2(uv * sizeOf(image)), 0));
}

SwardPaint paintAt(Texture2D shape, Texture2D tint, float4 extent, float3 position) {
    float2 uv = swardPaintUv(position.xz, extent);
    return swardDecodePaint(texelAt(shape, uv), texelAt(tint, uv), extent);
}

// Red, green and blue are the bytes of an integer, so that a PNG file holds it exactly.
float integerAt(Texture2D image, int x, int y) {
    return dot(round(image.Load(int3(x, y, 0)).rgb * 255.0), float3(65536.0, 256.0, 1.0));
}

// The four channels of a row of the keyframe texture are laid out two by two.
float4 keyframeTexel(Texture2D keyframes, int x, int y) {
    return float4(integerAt(keyframes, x, 2 * y), integerAt(keyframes, x + 2048, 2 * y),
                  integerAt(keyframes, x, 2 * y + 1), integerAt(keyframes, x + 2048, 2 * y + 1));
}

SwardJoint jointAt(Texture2D keyframes, float2 joint, float keyframe, float count, float4 limits) {
    int2 texel = swardKeyframeTexel(joint, keyframe, count);
    return swardDecodeJoint(keyframeTexel(keyframes, texel.x, texel.y), keyframeTexel(keyframes, texel.x + 1, texel.y), limits);
}

// A binary search of the timing texture, whose rows are the fraction of the duration and 1024 times the keyframe.
float keyframeAt(Texture2D timing, float fraction) {
    float goal = saturate(fraction) * 16777215.0;
    int low = 0;
    int high = int(sizeOf(timing).x) - 1;
    [loop] while (high - low > 1) {
        int middle = (low + high) >> 1;
        bool isPast = integerAt(timing, middle, 0) <= goal;
        low = isPast ? middle : low;
        high = isPast ? high : middle;
    }
    float start = integerAt(timing, low, 0);
    float end = integerAt(timing, high, 0);
    float blend = goal >= end ? 1.0 : saturate((goal - start) / max(end - start, 1.0));
    return lerp(integerAt(timing, low, 1), integerAt(timing, high, 1), blend) / 1024.0;
}
