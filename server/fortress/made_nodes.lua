---Nodes that workers make on the spot from one item. They are never items themselves, and give that item back.
local made_nodes = {}
fortress.made_nodes = made_nodes

---@param name string
---@param def table A node definition, to which its groups and drops are added.
function made_nodes.register(name, def)
	def.is_ground_content = false
	def.groups = { dig_immediate = 2, not_in_creative_inventory = 1 }
	def.drop = ""
	def.after_dig_node = function(pos, _, meta, digger)
		core.handle_node_drops(pos, { meta.fields.made_of }, digger)
	end
	core.register_node(name, def)
	fortress.remove_on_disband(name, function(pos)
		core.add_item(pos, core.get_meta(pos):get_string("made_of"))
		core.remove_node(pos)
	end)
end

---@param pos Pos
---@param name string
---@param item string What it is made of.
---@param player_name string Who is named in the log.
function made_nodes.place(pos, name, item, player_name)
	core.log("action", ("%s places node %s at %s"):format(player_name, name, core.pos_to_string(pos)))
	core.set_node(pos, { name = name })
	core.get_meta(pos):set_string("made_of", item)
end
