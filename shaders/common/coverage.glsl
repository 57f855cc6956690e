// Manual alpha to coverage. OpenGL's own is driver-defined and may dither or pick different samples for each alpha, which
// changes how leaves occlude each other and so the colour of distant foliage.
int sampleMaskFor(float coverage, int samples) {
    return (1 << int(ceil(float(samples) * coverage))) - 1;
}

// Sharpens alpha to a one-pixel edge, which alpha to coverage or blending then smooths. `slope` is its change per pixel,
// and above `maxSlope` the edge gets no softer.
float sharpenAlpha(float alpha, float slope, float maxSlope) {
    return clamp((alpha - 0.5) / clamp(slope, 1e-4, maxSlope) + 0.5, 0.0, 1.0);
}
