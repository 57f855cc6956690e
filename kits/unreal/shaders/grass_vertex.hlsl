// A patch of grass in the wind. UV channel 1 is the fraction of a blade's height, and a random number for the blade.
SwardPlace place = sward.placeOf(Root, AxisX, AxisY, AxisZ, ToCamera);
SwardWind wind = sward.windAt(place, Seconds, WindStrength);
float turns = ceil(1.1 * wind.period) * wind.phase + Uv1.y + frac(dot(place.root.xz, float2(3.7, 2.3)));
float3 offset = sward.toWorld(place, MeshPosition.xzy / 100.0);
SwardPaint paint = sward.paintAt(ShapeMap, TintMap, PaintExtent, place.root + offset);
float3 upright = float3(0.0, MeshPosition.z / 100.0 * place.size, 0.0);
float2 tilt = sward.swardPaintedTilt(paint, Uv1.x) + sward.swardGrassBend(wind.velocity, Pliancy, turns) * Uv1.x;
float3 bent = sward.swardLean(upright * paint.height, tilt);

// Grass is lit with the ground's normal, on both sides.
ShadedNormal = AxisZ;
ColourAndSky = float4(sward.swardPaintedColour(paint, sward.vertexColour(MeshColour), Uv1.x), 1.0);
SurfaceUv = Uv0;
return sward.moveTo(place, MeshPosition, offset + bent - upright, CullDistance);
