## Prints what Godot made of an export: godot -s godot_report.gd -- gltf|view|kit|tending PATH PICTURE
extends SceneTree

var _picture: String


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var scene: Node = load(arguments[1]).instantiate()
	_picture = arguments[2]
	root.add_child(scene)
	await process_frame
	print("REPORT ", JSON.stringify(await call("_" + arguments[0], scene)))
	quit()


func _gltf(scene: Node) -> Dictionary:
	var player: AnimationPlayer = scene.get_node("AnimationPlayer")
	var plant: MeshInstance3D = scene.find_children("*", "MeshInstance3D")[0]
	var heights: Array[float] = []
	player.play("grow")
	for seconds: float in [3.5, 7.25, 15.0]:
		player.seek(seconds, true)
		heights.append(_height_of(scene))
	var materials: Dictionary = {}
	for surface: int in plant.mesh.get_surface_count():
		var material: BaseMaterial3D = plant.mesh.surface_get_material(surface)
		materials[material.resource_name] = {
			"textures": int(material.albedo_texture != null),
			"masked": material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
			"twoSided": material.cull_mode == BaseMaterial3D.CULL_DISABLED,
		}
	return {"heights": heights, "materials": materials}


func _view(scene: Node) -> Dictionary:
	var tufts: int = 0
	for cell: MultiMeshInstance3D in scene.find_children("*", "MultiMeshInstance3D", true, false):
		tufts += cell.multimesh.instance_count
	(await _shot()).save_png(_picture)
	return {
		"tufts": tufts,
		"trunks": scene.find_children("Trunk", "StaticBody3D", true, false).size(),
		"triangles": root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
	}


func _kit(scene: Node) -> Dictionary:
	var report: Dictionary = await _view(scene)
	report.blown = _change(root.get_texture().get_image(), await _shot())
	Engine.time_scale = 0.0
	var still: Image = await _shot()
	report.resting = _change(still, await _shot())
	var boot: Node3D = Node3D.new()
	boot.position = scene.target
	boot.set_meta("trample_radius", 3.0)
	boot.add_to_group("sward_tramplers")
	scene.add_child(boot)
	report.trampled = _change(still, await _shot())
	return report


func _tending(plant: Node) -> Dictionary:
	plant.playing = false
	plant.waits_at_forks = true
	var report: Dictionary = {}
	for order: String in ["water", "dry", "prune"]:
		plant.restart()
		plant.advance(100.0)
		var before: float = _height_of(plant)
		var obeyed: bool = plant.call(order)
		plant.advance(100.0)
		report[order] = {"obeyed": obeyed, "stage": plant.current_stage(), "heights": [before, _height_of(plant)]}
	return report


func _shot() -> Image:
	for frame: int in 2:
		await RenderingServer.frame_post_draw
	return root.get_texture().get_image()


func _change(before: Image, after: Image) -> float:
	return before.compute_image_metrics(after, false).mean


func _height_of(scene: Node) -> float:
	var top: float = 0.0
	for shown: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		if shown.visible:
			top = maxf(top, shown.bake_mesh_from_current_blend_shape_mix().get_aabb().end.y)
	return top
