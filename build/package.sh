#!/bin/sh
# Lays out and packs what the Makefile has built, in build/dist. The Makefile sets VERSION and the tools' paths.
set -eu
umask 022
cd "$(dirname "$0")/.."
root=$PWD
dist=$root/build/dist
ARCH=$(go env GOARCH)
stage=$dist/stage/ropewalk-$VERSION

# manual FOLDER: the docs, and the licences of all that is built into the programs.
manual() {
	mkdir -p "$1/build"
	cp build/icon.svg "$1/build"
	cp -R README.md CHANGELOG.md docs "$1"
	{
		go list -deps -tags desktop,production -f '{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}' . ./backend/cmd/rope
		(cd frontend && npm ls --omit dev --all --parseable | sed 1d)
		go env GOROOT
		echo "$root/backend/secret/gitleaks"
	} | sort -u | while read -r folder; do
		name=$(echo "$folder" | sed 's|.*/pkg/mod/||; s|.*/node_modules/||; s|^/.*/||')
		find "$folder/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
			-exec printf '\n==== %s\n\n' "$name" \; -exec cat {} \;
	done >"$1/THIRD-PARTY.txt"
}

# lay_out: the files of an installation on this system, beside the script that installs them.
lay_out() {
	rm -rf "$dist/stage"
	mkdir -p "$stage"
	cp build/install.sh "$stage"
	for completion in bash:bash-completion/completions/rope zsh:zsh/site-functions/_rope fish:fish/vendor_completions.d/rope.fish; do
		mkdir -p "$(dirname "$stage/share/${completion#*:}")"
		"$ROPEWALK_BIN/rope" completion "${completion%:*}" >"$stage/share/${completion#*:}"
	done
	if [ "$(uname)" = Darwin ]; then
		ditto "$ROPEWALK_BIN/Ropewalk.app" "$stage/Ropewalk.app"
		return
	fi
	install -D -t "$stage/bin" "$ROPEWALK_BIN/ropewalk" "$ROPEWALK_BIN/rope"
	install -Dm 644 -t "$stage/share/applications" build/linux/ropewalk.desktop
	install -Dm 644 build/icon.svg "$stage/share/icons/hicolor/scalable/apps/ropewalk.svg"
	install -Dm 644 app/icon.png "$stage/share/icons/hicolor/256x256/apps/ropewalk.png"
}

case $1 in
install)
	lay_out
	"$stage/install.sh"
	;;
linux)
	lay_out
	manual "$stage/share/doc/ropewalk"
	tar -czf "$dist/ropewalk-$VERSION-linux-$ARCH.tar.gz" --owner=0 --group=0 -C "$dist/stage" "ropewalk-$VERSION"
	GLIBC=$(objdump -T "$stage/bin/ropewalk" | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort -V | tail -1)
	export ARCH GLIBC
	(cd "$stage" && "$root/$NFPM" package -f "$root/build/linux/nfpm.yaml" -p deb -t "$dist")
	;;
darwin)
	lay_out
	manual "$stage/share/doc/ropewalk"
	ditto -c -k --keepParent "$stage" "$dist/ropewalk-$VERSION-macos-$ARCH.zip"
	;;
windows)
	export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
	rm -rf "$dist/stage"
	manual "$stage"
	trap 'rm -f "$root"/rsrc_windows_*.syso "$root"/backend/cmd/rope/rsrc_windows_*.syso' EXIT
	for program in . backend/cmd/rope; do
		"$WINRES" make --in build/windows/winres.json --out "$program/rsrc" --product-version "$VERSION" --file-version "${VERSION%%[+-]*}"
	done
	go build -tags desktop,production -ldflags "$LINK_FLAGS -H windowsgui" -o "$stage/ropewalk.exe" .
	go build -ldflags "$LINK_FLAGS" -o "$stage/rope.exe" ./backend/cmd/rope
	(cd "$dist/stage" && zip -qr - "ropewalk-$VERSION") >"$dist/ropewalk-$VERSION-windows-amd64.zip"
	;;
esac
rm -rf "$dist/stage"
