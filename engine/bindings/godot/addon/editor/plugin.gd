@tool
extends EditorPlugin
## Adds the Turnwright screen, opens packs' files in it, and puts packs into exports.

const Exporter := preload("exporter.gd")
const ProjectPacks := preload("project_packs.gd")
const Workbench := preload("workbench.gd")

var workbench: Workbench

var _exporter := Exporter.new()
var _loader := TurnwrightFileLoader.new()
## Each update is announced as another change, so a file gets one.
var _claimed := {}


func _enter_tree() -> void:
	ResourceLoader.add_resource_format_loader(_loader, true)
	add_export_plugin(_exporter)
	ProjectPacks.keep_tables()
	workbench = Workbench.new()
	workbench.hide()
	EditorInterface.get_editor_main_screen().add_child(workbench)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(
		_on_files_changed, CONNECT_DEFERRED
	)
	_on_files_changed.call_deferred()


func _exit_tree() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_on_files_changed)
	ResourceLoader.remove_resource_format_loader(_loader)
	remove_export_plugin(_exporter)
	workbench.queue_free()


func _notification(what: int) -> void:
	# Before the editor looks for new files, so that it never imports a table as a translation.
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		ProjectPacks.keep_tables()


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return "Turnwright"


func _get_plugin_icon() -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon("AnimationTree", "EditorIcons")


func _make_visible(visible: bool) -> void:
	workbench.visible = visible


func _handles(object: Object) -> bool:
	return object is TurnwrightFile


func _edit(object: Object) -> void:
	if object:
		workbench.open((object as Resource).resource_path)


func _save_external_data() -> void:
	workbench.sources.save_all()


func _get_unsaved_status(for_scene: String) -> String:
	var unsaved := workbench.sources.unsaved()
	return "" if for_scene or unsaved.is_empty() else "Save %s?" % ", ".join(unsaved)


func _on_files_changed() -> void:
	var files := EditorInterface.get_resource_filesystem()
	if files.is_scanning() or not is_inside_tree():
		return
	for path in ProjectPacks.keep_tables():
		files.update_file(path)
	# Files that the editor saw before the plugin was enabled are still text, or nothing, to it.
	for path in ProjectPacks.files():
		if path not in _claimed and path.get_extension() in ["rhai", "yaml"]:
			_claimed[path] = true
			if files.get_file_type(path) != "TurnwrightFile":
				files.update_file(path)
	workbench.refresh()
