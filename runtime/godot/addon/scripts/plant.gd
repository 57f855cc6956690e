## A plant that grows, and that the player can water, pick and cut. A method that returns false has changed nothing,
## and last_error() tells why. Positions are in world space.
##
## A part is a dictionary with `id`, `organ`, `module`, `position`, `size`, `colour` and `values`. A volume is one with
## `centre` and `size`, and optionally `box`, `rotation` (about +Y, in degrees) and `leaf_area`.
@tool
class_name SwardPlant
extends Node3D

signal stage_started(stage_name: String)
signal stage_ended(stage_name: String)
## The rules have failed, or passed a limit. The plant has stopped playing.
signal failed(message: String)

const PlantMesh: GDScript = preload("plant_mesh.gd")

## Changing this, the seed or the starting time restarts the plant.
@export var species: SwardSpecies:
	set(value):
		species = value
		_restart_if_planted()
## -1 is the seed that was exported.
@export var plant_seed: int = -1:
	set(value):
		plant_seed = value
		_restart_if_planted()
## How far into its timeline the plant starts. The editor shows it so.
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:s") var start_seconds: float = 0.0:
	set(value):
		start_seconds = value
		_restart_if_planted()
@export var playing: bool = true
## Timeline seconds in a real second.
@export_range(0.0, 8.0, 0.01, "or_greater") var rate: float = 1.0
@export_range(0.0, 1.0) var water: float = 1.0:
	set(value):
		water = clampf(value, 0.0, 1.0)
		SwardNative.plant_set(_handle, "water", water)
@export_range(0.0, 1.0) var light: float = 1.0:
	set(value):
		light = clampf(value, 0.0, 1.0)
		SwardNative.plant_set(_handle, "light", light)
## The distance at which LOD 1 starts, in diameters of the plant. LOD 2 starts at twice that.
@export var lod_distance: float = 8.0
## Keeps a StaticBody3D with capsules around the thickest stems.
@export var collides: bool = false

var _handle: int = 0
var _mesh: PlantMesh
var _body: StaticBody3D
var _lod: int = 0
var _until_lod_check: float = 0.0


func _ready() -> void:
	if _handle == 0:
		restart()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		SwardNative.plant_free(_handle)


func _process(delta: float) -> void:
	if _handle == 0:
		return
	if playing and not Engine.is_editor_hint() and not advance(delta * rate):
		playing = false
		push_error("Sward: ", last_error())
		failed.emit(last_error())
	# A listener may have removed the plant.
	if _handle != 0:
		_mesh.follow(_handle, delta)
		_until_lod_check -= delta
		if _until_lod_check <= 0.0:
			_choose_lod()


static func last_error() -> String:
	return SwardNative.last_error()


## The nearest part of any of the plants, with the plant as `plant`; or an empty dictionary.
static func raycast_all(plants: Array, origin: Vector3, direction: Vector3, stem_margin: float = 0.0) -> Dictionary:
	var nearest: Dictionary = {}
	for plant: SwardPlant in plants:
		var part: Dictionary = plant.raycast(origin, direction, stem_margin)
		if part and (not nearest or origin.distance_to(part.position) < origin.distance_to(nearest.position)):
			nearest = part.merged({"plant": plant})
	return nearest


## Starts again from the seed. It has had all the water and light up to `start_seconds`, whose stages emit no signals.
func restart() -> void:
	var handle: int = SwardNative.plant_create(species.handle, plant_seed) if species != null else 0
	if species != null and (handle == 0 or SwardNative.plant_advance(handle, start_seconds) != 0):
		push_error("Sward: ", last_error())
	while start_seconds > 0.0 and SwardNative.plant_poll_stage(handle) != null:
		pass
	_adopt(handle)
	water = water
	light = light


func save() -> PackedByteArray:
	return SwardNative.plant_save(_handle)


func restore(bytes: PackedByteArray) -> bool:
	var handle: int = SwardNative.plant_restore(species.handle if species != null else 0, bytes)
	if handle == 0:
		return false
	# While there is no plant, the setters only change the properties.
	_adopt(0)
	water = SwardNative.plant_get(handle, "water setting")
	light = SwardNative.plant_get(handle, "light setting")
	_adopt(handle)
	return true


func advance(seconds: float) -> bool:
	if SwardNative.plant_advance(_handle, seconds) != 0:
		return false
	var event: Variant = SwardNative.plant_poll_stage(_handle)
	while event != null:
		(stage_ended if event[1] else stage_started).emit(event[0])
		event = SwardNative.plant_poll_stage(_handle)
	return true


## False while the mesh lags behind the plant, as it does after loading.
func is_mesh_current() -> bool:
	return SwardNative.plant_is_current(_handle) and _mesh.has_latest(_handle)


## In timeline seconds.
func time() -> float:
	return SwardNative.plant_time(_handle)


## In growth steps.
func age() -> float:
	return SwardNative.plant_age(_handle)


## Sets a param of the rules, from now on.
func set_param(param: String, value: float) -> bool:
	return SwardNative.plant_set(_handle, param, value) == 0


## A param, or the number of organs of that name. NAN if there is none such.
func value_of(param_or_organ: String) -> float:
	var value: Variant = SwardNative.plant_get(_handle, param_or_organ)
	return NAN if value == null else value


func stage() -> String:
	return SwardNative.plant_stage(_handle) if _handle != 0 else ""


## The signal that the current stage waits for, or "".
func awaited_signal() -> String:
	var awaited: Variant = SwardNative.plant_awaited_signal(_handle)
	return "" if awaited == null else awaited


