#!/usr/bin/env bash
# nginx, unpacked from Debian's package so that no service is installed.
set -euo pipefail
[ -x "$1/nginx/usr/sbin/nginx" ] && exit
mkdir -p "$1/nginx"
cd "$1/nginx"
apt-get -qq download nginx 2>/dev/null || { apt-get -qq update && apt-get -qq download nginx; }
dpkg-deb -x nginx_*.deb .
