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
(cd "$sample" && cat agent.yaml feature.yaml bug.yaml any-ticket.yaml) >agent.yaml
cat >data/config.yaml <<END
agents:
  demo: {command: ["$bin/ropewalk-sim", agent, "$PWD/agent.yaml"]}
implementer: {agent: demo}
council: [{agent: demo, model: scripted-b}, {agent: demo, model: scripted-c}]
END

# chore TITLE BODY [FLAGS]: agent.yaml knows each one by words of its body.
chore() {
	title=$1 body=$2
	shift 2
	"$bin/rope" new "$title" --body "$body" --kind chore --depth quick "$@" >/dev/null
}

cd corner-shop
{
	git init -q -b main
	git config user.name "Ropewalk demo"
	git config user.email demo@example.com
	git config commit.gpgsign false
	git add -A
	git commit -q --no-verify -m "Open the shop"
	"$bin/rope" project add . --key SHOP --trust
	chore "Accept coupon codes with stray spaces" 'Customers paste " welcome10 " from the newsletter and get no discount.' --priority 1
	chore "Raise the free shipping threshold" "Carriers put their rates up, and small orders now ship at a loss." --priority 2
	chore "Show prices with a thousands separator" "The espresso machine is listed at \$1249.00, which is hard to read." --priority 2
	chore "Round the discount once per basket" "Rounding each line first loses up to half a cent per item on large orders."
	chore "Explain in the README how to run the tests" "New contributors keep asking." --priority 4
	chore "Remove the unused tax table" "Nothing has imported src/old-tax.js since checkout took over tax." --lane auto
	chore "Add an .editorconfig" "Two spaces, UTF-8 and a final newline." --lane manual
	"$bin/rope" new "Pay with a gift card" --body "We sell paper gift cards at the counter. People should be able to spend them online." \
		--priority 1 --set gates=interview,spec,blueprint >/dev/null
	"$bin/rope" new "An empty basket costs \$4.95" --body "Remove the last item, and the basket still asks for shipping." \
		--priority 2 --set gates=spec >/dev/null
} >&2
echo "$ROPEWALK_HOME"
