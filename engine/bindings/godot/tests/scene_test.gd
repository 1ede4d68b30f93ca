extends "suite.gd"
## The battle scene, on packs that it was not drawn for.

const BattleScene := preload("res://addons/turnwright/battle_scene/battle_scene.gd")
const SCENE := preload("res://addons/turnwright/battle_scene/battle_scene.tscn")

const CHOICES := 150


func test_random_choices_move_each_game_on() -> void:
	seed(1)
	for pack: String in ["saga", "atb", "jrpg", "gallery", "grid", "cards", "tamers"]:
		var scene := _open(rules_of(pack))
		var actions := heard(scene.battle.action)
		scene.closed.connect(func(_result: Dictionary) -> void: scene.start())
		for choice in CHOICES:
			while scene.menu.choices.buttons().is_empty():
				await process_frame
			var button: Button = scene.menu.choices.buttons().pick_random()
			button.grab_focus()
			if not button.disabled:
				button.pressed.emit()
			await process_frame
		expect([pack, actions.size() > 10], [pack, true])
		scene.free()


func test_a_packs_text_is_not_markup() -> void:
	var units := str(DUEL["units.yaml"]).replace("hero: {", 'hero: { name: "[b]%s",')
	var scene := _open(duel({"units.yaml": units}).rules)
	await scene.battle.command_needed
	scene.battle.submit(STRIKE)
	await scene.battle.damage
	expect("[b]%s uses Strike" in (scene.get_node("%Log") as RichTextLabel).get_parsed_text(), true)


func _open(rules: TurnwrightRules) -> BattleScene:
	var scene: BattleScene = SCENE.instantiate()
	scene.rules = rules
	scene.speed = 8
	root.add_child(scene)
	return scene
