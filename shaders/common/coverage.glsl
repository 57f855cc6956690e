// Each driver rounds alpha to coverage in its own way. Rounded here first, far foliage is as dense on all of them.
float inWholeSamples(float coverage) {
    return ceil(4.0 * coverage) / 4.0;
}
