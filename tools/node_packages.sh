#!/bin/sh
# Installs what tests/debugger/package-lock.json pins into build/node, unless it is there already,
# and prints the folder that holds it.
set -eu
cd "$(dirname "$0")/.."
command -v npm >/dev/null || tools/setup.sh node >&2
mkdir -p build/node
if ! cmp -s tests/debugger/package-lock.json build/node/installed.json; then
  cp tests/debugger/package.json tests/debugger/package-lock.json build/node
  (cd build/node && npm ci --ignore-scripts --no-audit --no-fund >&2)
  cp tests/debugger/package-lock.json build/node/installed.json
fi
echo "$PWD/build/node/node_modules"
