// Finds the draw that a triangle of the compute rasteriser belongs to. The including shader declares `draws`, and
// `dispatch.zw` is their range.

uint triangleCount() {
    return dispatch.y;
}

// Also selects its view.
uint drawOfTriangle(uint index) {
    uvec2 range = dispatch.zw;
    while (range.y - range.x > 1u) {
        uint middle = (range.x + range.y) / 2u;
        range = draws[middle].firstTriangle <= index ? uvec2(middle, range.y) : uvec2(range.x, middle);
    }
#ifdef SHADOW
    cascade = draws[range.x].cascade;
#endif
    return range.x;
}
