// Tangent and bitangent from the changes of the position and the UVs along two directions in the surface (Schüler,
// "Normal mapping without precomputed tangents").
mat2x3 tangentFrame(mat2x3 positionSlopes, mat2 uvSlopes, vec3 facing) {
    mat2x3 duals = mat2x3(cross(positionSlopes[1], facing), cross(facing, positionSlopes[0]));
    float handedness = dot(duals[0], positionSlopes[0]) < 0.0 ? -1.0 : 1.0;
    mat2x3 axes = duals * transpose(uvSlopes);
    return handedness * mat2x3(axes[0] * inversesqrt(dot(axes[0], axes[0]) + 1e-36), -axes[1] * inversesqrt(dot(axes[1], axes[1]) + 1e-36));
}
