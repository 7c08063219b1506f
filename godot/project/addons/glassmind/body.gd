@tool
class_name GlassmindBody
extends Node
## Ties its parent, a [Node2D] or [Node3D], to an entity of a [GlassmindWorld].
##
## Its signals are those of the world, for this entity alone. The parent is hidden while the entity
## is not in the world. A 2D parent faces along +x, and a 3D one along -z.

## Someone or something came into its sight.
signal saw(other: GlassmindEntity)
## Its awareness of someone rose past 0.3.
signal glimpsed(other: GlassmindEntity)
## Someone or something went out of its sight.
signal lost(other: GlassmindEntity)
## It spoke. [param to] may be null.
signal said(words: String, to: GlassmindEntity)
## It made a noise, to be heard within so many cells.
signal made_noise(what: String, at: Vector2, reach: float)
## It picked up an item.
signal took(item: GlassmindEntity)
## It put down an item.
signal put_down(item: GlassmindEntity)
## It gave an item to someone.
signal gave(item: GlassmindEntity, to: GlassmindEntity)
## It lost hp. [param by] may be null.
signal hurt(amount: float, by: GlassmindEntity)
## It died. [param by] may be null.
signal died(by: GlassmindEntity)
## It is a door, and opened. [param by] may be null.
signal opened(by: GlassmindEntity)
## It is a door, and closed.
signal closed
## It left the world.
signal removed
## It ran a [code]note[/code] line, or an edit had this to say of it.
signal noted(words: String)
## It began a goal or action. [param depth] is 0 at the root of a stack.
signal goal_started(goal: String, args: Array, depth: int)
## A goal or action of its own came to its end.
signal goal_finished(goal: String, args: Array, depth: int, result: Variant)
## A goal or action failed. Match on [param code], since [param why] may be reworded.
signal goal_failed(goal: String, args: Array, depth: int, code: String, why: String)
## A goal was ended from outside.
signal goal_dropped(goal: String, args: Array, depth: int)
## A goal entered a state.
signal goal_entered(goal: String, state: String)
## Another stack took over from a goal.
signal goal_interrupted(goal: String, by: String)
## A goal that was interrupted runs again.
signal goal_resumed(goal: String)

## Who moves the parent.
enum Mover {
	WORLD,  ## The entity walks, and the parent glides after it.
	GAME,  ## Your code moves the parent, perhaps by [method get_wanted_velocity_2d].
}
## Who turns the parent.
enum Turner {
	WORLD,  ## The parent turns with the entity.
	GAME,  ## The entity turns with the parent.
	NOBODY,  ## The parent stays upright, as a sprite with a picture for each way does.
}

const Link := preload("internal/link.gd")
const Runner := preload("internal/runner.gd")

# A step that is longer than this many cells, and than the entity could walk, is not smoothed.
const LEAP := 1.5

## The world that it belongs to. If empty, it is the nearest one in the scene tree.
@export var world: GlassmindWorld:
	set = _set_world
## The entity's name in the scenario. If empty, it is the parent's name.
@export var entity_name := "":
	set = _set_entity_name
## If given, a new entity of this kind is made where the parent stands, and is removed when the
## parent is freed.
@export var spawn_kind := "":
	set = _set_spawn_kind
## Puts the entity where the parent stands when the world starts. Otherwise the parent goes to it.
@export var starts_at_parent := false
## Who moves the parent. It may be changed at any time.
@export var moved_by := Mover.WORLD:
	set = _set_moved_by
## Who turns the parent. It may be changed at any time.
@export var turned_by := Turner.WORLD

## The entity that it is tied to. Null until the world has started.
var entity: GlassmindEntity

var _runner: Runner
var _parent: Node
var _spawned: GlassmindEntity
# Where the parent first stood, as x, y and heading, for when the world starts again.
var _origin := Vector3.INF
var _is_new := true
var _is_hidden := false
var _is_stuck := false
# The entity's pose after the last tick but one, and after the last.
var _from := Vector2.ZERO
var _to := Vector2.ZERO
var _from_heading := 0.0
var _to_heading := 0.0


