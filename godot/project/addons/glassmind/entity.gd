@tool
class_name GlassmindEntity
extends RefCounted
## A creature or thing in a [GlassmindWorld].
##
## Get one from [method GlassmindWorld.get_entity], [member GlassmindBody.entity] or a signal. There
## is one object for each, so [code]==[/code] compares them. Where a method takes another entity,
## its name, its [GlassmindBody] or that body's parent will do as well.
## [br][br]Positions are in cells, and headings in degrees: east 0, north 90. A call that is refused
## pushes an error, changes nothing, and gives false or null.

const Link := preload("internal/link.gd")

## Never reused, and the same after a save or an edit.
var id: int:
	get:
		return _id
	set(_value):
		_refuse_to_set("id")

## Its name in the scenario. One from a crowd or a spawn is called something like coin#3.
var name: String:
	get:
		if exists():
			_last_name = _link.core.name_of(_id)
		return _last_name
	set(_value):
		_refuse_to_set("name")

## The name of its kind.
var kind: String:
	get:
		return _link.core.kind(_id) if exists() else _first_kind
	set(_value):
		_refuse_to_set("kind")

## Where it is, as of the last tick. See [method place] and [method move].
var position: Vector2:
	get:
		return _link.core.position(_here())
	set(_value):
		_refuse_to_set("position")

## The way that it faces.
var heading: float:
	get:
		return _link.core.heading(_here())
	set(_value):
		_refuse_to_set("heading")

## The node that stands for it, if any.
var body: GlassmindBody

var _link: Link
var _id: int
var _last_name: String
var _first_kind: String


func _init(link: Link, entity_id: int) -> void:
	_link = link
	_id = entity_id
	_last_name = link.core.name_of(_id)
	_first_kind = link.core.kind(_id)


func _to_string() -> String:
	return name


## Whether it is still in the world. If not, only [member name] and [member kind] can be read.
func exists() -> bool:
	return _link.core.has(_id)


## Whether it has neither died nor been destroyed.
func is_alive() -> bool:
	return _link.core.is_alive(_id)


## Whether it is an actor or a player, as opposed to a thing.
func is_creature() -> bool:
	return _link.core.is_creature(_here())


## Whether it was declared with [code]player[/code].
func is_player() -> bool:
	return _link.core.is_player(_here())


## The way that it looks, which is its heading unless it has turned its head.
func get_gaze() -> float:
	return _link.core.gaze(_here())


## Who carries it, or null.
func get_carrier() -> GlassmindEntity:
	return _link.entity(_link.core.carrier(_here()))


## What it is doing, in a word or two. The wording may change.
func get_activity() -> String:
	return _link.core.activity(_here())


## Its stacks, their scores and what it sees, as lines of English. The wording may change.
func explain() -> String:
	return _link.core.explain(_here())


## How the scenario asks for it to be drawn: [code]icon[/code], [code]colour[/code] (a [Color] or
## null), [code]errors[/code], and [code]readouts[/code], each of which has a [code]name[/code], a
## [code]text[/code] and for a bar a [code]share[/code].
func get_appearance() -> Dictionary:
	return _link.core.appearance(_here())


## One of its variables, stats or other fields.
func get_var(variable: String) -> Variant:
	return _link.variable(_id, variable) if _here() >= 0 else null


## Assigns to one of its variables or stats.
func set_var(variable: String, value: Variant) -> bool:
	return _change("set", [variable, value])


## As [method GlassmindWorld.supply], for this entity alone.
func supply(value_name: String, value: Variant) -> bool:
	return _here() >= 0 and _link.supply.call(self, value_name, value)


## Whether it saw the other in the last tick.
func sees(other: Variant) -> bool:
	return _link.core.sees(_here(), _id_of(other))


## How far it has noticed the other, from 0 to 1.
func get_awareness(other: Variant) -> float:
	return _link.core.awareness(_here(), _id_of(other))


## How visible it is, from 0 to 1: its [code]visibility[/code] times the light on it.
func get_exposure() -> float:
	return _link.core.exposure(_here())


## Whether a creature of [code]visibility[/code] 1 that stood at a point would be in view.
func would_see(at: Vector2) -> bool:
	return Link.is_real(at) and _link.core.would_see(_here(), at)


