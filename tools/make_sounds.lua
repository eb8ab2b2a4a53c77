-- Synthesises the starter game's sounds. The same script always writes the same bytes.
-- Usage: lua5.4 tools/make_sounds.lua [FOLDER]     (content/sounds by default)
local RATE = 22050
local PEAK = 0.8
local FADE_IN, FADE_OUT = 0.0005, 0.02 -- seconds, so that neither end clicks

-- Called once for each sample, in order, with its time and the share of the sound that has gone.
---@alias Layer fun(time: number, share: number): number

---@class Envelope
---@field level number
---@field decay number? Seconds to fall to 1/e. Without it, the layer swells and sinks.
---@field delay number? Seconds before it starts.

---@param envelope Envelope
---@param time number
---@param share number
---@return number
local function loudness(envelope, time, share)
  local age = time - (envelope.delay or 0)
  if not envelope.decay then
    return envelope.level * math.sin(math.pi * share) ^ 2
  end
  return age < 0 and 0 or envelope.level * math.exp(-age / envelope.decay)
end

-- A sine that glides from one frequency to another.
---@param from number
---@param to number
---@param envelope Envelope
---@return Layer
local function tone(from, to, envelope)
  local phase = 0.0
  return function(time, share)
    phase = phase + 2 * math.pi * from * (to / from) ^ share / RATE
    return math.sin(phase) * loudness(envelope, time, share)
  end
end

-- White noise through a band-pass filter whose centre glides.
---@param from number
---@param to number
---@param envelope Envelope
---@return Layer
local function noise(from, to, envelope)
  local state, low, band = from * 7919 + to, 0.0, 0.0
  return function(time, share)
    state = (state * 1103515245 + 12345) % 2147483648
    local white = state / 1073741824 - 1
    local rate = math.pi * from * (to / from) ^ share / RATE
    for _ = 1, 2 do -- two half steps keep the filter stable at high frequencies
      low = low + rate * band
      band = band + rate * (white - low - 0.9 * band)
    end
    return band * loudness(envelope, time, share)
  end
end

---@param level number
---@param decay number
---@param delay number?
---@return Envelope
local function strike(level, decay, delay)
  return { level = level, decay = decay, delay = delay }
end

---@param level number
---@return Envelope
local function swell(level)
  return { level = level }
end

