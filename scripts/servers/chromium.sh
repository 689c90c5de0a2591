#!/bin/sh
# Installs Debian's Chromium, and a Chinese font for it, for the console's tests.
set -eu
command -v chromium >/dev/null && dpkg -s fonts-noto-cjk >/dev/null 2>&1 && exit 0

export DEBIAN_FRONTEND=noninteractive
apt-get -o DPkg::Lock::Timeout=600 update -q
apt-get -o DPkg::Lock::Timeout=600 install -qy --no-install-recommends chromium fonts-noto-cjk
