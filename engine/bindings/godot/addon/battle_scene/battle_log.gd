extends RichTextLabel
## The battle in words.

const Palette := preload("palette.gd")

const LINES_KEPT := 300
const TONES := {
	"banner": Palette.GOLD,
	"harm": Palette.HARM,
	"fault": Palette.HARM,
	"help": Palette.HELP,
	"effect": Palette.EFFECT,
	"quiet": Palette.QUIET,
}


func add_line(line: Dictionary) -> void:
	if line.tone == "heading":
		return
	if get_paragraph_count() > LINES_KEPT:
		remove_paragraph(0)
	if get_total_character_count() > 0:
		newline()
	push_color(TONES.get(line.tone, Palette.TEXT))
	# Not `append_text`, which would read a pack's brackets as markup.
	add_text(line.text)
	pop()
