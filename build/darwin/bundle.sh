#!/bin/sh
# Makes Ropewalk.app of the two programs in ROPEWALK_BIN.
set -eu
build=$(cd "$(dirname "$0")/.." && pwd)
cd "$ROPEWALK_BIN"
rm -rf Ropewalk.app ropewalk.iconset
mkdir -p Ropewalk.app/Contents/MacOS Ropewalk.app/Contents/Resources ropewalk.iconset
cp ropewalk rope Ropewalk.app/Contents/MacOS
sed "s/@VERSION@/${VERSION%%[+-]*}/" "$build/darwin/Info.plist" >Ropewalk.app/Contents/Info.plist
for size in 16 32 128 256 512; do
	sips -Z $size "$build/appicon.png" --out "ropewalk.iconset/icon_${size}x$size.png" >/dev/null
	sips -Z $((size * 2)) "$build/appicon.png" --out "ropewalk.iconset/icon_${size}x$size@2x.png" >/dev/null
done
iconutil -c icns -o Ropewalk.app/Contents/Resources/iconfile.icns ropewalk.iconset
rm -r ropewalk.iconset
# macOS shows notifications only for a signed bundle, and what is inside one is signed first.
codesign --force --sign - Ropewalk.app/Contents/MacOS/rope
codesign --force --sign - Ropewalk.app
