#!/bin/sh
# Makes a fresh sample repository and data folder inside FOLDER, and prints the data folder.
set -eu
sample=$(cd "$(dirname "$0")" && pwd)
bin=${ROPEWALK_BIN:-$sample/../bin}
mkdir -p "$1"
cd "$1"
export ROPEWALK_HOME="$PWD/data"
rm -rf corner-shop data
mkdir -m 700 data
cp -R "$sample/shop" corner-shop
cp "$sample/agent.yaml" .
cat >data/config.yaml <<END
agents:
  demo: {command: ["$bin/ropewalk-sim", agent, "$PWD/agent.yaml"]}
implementer: {agent: demo}
END

cd corner-shop
{
	git init -q -b main
	git config user.name "Ropewalk demo"
	git config user.email demo@example.com
	git config commit.gpgsign false
	git add -A
	git commit -q --no-verify -m "Open the shop"
	"$bin/rope" project add . --key SHOP --trust
	"$bin/rope" import "$sample/drafts.yaml"
} >&2
echo "$ROPEWALK_HOME"
