extends RefCounted
## The colours that the scene's scripts draw with. Its panels and buttons are in `theme.tres`.

const TEXT := Color("e9edf5")
const QUIET := Color("94a0b8")
const GOLD := Color("ffd479")
const HARM := Color("ff8577")
const HELP := Color("86e3a4")
const EFFECT := Color("cfa8ff")
const MAGIC := Color("6fb4ff")
const INK := Color("10152a")


## A colour that is always the same for one id.
static func of(id: String, saturation: float, brightness: float) -> Color:
	return Color.from_hsv(id.md5_buffer()[0] / 255.0, saturation, brightness)


static func rounded(colour: Color, radius: int) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.set_corner_radius_all(radius)
	return box
