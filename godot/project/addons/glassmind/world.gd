@tool
class_name GlassmindWorld
extends Node
## Runs a [GlassmindScenario], at ten ticks to each second of the game's time.
##
## Positions are in cells, as in the scenario; see [method from_2d] and [method to_2d]. A call that
## is refused pushes an error, changes nothing, and gives false or null. Signals come between ticks,
## so a handler may call any method but [method step].

## A world was started or restored. One that starts by itself says so at its first tick.
signal started
## A tick has run, and its other signals have been emitted.
signal ticked
## [code]win[/code] or [code]lose[/code] ended the game. The world goes on.
signal ended(won: bool, why: String)
## Any event, as a sentence whose wording may change. [param who] may be null.
signal happened(who: GlassmindEntity, sentence: String)
## [param who] came into the world after its start.
signal spawned(who: GlassmindEntity)
## Someone or something came into the sight of [param who].
signal saw(who: GlassmindEntity, other: GlassmindEntity)
## The awareness that [param who] has of another rose past 0.3.
signal glimpsed(who: GlassmindEntity, other: GlassmindEntity)
## Someone or something went out of the sight of [param who].
signal lost(who: GlassmindEntity, other: GlassmindEntity)
## [param who] spoke. [param to] may be null.
signal said(who: GlassmindEntity, words: String, to: GlassmindEntity)
## A noise was made, to be heard within so many cells. [param who] may be null.
signal made_noise(who: GlassmindEntity, what: String, at: Vector2, reach: float)
## [param who] picked up an item.
signal took(who: GlassmindEntity, item: GlassmindEntity)
## [param who] put down an item.
signal put_down(who: GlassmindEntity, item: GlassmindEntity)
## [param who] gave an item to someone.
signal gave(who: GlassmindEntity, item: GlassmindEntity, to: GlassmindEntity)
## [param who] lost hp. [param by] may be null.
signal hurt(who: GlassmindEntity, amount: float, by: GlassmindEntity)
## [param who] died. [param by] may be null.
signal died(who: GlassmindEntity, by: GlassmindEntity)
## [param who] is a door, and opened. [param by] may be null.
signal opened(who: GlassmindEntity, by: GlassmindEntity)
## [param who] is a door, and closed.
signal closed(who: GlassmindEntity)
## [param who] left the world.
signal removed(who: GlassmindEntity)
## [param who] ran a [code]note[/code] line, or an edit had this to say of it.
signal noted(who: GlassmindEntity, words: String)
## [param who] began a goal or action. [param depth] is 0 at the root of a stack.
signal goal_started(who: GlassmindEntity, goal: String, args: Array, depth: int)
## A goal or action came to its end.
signal goal_finished(who: GlassmindEntity, goal: String, args: Array, depth: int, result: Variant)
## A goal or action failed. Match on [param code], since [param why] may be reworded.
signal goal_failed(
	who: GlassmindEntity, goal: String, args: Array, depth: int, code: String, why: String
)
## A goal was ended from outside.
signal goal_dropped(who: GlassmindEntity, goal: String, args: Array, depth: int)
## A goal entered a state.
signal goal_entered(who: GlassmindEntity, goal: String, state: String)
## Another stack took over from a goal.
signal goal_interrupted(who: GlassmindEntity, goal: String, by: String)
## A goal that was interrupted runs again.
signal goal_resumed(who: GlassmindEntity, goal: String)

## What a cell is made of.
enum Terrain {
	FLOOR,  ## Open ground.
	WATER,  ## Halves walking speed.
	BUSH,  ## Blocks sight, but not walking.
	BLOCK,  ## Blocks walking, but not sight.
	WALL,  ## Blocks walking, sight and sound.
}

const Link := preload("internal/link.gd")
const Overlay := preload("internal/overlay.gd")
const Runner := preload("internal/runner.gd")
const Space := preload("internal/space.gd")

## The seconds in a tick.
const TICK := 0.1
## The group that every world is in.
const GROUP := &"glassmind_worlds"

## The [code].glass[/code] file to run. A new one takes effect at the next [method start].
@export var scenario: GlassmindScenario:
	set(value):
		scenario = value
		_check_soon()
## Starts by itself. Turn this off if a script paints the tiles first, and call [method start].
@export var autostart := true
## Stops the ticks. So does pausing the scene tree.
@export var paused := false
## The random seed, or -1 for the scenario's own.
@export_range(-1, 1000, 1, "or_greater") var random_seed := -1
## Draws each creature's cone, route and running goal.
@export var debug_draw := false:
	set = _set_debug_draw

