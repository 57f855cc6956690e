// A static plant in the wind. UV channel 1 is the fraction of the plant's height and the flutter, channel 2 the branch
// sway, and channel 3 the visible fraction of the sky.
SwardPlace place = sward.placeOf(Root, AxisX, AxisY, AxisZ, ToCamera);
SwardPlantVertex posed;
posed.position = MeshPosition.xzy / 100.0;
posed.normal = MeshNormal.xzy;
posed.colour = sward.vertexColour(MeshColour);
posed.uv = Uv0;
posed.sway = Uv2;
posed.flutter = Uv1.y;
posed.skyVisibility = Uv3.x;

ShadedNormal = sward.toWorld(place, posed.normal).xzy;
ColourAndSky = float4(posed.colour, posed.skyVisibility);
SurfaceUv = posed.uv;
float3 offset = sward.blow(place, sward.windAt(place, Seconds, WindStrength), PlantHeight, posed);
return sward.moveTo(place, MeshPosition, offset * sward.paintAt(ShapeMap, TintMap, PaintExtent, place.root).height, CullDistance);
