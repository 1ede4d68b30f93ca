extends SceneTree
## Times the addon from GDScript, on `skirmish`. Prints one line of JSON.

const BATTLES := 3000

var _battle := TurnwrightBattle.new()
var _turns := 0
var _damage := 0


func _initialize() -> void:
	_battle.rules = TurnwrightRules.new()
	_battle.rules.packs = ["skirmish"]
	_rate()
	var figures := {"unheard_battles_per_s": _rate()}
	figures.merge(_time_commands())
	_battle.host_teams = []
	_battle.turn_began.connect(func(_event: Dictionary) -> void: _turns += 1)
	_battle.damage.connect(func(event: Dictionary) -> void: _damage += event.amount)
	figures.battles_per_s = _rate()
	figures.mean_turns = float(_turns) / BATTLES
	print(JSON.stringify(figures))
	_battle.free()
	quit()


func _rate() -> float:
	var began := Time.get_ticks_usec()
	for number in BATTLES:
		_battle.seed = number
		_battle.start()
		_battle.advance()
	return roundf(BATTLES * 1e6 / (Time.get_ticks_usec() - began))


## From `submit` to the next `command_needed`, with every event heard.
func _time_commands() -> Dictionary:
	var timed := TurnwrightBattle.new()
	var asked := [""]
	var times := {"command_us": [], "view_us": [], "commands_us": [], "preview_us": []}
	timed.rules = _battle.rules
	timed.host_teams = ["heroes"]
	timed.event_happened.connect(func(_event: Dictionary) -> void: pass)
	timed.command_needed.connect(func(unit: String) -> void: asked[0] = unit)
	for number in 200:
		timed.seed = number
		timed.start()
		timed.advance()
		while timed.is_running():
			var marks := [Time.get_ticks_usec()]
			timed.view()
			marks.append(Time.get_ticks_usec())
			var entry: Dictionary = timed.commands(asked[0])[0]
			marks.append(Time.get_ticks_usec())
			var command := {"unit": asked[0], "skill": entry.skill, "target": entry.targets[0]}
			timed.preview(command)
			marks.append(Time.get_ticks_usec())
			timed.submit(command)
			timed.advance()
			marks.append(Time.get_ticks_usec())
			for step in 4:
				times[["view_us", "commands_us", "preview_us", "command_us"][step]].append(
					marks[step + 1] - marks[step]
				)
	timed.free()
	var medians := {}
	for kind: String in times:
		times[kind].sort()
		medians[kind] = times[kind][times[kind].size() >> 1]
	return medians
