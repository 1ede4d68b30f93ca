extends HBoxContainer
## The units: the player's team on the left, and everyone else facing it.

signal unit_pointed_at(unit: String)
signal unit_clicked(unit: String)

const UnitCard := preload("unit_card.gd")
const CARD := preload("unit_card.tscn")

const COLUMNS := 4
## More than this many stand in two rows.
const ONE_ROW := 7
const SIDE_WIDTH := 530.0
const GAP := 14

var _cards := {}
var _rules: TurnwrightRules
var _team := ""

@onready var _allies: GridContainer = %Allies
@onready var _foes: GridContainer = %Foes


func begin(rules: TurnwrightRules, team: String) -> void:
	_rules = rules
	_team = team
	for old: UnitCard in _cards.values():
		old.get_parent().remove_child(old)
		old.queue_free()
	_cards.clear()


## Null for an id that is not a unit's.
func card(unit: String) -> UnitCard:
	return _cards.get(unit)


func show_units(view: Dictionary) -> void:
	var units: Array = view.units.duplicate()
	units.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.rank < b.rank)
	for unit: Dictionary in units:
		var shown := card(unit.id) if unit.id in _cards else _add_card(unit)
		shown.show_unit(unit)
		# The first rank stands nearest to the other side.
		shown.get_parent().move_child(shown, 0 if shown.is_ally else -1)
	for side: GridContainer in [_allies, _foes]:
		var standing := side.get_children().filter(func(one: Control) -> bool: return one.visible)
		side.columns = maxi(
			COLUMNS, ceili(standing.size() / (1.0 if standing.size() <= ONE_ROW else 2.0))
		)
		for one: Control in standing:
			one.custom_minimum_size.x = floorf(SIDE_WIDTH / side.columns) - GAP
	mark_actor(view.actor if view.actor else (view.pending[0] if view.pending else ""))


func show_effects(view: Dictionary) -> void:
	for unit: Dictionary in view.units:
		if unit.id in _cards:
			card(unit.id).show_effects(unit.effects)


func mark_actor(unit: String) -> void:
	for id: String in _cards:
		card(id).figure.is_acting = id == unit


## `changes` are a preview's.
func mark_targets(units: Array, changes: Array) -> void:
	for id: String in _cards:
		card(id).figure.is_targeted = id in units
		card(id).show_coming_change(0)
	for change: Dictionary in changes:
		if change.unit in _cards:
			card(change.unit).show_coming_change(change.typical)


func _add_card(unit: Dictionary) -> UnitCard:
	var added: UnitCard = CARD.instantiate()
	(_allies if unit.team == _team else _foes).add_child(added)
	added.begin(_rules, unit.id, unit.team == _team)
	added.mouse_entered.connect(unit_pointed_at.emit.bind(unit.id))
	added.clicked.connect(unit_clicked.emit.bind(unit.id))
	_cards[unit.id] = added
	return added
