@tool
extends RefCounted
## The library reads scenarios from the disk, and an exported game has them inside its pack.

const PACKED := "res://phalanx_scenarios/"
const UNPACKED := "user://phalanx_scenarios/"
const KINDS: PackedStringArray = [
	"toml", "lua", "png", "txt", "map", "tmx", "xml", "tmj", "tsx", "tsj", "json"
]

static var _is_unpacked := false


## The files that scenarios may read: those in and below each folder that has a .toml file.
static func in_project() -> PackedStringArray:
	var all := _files_below("res://")
	var folders: Dictionary[String, bool] = {}
	for path in all:
		if path.get_extension().to_lower() == "toml":
			folders[path.get_base_dir().path_join("")] = true
	var wanted: PackedStringArray = []
	for path in all:
		if path.get_extension().to_lower() in KINDS and folders.keys().any(path.begins_with):
			wanted.append(path)
	return wanted


static func packed_path(path: String) -> String:
	return PACKED + path.trim_prefix("res://")


static func on_disk(path: String) -> String:
	if not path.begins_with("res://") or not FileAccess.file_exists(packed_path(path)):
		return ProjectSettings.globalize_path(path)
	if not _is_unpacked:
		for packed in _files_below(PACKED):
			var copy := UNPACKED + packed.trim_prefix(PACKED)
			DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
			DirAccess.copy_absolute(packed, copy)
		_is_unpacked = true
	return ProjectSettings.globalize_path(UNPACKED + path.trim_prefix("res://"))


static func _files_below(folder: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file in DirAccess.get_files_at(folder):
		paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			paths.append_array(_files_below(folder.path_join(inner)))
	return paths
