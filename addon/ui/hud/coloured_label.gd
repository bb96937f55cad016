class_name OverseerColouredLabel
extends RichTextLabel
## The server's text in its colours. It is never read as markup.

const MAX_SPANS: int = 128


## Shows up to `most` characters of spans, which each have `text` and `color`.
func write(spans: Array, most: int) -> void:
	clear()
	for span: Dictionary in spans.slice(0, MAX_SPANS):
		var words: String = span.text
		push_color(span.color)
		add_text(words.left(most))
		pop()
		most -= words.length()
		if most < 0:
			add_text("…")
			break
