class_name Thief
extends CharacterBody2D
## The player. Godot's physics moves her, and her GlassmindBody tells the world.

const WALK := 90.0
const RUN := 160.0

@export var world: GlassmindWorld


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if world.paused:
		way = Vector2.ZERO
	velocity = way * (RUN if Input.is_key_pressed(KEY_SHIFT) else WALK)
	if way:
		rotation = way.angle()
	move_and_slide()


## How many cells her steps carry.
func get_tread() -> float:
	return 6.0 if velocity.length() > WALK + 1.0 else 0.0
