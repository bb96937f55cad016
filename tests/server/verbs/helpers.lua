-- Sheets as a client gets and uses them.
local t = ...

local Arena = t.arena

function Arena:sheets(x, y, z)
	return t.client.ready(self):ask({ t = "sheets", seq = 1, pos = self:at(x, y, z) }).sheets or {}
end

function Arena:sheet(id)
	return (t.client.ready(self):ask({ t = "sheets", seq = 1, id = id }).sheets or {})[1]
end

-- Returns whether the server agreed, and its reason.
function Arena:use(id, action, value)
	local message = { t = "sheet_action", id = id, action = action, text = "" }
	message[type(value) == "boolean" and "on" or "text"] = value == nil and "" or value
	local client = t.client.ready(self)
	local reply = client:request(message)
	return reply.ok, reply.reason
end

function Arena:allow(number, category, is_allowed)
	assert(self:use("worker:w" .. number, "allow:" .. category, is_allowed))
end

function t.fact(sheet, label)
	for _, fact in ipairs(sheet.facts or {}) do
		if fact.label == label then
			return fact.text or fact.percent
		end
	end
end

-- The ids of a sheet's actions. A switch's is followed by its state.
function t.actions(sheet)
	local words = {}
	for i, action in ipairs(sheet.actions or {}) do
		words[i] = action.on == nil and action.id or ("%s=%s"):format(action.id, action.on)
	end
	return table.concat(words, " ")
end

function Arena:await_reason(plan, reason)
	self:wait(reason, function()
		local entry = self:summary(plan)
		return entry.state == "Blocked" and t.plain(entry.reason) == reason
	end)
end
