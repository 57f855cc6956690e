## A plant that grows through the stages that it has in Sward. At a fork it takes the way that was active there,
## unless water(), dry(), prune() or go() has asked for another.
extends Node3D

signal stage_reached(stage_name: String)

@export var playing: bool = true
## Multiplies its pace.
@export var rate: float = 1.0
## Seconds until it sprouts.
@export var delay: float = 0.0
## It stops at each fork until it is told which way to take.
@export var waits_at_forks: bool = false
## Written by Sward: each stage's name, care, seconds, next stages, trunk and meshes.
@export var stages: Array = []

var _stage: int = 0
var _time: float = 0.0
var _route: Array[int] = []
var _ended: bool = false


func _ready() -> void:
	add_to_group("sward_plants")
	for stage: Dictionary in stages:
		for part: Dictionary in stage.parts:
			var shown: MeshInstance3D = get_node(part.node)
			shown.visible = false
			# Each plant ripens in its own time.
			for surface: int in shown.mesh.get_surface_count() if part.ripens else 0:
				shown.set_surface_override_material(surface, shown.mesh.surface_get_material(surface).duplicate())
	restart()
	advance(-delay * rate)


func _process(delta: float) -> void:
	if playing and not (_ended and _next_stage() < 0):
		advance(delta * rate)


## These return false if no such stage lies ahead.
func water() -> bool:
	return _head_for("care", "watered")


func dry() -> bool:
	return _head_for("care", "dry")


func prune() -> bool:
	return _head_for("care", "prune")


func go(stage_name: String) -> bool:
	return _head_for("name", stage_name)


## The stage that it is in, or has ended in.
func current_stage() -> String:
	return stages[_stage].name


func restart() -> void:
	_route.clear()
	_time = 0.0
	_enter(0)
	_set_trunk([0.0, 0.0])
	advance(0.0)


## Grows by that many seconds of its timeline.
func advance(seconds: float) -> void:
	_time += seconds
	while _time >= stages[_stage].seconds:
		if not _ended:
			_ended = true
			_set_trunk(stages[_stage].trunk)
			stage_reached.emit(current_stage())
		var next: int = _next_stage()
		if next < 0:
			_time = stages[_stage].seconds
			break
		_time -= stages[_stage].seconds
		_route.pop_front()
		_enter(next)
	for part: Dictionary in stages[_stage].parts:
		_pose(part)


func _next_stage() -> int:
	var next: Array = stages[_stage].next
	if not _route.is_empty():
		return _route[0]
	return -1 if next.is_empty() or (waits_at_forks and next.size() > 1) else next[0]


func _enter(stage: int) -> void:
	for part: Dictionary in stages[_stage].parts:
		get_node(part.node).visible = false
	_stage = stage
	_ended = false


## Takes the shortest way to a stage that has that value.
func _head_for(key: String, value: String) -> bool:
	var ways: Array = [[_stage]]
	while not ways.is_empty():
		var way: Array = ways.pop_front()
		if way.size() > 1 and stages[way[-1]][key] == value:
			_route.assign(way.slice(1))
			return true
		for next: int in stages[way[-1]].next:
			ways.append(way + [next])
	return false


func _pose(part: Dictionary) -> void:
	var shown: MeshInstance3D = get_node(part.node)
	var times: Array = part.times
	var later: int = mini(times.bsearch(_time), times.size() - 1)
	var earlier: int = maxi(later - 1, 0)
	var share: float = clampf(inverse_lerp(times[earlier], times[later], _time), 0.0, 1.0) if later > 0 else 1.0
	var weights: PackedFloat32Array = []
	weights.resize(shown.get_blend_shape_count())
	for key: Array in [[part.blends[earlier], 1.0 - share], [part.blends[later], share]]:
		var blend: Array = key[0]
		weights[blend[0]] += key[1] * (1.0 - blend[2])
		weights[blend[1]] += key[1] * blend[2]

	# A shape after the poses is the one that shows nothing.
	shown.visible = weights.size() == part.poses or weights[-1] < 0.999
	if not shown.visible:
		return
	var ripeness: float = 0.0
	for shape: int in weights.size():
		shown.set_blend_shape_value(shape, weights[shape])
		ripeness += weights[shape] * shape / maxf(part.poses - 1, 1.0)
	for surface: int in shown.mesh.get_surface_count() if part.ripens else 0:
		var material: Material = shown.get_surface_override_material(surface)
		if material is ShaderMaterial:
			material.set_shader_parameter("ripeness", minf(ripeness, 1.0))


func _set_trunk(trunk: Array) -> void:
	var collider: CollisionShape3D = get_node_or_null("Trunk/Shape")
	if collider == null:
		return
	collider.set_deferred("disabled", trunk[0] == 0.0)
	if trunk[0] > 0.0:
		collider.shape.radius = trunk[0]
		collider.shape.height = trunk[1]
		collider.position.y = trunk[1] / 2.0
