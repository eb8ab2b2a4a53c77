-- Self-contained HTML pages. A string is always text, and is escaped where it is used; only what
-- `html.tag` makes is markup. So nothing that a user wrote can become part of the page's structure.

---@class Markup
---@field markup string

---@alias HtmlPart Markup|string|number|false|HtmlPart[]

local html = {}

local ENTITIES = {
  ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;",
}
local VOID = { br = true, img = true, meta = true }

local POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"

local STYLE = [[
:root { color-scheme: light dark; --ink: #1d2330; --faint: #5d6678; --paper: #f6f7f9; --card: #fff;
  --line: #d9dde5; --red: #c4352b; --green: #1c7c43; --amber: #9a6300; --violet: #8a45e6;
  --blue: #1769d1 }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e7ee; --faint: #9aa3b5; --paper: #14171d;
  --card: #1d222b; --line: #343b49; --red: #ff8177; --green: #62cf8c; --amber: #e9b44c;
  --violet: #b98aff; --blue: #6cb0ff } }
body { margin: 0 auto; max-width: 70rem; padding: 1.5rem; background: var(--paper);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; margin: 0 } h2 { font-size: 1.1rem; margin: 0 0 .4rem }
section { margin: 1rem 0; padding: 1rem 1.25rem; background: var(--card); border-radius: 8px;
  border: 1px solid var(--line) }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3rem .6rem; text-align: left; vertical-align: top }
tr + tr > * { border-top: 1px solid var(--line) }
code, pre { font: 13px/1.5 ui-monospace, monospace } pre { margin: .5rem 0; white-space: pre-wrap }
a { color: var(--blue) } th, .faint { color: var(--faint) }
]]

---@param text any
---@return string
local function escape(text)
  return (tostring(text):gsub("[&<>\"']", ENTITIES))
end

---@param pieces string[]
---@param part HtmlPart
local function add(pieces, part)
  if type(part) ~= "table" then
    pieces[#pieces + 1] = part and escape(part) or ""
  elseif part.markup then
    pieces[#pieces + 1] = part.markup
  else
    for _, item in ipairs(part) do
      add(pieces, item)
    end
  end
end

---As in `tag("a", { href = "#top" }, "Back")`. A part that is false is left out.
---@param name string
---@param attributes table<string, string|number|false>
---@param ... HtmlPart
---@return Markup
function html.tag(name, attributes, ...)
  local pieces = {}
  for key, value in pairs(attributes) do
    pieces[#pieces + 1] = value and (' %s="%s"'):format(key, escape(value)) or nil
  end
  table.sort(pieces)
  table.insert(pieces, 1, "<" .. name)
  pieces[#pieces + 1] = ">"
  add(pieces, { ... })
  pieces[#pieces + 1] = not VOID[name] and "</" .. name .. ">" or nil
  return { markup = table.concat(pieces) }
end

---The whole file. It runs no script and fetches nothing.
---@param title string
---@param style string CSS of the runtime's own, to follow the common style.
---@param body HtmlPart
---@return string
function html.page(title, style, body)
  local tag = html.tag
  local head = tag("head", {},
    tag("meta", { charset = "utf-8" }),
    tag("meta", { name = "viewport", content = "width=device-width, initial-scale=1" }),
    tag("meta", { ["http-equiv"] = "Content-Security-Policy", content = POLICY }),
    tag("title", {}, title),
    tag("style", {}, { markup = STYLE .. style }))
  local page = tag("html", { lang = "en" }, head, tag("body", {}, body))
  return "<!DOCTYPE html>\n" .. page.markup .. "\n"
end

return html
