class_name OverseerLookup
extends RefCounted
## Finds the nodes that one of the addon's scenes or panels works with, when none has been set.

## The roots of the addon's scenes are in this group, so that what they hold can be found too.
const SCENE_GROUP: StringName = &"overseer_scene"


## The nearest node of a class among `from`'s ancestors and their children, or null.
static func find(from: Node, type: Variant) -> Node:
	var ancestor: Node = from.get_parent()
	while ancestor != null:
		if is_instance_of(ancestor, type):
			return ancestor
		var found: Node = _among(ancestor.get_children(), type)
		if found != null:
			return found
		ancestor = ancestor.get_parent()
	return null


## The settings that are near a node. Where there are none, the defaults are made, and not saved.
static func settings_for(node: Node, view: OverseerView) -> OverseerSettings:
	var found: OverseerSettings = find(node, OverseerSettings)
	if found != null:
		return found
	if not view.has_meta(&"settings"):
		var defaults: OverseerSettings = OverseerSettings.new()
		view.set_meta(&"settings", defaults)
		view.add_child.call_deferred(defaults, false, Node.INTERNAL_MODE_BACK)
	return view.get_meta(&"settings")


## Call it when a panel enters the tree. It styles the panel, and returns `view` or else the nearest
## one. With no view at all, the panel is switched off.
static func attach_panel(panel: Control, view: OverseerView) -> OverseerView:
	if view == null:
		view = find(panel, OverseerView)
	if view == null:
		panel.process_mode = Node.PROCESS_MODE_DISABLED
	OverseerActions.add_missing()
	OverseerTheme.use_look(view.look if view != null else null)
	OverseerTheme.apply(panel)
	return view


static func _among(nodes: Array[Node], type: Variant) -> Node:
	for node: Node in nodes:
		if is_instance_of(node, type):
			return node
	for node: Node in nodes:
		# A layer only says what is drawn over what, so its children count as its siblings.
		if node is CanvasLayer or node.is_in_group(SCENE_GROUP):
			var found: Node = _among(node.get_children(), type)
			if found != null:
				return found
	return null
