@tool
extends EditorExportPlugin
## Puts every pack of the project into an export, whichever resources the preset picks.

const ProjectPacks := preload("project_packs.gd")

var _added := {}


func _get_name() -> String:
	return "Turnwright"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	for path in ProjectPacks.files():
		_added[path] = true
		add_file(path, FileAccess.get_file_as_bytes(path), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _added or path.begins_with((get_script() as Script).resource_path.get_base_dir()):
		skip()
