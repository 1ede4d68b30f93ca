extends Control
## Lists the pack's encounters, and plays the chosen one in the addon's battle scene.

const BattleScene := preload("res://addons/turnwright/battle_scene/battle_scene.gd")
const ChoiceList := preload("res://addons/turnwright/battle_scene/choice_list.gd")
const BATTLE_SCENE := preload("res://addons/turnwright/battle_scene/battle_scene.tscn")

@export var rules: TurnwrightRules

@onready var choices: ChoiceList = %Choices
@onready var _front: Control = %Front


func _ready() -> void:
	_list_fights()


func _list_fights() -> void:
	_front.show()
	choices.clear()
	for encounter: Dictionary in rules.entries("encounter"):
		choices.add(encounter.name, _fight.bind(encounter.id))
	choices.add("Français", _switch_language)
	choices.focus()


func _switch_language() -> void:
	TranslationServer.set_locale("en" if TranslationServer.get_locale().begins_with("fr") else "fr")
	_list_fights()


func _fight(encounter: String) -> void:
	_front.hide()
	var scene: BattleScene = BATTLE_SCENE.instantiate()
	scene.rules = rules
	scene.encounter = encounter
	add_child(scene)
	await scene.closed
	scene.queue_free()
	_list_fights()
