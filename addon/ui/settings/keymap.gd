class_name OverseerKeymap
extends RefCounted
## Changes the input map, and remembers how it differs from the project's.

const MAX_BINDINGS: int = 4

## The encoded bindings of the actions that the player has changed.
var remapped: Dictionary[String, Array] = {}


## Starts again from the project's map and what was saved, skipping whatever is wrong in that.
func restore(saved: Variant) -> void:
	remapped = {}
	OverseerActions.reset()
	for action: String in OverseerBindings.titles():
		if saved is Dictionary and saved.get(action) is Array:
			_bind(action, saved[action].slice(0, MAX_BINDINGS))
	# The player's choice wins over a default, which may be newer than the choice.
	for action: String in remapped:
		for other: String in OverseerBindings.rivals(action):
			for event: InputEvent in InputMap.action_get_events(other):
				if other not in remapped and OverseerBindings.encode(event) in remapped[action]:
					InputMap.action_erase_event(other, event)


## Replaces an action's key, its mouse button or its controller button, whichever `event` is. An
## action of the same mode that had this binding gets the old one in exchange.
func rebind(action: String, event: InputEvent) -> void:
	var code: Array = OverseerBindings.encode(event)
	var is_replaced: Callable = func(old: Array) -> bool:
		return (
			OverseerBindings.is_pad(OverseerBindings.decode(old))
			if OverseerBindings.is_pad(event)
			else old[0] == code[0]
		)
	var own: Array = _codes_of(action)
	var freed: Array = own.filter(is_replaced).filter(func(old: Array) -> bool: return old != code)
	_bind(action, [code] + own.filter(func(old: Array) -> bool: return not is_replaced.call(old)))
	for other: String in OverseerBindings.rivals(action):
		var codes: Array = _codes_of(other)
		if code in codes:
			codes.erase(code)
			_bind(other, freed.filter(_is_free_for.bind(other)) + codes)


## Gives these actions the project's bindings again.
func reset(actions: Array) -> void:
	var kept: Dictionary = remapped.duplicate()
	for action: String in actions:
		kept.erase(action)
	restore(kept)


func _is_free_for(code: Array, action: String) -> bool:
	return OverseerBindings.rivals(action).all(
		func(other: String) -> bool: return code not in _codes_of(other)
	)


func _codes_of(action: String) -> Array:
	return InputMap.action_get_events(action).map(OverseerBindings.encode)


func _bind(action: String, codes: Array) -> void:
	InputMap.action_erase_events(action)
	for code: Variant in codes:
		var event: InputEvent = OverseerBindings.decode(code)
		if event != null:
			InputMap.action_add_event(action, event)
	remapped[action] = _codes_of(action)
