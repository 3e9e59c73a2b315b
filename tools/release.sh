#!/usr/bin/env bash
# Makes the archives of a release, and their checksums. It needs Go, tar, zip and shasum.
#
#	tools/release.sh FOLDER [SYSTEM/PROCESSOR...]
set -euo pipefail
mkdir -p "${1:?name the folder to write to}"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64} js/wasm
cd "$(dirname "$0")/.."
export CGO_ENABLED=0

version=$(sed -n '/^## /{s/^## \([^ ]*\).*/\1/p;q;}' CHANGELOG.md)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for target; do
	name=pitu-$version-${target/\//-}
	mkdir "$stage/$name"
	cp -R README.md CHANGELOG.md docs "$stage/$name"
	case $target in
	windows/*) program=pitu.exe ;;
	js/*) program=pitu.wasm && cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$stage/$name" ;;
	*) program=pitu ;;
	esac
	GOOS=${target%/*} GOARCH=${target#*/} go build -trimpath -ldflags=-s -o "$stage/$name/$program" ./cmd/pitu
	case $target in
	windows/*) (cd "$stage" && zip -qr - "$name") >"$out/$name.zip" ;;
	*) tar -czf "$out/$name.tar.gz" -C "$stage" "$name" ;;
	esac
	echo "$name"
done
cd "$out"
shasum -a 256 "pitu-$version"-* >SHA256SUMS