func _ready() -> void:
	_join()


func _exit_tree() -> void:
	_leave()
	request_ready()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PATH_RENAMED:
		update_configuration_warnings()
	elif what == NOTIFICATION_PREDELETE and _spawned and _spawned.exists():
		# A level that is being freed needs no news of it.
		if _runner.is_in_tree():
			_spawned.remove()


func _process(_delta: float) -> void:
	_glide(false)


func _get_configuration_warnings() -> PackedStringArray:
	if not (get_parent() is Node2D or get_parent() is Node3D):
		return ["Make this a child of the Node2D or Node3D that it should move."]
	# A scene of its own may be meant for a level that has the world.
	var home := _find_world()
	var core := home._runner.preview if home else null
	if core and not spawn_kind and core.find(_wanted_name()) < 0:
		return ["The scenario has no `%s`. Set Entity Name or Spawn Kind." % _wanted_name()]
	return []


## How the entity wants to move, in pixels a second, while the game moves it.
func get_wanted_velocity_2d() -> Vector2:
	return _runner.space.frame_2d().basis_xform(_wanted()) if _is_present() else Vector2.ZERO


## How the entity wants to move, in metres a second, while the game moves it.
func get_wanted_velocity_3d() -> Vector3:
	if not _is_present():
		return Vector3.ZERO
	return _runner.space.frame_3d().basis * Vector3(_wanted().x, 0.0, _wanted().y)


func _wanted() -> Vector2:
	return entity.get_wanted_velocity() if _runner.is_ticking() else Vector2.ZERO


func _set_world(value: GlassmindWorld) -> void:
	world = value
	_rejoin()


func _set_entity_name(value: String) -> void:
	entity_name = value
	_rejoin()


func _set_spawn_kind(value: String) -> void:
	spawn_kind = value
	_rejoin()


func _set_moved_by(value: Mover) -> void:
	if value != moved_by and _is_present():
		_report()
		entity.drive(value == Mover.GAME)
		_snap()
	moved_by = value


func _wanted_name() -> String:
	return entity_name if entity_name else str(get_parent().name)


func _is_present() -> bool:
	return entity != null and entity.exists()


func _find_world() -> GlassmindWorld:
	if is_instance_valid(world):
		return world
	var worlds := get_tree().get_nodes_in_group(GlassmindWorld.GROUP)
	var ancestor := get_parent()
	while ancestor:
		for each: GlassmindWorld in worlds:
			if ancestor == each or ancestor.is_ancestor_of(each):
				return each
		ancestor = ancestor.get_parent()
	return null


func _rejoin() -> void:
	update_configuration_warnings()
	if is_node_ready() and is_inside_tree():
		_leave()
		_join()


func _join() -> void:
	_parent = get_parent()
	var home := _find_world()
	if home and (_parent is Node2D or _parent is Node3D):
		_runner = home._runner
		_runner.enrol(self)
	elif not Engine.is_editor_hint():
		Link.refuse("%s needs a GlassmindWorld, and a Node2D or Node3D as its parent" % get_path())


func _leave() -> void:
	if _runner:
		_runner.bodies.erase(self)
		# Or it would stand still for ever.
		if _is_present() and moved_by == Mover.GAME:
			entity.drive(false)
	_untie()


func _untie() -> void:
	if entity:
		entity.body = null
	entity = null


# To the world's present core. In a restored one, the entity may have come and gone already.
func _tie(is_restored: bool) -> void:
	_untie()
	if not _origin.is_finite():
		var at := _runner.space.position_of(_parent)
		_origin = Vector3(at.x, at.y, _runner.space.heading_of(_parent))
	var found := _find_entity(is_restored)
	if found and found.body:
		Link.refuse("`%s` has two bodies: %s and %s" % [found, found.body.get_path(), get_path()])
	elif found:
		entity = found
		entity.body = self
		if _is_new and not is_restored and starts_at_parent and not spawn_kind:
			_place_at_parent()
		entity.drive(moved_by == Mover.GAME)
		_snap()
	_is_new = false
	_hide_if_absent(is_restored)


