// What a shader of the compute rasteriser ends with: see raster/triangle.glsl.
#ifdef RESOLVE
#include "raster/resolve.glsl"
#else
#include "raster/scan.glsl"
#endif
