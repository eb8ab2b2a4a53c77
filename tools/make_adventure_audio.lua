-- Composes the music of examples/adventure, and its three sounds. ffmpeg packs them as Ogg files.
-- Usage: lua5.4 tools/make_adventure_audio.lua [FOLDER]
local RATE = 22050
local PEAK = 0.8
local TAU = 2 * math.pi

-- A voice gives the sample at `time` of a note that is held for `length`, and rings for its `tail`.
---@alias Voice { tail: number, [1]: fun(hertz: number, time: number, length: number): number }

local seed = 1
---@return number
local function hiss()
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed / 1073741824 - 1
end

---@param time number
---@param length number
---@param attack number
---@param release number
---@return number
local function held(time, length, attack, release)
  return math.min(time / attack, 1) * math.max(0, math.min(1 - (time - length) / release, 1))
end

-- A sine whose phase another bends: the more `bend`, the brighter.
---@param hertz number
---@param time number
---@param ratio number
---@param bend number
---@return number
local function bent(hertz, time, ratio, bend)
  return math.sin(TAU * hertz * time + bend * math.sin(TAU * hertz * ratio * time))
end

---@type table<string, Voice>
local VOICES = {
  harp = { tail = 2, function(hertz, time)
    return bent(hertz, time, 1, 1.6 * math.exp(-7 * time)) * math.exp(-3 * time)
  end },
  bell = { tail = 2.5, function(hertz, time)
    return bent(hertz, time, 3.5, 1.4 * math.exp(-2.5 * time)) * math.exp(-2.2 * time)
  end },
  strings = { tail = 1, function(hertz, time, length)
    local pair = bent(hertz * 0.998, time, 1, 0.9) + bent(hertz * 1.002, time, 1, 0.9)
    return pair / 2 * held(time, length, 0.9, 1)
  end },
  horn = { tail = 0.1, function(hertz, time, length)
    local breath = held(time, length * 0.85, 0.03, 0.1)
    return bent(hertz, time, 1, 2.4 * breath) * breath
  end },
  drum = { tail = 0.6, function(hertz, time)
    local skin = math.sin(TAU * hertz * (time + 0.04 * (1 - math.exp(-30 * time))))
    return skin * math.exp(-8 * time) + 0.4 * hiss() * math.exp(-45 * time)
  end },
  growl = { tail = 0.6, function(hertz, time, length)
    local throat = bent(hertz * (1 - 0.08 * time), time, 0.47, 5 + 0.5 * hiss())
    return throat * held(time, length, 0.12, 0.6) * (0.75 + 0.25 * math.sin(TAU * 27 * time))
  end },
  link = { tail = 0.1, function(hertz, time)
    return (bent(hertz, time, 2.76, 4) + hiss() / 2) * math.exp(-50 * time)
  end },
}

-- Each part is a voice, its level, the beats in each of its steps, and its notes, which repeat to
-- fill the piece. A note is so many semitones above the D below middle C. "-" holds, and "." rests.
local ARPEGGIO = "0 7 12 15 14 12 7 3  -4 3 8 12 15 12 8 3  -7 0 5 8 12 8 5 0  -5 2 7 11 14 11 7 2"
local OSTINATO = "-12 -12 0 -12 -12 -2 -12 -11  -12 -12 0 -12 -9 -12 -11 -14"
local DRUMS = "-14 . . -14 . . -7 .  -14 . . -14 . -7 -7 -5"
local THEME = "12 - - 15 14 - 10 -  12 - - - 7 - - .  12 - - 15 17 - 15 -  13 - - - 12 - - ."

