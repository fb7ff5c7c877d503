#!/usr/bin/env bash
# Builds release archives and their checksums in dist/VERSION. Needs Go, Git, GNU tar and coreutils, gzip and zip.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! ${1:-} =~ ^v?[0-9][0-9A-Za-z.+-]*$ ]]; then
  echo "usage: scripts/release.sh VERSION [OS/ARCH]..., such as: scripts/release.sh 0.3.0 linux/arm64" >&2
  exit 2
fi
readonly version=$1 out=$PWD/dist/$1
shift
(($# > 0)) || set -- {linux,darwin,windows}/{amd64,arm64}
if [[ -e $out ]]; then
  echo "dist/$version exists: remove it to build that version again" >&2
  exit 1
fi

# Nothing of this machine or this moment may reach an archive.
export CGO_ENABLED=0 GOFLAGS=-mod=readonly GOAMD64=v1 GOARM64=v8.0 TZ=UTC LC_ALL=C
umask 022
committed=$(git log -1 --format=%ct)
stage=$(mktemp -d)
readonly committed stage
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/archives"

for target in "$@"; do
  os=${target%/*} arch=${target#*/}
  name=podium-$version-$os-$arch
  echo "$name"
  GOOS=$os GOARCH=$arch go build -trimpath -buildvcs=false -ldflags="-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/podium
  install -m 644 LICENSE README.md "$stage/$name"
  touch --date="@$committed" "$stage/$name" "$stage/$name"/*
  if [[ $os == windows ]]; then
    (cd "$stage" && zip -qX "archives/$name.zip" "$name"/*)
  else
    tar -C "$stage" --format=ustar --sort=name --owner=0 --group=0 --numeric-owner -c "$name" | gzip -n >"$stage/archives/$name.tar.gz"
  fi
done

(cd "$stage/archives" && sha256sum podium-* >SHA256SUMS)
mkdir -p dist
mv "$stage/archives" "$out"
