class_name OverseerLessons
extends RefCounted
## What the guide teaches, and its words.

## A lesson with `tools` ends when the server takes an order of one of them, and suggests the first
## that the server has. One with a `list` ends when that is opened.
# TRANSLATE
const ALL: Array[Dictionary] = [
	{"id": "descend", "title": "Go underground", "why": "The dark is rock that nobody has seen."},
	{
		"id": "dig",
		"title": "Dig a hall",
		"why": "Workers dig what you mark, and their own way down to it.",
		"tools": ["dig"],
		"also_ends": ["descend"],
	},
	{
		"id": "plans",
		"title": "Watch the work",
		"why": "Plans shows how far your workers have got, and what holds them up.",
		"list": "plans",
	},
	{
		"id": "beds",
		"title": "Give them beds",
		"why": "Workers rest best in a bed, and newcomers arrive only if there is one to spare.",
		"tools": ["bedroom_row", "furniture"],
	},
	{
		"id": "chest",
		"title": "Make room for stock",
		"why": "Workers carry what they dig to a stock chest, and fetch what they need from it.",
		"tools": ["chest", "stock"],
	},
	{
		"id": "stocks",
		"title": "Count the stock",
		"why": "Stocks lists all that your chests hold.",
		"list": "tables",
	},
	{
		"id": "workshop",
		"title": "Build a workshop",
		"why": "At a bench, workers make the doors, beds and tools that your plans lack.",
		"tools": ["bench", "furnace", "use_workshop"],
	},
]
# TRANSLATE
const FAREWELL: Dictionary = {
	"title": "The fortress is yours",
	"why":
	(
		"Press + beside an item in Stocks to have it made. Sow a field before the food runs out, "
		+ "and keep an eye on Alerts."
	),
}
## What to mark with each tool of a lesson.
# TRANSLATE
const WHERE: Dictionary[String, String] = {
	"dig": "Mark a hall in the dark rock, about six cells each way.",
	"bedroom_row": "Mark a corridor from the hall into solid rock. Furnished rooms line it.",
	"furniture": "A bed needs two free cells of floor.",
	"chest": "Put it on the floor of the hall.",
	"stock": "Mark a chest that stands already.",
	"bench": "Put it on the floor, near a chest.",
	"furnace": "Put it on the floor, near a chest.",
	"use_workshop": "Mark a bench or a furnace that stands already.",
}
## For each stage: with keys and a mouse, with a controller, by touch, and in a headset.
# TRANSLATE
const HOW: Dictionary[String, Array] = {
	"descend":
	[
		"Press {overseer_level_down} three times to go down into it.",
		"Pull {overseer_level_down} three times to go down into it.",
		"Tap the down arrow at the top three times to go down into it.",
		"Pull a stick back three times to go down into it.",
	],
	"choose":
	[
		"Click {family} on the left, then {tool}.",
		"Press {overseer_next_tool} until you have {tool}, under {family}.",
		"Tap {family} on the left, then {tool}.",
		"Point at {family} on the left and pull the trigger, then do the same for {tool}.",
	],
	"drag":
	[
		"Drag across the map, or move the cursor and press {overseer_pick} on two corners.",
		"Move the cursor, and press {overseer_pick} on two corners.",
		"Drag across the map, or tap two corners. Two fingers move the map.",
		"Hold the trigger and sweep the ray across the table. A grip moves the map.",
	],
	"place":
	[
		"Click the place, or move the cursor there and press {overseer_pick}.",
		"Move the cursor there, and press {overseer_pick}.",
		"Tap the place. Two fingers move the map.",
		"Point at the place, and pull the trigger.",
	],
	"submit":
	[
		"Click Submit plan, or press {overseer_submit}. Nothing happens until you do.",
		"Press {overseer_submit}. Nothing happens until you do.",
		"Tap Submit. Nothing happens until you do.",
		"Point at Submit, and pull the trigger. Nothing happens until you do.",
	],
	"plans":
	[
		"Click Plans at the top, or press {planning_plans}.",
		"Press {planning_panels}, then go up to Plans and press it.",
		"Tap Plans at the top.",
		"Point at the checklist at the top, and pull the trigger.",
	],
	"stocks":
	[
		"Click Stocks at the top, or press {planning_tables}.",
		"Press {planning_panels}, then go up to Stocks and press it.",
		"Tap Stocks at the top.",
		"Point at Stocks at the top, and pull the trigger.",
	],
}
