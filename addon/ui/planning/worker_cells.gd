class_name OverseerWorkerCells
extends HBoxContainer
## One line of the table of workers: a label for each column.


## Whether a table of this width leaves out a column. Names and what each is doing always show.
static func is_left_out(column: Control, is_narrow: bool) -> bool:
	return is_narrow and column.name in [&"Level", &"Load", &"Health"]


## A share as a percentage, or nothing if it is negative, as it is when the server does not say.
static func percent(share: float) -> String:
	return "%d%%" % roundi(share * 100.0) if share >= 0.0 else ""


static func health_of(worker: Dictionary) -> float:
	return float(worker.health) / worker.max_health if worker.max_health > 0 else -1.0


static func vigour_of(worker: Dictionary) -> float:
	return worker.vigour / 100.0


## `texts` are in the order of the columns, and `cautions` names those that should stand out.
func display(texts: Array[String], cautions: Array[StringName], is_narrow: bool) -> void:
	for label: Label in get_children():
		label.text = texts[label.get_index()]
		label.theme_type_variation = &"CellCaution" if label.name in cautions else &"Cell"
		label.visible = not is_left_out(label, is_narrow)
