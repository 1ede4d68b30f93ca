extends Node
## What the Play button runs: the chosen encounter in the battle scene, again and again.

const BattleScene := preload("../battle_scene/battle_scene.gd")
const ProjectPacks := preload("project_packs.gd")

const CHOICE := "user://turnwright_play.cfg"

@onready var _scene: BattleScene = $BattleScene


static func choose(pack: String, encounter: String) -> void:
	var choice := ConfigFile.new()
	choice.set_value("play", "pack", pack)
	choice.set_value("play", "encounter", encounter)
	choice.save(CHOICE)


func _ready() -> void:
	var choice := ConfigFile.new()
	choice.load(CHOICE)
	# The scene is laid out for this size, whatever the game's is.
	get_window().content_scale_size = Vector2i(1152, 648)
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
	_scene.rules = ProjectPacks.rules_for(choice.get_value("play", "pack", ""))
	_scene.encounter = choice.get_value("play", "encounter", "")
	_scene.closed.connect(func(_result: Dictionary) -> void: _scene.start())
	_scene.start()
