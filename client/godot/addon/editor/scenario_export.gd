@tool
extends EditorExportPlugin
## Godot would leave scenarios out of an export, and turn their maps into textures.

const ScenarioFiles := preload("../battle/scenario_files.gd")


func _get_name() -> String:
	return "PhalanxScenarios"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	for path in ScenarioFiles.in_project():
		add_file(ScenarioFiles.packed_path(path), FileAccess.get_file_as_bytes(path), false)
