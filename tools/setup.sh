#!/bin/sh
# Installs the missing Debian packages of each named group., or only lists them.
# Usage: setup.sh [--list] [libraries|play|package|test|node|fuzz|lint|variants]...
set -eu

libraries="libc6-dev liblua5.4-dev libsdl2-dev libsdl2-ttf-dev libsdl2-mixer-dev libepoxy-dev
  libcjson-dev libsleef-dev libxxhash-dev libzstd-dev libargtable2-dev libfontconfig-dev
  libenet-dev libsodium-dev libfribidi-dev libharfbuzz-dev libassimp-dev libstb-dev
  libutf8proc-dev librecast-dev"
play="$libraries gcc g++ make pkg-config premake4 libgl1 libgl1-mesa-dri libegl1 libegl-mesa0
  fonts-noto-core"
package="dpkg-dev binutils zip"
node="nodejs npm"
test="assimp-testmodels libcmocka-dev python3 xvfb xauth xdotool x11-xkb-utils lua5.4 fonts-noto-cjk
  parallel git"
fuzz="clang libclang-rt-14-dev"
lint="clang-format clang-tidy lua-check flake8 shellcheck"
variants="clang g++-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"

wanted=
only_lists=
for group in "$@"; do
  case $group in
    --list) only_lists=yes ;;
    libraries) wanted="$wanted $libraries" ;;
    play) wanted="$wanted $play" ;;
    package) wanted="$wanted $package" ;;
    test) wanted="$wanted $test" ;;
    node) wanted="$wanted $node" ;;
    fuzz) wanted="$wanted $fuzz" ;;
    lint) wanted="$wanted $lint" ;;
    variants) wanted="$wanted $variants" ;;
    *) echo "setup.sh: no group '$group'; see the top of this script" >&2; exit 2 ;;
  esac
done

if [ -n "$only_lists" ]; then
  echo "$wanted" | xargs
  exit 0
fi

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian, so nothing is installed for you. You need the equivalents of:" >&2
  echo "$wanted" | xargs | fold -s -w 96 >&2
  exit 0
fi

# shellcheck disable=SC2086
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' $wanted 2>/dev/null || true)
missing=
for package in $wanted; do
  echo "$installed" | grep -qxF "installed $package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
