#!/usr/bin/env bash
# Installs Yingda outside the checkout, from a built wheel and from a git URL, and runs its main job each time.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$root/.venv/bin/python" -m venv env
pip() { env/bin/python -m pip --quiet --disable-pip-version-check "$@"; }

pip wheel --no-deps --wheel-dir dist "$root"
pip install dist/yingda-*.whl
env/bin/python "$root/scripts/main_job.py"

pip install --no-deps --force-reinstall "git+file://$root"
env/bin/python "$root/scripts/main_job.py"
