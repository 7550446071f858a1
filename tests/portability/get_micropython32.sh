#!/usr/bin/env bash
# Usage: get_micropython32.sh FOLDER BIN
# Unpacks the 32-bit MicroPython of Debian 13 into FOLDER, and makes BIN/micropython32 to run it.
# It needs an x86 Linux with apt, but no root, and leaves the system's own packages alone.
# On Ubuntu, install debian-archive-keyring, and set DEBIAN_MIRROR to the address of a mirror.
set -euo pipefail
mkdir -p "$1/lists/partial" "$1/cache/archives/partial" "$2"
folder=$(realpath "$1")
# shellcheck disable=SC2016
in_use=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | sed -n '\,/debian/$,p')
mirror=${DEBIAN_MIRROR:-${in_use%%$'\n'*}}
keys=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb [signed-by=$keys] ${mirror:?set DEBIAN_MIRROR} trixie main" >"$folder/sources.list"
apt=(
    apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o Debug::NoLocking=true
    -o "Dir::Etc::sourcelist=$folder/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$folder/lists" -o Dir::State::status=/dev/null
    -o "Dir::Cache=$folder/cache"
)
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends micropython
for package in "$folder"/cache/archives/*.deb; do dpkg -x "$package" "$folder"; done
libraries=$folder/usr/lib/i386-linux-gnu
cat >"$2/micropython32" <<END
#!/bin/sh
exec "$libraries/ld-linux.so.2" --library-path "$libraries" "$folder/usr/bin/micropython" "\$@"
END
chmod +x "$2/micropython32"