local PIECES = {
  ["music/embers"] = { tempo = 66, beats = 32, echo = 0.35,
    { "harp", 0.5, 0.5, ARPEGGIO }, { "strings", 0.3, 4, "-12 -16 -19 -17" },
    { "strings", 0.15, 4, "3 3 0 2" },
    { "bell", 0.25, 2, ". . . . . . . .  24 27 26 24 20 24 23 19" } },
  ["music/tower"] = { tempo = 54, beats = 16, echo = 0.5,
    { "strings", 0.4, 8, "-12 -11" }, { "strings", 0.2, 4, "-5 -4 -4 -6" },
    { "drum", 0.4, 0.5, "-17 -17 . . . . . ." }, { "bell", 0.15, 2, ". 19 . 20 . 13 . 12" } },
  ["music/warden"] = { tempo = 112, beats = 32, echo = 0.2,
    { "drum", 0.8, 0.5, DRUMS }, { "horn", 0.35, 0.5, OSTINATO },
    { "strings", 0.3, 4, "7 8 7 6 7 10 8 6" }, { "bell", 0.2, 8, "12" } },
  ["music/fury"] = { tempo = 140, beats = 32, echo = 0.2,
    { "drum", 0.8, 0.25, DRUMS }, { "horn", 0.35, 0.5, OSTINATO }, { "horn", 0.3, 1, THEME },
    { "strings", 0.25, 8, "7 3 8 5" } },
  ["music/dawn"] = { tempo = 76, beats = 16, echo = 0.35,
    { "harp", 0.5, 0.5, "0 7 12 16 19 16 12 7  5 9 12 17 21 17 12 9  -3 4 9 12 16 12 9 4  "
      .. "-5 2 7 11 14 11 7 2" },
    { "strings", 0.3, 4, "-12 -7 -15 -17" }, { "bell", 0.25, 2, "24 28 29 28 24 21 23 26" } },
  bell = { tempo = 60, beats = 2.5, { "bell", 1, 2.5, "19" } },
  roar = { tempo = 60, beats = 2, { "growl", 1, 1, "-10 ." }, { "drum", 0.8, 2, "-17" } },
  chain = { tempo = 60, beats = 1, { "link", 0.6, 0.125, "14 9 12 7" }, { "horn", 0.3, 1, "-22" } },
}

-- What rings on past the end comes round to the start, so that a piece loops with no seam.
---@param mix number[]
---@param beat number seconds
---@param part table
local function add_part(mix, beat, part)
  local voice, level, step = VOICES[part[1]], part[2], part[3] * beat
  local notes = {}
  for note in part[4]:gmatch("%S+") do
    table.insert(notes, note)
  end
  for index = 0, math.floor(#mix / RATE / step + 0.5) - 1 do
    local semitones, steps = tonumber(notes[index % #notes + 1]), 1
    while notes[(index + steps) % #notes + 1] == "-" do
      steps = steps + 1
    end
    local first, length = math.floor(index * step * RATE), steps * step
    for i = 0, semitones and math.floor((length + voice.tail) * RATE) or -1 do
      local at = (first + i) % #mix + 1
      mix[at] = mix[at] + level * voice[1](146.83 * 2 ^ (semitones / 12), i / RATE, length)
    end
  end
end

---@param piece table
---@return string samples
local function render(piece)
  local beat, mix = 60 / piece.tempo, {}
  for i = 1, math.floor(piece.beats * beat * RATE) do
    mix[i] = 0.0
  end
  seed = 1
  for _, part in ipairs(piece) do
    add_part(mix, beat, part)
  end
  local delay, loudest, samples = math.floor(0.75 * beat * RATE), 0, {}
  for i = 1, #mix do
    samples[i] = mix[i] + (piece.echo or 0) * mix[(i - 1 - delay) % #mix + 1]
    loudest = math.max(loudest, math.abs(samples[i]))
  end
  for i, value in ipairs(samples) do
    samples[i] = string.pack("<i2", math.floor(value / loudest * PEAK * 32767 + 0.5))
  end
  return table.concat(samples)
end

local folder = arg[1] or "examples/adventure/content/sounds"
local ENCODE = "ffmpeg -v error -y -f s16le -ar %d -i - -c:a libvorbis -q:a 0 -bitexact '%s'"
for name, piece in pairs(PIECES) do
  local path = ("%s/%s.ogg"):format(folder, name):gsub("'", [['\'']])
  local encoder = assert(io.popen(ENCODE:format(RATE, path), "w"))
  assert(encoder:write(render(piece)))
  assert(encoder:close())
end
