#!/bin/sh
# Installs searx from Debian, and keeps its example settings in DIR/searx for the tests to start from.
set -eu
dir="${1:-$HOME/.cache/yingda-test-servers}/searx"
[ -f "$dir/settings.yml" ] && command -v searx-run >/dev/null && exit 0

export DEBIAN_FRONTEND=noninteractive
apt-get -o DPkg::Lock::Timeout=600 update -q
apt-get -o DPkg::Lock::Timeout=600 install -qy --no-install-recommends searx
mkdir -p "$dir"
cp "$(dpkg -L searx | grep 'examples/settings.yml$')" "$dir/settings.yml"
