---@meta
---For the type checker only: what Luanti adds to Lua's table library.

---@class tablelib
---@field copy fun(value: table): table
---@field indexof fun(list: table, value: any): integer
---@field insert_all fun(list: table, more: table)
