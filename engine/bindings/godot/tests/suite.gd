extends SceneTree
## Runs each `test_` method of the script that extends it, and prints a line for each failure.

## The hero takes three turns to the ogre's one, and deals 30 a blow.
const DUEL := {
	"pack.yaml": "id: duel",
	"rules.yaml":
	"""stats: [mhp, atk, spd]
pools: { hp: { max: mhp } }
scheduler:
  ctr: { speed: spd, threshold: 1000, turn_cost: 1000, move_cost: 0, action_cost: 0 }""",
	"skills.yaml": "strike: { scope: one_foe, effects: [{ damage: { formula: a.atk * 2 } }] }",
	"units.yaml":
	"""hero: { skills: [strike], stats: { mhp: 100, atk: 15, spd: 100 } }
ogre: { skills: [strike], stats: { mhp: 70, atk: 5, spd: 30 } }""",
	"encounters.yaml": "duel: { teams: { heroes: [hero], monsters: [ogre] } }",
}
const STRIKE := {"unit": "hero", "skill": "strike", "target": "ogre"}

var _test := ""
var _expectations := 0


func _initialize() -> void:
	await process_frame
	for method in get_method_list():
		if str(method.name).begins_with("test_"):
			_test = method.name
			_expectations = 0
			await call(_test)
			print("ran " if _expectations else "FAILED, with nothing expected: ", _test)
			# A test may end inside a signal of a node that is to be freed.
			await process_frame
			for child in root.get_children():
				child.free()
	print("finished")
	quit()


## Types must match too, so 3.0 is not 3.
func expect(found: Variant, wanted: Variant) -> void:
	_expectations += 1
	if typeof(found) != typeof(wanted) or found != wanted:
		print("FAILED %s: found %s, and wanted %s" % [_test, var_to_str(found), var_to_str(wanted)])


func frames(count: int) -> void:
	for frame in count:
		await process_frame


func write(folder: String, files: Dictionary) -> void:
	for relative: String in files:
		DirAccess.make_dir_recursive_absolute(folder.path_join(relative).get_base_dir())
		FileAccess.open(folder.path_join(relative), FileAccess.WRITE).store_string(files[relative])


func rules_of(pack: String) -> TurnwrightRules:
	var rules := TurnwrightRules.new()
	rules.packs = [pack]
	return rules


func battle_of(pack: String, host_teams: PackedStringArray = []) -> TurnwrightBattle:
	var battle := TurnwrightBattle.new()
	battle.rules = rules_of(pack)
	battle.host_teams = host_teams
	battle.seed = 1
	root.add_child(battle)
	return battle


func duel_folder() -> String:
	return "res://packs/%s/duel" % _test


## The duel with some of its files changed, and the hero in the game's hands.
func duel(changes: Dictionary = {}) -> TurnwrightBattle:
	write(duel_folder(), DUEL.merged(changes, true))
	return battle_of(duel_folder(), ["heroes"])


## An array that fills with a signal's arguments.
func heard(emitted: Signal) -> Array:
	var arguments := []
	emitted.connect(func(argument: Variant) -> void: arguments.append(argument))
	return arguments


func each(key: String, dictionaries: Array) -> Array:
	return dictionaries.map(func(dictionary: Dictionary) -> Variant: return dictionary[key])


func ogre_hp(battle: TurnwrightBattle) -> Variant:
	return battle.view().units[1].pools.hp.value


## Answers each need with the first thing on offer.
func play_first_choices(battle: TurnwrightBattle) -> void:
	battle.question_asked.connect(
		func(question: Dictionary) -> void: battle.answer(question.choices[0])
	)
	battle.command_needed.connect(
		func(unit: String) -> void: battle.submit(first_command(battle, unit))
	)


func first_command(battle: TurnwrightBattle, unit: String) -> Dictionary:
	for entry: Dictionary in battle.commands(unit):
		if not entry.barred:
			var command := {"unit": unit, "skill": entry.skill}
			if entry.options:
				command.option = entry.options[0]
			if entry.needs_target:
				command.target = entry.option_targets[0][0] if entry.options else entry.targets[0]
			return command
	return {"unit": unit}
