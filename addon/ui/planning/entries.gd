class_name OverseerEntries
extends RefCounted
## How the entries of [method OverseerView.get_plans] are sorted into lists, and worded.

const PAGE: Texture2D = preload("../icons/page.svg")
const DANGER: Texture2D = preload("../icons/danger.svg")
## The server's words for a state, with the sign that each gets. Any other is `accepted`.
const SIGNS: Dictionary[String, String] = {
	"In progress": "in_progress",
	"Blocked": "blocked",
	"Done": "done",
	"Paused": "paused",
}
## The wire has these in English. A state that is not listed is shown as the server wrote it.
# TRANSLATE
const STATES: Array[String] = [
	"New",
	"Seen",
	"Proposed",
	"Saved",
	"Waiting",
	"Halted",
	"Queued",
	"In progress",
	"Blocked",
	"Paused",
	"Done"
]
# TRANSLATE
const LEVELS: Dictionary[String, String] = {"danger": "Danger", "urgent": "Urgent", "note": "Note"}


## One of `alerts`, `proposals`, `work` and `history`.
static func section_of(entry: Dictionary) -> String:
	if entry.kind == "page":
		return "alerts"
	if entry.proposed:
		return "proposals"
	return "history" if entry.state == "Done" else "work"


static func is_blocked(entry: Dictionary) -> bool:
	return section_of(entry) == "work" and entry.state == "Blocked"


static func is_unseen(entry: Dictionary) -> bool:
	return entry.kind == "page" and entry.state == "New"


## A saved project is among the proposals, but nobody is waiting to hear about it.
static func awaits_answer(entry: Dictionary) -> bool:
	return entry.proposed and entry.can_act and entry.kind != "project"


static func title_of(entry: Dictionary) -> String:
	if entry.kind == "page" and entry.title == "page":
		return OverseerLanguage.translate(LEVELS.get(entry.level, LEVELS.note))
	return entry.title


static func state_title_of(entry: Dictionary) -> String:
	return OverseerLanguage.translate(entry.state) if entry.state in STATES else entry.state


static func state_of(entry: Dictionary) -> String:
	var state: String = state_title_of(entry)
	match section_of(entry):
		"alerts":
			return (
				OverseerLanguage.translate("%s, %d times") % [state, entry.total]
				if entry.total > 1
				else state
			)
		"proposals":
			var is_for_another: bool = entry.by and entry.by != entry.author and not entry.yours
			return (
				OverseerLanguage.translate("%s for %s") % [state, entry.by]
				if is_for_another
				else state
			)
		"history":
			return state
	return OverseerLanguage.translate("%s, %d of %d done") % [state, entry.done, entry.total]


static func author_of(entry: Dictionary) -> String:
	if entry.author in ["", title_of(entry)]:
		return ""
	if entry.yours and entry.author == entry.by and entry.kind != "page":
		return OverseerLanguage.translate("By you")
	return (
		(
			OverseerLanguage.translate("From %s")
			if entry.kind == "page"
			else OverseerLanguage.translate("By %s")
		)
		% entry.author
	)


## With the number of cells that it holds for.
static func reason_of(entry: Dictionary) -> String:
	var cells: int = entry.reason_cells
	if entry.reason.is_empty() or cells == 0:
		return entry.reason
	var text: String = TranslationServer.translate_plural("%s (%d cell)", "%s (%d cells)", cells)
	return text % [entry.reason, cells]


## What [method OverseerView.cancel_plan] would do to it.
static func cancel_title_of(entry: Dictionary) -> String:
	match entry.kind:
		"page":
			return OverseerLanguage.translate("Clear")
		"project":
			return OverseerLanguage.translate("Delete")
		"handover":
			return (
				OverseerLanguage.translate("Decline")
				if entry.can_act
				else OverseerLanguage.translate("Withdraw")
			)
	if entry.state == "Proposed":
		return (
			OverseerLanguage.translate("Reject")
			if entry.can_act
			else OverseerLanguage.translate("Withdraw")
		)
	return OverseerLanguage.translate("Cancel")


static func show_icon(icon: OverseerIconRect, entry: Dictionary) -> void:
	if entry.kind == "page":
		icon.texture = DANGER if entry.level == "danger" else PAGE
		icon.self_modulate = icon.get_theme_color(entry.level, "Page")
	else:
		icon.texture = OverseerIcons.of_tool(entry.kind)


static func show_sign(icon: OverseerIconRect, entry: Dictionary) -> void:
	OverseerIcons.show_state(
		icon, "proposed" if entry.proposed else SIGNS.get(entry.state, "accepted")
	)
