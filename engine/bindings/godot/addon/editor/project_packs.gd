@tool
extends RefCounted
## Finds the project's packs, and makes new ones.

const MANIFEST := "pack.yaml"


## Every folder that is a pack, except those below a folder that Godot ignores.
static func folders(under: String = "res://") -> PackedStringArray:
	var found := PackedStringArray()
	if is_pack(under):
		found.append(under)
	elif FileAccess.file_exists(under.path_join(".gdignore")):
		return found
	for folder in DirAccess.get_directories_at(under):
		if not folder.begins_with("."):
			found.append_array(folders(under.path_join(folder)))
	return found


## A `pack.yaml` with no id may hold definitions, such as a pack of wolves.
static func is_pack(folder: String) -> bool:
	var manifest := folder.path_join(MANIFEST)
	if not FileAccess.file_exists(manifest):
		return false
	var outer := "" if folder == "res://" else folder_of(folder)
	return outer.is_empty() or not manifest in TurnwrightRules.files_in(outer)


## The folder of the pack that a file or folder lies in, or nothing.
static func folder_of(path: String) -> String:
	var folder := path.get_base_dir()
	while not is_pack(folder):
		if folder == folder.get_base_dir():
			return ""
		folder = folder.get_base_dir()
	return folder


static func files() -> PackedStringArray:
	var found := PackedStringArray()
	for folder in folders():
		found.append_array(TurnwrightRules.files_in(folder))
	return found


## Tells Godot to keep packs' CSV files as they are, and deletes any translations that it has made
## of them. Returns the files that changed.
static func keep_tables() -> PackedStringArray:
	var changed := PackedStringArray()
	for path in files():
		if path.get_extension().to_lower() != "csv":
			continue
		var settings := ConfigFile.new()
		settings.load(path + ".import")
		if settings.get_value("remap", "importer", "") == "keep":
			continue
		for made: String in settings.get_value("deps", "dest_files", []):
			if made.begins_with(path.get_basename()) and made.ends_with(".translation"):
				DirAccess.remove_absolute(made)
				changed.append(made)
		settings.clear()
		settings.set_value("remap", "importer", "keep")
		if settings.save(path + ".import") == OK:
			changed.append(path)
	return changed


## Writes a starter pack, and a rules resource for it. Returns what went wrong, or nothing.
static func create(folder: String, scheduler: String) -> String:
	if DirAccess.dir_exists_absolute(folder) or FileAccess.file_exists(folder):
		return "%s exists already." % folder
	var starter := TurnwrightRules.starter(folder.get_file(), scheduler)
	for relative: String in starter:
		var path := folder.path_join(relative)
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		var file := FileAccess.open(path, FileAccess.WRITE)
		if not file:
			return "Cannot write %s: %s." % [path, error_string(FileAccess.get_open_error())]
		file.store_string(starter[relative])
	var saved := ResourceSaver.save(rules_for(folder), folder.path_join("rules.tres"))
	return "" if saved == OK else "Cannot write rules.tres: %s." % error_string(saved)


static func rules_for(folder: String) -> TurnwrightRules:
	var rules := TurnwrightRules.new()
	rules.packs = [folder]
	return rules
