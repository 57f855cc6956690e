// A grass layer's paint, for engines that scatter copies of one mesh.

struct SwardPaint {
    float height;  // Multiplies the mesh's height.
    vec2 lean;     // Along x and z, from -1 to 1.
    vec3 tint;     // Linear.
    float tintAmount;
};

// Where a point is in the layer's maps. `extent` is their lowest x and z, and their size.
vec2 swardPaintUv(vec2 at, vec4 extent) {
    return clamp((at - extent.xy) / max(extent.zw, 0.001), 0.0, 0.99999);
}

// The texels are of the shape map and of the tint map, without sRGB conversion. With an empty `extent` there is no paint.
SwardPaint swardDecodePaint(vec4 shape, vec4 tint, vec4 extent) {
    vec3 signedShape = (shape.rgb * 255.0 - 128.0) / 127.0 * sign(extent.z);
    SwardPaint paint;
    paint.height = exp2(4.0 * signedShape.x);
    paint.lean = signedShape.yz;
    paint.tint = pow(abs(tint.rgb / max(tint.a, 0.004)) + 0.000001, vec3(2.2, 2.2, 2.2));
    paint.tintAmount = tint.a * sign(extent.z);
    return paint;
}

// In radians, for swardLean. `along` is the fraction of the blade's height.
vec2 swardPaintedTilt(SwardPaint paint, float along) {
    return paint.lean * (0.85 + 0.25 * along);
}

// Like the mesh's own colours, the tint is darker toward the root.
vec3 swardPaintedColour(SwardPaint paint, vec3 colour, float along) {
    return mix(colour, paint.tint * mix(0.18, 1.0, along), paint.tintAmount);
}
