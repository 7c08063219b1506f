@tool
class_name Figure
extends Node2D
## A disc, with a nose to show the way that it faces.

@export var colour := Color.WHITE
@export var radius := 12.0
@export var has_nose := false


func _draw() -> void:
	draw_circle(Vector2.ZERO, radius, colour)
	if has_nose:
		draw_circle(Vector2(radius * 0.8, 0.0), radius / 3, Color.WHITE)
