// Blades and tufts, scattered from maps. Each draw is a square block of cells: grass.gd puts the node on its corner,
// and scales it by the number of cells per side.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled;

#include "wind.gdshaderinc"
#include "grass.gdshaderinc"

uniform sampler2D colours : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_disable;
uniform vec3 tint = vec3(1.0);

group_uniforms set_by_scripts;
uniform mat4 layer_to_world;
uniform mat4 world_to_layer;
group_uniforms;

varying float along;
varying flat vec4 low;
varying vec4 high;
varying flat vec4 canopy;

void vertex() {
	mat4 block = world_to_layer * MODEL_MATRIX;
	vec3 world_camera = MAIN_CAM_INV_VIEW_MATRIX[3].xyz;
	vec3 camera = (world_to_layer * vec4(world_camera, 1.0)).xyz;
	int code = int(VERTEX.z + 0.5);
	SwardRoot root = swardFindRoot(ivec3(round(vec3(block[3].xz / 2.0, length(block[0].xyz)))), 32 * INSTANCE_ID + code / 4, camera);
	if (root.widening > 0.0) {
		SwardWind wind = wind_at((layer_to_world * vec4(root.position, 1.0)).xyz, world_camera);
		mat2 turn = mat2(normalize(world_to_layer[0].xz), normalize(world_to_layer[2].xz));
		wind.velocity = turn * wind.velocity;
		wind.mean = turn * wind.mean;
		wind.trample = turn * wind.trample;
		SwardGrassVertex point = swardGrassVertex(root, vec3(VERTEX.xy, float(code % 4)), wind, camera,
				normalize(mat3(world_to_layer) * MAIN_CAM_INV_VIEW_MATRIX[0].xyz));
		VERTEX = (VIEW_MATRIX * (layer_to_world * vec4(point.position, 1.0))).xyz;
		NORMAL = normalize(mat3(VIEW_MATRIX) * (mat3(layer_to_world) * point.normal));
		UV = point.uv.xy;
		along = point.uv.z;
		low = point.low;
		high = point.high;
		canopy = point.canopy;
	} else {
		VERTEX = vec3(0.0);
	}
}

void fragment() {
	vec4 texel = texture(colours, UV, -0.4);
	float u = UV.x * float(textureSize(colours, 0).x);
	if (texel.a < swardTuftCutoff(u, vec2(dFdx(u), dFdy(u)))) {
		discard;
	}
	ALBEDO = to_output(swardGrassAlbedo(from_output(texel.rgb, OUTPUT_IS_SRGB), along, low, high, canopy) * tint, OUTPUT_IS_SRGB);
	// Both sides are lit alike.
	NORMAL = swardGrassNormal(normalize(FRONT_FACING ? NORMAL : -NORMAL), VIEW, vec3(UV, along), low, canopy);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = swardGrassResponseAt(vec3(UV, along), low, high, canopy).ambient;
}

void light() {
	SwardResponse response = swardGrassResponseAt(vec3(UV, along), low, high, canopy);
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * swardDirectLight(response, ALBEDO, NORMAL, LIGHT, VIEW);
	if (LIGHT_IS_DIRECTIONAL) {
		DIFFUSE_LIGHT += LIGHT_COLOR / PI * swardScatteredLight(response, ALBEDO, dot(LIGHT, VIEW_MATRIX[1].xyz));
	}
	SPECULAR_LIGHT += LIGHT_COLOR / PI * ATTENUATION * swardSpecular(response, swardGrassRoughness(canopy), NORMAL, LIGHT, VIEW);
}
