@tool
class_name GlassmindRequest
extends RefCounted
## An [code]external goal[/code] that an actor wants the game to carry out.
##
## The actor waits until you call [method finish] or [method fail], now or after any
## [code]await[/code]. See [method GlassmindWorld.provide].

## The actor has stopped waiting: its goal ended, another took over, or the world was replaced.
signal withdrawn

const Externals := preload("internal/externals.gd")

## Who asks.
var actor: GlassmindEntity
## The goal's name, as it is declared.
var goal: String
## One for each of the goal's parameters.
var args: Array

var _externals: Externals
var _id: int


func _init(
	externals: Externals, id: int, asker: GlassmindEntity, goal_name: String, values: Array
) -> void:
	_externals = externals
	_id = id
	actor = asker
	goal = goal_name
	args = values


## Whether the actor is still waiting.
func is_open() -> bool:
	return _externals != null and _externals.is_awaited(_id)


## Ends the goal with a result. Gives false, with no error, if the actor has stopped waiting.
func finish(result: Variant = null) -> bool:
	return is_open() and _externals.reply(_id, "finish", result)


## Fails the goal. Gives false, with no error, if the actor has stopped waiting.
func fail(why := "the game could not do it") -> bool:
	return is_open() and _externals.reply(_id, "fail", why)


func _withdraw() -> void:
	_externals = null
	withdrawn.emit()
