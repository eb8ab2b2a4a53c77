#!/bin/sh
# Makes a Debian package of the program, and prints its path. Usage: package.sh PROGRAM FOLDER
set -eu
umask 022
program=$1 folder=$2

# What the program opens by name while it runs, which the linker does not record.
opened="libassimp5, libgl1, libgl1-mesa-dri, libegl1, libegl-mesa0,"
opened="$opened fonts-noto-core, fonts-dejavu-core"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/tree
"$(dirname "$0")/install.sh" "$program" "$tree/usr"
"$(dirname "$0")/package_extension.sh" "$program" "$tree/usr/share/riposte/riposte.vsix"
strip "$tree/usr/bin/riposte"

# dpkg-shlibdeps works only beside a debian/control, even an empty one.
mkdir "$work/debian" "$tree/DEBIAN"
: >"$work/debian/control"
linked=$(cd "$work" && dpkg-shlibdeps -O tree/usr/bin/riposte)
version=$("$program" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)

cat >"$tree/DEBIAN/control" <<CONTROL
Package: riposte
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The Riposte developers} <${DEBEMAIL:-riposte@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${linked#shlibs:Depends=}, $opened
Recommends: fonts-noto-cjk
Section: devel
Priority: optional
Description: Lua-scriptable gameplay runtime for 3D action games
 Write states, equipment hooks and effects in Lua, save, and feel the change
 in the running game. Includes a starter game, a test runner and a checker.
CONTROL

package=$folder/riposte_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zxz -z2 --build "$tree" "$package" >/dev/null
echo "$package"
