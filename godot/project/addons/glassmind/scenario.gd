@tool
class_name GlassmindScenario
extends Resource
## A [code].glass[/code] file. Give it to a [GlassmindWorld].
##
## The files that it includes are read from beside it whenever it is checked or started.

## The file as it was saved.
@export_storage var bytes := PackedByteArray():
	set(value):
		bytes = value
		emit_changed()

## Where the paths of its includes start from, and what its mistakes call it.
@export_storage var path := "res://main.glass":
	get:
		return resource_path if resource_path.get_extension() == "glass" else path


## A scenario that has no file of its own.
static func from_text(text: String, as_path := "res://main.glass") -> GlassmindScenario:
	return _of(text.to_utf8_buffer(), as_path)


## One of [method get_mistakes] in a line, such as [code]res://yard.glass:3:9: …[/code].
static func describe(mistake: Dictionary) -> String:
	var line := "%s:%d:%d: %s" % [mistake.file, mistake.line, mistake.column, mistake.message]
	return "%s (%s)" % [line, mistake.hint] if mistake.hint else line


## The text of this file and of each that it includes, by their paths.
func get_files() -> Dictionary:
	return GlassmindFiles.gather(path, bytes).texts()


## Its errors and warnings. Each is a dictionary of [code]is_error[/code], [code]code[/code],
## [code]file[/code], [code]line[/code], [code]column[/code], [code]message[/code] and
## [code]hint[/code].
func get_mistakes() -> Array:
	var files := GlassmindFiles.gather(path, bytes)
	files.check()
	return files.mistakes()


# The native loader calls this too.
static func _of(file_bytes: PackedByteArray, file_path: String) -> GlassmindScenario:
	var scenario := GlassmindScenario.new()
	scenario.bytes = file_bytes
	scenario.path = file_path
	return scenario