## The outline of all that it could see in full light. Empty for a thing or a corpse.
func get_cone() -> PackedVector2Array:
	return _link.core.cone(_here())


## Every cell that it [method would_see]. In the dark they are fewer than its cone holds.
func get_view() -> PackedVector2Array:
	return _link.core.view(_here())


## The points that it is about to walk through.
func get_route() -> PackedVector2Array:
	return _link.core.route(_here())


## The best place to look for a quarry next. Null if it was never sensed, or nowhere is left.
func get_likely_spot(quarry: Variant) -> Variant:
	return _link.core.likely_spot(_here(), _id_of(quarry))


## How likely it thinks a quarry is to be in each cell, by [Vector2i]. The likeliest has 1.
func get_belief(quarry: Variant) -> Dictionary:
	return _link.core.belief(_here(), _id_of(quarry))


## Gives it a goal or action of the scenario or the library.
func pursue(goal: String, args := [], priority := 0.0) -> bool:
	return _change("pursue", [goal, args, priority])


## Ends its stacks that have this goal at the root.
func drop(goal: String) -> bool:
	return _change("drop", [goal])


## Tells it where another is now. Library goals go only where a target was last sensed.
func reveal(target: Variant) -> bool:
	return _change_with("reveal", [target])


## Orders it to find a route to a point. An order that takes time replaces the last one.
func go_to(to: Vector2) -> bool:
	return _change("go_to", [to])


## Orders it to keep going along a heading.
func head(degrees: float) -> bool:
	return _change("head", [degrees])


## Calls off the last order.
func stop() -> bool:
	return _change("stop", [])


## Orders it to go to an item and take it.
func take(item: Variant) -> bool:
	return _change_with("take", [item])


## Orders it to put down an item.
func put_down(item: Variant) -> bool:
	return _change_with("put_down", [item])


## Orders it to take an item to someone and hand it over.
func give(item: Variant, to: Variant) -> bool:
	return _change_with("give", [item, to])


## Orders it to go to someone and strike once.
func attack(target: Variant) -> bool:
	return _change_with("attack", [target])


## Orders it to go to someone and ask about a topic.
func ask(whom: Variant, topic: String) -> bool:
	return _change_with("ask", [whom], [topic])


## Makes it speak, to someone or to nobody in particular.
func say(words: String, to: Variant = null) -> bool:
	if typeof(to) == TYPE_NIL:
		return _change("say", [words, null])
	var hearer := _link.find(to)
	return hearer != null and _change("say", [words, hearer])


## Runs one of the scenario's commands, with a point for each parameter.
func command(command_name: String, at := []) -> bool:
	return _change("command", [command_name, at])


## Sets it down somewhere else, and its node too. It plans its route again from there.
func place(at: Vector2) -> bool:
	_link.hold()
	var is_placed := _change("place", [at])
	if is_placed and body:
		body._snap()
	_link.release()
	return is_placed


## Takes it out of the world.
func remove() -> bool:
	return _change("remove", [])


## From now on it does not walk: the game reads [method get_wanted_velocity] and calls
## [method move]. A [GlassmindBody] does all of this for you.
func drive(by_game := true) -> bool:
	return _change("drive", [by_game])


## How it wants to move until the next tick, in cells a second, if the game drives it.
func get_wanted_velocity() -> Vector2:
	return _link.velocities.get(_here(), Vector2.ZERO)


## Says where the game has moved it to. Its route stays as it is.
func move(to: Vector2) -> bool:
	return _change("move", [to])


## Says how the game has turned it.
func turn(degrees: float) -> bool:
	return _change("turn", [degrees])


# Its id; or -1, with an error, if it has left the world.
func _here() -> int:
	return _id if exists() or Link.refuse("`%s` has left the world" % name) else -1


func _id_of(other: Variant) -> int:
	var found := _link.find(other)
	return found.id if found else -1


func _change(verb: String, args: Array) -> bool:
	return _here() >= 0 and _link.apply(verb, [self] + args)


func _change_with(verb: String, others: Array, args := []) -> bool:
	var found := others.map(_link.find)
	return not found.has(null) and _change(verb, found + args)


func _refuse_to_set(property: String) -> void:
	Link.refuse("an entity's `%s` cannot be assigned to" % property)


# Its id may mean someone else in the world that has replaced its own.
func _retire() -> void:
	_id = -1
