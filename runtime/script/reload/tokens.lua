-- Splits Lua source into tokens, and finds calls among them. It never fails: text that is not Lua
-- gives tokens that match nothing.

---@class Token
---@field text string As written; for a string, a lone quote, so that it equals no other token.
---@field line integer
---@field at integer Where it starts in the text.
---@field is_name boolean?
---@field value string? A string's contents, unless it has an escape in it.

---@class Span The tokens of one expression.
---@field first integer
---@field last integer

local tokens = {}

local DEPTH = {
  ["("] = 1, ["{"] = 1, ["["] = 1, ["function"] = 1, ["do"] = 1, ["if"] = 1, ["repeat"] = 1,
  [")"] = -1, ["}"] = -1, ["]"] = -1, ["end"] = -1, ["until"] = -1,
}

---@param text string
---@param at integer
---@return integer? after nil if no long bracket opens at `at`
local function past_long_bracket(text, at)
  local level = text:match("^%[(=*)%[", at)
  if level then
    return (select(2, text:find("]" .. level .. "]", at, true)) or #text) + 1
  end
end

---@param text string
---@param at integer
---@return integer after
---@return string? value
local function past_quoted(text, at)
  local stops = "[\\" .. text:sub(at, at) .. "]"
  local stop = text:find(stops, at + 1)
  local escaped = false
  while stop and text:sub(stop, stop) == "\\" do
    escaped, stop = true, text:find(stops, stop + 2)
  end
  return (stop or #text) + 1, stop and not escaped and text:sub(at + 1, stop - 1) or nil
end

---@param text string
---@param at integer
---@return integer after
---@return table? token nil for a comment
local function read(text, at)
  local word = text:match("^[%w_]+", at)
  if word then
    return at + #word, { text = word, is_name = not word:find("^%d") }
  elseif text:find("^%-%-", at) then
    return past_long_bracket(text, at + 2) or text:find("\n", at, true) or #text + 1
  elseif text:find("^[\"']", at) then
    local after, value = past_quoted(text, at)
    return after, { text = '"', value = value }
  end
  local after = past_long_bracket(text, at)
  if after then
    return after, { text = '"' }
  end
  local symbol = text:match("^[=~<>]=", at) or text:match("^%.+", at) or text:sub(at, at)
  return at + #symbol, { text = symbol }
end

---An index past either end gives a token with no text.
---@param text string
---@return Token[]
function tokens.split(text)
  local list, line, line_end = {}, 1, text:find("\n", 1, true)
  local at = text:find("%S")
  while at do
    while line_end and line_end < at do
      line, line_end = line + 1, text:find("\n", line_end + 1, true)
    end
    local after, token = read(text, at)
    if token then
      token.line, token.at = line, at
      list[#list + 1] = token
    end
    at = text:find("%S", after)
  end
  local nothing = { text = "", line = line }
  return setmetatable(list, { __index = function() return nothing end })
end

---The token that closes the bracket or block that opens at `open`.
---@param list Token[]
---@param open integer
---@return integer
function tokens.partner(list, open)
  local index, depth = open, 1
  while depth > 0 and index < #list do
    index = index + 1
    depth = depth + (DEPTH[list[index].text] or 0)
  end
  return index
end

---The items between the bracket at `open` and its partner.
---@param list Token[]
---@param open integer
---@return Span[]
local function items(list, open)
  local spans, first, depth = {}, open + 1, 0
  for index = open + 1, #list do
    local text = list[index].text
    depth = depth + (DEPTH[text] or 0)
    if depth < 0 or (depth == 0 and (text == "," or text == ";")) then
      spans[#spans + 1] = { first = first, last = index - 1 }
      first = index + 1
    end
    if depth < 0 then
      break
    end
  end
  return spans
end

---The arguments of a call to the name at `index`; none if it is not called.
---@param list Token[]
---@param index integer
---@return Span[]
function tokens.arguments(list, index)
  local opening = list[index + 1].text
  if opening == "(" then
    return items(list, index + 1)
  end
  return (opening == '"' or opening == "{") and { { first = index + 1, last = index + 1 } } or {}
end

---The value of `key`, if the expression is a table that is written out.
---@param list Token[]
---@param span Span?
---@param key string
---@return Span?
function tokens.field(list, span, key)
  if not span or list[span.first].text ~= "{" then
    return nil
  end
  for _, item in ipairs(items(list, span.first)) do
    if list[item.first].text == key and list[item.first + 1].text == "=" then
      return { first = item.first + 2, last = item.last }
    end
  end
end

---The strings that an expression may come to: `"a"`, or both in `x and "a" or "b"`.
---@param list Token[]
---@param span Span?
---@return Token[]
function tokens.outcomes(list, span)
  local found, depth = {}, 0
  span = span or { first = 1, last = 0 }
  for index = span.first, span.last do
    local token, before = list[index], list[index - 1].text
    depth = depth + (DEPTH[token.text] or 0)
    local begins = index == span.first or before == "and" or before == "or"
    local ends = index == span.last or list[index + 1].text == "or"
    if token.value and depth == 0 and begins and ends then
      found[#found + 1] = token
    end
  end
  return found
end

---Whether the name at `index` is the one being defined in `function a.b:name`.
---@param list Token[]
---@param index integer
---@return boolean
function tokens.defines(list, index)
  while list[index - 1].text == "." or list[index - 1].text == ":" do
    index = index - 2
  end
  return list[index - 1].text == "function"
end

return tokens