@export_group("Map")
## Its tiles replace the scenario's map. A tile is what its custom data [code]terrain[/code] names,
## or else a wall if it has a collision polygon. If the tile set has neither, every tile is a wall.
@export var tiles: TileMapLayer:
	set(value):
		tiles = value
		_check_soon()
## The tiles that make up the map; the top left one is the scenario's (0, 0). If empty, it is the
## rectangle round those that are painted at the start.
@export var map_area := Rect2i():
	set(value):
		map_area = value
		_check_soon()
## Looks for changed tiles before each tick. On a very large map, use [method set_terrain] instead.
@export var follow_tiles := true
## The size of a cell in 2D, unless there are [member tiles].
@export_range(1, 256, 1, "or_greater", "suffix:px") var cell_size_2d := 32.0
## The size of a cell in 3D.
@export_range(0.01, 10, 0.01, "or_greater", "suffix:m") var cell_size_3d := 1.0

var _runner := Runner.new(self)
var _link := _runner.link
var _space := _runner.space
var _overlay: CanvasLayer


func _enter_tree() -> void:
	add_to_group(GROUP)


func _ready() -> void:
	_set_debug_draw(debug_draw)
	_check_soon()
	_runner.autostart()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_EDITOR_POST_SAVE:
			_check_soon()
		NOTIFICATION_PREDELETE:
			_runner.close()


func _physics_process(delta: float) -> void:
	_runner.advance(delta)


func _get_configuration_warnings() -> PackedStringArray:
	return _runner.warnings


## Starts the scenario afresh. If it has errors they are pushed, and any earlier world goes on.
func start() -> bool:
	return _runner.start()


## Whether there is a world: one has been started or restored.
func has_started() -> bool:
	return _link.core != null


## Runs ticks at once, even while [member paused].
func step(ticks := 1) -> bool:
	return _is_live() and _runner.step(ticks)


## Moves the clock on by some seconds, in which nobody acts or senses.
func skip(seconds: float) -> bool:
	return _is_live() and _link.apply("skip", [seconds])


## How many ticks have run.
func get_tick() -> int:
	return _link.core.tick() if _is_live() else 0


## The scenario's [code]title[/code].
func get_title() -> String:
	return _link.core.title() if _is_live() else ""


## [code]won[/code] and [code]why[/code], once the game has ended. Empty until then.
func get_ending() -> Dictionary:
	return _link.core.ending() if _is_live() else {}


## The entity that has a name, or that a node stands for.
func get_entity(who: Variant) -> GlassmindEntity:
	return _link.find(who) if _is_live() else null


## Whether anyone in the world has this name.
func has_entity(entity_name: String) -> bool:
	return _is_live() and _link.core.find(entity_name) >= 0


## Every creature and thing, oldest first.
func get_entities() -> Array[GlassmindEntity]:
	var entities: Array[GlassmindEntity] = []
	if _is_live():
		entities.assign(Array(_link.core.ids()).map(_link.entity))
	return entities


## Makes an entity of a kind. See also [member GlassmindBody.spawn_kind].
func spawn(kind: String, at: Vector2, facing := 0.0) -> GlassmindEntity:
	return _link.spawn(kind, at, facing) if _is_live() else null


## A shared variable.
func get_var(variable: String) -> Variant:
	return _link.variable(null, variable) if _is_live() else null


## Assigns to a shared variable.
func set_var(variable: String, value: Variant) -> bool:
	return _is_live() and _link.apply("set", [null, variable, value])


## Makes a noise, which is heard round walls within so many cells.
func noise(what: String, at: Vector2, reach: float) -> bool:
	return _is_live() and _link.apply("noise", [what, at, reach])


## The map's width and height, in cells.
func get_size() -> Vector2i:
	return _link.core.size() if _is_live() else Vector2i.ZERO


## What the cell that a point is in is made of. Beyond the map it is wall.
func get_terrain(at: Vector2) -> Terrain:
	return _link.core.terrain(at) as Terrain if _is_live() and Link.is_real(at) else Terrain.WALL


## Changes the cell that a point is in. It leaves the [member tiles] as they are.
func set_terrain(at: Vector2, terrain: Terrain) -> bool:
	return _is_live() and _link.apply("terrain", [at, terrain])


