-- More that an arena can do, for the cases about fortress life.
local t = ...

local Arena = t.arena

-- The same arena, as a new member sees it.
function Arena:admit(role)
	local name = self.name .. role
	core.get_auth_handler().create_auth(name, "")
	assert(fortress.members.set_role(self.name, name, role))
	assert(fortress.members.join(name))
	return setmetatable({ name = name }, { __index = self })
end

-- Returns the first worker, once it is about.
function Arena:wake()
	return t.wait("the workers to see", function()
		local worker = labour.live_workers(self.fort)[1]
		return worker and worker.grounded and worker.body.object and worker
	end)
end

-- Protects a box of an arena for some players, or with none lifts the protection.
local protected, is_protected = {}, core.is_protected
function core.is_protected(pos, name)
	for _, area in pairs(protected) do
		if vector.in_area(pos, area.min, area.max) and table.indexof(area.names, name) < 0 then
			area.refusals = area.refusals + 1
			return true
		end
	end
	return is_protected(pos, name)
end

function Arena:protect(x0, y0, z0, x1, y1, z1, ...)
	local area = { min = self:at(x0, y0, z0), max = self:at(x1, y1, z1), names = { ... }, refusals = 0 }
	protected[self.home] = ... and area
	return area
end

-- Right-clicks a node on level 0, as a player's own hand.
function Arena:click(x, z, player_name)
	local pos = self:at(x, 0, z)
	core.load_area(pos)
	local node, player = core.get_node(pos), fortress.fake_player(player_name, pos, pos)
	player.is_fake_player = false
	core.registered_nodes[node.name].on_rightclick(pos, node, player, ItemStack())
end

-- Drops an item as a player would.
function Arena:drop(x, y, z, item, player_name)
	local object = core.add_item(self:at(x, y, z), item)
	object:get_luaentity().dropped_by = player_name or self.name
	return object
end

-- Runs a chat command, and returns its answer.
function t.command(player_name, line)
	local name, text = line:match("^/(%S+) ?(.*)$")
	return t.plain((select(2, core.registered_chatcommands[name].func(player_name, text))))
end

-- One overlay of a level, as a client gets it.
function Arena:overlay(name, y)
	return (t.client.ready(self):view(y or 0, -31, -31, 31, 31).overlays or {})[name] or {}
end

-- The first entry of Plans whose title or reason holds some text.
function Arena:entry(text)
	for _, entry in ipairs(overseer.plan_list.entries(self.fort, self.name)) do
		if t.plain(("%s %s"):format(entry.title, entry.reason)):find(text, 1, true) then
			return entry
		end
	end
end

function Arena:await_entry(text)
	return self:wait("an entry with " .. text, function()
		return self:entry(text)
	end)
end

function Arena:await_no_entry(text)
	self:wait("the end of the entry with " .. text, function()
		return not self:entry(text)
	end)
end

function Arena:await_activity(worker, activity)
	self:wait(activity, function()
		return t.plain(worker:activity()) == activity
	end)
end

function Arena:hang_door(x, z, param2, name)
	self:set(x, 0, z, name or "doors:door_wood_a", param2)
	self:set(x, 1, z, "doors:hidden", param2)
end

-- A bed with its head to the north.
function Arena:lay_bed(x, z)
	self:set(x, 0, z, "beds:bed_bottom")
	self:set(x, 0, z + 1, "beds:bed_top")
end

-- Lets some server seconds pass, in which something must not happen.
function Arena:hold(seconds, each_step)
	local deadline = fortress.budget.now() + seconds
	self:wait("the time to pass", function()
		each_step()
		return fortress.budget.now() > deadline
	end)
end

-- Notes each cell that the arena's workers step into.
local walked = {}
labour.register_on("step", function(worker)
	table.insert(walked[worker.fort] or {}, worker.record.pos)
end)

function Arena:record_steps()
	walked[self.fort] = {}
	return walked[self.fort]
end
