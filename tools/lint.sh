#!/bin/sh
# Runs the linters on all code, and the type checker on the source.
# Usage: lint.sh [format|tidy|lua|types|python|javascript|shell]...   With none named, it runs them all.
set -eu
cd "$(dirname "$0")/.."

lint_format() {
  find runtime launcher tests \( -name '*.[ch]' -o -name '*.cpp' \) -print0 |
    xargs -0 clang-format --dry-run -Werror
  # The compiler takes this GNU conversion even in ISO C.
  ! grep -rn --include='*.[ch]' --exclude-dir=platform '%m' runtime
}

# The analyser follows this many steps through each function. Its own default, 225000, takes four
# times as long, and is worth a run before a release.
ANALYSER_STEPS=${ANALYSER_STEPS:-25000}

lint_tidy() {
  includes=$(pkg-config --cflags lua5.4 sdl2 | sed 's/-I/-isystem /g')
  includes="$includes -DASSIMP_VERSION=$(pkg-config --modversion assimp)"
  # shellcheck disable=SC2086
  find runtime launcher tests -name '*.c' -print0 | xargs -0 -P "$(nproc)" -I {} \
    clang-tidy --quiet {} -- -std=c11 -D_GNU_SOURCE -Iruntime -Itests -fno-caret-diagnostics $includes \
    -Xclang -analyzer-config -Xclang "max-nodes=$ANALYSER_STEPS"
}

lint_lua() {
  luacheck --quiet --no-color .
}

lint_types() {
  checker=$(tools/type_checker.sh)
  "$checker" --check="$PWD" --checklevel=Warning --check_format=pretty \
    --logpath="$PWD/build/type-check" --metapath="$PWD/build/type-check/meta"
  make -s
  python3 -B -m unittest discover tests/e2e lint_editor.py
}

lint_python() {
  flake8 --max-line-length 100 tools tests
}

lint_javascript() {
  modules=$(tools/node_packages.sh)
  NODE_PATH=$modules "$modules/.bin/eslint" --config tests/debugger/eslint.config.js editors tests/debugger
}

lint_shell() {
  shellcheck tools/*.sh .ci/run
}

[ $# -gt 0 ] || set -- format lua types python javascript shell tidy
for linter in "$@"; do
  echo "lint: $linter"
  "lint_$linter"
done