---@type table<string, { seconds: number, [integer]: Layer }>
local SOUNDS = {
  pistol = { seconds = 0.3, noise(3200, 900, strike(4, 0.025)), noise(900, 300, strike(3, 0.07)),
    tone(210, 30, strike(1, 0.035)) },
  rifle = { seconds = 0.26, noise(2600, 700, strike(4, 0.02)), noise(600, 200, strike(5, 0.06)),
    tone(150, 30, strike(1.3, 0.04)) },
  shotgun = { seconds = 0.55, noise(2000, 300, strike(5, 0.05)), noise(350, 90, strike(9, 0.12)),
    tone(105, 20, strike(1.6, 0.08)) },
  empty = { seconds = 0.06, noise(3500, 3000, strike(1, 0.004)),
    tone(1500, 1400, strike(0.3, 0.008)) },
  reload = { seconds = 0.3, noise(1500, 1200, strike(1.5, 0.012)),
    tone(420, 300, strike(0.4, 0.02)),
    noise(3000, 2400, strike(1.4, 0.01, 0.15)), tone(1150, 1100, strike(0.3, 0.025, 0.15)) },
  equip = { seconds = 0.24, noise(900, 3500, swell(0.5)), noise(2200, 2000, strike(1, 0.008, 0.16)),
    tone(1900, 1900, strike(0.15, 0.03, 0.16)) },
  impact_concrete = { seconds = 0.16, noise(1700, 600, strike(2, 0.022)),
    tone(190, 90, strike(0.5, 0.018)) },
  impact_metal = { seconds = 0.36, noise(4000, 3000, strike(1, 0.008)),
    tone(1230, 1200, strike(0.45, 0.08)), tone(2110, 2060, strike(0.35, 0.06)),
    tone(3370, 3250, strike(0.25, 0.04)) },
  impact_glass = { seconds = 0.42, noise(5200, 4200, strike(1, 0.04)),
    tone(4100, 4100, strike(0.3, 0.05)), tone(5650, 5650, strike(0.22, 0.04, 0.06)),
    tone(4780, 4780, strike(0.18, 0.04, 0.13)), tone(6400, 6400, strike(0.12, 0.04, 0.22)) },
  impact_flesh = { seconds = 0.16, noise(700, 200, strike(3, 0.03)),
    tone(140, 55, strike(0.8, 0.035)) },
  swing = { seconds = 0.22, noise(350, 1900, swell(2)) },
  hit = { seconds = 0.24, noise(2400, 500, strike(2.5, 0.03)), tone(170, 45, strike(1.2, 0.055)) },
  slam = { seconds = 0.65, noise(700, 70, strike(7, 0.13)), tone(85, 28, strike(1.6, 0.16)) },
  windup = { seconds = 0.45, tone(200, 420, swell(0.5)), tone(303, 635, swell(0.25)),
    noise(400, 1200, swell(0.6)) },
  step = { seconds = 0.09, noise(800, 300, strike(2, 0.014)), tone(120, 70, strike(0.4, 0.016)) },
  land = { seconds = 0.18, noise(550, 150, strike(3, 0.03)), tone(100, 45, strike(0.9, 0.04)) },
  died = { seconds = 0.45, tone(190, 45, strike(0.8, 0.16)),
    noise(500, 120, strike(3, 0.06, 0.2)) },
  cast = { seconds = 0.45, tone(660, 700, strike(0.3, 0.12)),
    tone(990, 1050, strike(0.3, 0.1, 0.05)),
    tone(1320, 1400, strike(0.25, 0.1, 0.1)), noise(2500, 5000, swell(0.15)) },
  warp = { seconds = 0.4, tone(1500, 160, strike(0.5, 0.14)), tone(1530, 170, strike(0.4, 0.14)),
    noise(4000, 400, strike(1, 0.1)) },
  bow = { seconds = 0.25, tone(175, 150, strike(0.8, 0.05)), tone(352, 300, strike(0.4, 0.035)),
    noise(3000, 1000, strike(0.8, 0.06)) },
}

-- The layers added up, gently saturated, and brought to the same peak as every other sound.
---@param sound { seconds: number, [integer]: Layer }
---@return string samples 16-bit, little-endian
local function render(sound)
  local count, mixed, loudest = math.floor(sound.seconds * RATE), {}, 0.0
  for i = 1, count do
    local time, sum = (i - 1) / RATE, 0.0
    for _, layer in ipairs(sound) do
      sum = sum + layer(time, i / count)
    end
    local edge = math.min(1, time / FADE_IN, (count - i) / RATE / FADE_OUT)
    mixed[i] = edge * sum / math.sqrt(1 + sum * sum)
    loudest = math.max(loudest, math.abs(mixed[i]))
  end
  local samples = {}
  for i, value in ipairs(mixed) do
    samples[i] = string.pack("<i2", math.floor(value / loudest * PEAK * 32767 + 0.5))
  end
  return table.concat(samples)
end

---@param samples string
---@return string
local function wav(samples)
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, RATE, RATE * 2, 2, 16)
  local chunks = string.pack("<c4s4c4s4", "fmt ", format, "data", samples)
  return string.pack("<c4s4", "RIFF", "WAVE" .. chunks)
end

local folder = arg[1] or "content/sounds"
for name, sound in pairs(SOUNDS) do
  local file = assert(io.open(("%s/%s.wav"):format(folder, name), "wb"))
  assert(file:write(wav(render(sound))))
  assert(file:close())
end
