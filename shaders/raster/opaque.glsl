// For a shader of the compute rasteriser that has no alpha test.

struct AlphaTest {
    bool unused;
};

vec2 alphaTexels() {
    return vec2(1);
}

float alphaAt(AlphaTest test, vec2 uv, float mipLevel) {
    return 1.0;
}

int sampleMaskOf(AlphaTest test, float alpha, Fragment fragment) {
    return ~0;
}
