#!/bin/sh
# Times Podium's 1v1 Swiss beside npm's tournament-pairings, on the same rounds. It needs Go and
# Node.js, and takes about a minute.
set -eu

cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm install --prefix "$work" --silent --no-audit --no-fund --no-package-lock --ignore-scripts tournament-pairings@2.0.1
cp pairing.mjs "$work"
go run ./pairing >"$work/rounds.json"
node "$work/pairing.mjs" "$work/rounds.json"
