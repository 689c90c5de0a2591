#!/usr/bin/env bash
# PostgreSQL with pgvector, from conda-forge.
set -euo pipefail
[ -x "$1/postgres/bin/pg_ctl" ] && exit
prefix="$1/postgres"
if [ "$(id -u)" = 0 ]; then
    # PostgreSQL refuses to run as root, and no other user can enter root's home.
    prefix=$(mktemp -d /var/tmp/yingda-postgres.XXXXXX)
    chmod 755 "$prefix"
    prefix="$prefix/env"
    ln -sfn "$prefix" "$1/postgres"
fi
micromamba create -q -y -p "$prefix" -c conda-forge postgresql pgvector
