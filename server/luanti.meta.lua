---@meta
---For the type checker only: what Luanti adds to Lua's table and string libraries.

---@class tablelib
---@field copy fun(value: table): table
---@field indexof fun(list: table, value: any): integer
---@field keyof fun(map: table, value: any): any
---@field key_value_swap fun(value: table): table
---@field insert_all fun(list: table, more: table)

---@class stringlib
---@field trim fun(text: string): string
---@field split fun(text: string, separator: string): string[]
