#!/bin/sh
# Writes the C file that puts the runtime's Lua and shaders, the starter game, the examples and
# the API's annotations in the program. The file changes only when one of them does.
# Usage: embed.sh OUTPUT.c
set -eu
export LC_ALL=C
output=$1
mkdir -p "$(dirname "$output")"

# Usage: table NAME FOLDER_TO_STRIP < paths
table() {
  sort | xargs -r -d '\n' cksum | awk -v name="$1" -v strip="$2" -v root="$PWD" '
    { path = $0; sub(/^[0-9]+ [0-9]+ /, "", path); symbol = name "_" NR
      printf "/* %s */ INCLUDE(%s, \"%s%s\");\n", $1, symbol, path ~ /^\// ? "" : root "/", path
      rows = rows sprintf("    {\"%s\", %s, %d},\n", substr(path, length(strip) + 1), symbol, $2) }
    END { printf "const EmbeddedFile %s[] = {\n%s    {0},\n};\n", name, rows }'
}

{
  cat <<'C'
#include "base/sources/embedded.h"
#define INCLUDE(symbol, path) extern const char symbol[]; \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" path "\"\n.byte 0\n.popsection")
C
  find runtime -name '*.lua' -o -name '*.glsl' | table embedded_runtime runtime/
  find scripts content tests/scenarios tests/monkey.lua -type f ! -name '.*' ! -name '*~' 2>/dev/null |
    table embedded_starter ""
  find examples -type f ! -name '.*' ! -name '*~' | table embedded_examples examples/
  find api -name '*.lua' | table embedded_api ""
  find /usr/share/doc/liblua5.4-dev/copyright /usr/share/doc/libstb-dev/copyright 2>/dev/null |
    table embedded_licences /usr/share/doc/
  # The assembler finds `play` in the folder that it runs in, where the Makefile has put it.
  echo "/* $(cksum <launcher/play.c) */"
  cat <<'C'
__asm__(".pushsection .rodata\n.globl embedded_launcher, embedded_launcher_end\n"
        "embedded_launcher: .incbin \"play\"\nembedded_launcher_end:\n.popsection");
C
} >"$output.new"
if cmp -s "$output.new" "$output"; then rm "$output.new"; else mv "$output.new" "$output"; fi
