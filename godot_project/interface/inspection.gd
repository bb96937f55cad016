class_name Inspection
extends RefCounted
## Puts what [method OverseerView.inspect] returns into words.


static func describe(facts: Dictionary) -> String:
	if facts.is_empty():
		return ""
	var lines: PackedStringArray = ["%d, %d, %d" % [facts.cell.x, facts.cell.y, facts.cell.z]]
	if facts.sight == "unexplored":
		lines.append("Unexplored")
	elif facts.sight == "unavailable":
		lines.append("Outside what the server shows")
	else:
		lines.append(_title(facts.node))
		lines.append(_sight(facts))
		if facts.depth > 0:
			lines.append(_below(facts))
	for order: Dictionary in facts.orders:
		lines.append("%s order: %s" % [order.kind.capitalize(), order.state.replace("_", " ")])
		if not order.reason.is_empty():
			lines.append(order.reason)
	return "\n".join(lines)


## `default:dirt_with_grass` reads as "Dirt with grass".
static func _title(node_name: String) -> String:
	var words: String = node_name.substr(node_name.find(":") + 1).replace("_", " ")
	return words.left(1).to_upper() + words.substr(1)


static func _sight(facts: Dictionary) -> String:
	if facts.sight == "visible":
		return "In sight now"
	return "Remembered" if facts.day < 0 else "Remembered from day %d" % facts.day


static func _below(facts: Dictionary) -> String:
	if facts.bottom == "too_deep":
		return "Open for more than %d levels" % (facts.depth - 1)
	if facts.bottom != "surface":
		return "Bottom unknown"
	if facts.depth == 1:
		return "Floor: %s" % _title(facts.floor)
	return "Ground %d levels down" % facts.depth
