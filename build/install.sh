#!/bin/sh
# Installs the files beside this script for the current user, or under PREFIX. With --uninstall it removes them again.
# Neither touches the data folder.
set -eu
from=$(cd "$(dirname "$0")" && pwd)
bin=${PREFIX:-$HOME/.local}/bin
share=${PREFIX:+$PREFIX/share}
share=${share:-${XDG_DATA_HOME:-$HOME/.local/share}}
bundle=$HOME/Applications/Ropewalk.app
entry=applications/ropewalk.desktop
completions="bash-completion/completions/rope zsh/site-functions/_rope fish/vendor_completions.d/rope.fish"
icons="icons/hicolor/scalable/apps/ropewalk.svg icons/hicolor/256x256/apps/ropewalk.png"

fail() { echo "$1" >&2 && exit 1; }
put() { mkdir -p "$(dirname "$3")" && install -m "$1" "$2" "$3"; }

case $bin in /*) ;; *) fail "PREFIX must be a whole path, such as /usr/local." ;; esac
case ${1:-} in
"") ;;
--uninstall)
	rm -f "$bin/ropewalk" "$bin/rope"
	for file in $entry $icons $completions; do rm -f "$share/$file"; done
	[ "$(uname)" != Darwin ] || rm -rf "$bundle"
	echo "Ropewalk is uninstalled. Its data folder is as it was."
	exit
	;;
*) fail "Usage: [PREFIX=FOLDER] $0 [--uninstall]" ;;
esac

for file in $completions; do put 644 "$from/share/$file" "$share/$file"; done
if [ "$(uname)" = Darwin ]; then
	rm -rf "$bundle"
	ditto "$from/Ropewalk.app" "$bundle"
	mkdir -p "$bin"
	ln -sf "$bundle/Contents/MacOS/rope" "$bin/rope"
else
	for program in ropewalk rope; do put 755 "$from/bin/$program" "$bin/$program"; done
	for file in $entry $icons; do put 644 "$from/share/$file" "$share/$file"; done
	# A launcher's PATH may lack the folder. The entry's format escapes a quoted path twice, and doubles a percent sign.
	quoted=$(printf %s "$bin/ropewalk" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
	{ grep -v ^Exec= "$from/share/$entry" && printf 'Exec="%s"\n' "$quoted"; } >"$share/$entry"
	if ldd "$bin/ropewalk" | grep -q 'not found'; then echo "The window needs GTK 3 and WebKitGTK 4.1, which are missing. rope works without them."; fi
fi
echo "Installed Ropewalk $("$bin/rope" --version | cut -d' ' -f3). Open it from your applications, or run rope."
case :$PATH: in *:"$bin":*) ;; *) echo "Add $bin to your PATH first." ;; esac
