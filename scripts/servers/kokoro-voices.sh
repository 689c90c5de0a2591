#!/bin/bash
# Kokoro's Chinese voices, from its makers' npm package, for hubs that lack them. Tests fetch the models.
set -euo pipefail
dir=${1:-$HOME/.cache/yingda-test-servers}/kokoro-voices
[ -f "$dir/zf_xiaoxiao.bin" ] && exit 0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$scratch" && npm pack --silent kokoro-js@1.2.1 >/dev/null && tar xzf kokoro-js-*.tgz --wildcards 'package/voices/z*')
mkdir -p "$(dirname "$dir")"
rm -rf "$dir"
mv "$scratch/package/voices" "$dir"