## Ends the current wait, if it is for that signal.
func send_signal(signal_name: String) -> bool:
	return SwardNative.plant_signal(_handle, signal_name) == 0


## Heads for that stage, once the current one is over.
func go(stage_name: String) -> bool:
	return SwardNative.plant_go(_handle, stage_name) == 0


## The nearest part on the ray, or an empty dictionary. Stems count as `stem_margin` thicker.
func raycast(origin: Vector3, direction: Vector3, stem_margin: float = 0.0) -> Dictionary:
	var hit: Variant = SwardNative.plant_raycast(_handle, to_local(origin), global_basis.inverse() * direction, stem_margin / _size())
	return {} if hit == null else _part_of(hit)


## The parts of all organs, or of those with that name.
func organs(organ: String = "") -> Array:
	return SwardNative.plant_organs(_handle, null if organ.is_empty() else organ as Variant).map(_part_of)


## Removes a leaf, flower or fruit, which then grows again.
func pick(id: int) -> bool:
	return SwardNative.plant_pick(_handle, id) == 0


## Picks all organs of these names, separated by commas.
func harvest(organ_names: String) -> bool:
	return SwardNative.plant_harvest(_handle, organ_names) == 0


## Cuts off the part and all that it carries. `buds` sprout behind the cut, on average.
func cut(id: int, buds: float = 2.0) -> bool:
	return SwardNative.plant_cut(_handle, id, buds) == 0


## Cuts off what is inside the volume, or with `keeps_inside` what is outside it.
func trim(volume: Dictionary, keeps_inside: bool = false, buds: float = 1.5) -> bool:
	return SwardNative.plant_trim(_handle, _packed(volume), keeps_inside, buds) == 0


## Replaces the obstacles, and the neighbours: the volumes with a `leaf_area`. Each change is saved, so call it seldom.
func set_surroundings(volumes: Array) -> bool:
	var bytes: PackedByteArray = []
	for volume: Dictionary in volumes:
		bytes += _packed(volume)
	return SwardNative.plant_set_surroundings(_handle, bytes) == 0


## The plant's foliage, as a volume for its neighbours.
func crown() -> Dictionary:
	var bytes: Variant = SwardNative.plant_crown(_handle)
	if bytes == null:
		return {}
	var values: PackedFloat32Array = bytes.to_float32_array()
	return {
		"centre": to_global(Vector3(values[1], values[2], values[3])), "size": Vector3(values[4], values[5], values[6]) * _size(),
		"rotation": global_rotation_degrees.y, "leaf_area": values[8] * _size() ** 2,
	}


func _restart_if_planted() -> void:
	if is_node_ready():
		restart()


func _adopt(handle: int) -> void:
	SwardNative.plant_free(_handle)
	_handle = handle
	for child: Node in [_mesh, _body]:
		if child != null:
			child.queue_free()
	_mesh = null
	_body = null
	if handle != 0:
		_mesh = PlantMesh.new(species)
		_mesh.replaced.connect(_on_mesh_replaced)
		add_child(_mesh, false, INTERNAL_MODE_BACK)
		SwardNative.plant_set_scheduler(handle, SwardNative.shared_scheduler())


## Each change of LOD builds a mesh, so the distance is checked seldom, and must pass a threshold by a tenth.
func _choose_lod() -> void:
	_until_lod_check = randf_range(0.2, 0.4)
	var diameter: float = _mesh.multimesh.custom_aabb.size.length() * _size()
	var away: float = global_position.distance_to(_mesh.wind.camera_position) / (lod_distance * diameter) if diameter > 0.0 else 0.0
	_lod = clampi(_lod, mini(int(away / 1.1), 2), mini(int(away * 1.1), 2))
	SwardNative.plant_set_lod(_handle, _lod)


func _on_mesh_replaced() -> void:
	if collides and not Engine.is_editor_hint():
		_fit_body()


func _fit_body() -> void:
	if _body != null:
		_body.queue_free()
	_body = StaticBody3D.new()
	for capsule: Array in SwardNative.plant_colliders(_handle):
		var shape: CollisionShape3D = CollisionShape3D.new()
		var axis: Vector3 = capsule[1] - capsule[0]
		shape.shape = CapsuleShape3D.new()
		shape.shape.height = axis.length() + 2.0 * capsule[2]
		shape.shape.radius = capsule[2]
		shape.transform = Transform3D(Basis(Quaternion(Vector3.UP, axis.normalized())), capsule[0] + axis / 2.0)
		_body.add_child(shape)
	add_child(_body, false, INTERNAL_MODE_BACK)


func _size() -> float:
	return global_basis.y.length()


func _part_of(values: Array) -> Dictionary:
	return {
		"id": values[0], "organ": values[1], "module": values[2], "position": to_global(values[3]), "size": values[4] * _size(),
		"colour": Color(values[5].x, values[5].y, values[5].z).linear_to_srgb(), "values": values[6],
	}


## As a SwardVolume, in the plant's own space.
func _packed(volume: Dictionary) -> PackedByteArray:
	var centre: Vector3 = to_local(volume.centre)
	var size: Vector3 = volume.size / _size()
	return PackedInt32Array([int(volume.get("box", false))]).to_byte_array() + PackedFloat32Array([
		centre.x, centre.y, centre.z, size.x, size.y, size.z,
		volume.get("rotation", 0.0) - global_rotation_degrees.y, volume.get("leaf_area", 0.0) / _size() ** 2,
	]).to_byte_array()
