-- Objects of every visual, made on request. Each has a name of its own, which a client can see.
troupe = { objects = {} }

for _, name in ipairs({ "a", "b", "c" }) do
	core.register_entity("troupe:" .. name, {
		initial_properties = { physical = false, pointable = false, static_save = false, hp_max = 100 },
	})
end

core.register_craftitem("troupe:flag", {
	inventory_image = "[fill:4x4:#ffffff",
	inventory_overlay = "[fill:4x4:#00000000^[fill:4x2:0,0:#0000ff",
	wield_image = "[fill:2x2:#ffff00",
	wield_scale = vector.new(2, 1, 1),
	palette = "[fill:2x1:#ff0000^[fill:1x1:1,0:#00ff00",
	groups = { not_in_creative_inventory = 1 },
})

function troupe.add(name, pos, properties)
	local object = core.add_entity(pos, "troupe:" .. name)
	object:set_properties(properties)
	troupe.objects[name] = object
	return object
end

function troupe.clear()
	for name, object in pairs(troupe.objects) do
		object:remove()
		troupe.objects[name] = nil
	end
end
