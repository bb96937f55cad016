---Chooses the game's adapter. What an adapter leaves out comes from the generic one.

---How to harvest a ripe plant.
---@class Crop
---@field seed string? Planted in its place, if the harvest gave one.
---@field picked boolean? It is right-clicked instead of dug.

---What comes of a seed.
---@class Sowing
---@field produce string The item that it is grown for.
---@field light integer The least light at noon in which it grows.

---How a player comes by a node.
---@class NodeSource
---@field item string What it is placed from.
---@field count integer How many of that it takes.
---@field becomes string? It is a state that has value or power, so this plain node is placed in its stead.
---@field adapts boolean? The game chooses among the item's nodes by their neighbours, and workers leave that to it.

---The node that comes with the foot of a door, a bed or a tall plant.
---@class SecondHalf
---@field name string
---@field param2 integer
---@field offset Pos

---What differs between games. Functions are called only once every mod has loaded.
---@class Game
---@field look fun(colour: string): table Object properties of a worker.
---@field lift number Height of that object's origin above its feet.
---@field animations table<string, {x: number, y: number}> Frames of stand, walk, mine and lay.
---@field chest string The first stock chest's node, which has a "main" list.
---@field supplies fun(): string[] What that chest starts with.
---@field first_tools fun(): string[] What each founding worker holds.
---@field hand fun(): string The item whose capabilities bare hands have.
---@field yields fun(node: string, tool: string): boolean Whether digging with a tool gives the node's drops.
---@field material_kind fun(item: string, def: table): string? The wire's kind, if the item is a building material.
---@field is_chest fun(node: string): boolean
---@field is_bed fun(node: string): boolean The foot of a bed, whose head is the next cell along its facing.
---@field is_door fun(node: string): boolean Either half of a door that a right click turns a quarter round.
---@field is_open fun(pos: Pos): boolean Whether the door with its foot there stands open.
---@field node_source fun(def: table): NodeSource? Nil for a node that no player could place.
---@field attachment fun(def: table, param2: integer): Pos? Towards the neighbour without which a node drops or falls.
---@field can_rest_on fun(def: table, support: table): boolean Whether that neighbour will hold it.
---@field second_half fun(def: table, param2: integer): SecondHalf?
---@field after_turn fun(pos: Pos) Makes a new node's metadata agree with the variant that it has been turned into.
---@field old_names fun(): table<string, string> Nodes by the names that the game converts without an alias.
---@field has_hostiles boolean It has hostile mobs of its own.
---@field crop fun(node: string): Crop? Nil unless it is ripe.
---@field sowing fun(item: string): Sowing? Nil unless it is a seed for a field.
---@field grows_on fun(seed: string, ground: string): boolean Whether it does so on a node, once that is tilled.
---@field water_reach fun(): integer? How near to water tilled soil must be. Nil if crops grow without it.
---@field water_bucket fun(): string? An item that places water.
---@field hoe fun(): string? The hoe to make when there is none.
---@field sapling_light fun(item: string): integer? The least light in which it grows. Nil unless one grows into a tree.

local path = core.get_modpath("fortress")

dofile(path .. "/shapes.lua")

---@type Game
fortress.game = dofile(path .. "/games/generic.lua")

---Lays an adapter over those before it, which supply whatever it leaves out. Call it while mods load.
---@param adapter table Some of the fields of `Game`.
---@return Game before
function fortress.register_game(adapter)
	local before = fortress.game
	for field, value in pairs(adapter) do
		assert(type(value) == type(before[field]), ("an adapter has no %s called %s"):format(type(value), field))
	end
	fortress.game = setmetatable(table.copy(adapter), { __index = before })
	return before
end

if core.get_modpath("mcl_core") then
	fortress.register_game(dofile(path .. "/games/mineclone.lua"))
elseif core.get_modpath("default") and core.get_modpath("player_api") then
	fortress.register_game(dofile(path .. "/games/minetest.lua"))
else
	dofile(path .. "/chest.lua")
end
