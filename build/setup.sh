#!/bin/sh
# Installs what is missing of the system packages for one job: build (the window), package or test.
set -eu

has() { command -v "$1" >/dev/null 2>&1 || [ -x "/usr/sbin/$1" ]; }
missing=

# need CHECK APT DNF PACMAN BREW: a dash means that the system does without it.
need() {
	eval "$1" >/dev/null 2>&1 && return
	case $manager in
	apt-get) name=$2 ;;
	dnf) name=$3 ;;
	pacman) name=$4 ;;
	brew) name=$5 ;;
	*) name=$2 ;;
	esac
	[ "$name" = - ] || missing="$missing $name"
}

manager=none
case $(uname) in
Linux) for candidate in pacman dnf apt-get; do has $candidate && manager=$candidate; done ;;
Darwin) manager=brew ;;
*) exit 0 ;;
esac

need 'has cc' build-essential gcc base-devel -
need 'has pkg-config' pkg-config pkgconf-pkg-config pkgconf -
need 'pkg-config gtk+-3.0' libgtk-3-dev gtk3-devel gtk3 -
need 'pkg-config webkit2gtk-4.1' libwebkit2gtk-4.1-dev webkit2gtk4.1-devel webkit2gtk-4.1 -
need 'has bwrap' bubblewrap bubblewrap bubblewrap -
[ "$1" != package ] || need 'has zip' zip zip zip -
if [ "$1" = test ]; then
	need 'has xz' xz-utils xz xz -
	need 'has Xvfb' xvfb xorg-x11-server-Xvfb xorg-server-xvfb -
	need 'has openbox' openbox openbox openbox -
	need 'has xdotool' xdotool xdotool xdotool -
	need 'has import' imagemagick ImageMagick imagemagick -
	need 'has WebKitWebDriver' webkit2gtk-driver webkitgtk6.0 webkitgtk-6.0 -
	if grep -qsx ID=debian /etc/os-release; then
		need 'has chromium-headless-shell' chromium-headless-shell - - -
	else
		need 'has chromium || has chromium-browser || has google-chrome || [ -d "/Applications/Google Chrome.app" ]' \
			chromium chromium chromium google-chrome
	fi
	need 'has dbus-daemon' dbus dbus-daemon dbus -
	need '/usr/bin/python3 -c "import dbusmock"' python3-dbusmock python3-dbusmock python-dbusmock -
	need '/usr/bin/python3 -c "from gi import require_version as r; r(\"Gtk\", \"3.0\")"' python3-gi python3-gobject python-gobject -
	need '/usr/bin/python3 -c "import ensurepip"' python3-venv python3 python -
	need '/usr/bin/python3 -c "import pytest"' python3-pytest python3-pytest python-pytest -
	need 'has rg' ripgrep ripgrep ripgrep ripgrep
	need 'has ip' iproute2 iproute iproute2 -
	need 'has ps' procps procps-ng procps-ng -
	need 'has git-lfs' git-lfs git-lfs git-lfs git-lfs
	need 'has ssh-keygen' openssh-client openssh-clients openssh -
fi
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
# shellcheck disable=SC2086 # the names are words
case $manager in
apt-get)
	$sudo apt-get update -q
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $missing
	;;
dnf) $sudo dnf install -y $missing ;;
pacman) $sudo pacman -S --needed --noconfirm $missing ;;
brew) brew install $missing ;;
*)
	echo "There is no apt, dnf or pacman here. Install your system's packages for these (by Debian's names), then run this again." >&2
	exit 1
	;;
esac