## The daylight and every glow at a point, from 0 to 1.
func get_light(at: Vector2) -> float:
	return _link.core.light(at) if _is_live() and Link.is_real(at) else 0.0


## The light in the middle of every cell, row by row.
func get_light_map() -> PackedFloat32Array:
	return _link.core.light_map() if _is_live() else PackedFloat32Array()


## A global 2D position, in cells.
func from_2d(pixels: Vector2) -> Vector2:
	return _space.from_2d(pixels) if _is_live() else Vector2.ZERO


## A position in cells, as a global 2D one.
func to_2d(at: Vector2) -> Vector2:
	return _space.frame_2d() * at if _is_live() else Vector2.ZERO


## A global 3D position, in cells.
func from_3d(metres: Vector3) -> Vector2:
	return _space.from_3d(metres) if _is_live() else Vector2.ZERO


## A position in cells, as a global 3D one on the floor.
func to_3d(at: Vector2) -> Vector3:
	return _space.frame_3d() * Space.level(at) if _is_live() else Vector3.ZERO


## Takes over an [code]external goal[/code]: whenever an actor starts it, [param provider] is called
## with a [GlassmindRequest].
func provide(goal: String, provider: Callable) -> bool:
	return _is_live() and _runner.externals.provide(goal, provider)


## Says what an [code]external define[/code] is, for all that have no value of their own. If
## [param value] is a [Callable], it is asked now and before each tick.
func supply(value_name: String, value: Variant) -> bool:
	return _is_live() and _runner.externals.supply(null, value_name, value)


## Gives an external goal or value back to its stand-in.
func stand_in(external: String) -> bool:
	return _is_live() and _runner.externals.stand_in(external)


## Replaces the running scenario's text, and keeps positions, memory and time.
func edit(edited: GlassmindScenario) -> bool:
	return _is_live() and _runner.edit(edited)


## The whole world and its scenario, as JSON that this and every later release can restore.
func save() -> String:
	return _link.core.save() if _is_live() else ""


## Goes on from what [method save] gave. Bodies go to their entities, and providers are handed the
## requests that were open. The [member tiles] are yours to put back.
func restore(saved: String) -> bool:
	return _runner.restore(saved)


## A digest of the whole state. It is the same on every platform, but not across releases.
func get_hash() -> String:
	return _link.core.state_hash() if _is_live() else ""


## The persistent memory alone, for a later world's [method load_memories].
func get_memories() -> String:
	return _link.core.memories() if _is_live() else ""


## Replaces all persistent memory. An empty text clears it.
func load_memories(memories: String) -> bool:
	return _is_live() and _link.apply("memories", [memories])


## Starts the flight recorder, which keeps at least the last so many seconds. It begins afresh
## whenever a world is started or restored. With 0, it stops.
func record(seconds := 300.0) -> bool:
	return _is_live() and _runner.record(seconds)


## What has been recorded, as the bytes of a [code].glassrec[/code] file. Recording goes on.
func get_recording() -> PackedByteArray:
	var bytes := _link.core.recording() if _is_live() else PackedByteArray()
	if has_started() and bytes.is_empty():
		Link.refuse("nothing is being recorded; call `record` first")
	return bytes


## Writes [method get_recording] to a file, to drop on the Glassmind page.
func save_recording(path: String) -> bool:
	var bytes := get_recording()
	if bytes.is_empty():
		return false
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file:
		file.store_buffer(bytes)
		file.flush()
	var error := file.get_error() if file else FileAccess.get_open_error()
	return error == OK or Link.refuse("cannot write %s: %s" % [path, error_string(error)])


# Any call starts it, since a sibling's `_ready` may come before its own.
func _is_live() -> bool:
	_runner.autostart()
	return has_started() or Link.refuse("the world `%s` has not started" % name)


func _set_debug_draw(value: bool) -> void:
	debug_draw = value
	if _overlay and not value:
		_overlay.queue_free()
		_overlay = null
	elif value and not _overlay and is_node_ready() and not Engine.is_editor_hint():
		_overlay = CanvasLayer.new()
		_overlay.add_child(Overlay.new(self))
		add_child(_overlay, false, Node.INTERNAL_MODE_BACK)


func _check_soon() -> void:
	if Engine.is_editor_hint() and is_node_ready():
		_runner.check.call_deferred()
