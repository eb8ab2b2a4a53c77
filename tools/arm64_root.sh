#!/bin/sh
# Unpacks Debian's arm64 libraries into a folder, unless they are there. apt works on a state of its
# own, so nothing on this machine changes. Usage: arm64_root.sh FOLDER PACKAGE...
set -eu
root=$1
shift
[ "$(cat "$root/packages" 2>/dev/null)" != "$*" ] || exit 0

echo "Unpacking the arm64 libraries into $root"
state=$root-apt
rm -rf "$root"
mkdir -p "$root" "$state/lists/partial" "$state/archives/partial" "$state/parts"
: >"$state/status"
# The machine's own settings say how to reach its mirror, but its hooks would act on its own state.
apt-config dump | grep -Ev '^(DPkg|APT::Update|APT::Architecture|Dir::State|Dir::Cache)' \
  >"$state/apt.conf"
cat >>"$state/apt.conf" <<SETTINGS
APT::Architecture "arm64";
APT::Architectures { "arm64"; };
APT::Sandbox::User "$(id -un)";
Dir::Etc::parts "$state/parts";
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
SETTINGS
export APT_CONFIG="$state/apt.conf"
apt-get update -qq
apt-get install -qq -y --download-only --no-install-recommends "$@" >/dev/null
find "$state/archives" -name '*.deb' -exec dpkg-deb -x {} "$root" \;

# A link to an absolute path would lead to this machine's own file.
find "$root" -type l -lname '/*' | while read -r link; do
  ln -sfn "$root$(readlink "$link")" "$link"
done
rm -rf "$state"
echo "$*" >"$root/packages"
