## Moves a trampler through the scene, and controls its live plants.
extends Node3D

const HELP: String = "Arrows walk  ·  Drag to orbit  ·  Wheel zooms\nLive plants: W waters  ·  D dries  ·  P prunes  ·  R restarts"
const ORDERS: Dictionary = {KEY_W: "water", KEY_D: "dry", KEY_P: "prune", KEY_R: "restart"}
const WALKING_SPEED: float = 2.5

## The camera's look-at point.
@export var target: Vector3

var _walker: MeshInstance3D = MeshInstance3D.new()

@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	# The Compatibility renderer adds shadow-casting lights to an image that is already in sRGB.
	if RenderingServer.get_rendering_device() == null:
		$Sun.light_energy *= 0.25
	_set_tone_curve($Air.environment)
	var help: Label = Label.new()
	help.text = HELP
	help.position = Vector2(12, 8)
	help.add_theme_constant_override("outline_size", 5)
	help.add_theme_color_override("font_outline_color", Color.BLACK)
	add_child(help)
	_walker.mesh = CapsuleMesh.new()
	_walker.scale = Vector3.ONE * 0.5
	_walker.position = _camera.position.lerp(target, 0.5)
	_walker.visible = false
	add_child(_walker)


func _physics_process(delta: float) -> void:
	var heading: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if heading == Vector2.ZERO:
		return
	_walker.visible = true
	_walker.add_to_group("sward_tramplers")
	_walker.position += Vector3(heading.x, 0.0, heading.y).rotated(Vector3.UP, _camera.rotation.y) * WALKING_SPEED * delta
	var down: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
			_walker.position + Vector3.UP, _walker.position + 1000.0 * Vector3.DOWN)
	var ground: Vector3 = get_world_3d().direct_space_state.intersect_ray(down).get("position", Vector3.ZERO)
	_walker.position.y = ground.y + 0.5


func _unhandled_input(event: InputEvent) -> void:
	var back: Vector3 = _camera.position - target
	if event is InputEventKey and event.pressed and event.keycode in ORDERS:
		get_tree().call_group("sward_plants", ORDERS[event.keycode])
	elif event is InputEventMouseMotion and event.button_mask != 0:
		back = back.rotated(Vector3.UP, -0.005 * event.relative.x)
	elif event is InputEventMouseButton and event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		back *= 0.95 if event.button_index == MOUSE_BUTTON_WHEEL_UP else 1.05
	_camera.look_at_from_position(target + back, target)


## Godot has no tone map like Sward's, so the image is drawn at half the exposure, and a lookup table does the rest.
func _set_tone_curve(environment: Environment) -> void:
	const SIDE: int = 40
	var slices: Array[Image] = []
	for blue: int in SIDE:
		slices.append(Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RGBAH))
		for index: int in SIDE * SIDE:
			var texel: Vector2i = Vector2i(index % SIDE, floori(index / float(SIDE)))
			var scene: Color = (Color(texel.x + 0.5, texel.y + 0.5, blue + 0.5) / SIDE).srgb_to_linear() * 2.0
			slices[blue].set_pixelv(texel, _tone_map(Vector3(scene.r, scene.g, scene.b)).linear_to_srgb())
	var table: ImageTexture3D = ImageTexture3D.new()
	table.create(Image.FORMAT_RGBAH, SIDE, SIDE, SIDE, false, slices)
	environment.tonemap_exposure = 0.5
	environment.adjustment_enabled = true
	environment.adjustment_color_correction = table


## Khronos PBR Neutral, as in Sward.
func _tone_map(scene: Vector3) -> Color:
	var least: float = scene[scene.min_axis_index()] + 0.022
	var colour: Vector3 = scene + Vector3.ONE * (0.022 - (least - 6.25 * least * least if least < 0.08 else 0.04))
	var peak: float = colour[colour.max_axis_index()]
	var compressed: float = peak if peak < 0.76 else 1.0 - 0.0576 / (peak - 0.52)
	colour = (Vector3.ONE * compressed).lerp(colour * compressed / peak, 1.0 / (0.15 * (peak - compressed) + 1.0))
	return Color(colour.x, colour.y, colour.z)
