#!/usr/bin/env bash
# Times Podium's standings beside npm's tournament-organizer on the same events.
# Usage: bench/peers/standings.sh [PLAYERSxROUNDS]...    (needs go, node and npm)
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

go build -C "$here/standings" -o "$scratch/timer" .
npm install --prefix "$scratch" --loglevel=error --no-audit --no-fund --ignore-scripts tournament-organizer@4.1.1 >&2
cp "$here/standings.mjs" "$scratch"
node "$scratch/standings.mjs" "$scratch/timer" "$@"
