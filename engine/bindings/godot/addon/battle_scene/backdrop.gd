extends Control
## A marsh at night.

const SKY := Color("141a3a")
const GLOW := Color("5b5a94")
const GROUND := Color("27394d")
const DEEP := Color("0d1226")
## The share of the height that is sky.
const HORIZON := 0.42


func _draw() -> void:
	var horizon := HORIZON * size.y
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	_draw_band(0, horizon, SKY, GLOW)
	for star in 110:
		var place := Vector2(dice.randf() * size.x, dice.randf() * horizon)
		draw_circle(
			place,
			dice.randf_range(0.4, 1.3),
			Color(1, 1, 1, 0.7 * (1 - place.y / horizon)),
			true,
			-1,
			true
		)
	var moon := Vector2(0.8 * size.x, 0.48 * horizon)
	for halo in 14:
		draw_circle(moon, 30 + 5 * halo, Color(1, 0.96, 0.85, 0.014))
	draw_circle(moon, 28, Color("f4eed8"), true, -1, true)
	for ridge in 3:
		var hills := PackedVector2Array([Vector2(size.x, horizon), Vector2(0, horizon)])
		for step in 97:
			var wave := sin(step * 0.09 + 2.4 * ridge) + 0.4 * sin(step * 0.23 + ridge)
			hills.append(Vector2(size.x * step / 96, horizon - (3 - ridge) * (21 + 11 * wave)))
		draw_colored_polygon(hills, GLOW.lerp(SKY, 0.3 + 0.24 * ridge))
	_draw_band(horizon, size.y, GROUND, DEEP)
	for ripple in 60:
		var start := Vector2(dice.randf() * size.x, horizon + dice.randf() * 0.3 * size.y)
		draw_line(start, start + Vector2(dice.randf_range(16, 80), 0), Color(0.7, 0.85, 1, 0.05), 2)


func _draw_band(top: float, bottom: float, from: Color, to: Color) -> void:
	var corners := [
		Vector2(0, top), Vector2(size.x, top), Vector2(size.x, bottom), Vector2(0, bottom)
	]
	draw_polygon(corners, [from, from, to, to])
