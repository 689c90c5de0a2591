#!/usr/bin/env bash
# PostgreSQL with pgvector, from conda-forge.
set -euo pipefail
[ -x "$1/postgres/bin/pg_ctl" ] || micromamba create -q -y -p "$1/postgres" -c conda-forge postgresql pgvector
