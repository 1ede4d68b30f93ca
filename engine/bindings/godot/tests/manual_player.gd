extends SceneTree
## Plays the scripts of the manual, which godot.test.js has put into `manual.gd`.


func _initialize() -> void:
	seed(1)
	var scene: Node = load("res://manual.gd").new()
	root.add_child(scene)
	await process_frame
	var battle: TurnwrightBattle = scene.battle
	battle.damage.connect(Callable(scene, "_on_damage"))
	battle.knocked_out.connect(Callable(scene, "_on_knocked_out"))
	while battle.is_running():
		for button: Button in scene.find_children("*", "Button", false, false).slice(0, 1):
			button.pressed.emit()
		await process_frame
		await process_frame
	quit()
