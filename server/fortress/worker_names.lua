---Names for new workers. There are more than a fortress can have workers, so none needs a number.

local FIRST = { "Brok", "Dagna", "Eitri", "Frida", "Gorm", "Helga", "Ivar", "Jorun", "Ketil", "Liv", "Modi", "Nanna" }
-- The lengths of these two lists have no common factor, so stepping through both at once gives every pair.
local STEMS = ("Sig Tor As Gunn Hall Ey Odd Sol Arn Ing Berg Kol Geir Bryn Fin Her Jar Rag Und Vig Al Gud Ost"):split(
	" "
)
local ENDINGS = ("run vald dis ar veig mund hild ulf ny stein borg mar"):split(" ")

local names = table.copy(FIRST)
for i = 0, #STEMS * #ENDINGS - 1 do
	table.insert(names, STEMS[i % #STEMS + 1] .. ENDINGS[i % #ENDINGS + 1])
end

---@param fort Fortress
---@param name string
---@return boolean
function fortress.is_worker_name_taken(fort, name)
	for _, record in ipairs(fort.workers) do
		if record.name == name then
			return true
		end
	end
	return false
end

---A name that none of a fortress's workers has. That of one who has died comes round again only after all the others.
---@param fort Fortress
---@param number integer The new worker's.
---@return string
function fortress.new_worker_name(fort, number)
	local index = (number - 1) % #names + 1
	for _ = 1, #names do
		if not fortress.is_worker_name_taken(fort, names[index]) then
			break
		end
		index = index % #names + 1
	end
	return names[index]
end
