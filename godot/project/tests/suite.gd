extends Node
## What every suite has. Each test gets a new one, in the scene tree.

const YARD := """
map open 12 by 6
room porch from (0, 0) to (1, 1)
var score = 0
var result = "nothing"
external define alarm = 0
external goal shoot(x) { finish "stand-in" }
goal volley(x) { result = do shoot(x) else { result = "failed" } }
kind coin : item
thing key : item at (9, 4)
actor ann : creature at (1, 2) {
  speed 2; vision 90 range 4
  var heard = 0
  every 0.1s { self.heard = alarm() }
}
player thief : creature at (10, 2)
"""

var complaints: Complaints


## Every error and warning, a script's included.
class Complaints:
	extends Logger

	var pending := PackedStringArray()
	var reported := 0

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		backtraces: Array[ScriptBacktrace]
	) -> void:
		pending.append("%s%s\n    at %s:%d\n%s" % [code, rationale, file, line, backtraces])

	func report(title: String) -> void:
		for complaint in pending:
			print("FAILED %s: %s" % [title, complaint])
		reported += pending.size()
		pending.clear()


func make_world(text := YARD, properties := {}, parent: Node = self) -> GlassmindWorld:
	var world := GlassmindWorld.new()
	world.scenario = GlassmindScenario.from_text(text)
	_add(world, properties, parent)
	return world


## Adds a node to the tree, with a body in it.
func make_body(node: Node, node_name: String, properties := {}) -> GlassmindBody:
	var body := GlassmindBody.new()
	node.name = node_name
	_add(body, properties, node)
	add_child(node)
	return body


## The arguments of each emission from now on.
func listen(to: Signal) -> Array:
	var heard := []
	to.connect(func(...args: Array) -> void: heard.append(args))
	return heard


## Waits for so much real time, as the physics frames count it.
func seconds(time: float) -> void:
	for _frame in roundi(time * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
	await get_tree().process_frame


func check(holds: bool) -> void:
	if not holds:
		push_error("a check failed")


func same(found: Variant, wanted: Variant) -> void:
	if typeof(found) != typeof(wanted) or found != wanted:
		push_error("wanted %s, found %s" % [[wanted], [found]])


func near(found: Variant, wanted: Variant, within := 0.01) -> void:
	var gap: float = absf(found - wanted) if found is float else (found - wanted).length()
	if not gap <= within:
		push_error("wanted about %s, found %s" % [wanted, found])


## There has been exactly one complaint since the last, and it has these words.
func complained(words: String) -> void:
	if complaints.pending.size() == 1 and words in complaints.pending[0].get_slice("\n", 0):
		complaints.pending.clear()
	else:
		push_error("wanted one error with `%s`" % words)


func refused(outcome: Variant, words: String) -> void:
	complained(words)
	check(not outcome)


func _add(node: Node, properties: Dictionary, parent: Node) -> void:
	for property: String in properties:
		node.set(property, properties[property])
	parent.add_child(node)
