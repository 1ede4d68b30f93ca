extends Control
## A whole battle screen for any pack. Copy this folder into the game, and make it yours.

## The player has seen the result of the battle, or of the last one of a sequence.
signal closed(result: Dictionary)

const BattleLog := preload("battle_log.gd")
const CommandMenu := preload("command_menu.gd")
const Palette := preload("palette.gd")
const Stage := preload("stage.gd")
const TurnOrder := preload("turn_order.gd")

const TURNS_SHOWN := 7

## With rules set in the inspector, the battle starts by itself.
@export var rules: TurnwrightRules
## The id of an encounter or a sequence. If it is empty, the pack's first.
@export var encounter := ""
## The team that the player commands. If it is empty, the encounter's first.
@export var player_team := ""
## How fast the animations run.
@export_range(0.25, 8.0) var speed := 1.0

var _team := ""
var _is_real_time := false

@onready var battle: TurnwrightBattle = %Battle
@onready var menu: CommandMenu = %CommandMenu
@onready var stage: Stage = %Stage
@onready var _log: BattleLog = %Log
@onready var _order: TurnOrder = %TurnOrder
@onready var _title: Label = %Title
@onready var _stock: Label = %Stock
@onready var _banner: Label = %Banner


func _ready() -> void:
	menu.battle = battle
	menu.stage = stage
	battle.narrated.connect(_log.add_line)
	battle.event_happened.connect(_on_event_happened)
	battle.command_needed.connect(_on_command_needed)
	battle.command_withdrawn.connect(func(_unit: String) -> void: menu.close())
	battle.question_asked.connect(_on_question_asked)
	battle.reloaded.connect(_on_reloaded)
	battle.finished.connect(_on_finished)
	if rules:
		start()


func _process(_delta: float) -> void:
	if _is_real_time and battle.is_running() and not battle.is_held():
		stage.show_units(battle.view())


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready() and battle.is_running():
		_redraw.call_deferred()


func start() -> void:
	_begin(battle.start)


## Goes on from what `battle.save()` gave.
func restore(save: String) -> void:
	_begin(battle.restore.bind(save))


func _begin(open: Callable) -> void:
	var summary := rules.summary()
	var chosen: Variant = encounter if encounter else summary.get("default_encounter")
	_team = player_team if player_team else summary.get("encounters", {}).get(chosen, [""])[0]
	battle.rules = rules
	battle.encounter = encounter
	battle.host_teams = [_team]
	if not open.call():
		_banner.text = tr("The battle cannot start")
		menu.announce(battle.last_error.message, tr("Try again"), _begin.bind(open))
		return
	_is_real_time = summary.scheduler == "gauge"
	_log.clear()
	_set_stage()


func _redraw() -> void:
	_refresh()
	menu.redraw()


func _set_stage() -> void:
	menu.close()
	_banner.text = ""
	stage.begin(rules, _team)
	_refresh()


func _refresh() -> void:
	var view := battle.view()
	stage.show_units(view)
	var turns := ([view.actor] if view.actor else []) + battle.forecast(TURNS_SHOWN)
	_order.show_turns(turns.slice(0, TURNS_SHOWN), stage)
	var title := PackedStringArray([rules.name_of("encounter", view.encounter)])
	if view.sequence:
		title = ["%s %d/%d" % [view.sequence.name, view.sequence.battle, view.sequence.battles]]
	if view["round"]:
		title.append(tr("Round %d") % view["round"])
	_title.text = "  ·  ".join(title)
	var stock := PackedStringArray()
	var pools: Dictionary = view.team_pools.get(_team, {})
	for pool: String in pools:
		stock.append("%s %d" % [rules.name_of("pool", pool), pools[pool].value])
	for unit: Dictionary in view.units:
		if unit.reserve and unit.team == _team:
			stock.append("%s (%d)" % [unit.name, unit.pools.hp.value])
	_stock.text = "    ".join(stock)


## Keeps the battle waiting while something is shown.
func _linger(seconds: float) -> void:
	battle.wait_for(get_tree().create_timer(seconds / speed, false).timeout)


func _on_event_happened(event: Dictionary) -> void:
	match event.type:
		"turn_began", "turn_ended", "joined", "left", "withdrew", "deployed", "moved", "revived":
			_banner.text = ""
			_refresh()
		"action", "charge_began":
			_banner.text = rules.name_of("skill", event.skill)
			stage.card(event.unit).lunge(speed)
			_linger(0.45)
		"damage", "healed":
			var is_harm: bool = event.type == "damage"
			var text := "%d%s" % [event.amount, "!" if event.get("critical") else ""]
			stage.card(event.target).show_pool(event.pool, event.to)
			_pop_up(
				event.target,
				text if is_harm else "+" + text,
				Palette.HARM if is_harm else Palette.HELP
			)
			if is_harm:
				stage.card(event.target).flinch(speed)
		"pool_changed":
			if stage.card(event.unit):
				stage.card(event.unit).show_pool(event.pool, event.to)
			if event.pool == "hp":
				_pop_up(event.unit, "%+d" % event.amount, Palette.EFFECT)
		"missed":
			_pop_up(event.target, tr("Miss"), Palette.QUIET)
		"effect_added", "effect_reapplied", "effect_removed":
			stage.show_effects(battle.view())
		"knocked_out":
			stage.card(event.unit).fall()
			_linger(0.4)


func _pop_up(unit: String, text: String, colour: Color) -> void:
	stage.card(unit).pop_up(text, colour, speed)
	_linger(0.4)


func _on_command_needed(unit: String) -> void:
	_banner.text = ""
	_refresh()
	menu.ask_for_command(unit)


func _on_question_asked(question: Dictionary) -> void:
	_refresh()
	menu.ask_question(question)


func _on_reloaded(notes: Array) -> void:
	for note: String in [tr("The packs were reloaded")] + notes:
		_log.add_line({"text": note, "tone": "banner"})
	_redraw()


func _on_finished(result: Dictionary) -> void:
	_refresh()
	if result.ending:
		_banner.text = rules.name_of("outcome", result.ending)
	elif result.winner:
		_banner.text = tr("Victory") if result.winner == _team else tr("Defeat")
	else:
		_banner.text = tr("Draw")
	if result.goes_on:
		menu.announce(_banner.text, tr("Next battle"), _go_on)
	else:
		menu.announce(_banner.text, tr("Continue"), closed.emit.bind(result))


func _go_on() -> void:
	battle.next_battle()
	_set_stage()
