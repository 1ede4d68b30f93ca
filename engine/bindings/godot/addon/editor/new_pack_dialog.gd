@tool
extends ConfirmationDialog
## Asks for a new pack's name and scheduler, and makes it.

signal created(folder: String)

const ProjectPacks := preload("project_packs.gd")

const HOME := "res://packs"
const SCHEDULERS := {
	"ctr": "Counters fill tick by tick",
	"gauge": "Gauges fill in real time",
	"rounds": "Everyone acts once a round",
}

var pack_name := LineEdit.new()

var _scheduler := OptionButton.new()
var _remark := Label.new()


func _init() -> void:
	title = "New Pack"
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	pack_name.text = "my_game"
	for description: String in SCHEDULERS.values():
		_scheduler.add_item(description)
	_remark.text = "It goes in %s, with a small fight to start from." % HOME
	var form := VBoxContainer.new()
	for field: Control in [pack_name, _scheduler, _remark]:
		form.add_child(field)
	add_child(form)
	register_text_enter(pack_name)
	confirmed.connect(_create)


func _create() -> void:
	var folder := HOME.path_join(pack_name.text)
	var problem := "A name has letters, digits, _ and -, and starts with a letter."
	if RegEx.create_from_string(r"^[A-Za-z][\w\-]*$").search(pack_name.text):
		problem = ProjectPacks.create(folder, SCHEDULERS.keys()[_scheduler.selected])
	if problem:
		_remark.text = problem
	else:
		hide()
		created.emit(folder)
