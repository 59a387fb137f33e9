// Package scenarios tells stories about the real rope, git and SQLite, with ropewalk-sim in place of agents and GitHub.
// Each is a testscript file, testdata/NAME.txtar; `make scenario NAME=x` runs one. Those named real-* start a real agent
// program, so they run only when -run names them or ROPEWALK_REAL_AGENTS=1, and then with no network but loopback.
// The slow ones, toolchains and installed, also run only when -run names them.
// So does a line that starts with [named].
//
// A story has a fresh HOME and ROPEWALK_HOME, and inherits no variable. These files of its archive have a meaning:
//
//	shop/...         the repository. Without any: total.txt holds 2, and the one check wants 3.
//	agent.yaml       the script (backend/sim/script) of the implementer, "sim". Without it, the agent writes that 3.
//	agent-NAME.yaml  the script of another agent, NAME
//	config.yaml      more of the user's settings
//
// What several stories share is a folder in $FIXTURES, which is testdata.
//
// In the archive's files $WORK is the story's folder. A sandboxed process can read it, so `wait_for: $WORK/go` holds an agent
// until the story says `put $WORK/go`. The commands below pass on the variables that the story began with, and those
// of let; `env` can change them. Beside testscript's own, they are:
//
//	repo [-github]              commit shop/ on the branch trunk, and cd there. -github starts the stand-in, with the
//	                            remote origin at acme/shop; $GITHUB is its folder, and $GITHUB_URL its address.
//	project [-github]           repo, then attach it as SHOP with its commands trusted
//	github METHOD PATH JSON     call the stand-in's API below acme/shop, as someone on GitHub would
//	call METHOD JSON            ask the running engine what the window would, and print the answer
//	[!] rope|git ARG...         run the program. A rope that fails must do so with exit status 1.
//	[!] rope-other ARG...       a rope of another version
//	[!] sh SCRIPT               run a shell script
//	chore TITLE [FLAG...]       rope new, for a Quick chore
//	planning [SCRIPT]           let agent.yaml, or that script, answer every planning step that it has no run for
//	golden KEY FOLDER           the prompts that the ticket's agents saved are those in that fixture folder; -update writes them
//	run                         rope run --until-idle
//	engine start [--paused]     rope run in the background; returns once it answers. $ENGINE is its process id.
//	engine quit|kill            send it SIGTERM or SIGKILL, and wait for its end
//	expect KEY TEST...          assert on `rope show KEY --json`
//	await KEY TEST...           wait until that holds
//	json stdout|FILE TEST...    assert on any JSON
//	let NAME [KEY PATH]         set a variable to a field of a ticket, or else to the last standard output
//	eventually SCRIPT           wait until a shell script succeeds
//	agents [-soon] [KEY...]     exactly these tickets have a scripted agent's process, now or soon
//	processes [-soon] N TEXT    so many processes have TEXT as an argument
//	put FILE [LINE...]          write a file, and its folder
//	sql STATEMENT               change the database, as damage or another version would
//	logind                      start the logind stand-in, for engines started afterwards
//	inhibitors [-soon] N        so many sleep inhibitors are held
//	registry                    serve registry/ at $REGISTRY to go, npm, pnpm and pip, and list each file sent in $WORK/downloads
//	issues N                    give GitHub and the Linear stand-in N open issues each, the first from issue.json
//	mcp [TOOL JSON]             list the tools of rope mcp, or call one and print its answer
//	ordinary-user               where the tests run as root, go on as nobody
//	without bubblewrap|landlock that sandbox fails from now on; `rm $WORK/blocked/bwrap` brings bubblewrap back
//	cap-memory MIB              each later rope may allocate only so much
//	refused TEXT ARG...         rope fails with that text, within a second of processor time
//	recount KEY...              rope insights gives the figures that these tickets' histories do
//	stored save|unpack|compare|finish   the steps of testdata/stored, which keeps a data folder of each released version
//	release                     build the Linux packages into $WORK/dist, and push the last commit to $WORK/ropewalk.git
//	crashes [FLAG...]           take a Council ticket to its merge under backend/e2e/crashes, with the fixture crashes
//	real-agent NAME             replace the settings, with that real program as implementer; a model server follows model.yaml
//
// A TEST is PATH=VALUE, PATH!=VALUE, PATH~REGEXP or PATH!~REGEXP. A PATH is keys and indexes joined by dots, as in
// runs.0.status. In a list, -1 is the last item, * is every item, and len counts them. A list's VALUE is its items
// joined by commas. A path that leads nowhere fails the test.
package scenarios
