-- Gives Premake 4.3, the one that Debian 12 packages, the Premake 5 calls that premake5.lua uses.
workspace = solution

function filter(terms)
  configuration(type(terms) == "string" and terms:gsub("^configurations:", "") or terms)
end

function symbols()
  flags({ "Symbols" })
end

function optimize()
  flags({ "Optimize" })
end

os.outputof = os.outputof or function(command)
  local pipe = io.popen(command)
  local output = pipe:read("*a")
  pipe:close()
  return output
end