func _find_entity(is_restored: bool) -> GlassmindEntity:
	var link := _runner.link
	if not spawn_kind:
		var named := link.entity(link.core.find(_wanted_name()))
		if not named and not is_restored:
			Link.refuse("the scenario has no `%s`, for %s" % [_wanted_name(), get_path()])
		return named
	if _spawned and (is_restored or not _is_new):
		_spawned = link.entity(link.core.find(_spawned.name))
	elif not is_restored:
		_spawned = link.spawn(spawn_kind, Vector2(_origin.x, _origin.y), _origin.z)
	return _spawned


func _place_at_parent() -> void:
	if entity.place(Vector2(_origin.x, _origin.y)) and turned_by != Turner.NOBODY:
		entity.turn(_origin.z)


func _hide_if_absent(may_hide := true) -> void:
	if _is_hidden == _is_present() and (_is_hidden or may_hide):
		_is_hidden = not _is_hidden
		_parent.set(&"visible", not _is_hidden)


# Before a tick: tells the world what the game has done with the parent.
func _report() -> void:
	if not _is_present() or entity.get_carrier():
		return
	if turned_by == Turner.GAME:
		var heading := _runner.space.heading_of(_parent)
		if not is_zero_approx(angle_difference(deg_to_rad(heading), deg_to_rad(entity.heading))):
			entity.turn(heading)
	if moved_by == Mover.WORLD:
		return
	if entity.position != _to:
		_snap()
	var at := _runner.space.position_of(_parent)
	var refusal := "" if at.is_equal_approx(_to) else _runner.link.attempt("move", [entity, at])
	if refusal and not _is_stuck:
		push_warning("Glassmind: `%s` cannot follow its node: %s" % [entity, refusal])
	_is_stuck = not refusal.is_empty()
	_to = entity.position


# After a tick. No time passes in one that is run by hand, so there is none to glide in.
func _follow(is_by_hand: bool) -> void:
	if not _is_present():
		return
	_from = _to
	_from_heading = _to_heading
	_to = entity.position
	_to_heading = entity.heading
	# The scenario may place, push or carry even a body that the game moves.
	if _from != _to and (moved_by == Mover.GAME or _has_leapt()):
		_snap()
	elif is_by_hand:
		_from = _to
		_from_heading = _to_heading
		_pose(1.0)


func _tell(signal_name: StringName, args: Array) -> void:
	if signal_name == &"removed":
		_hide_if_absent()
	emit_signal.callv([signal_name] + args)


func _has_leapt() -> bool:
	var stride := _from.distance_to(_to)
	if stride <= LEAP:
		return false
	var speed: float = entity.get_var("speed") if entity.is_creature() else 0.0
	return stride > 2.0 * speed * GlassmindWorld.TICK


func _snap() -> void:
	_to = entity.position
	_to_heading = entity.heading
	_from = _to
	_from_heading = _to_heading
	_runner.space.put(_parent, _to)
	if turned_by != Turner.NOBODY:
		_runner.space.turn(_parent, _to_heading)
	_parent.reset_physics_interpolation()


# Godot smooths a node that has physics interpolation, so that one moves in physics frames alone.
func _glide(is_physics_frame: bool) -> void:
	if _is_present() and _parent.is_physics_interpolated_and_enabled() == is_physics_frame:
		var through := 0.0 if is_physics_frame else Engine.get_physics_interpolation_fraction()
		_pose(_runner.share_of_tick(through))


func _pose(share: float) -> void:
	if moved_by == Mover.WORLD:
		_runner.space.put(_parent, _from.lerp(_to, share))
	if turned_by == Turner.WORLD:
		var angle := lerp_angle(deg_to_rad(_from_heading), deg_to_rad(_to_heading), share)
		_runner.space.turn(_parent, rad_to_deg(angle))
