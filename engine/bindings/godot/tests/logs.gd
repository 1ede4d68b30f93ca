extends SceneTree
## Prints a line of JSON for each bundled encounter: its pack, id, seed and events.


func _initialize() -> void:
	var battle := TurnwrightBattle.new()
	var events := []
	battle.event_happened.connect(func(event: Dictionary) -> void: events.append(event))
	battle.finished.connect(
		func(result: Dictionary) -> bool: return result.goes_on and battle.next_battle()
	)
	for pack: String in TurnwrightRules.about().built_in:
		battle.rules = TurnwrightRules.new()
		battle.rules.packs = [pack]
		for encounter: String in battle.rules.summary().encounters:
			battle.encounter = encounter
			# Too large for a float.
			battle.seed = maxi(battle.seed + 1, 1 << 60)
			events.clear()
			battle.start()
			battle.advance()
			var played := {
				"pack": pack, "encounter": encounter, "seed": str(battle.seed), "events": events
			}
			print(JSON.stringify(played, "", false, true))
	battle.free()
	quit()
