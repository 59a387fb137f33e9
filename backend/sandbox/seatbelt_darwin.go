package sandbox

import (
	"fmt"
	"strings"
)

// seatbeltBase closes writing, local sockets, and the services that would act outside the sandbox for the command:
// launching apps, scripting them, the clipboard and the display. In a profile the last matching rule wins.
const seatbeltBase = `(version 1)
(allow default)
(deny file-write*)
(allow file-write* (regex #"^/dev/(null|zero|tty|ptmx|ttys[0-9]+|dtracehelper|fd/[0-9]+)$"))
(deny network-outbound (remote unix-socket))
(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
(deny appleevent-send lsopen job-creation)
(deny mach-lookup (global-name "com.apple.pasteboard.1") (global-name "com.apple.windowserver.active"))
(deny signal)
(allow signal (target same-sandbox))
`

// seatbeltArgs passes paths as parameters, so that no name can be read as part of the profile.
func (p policy) seatbeltArgs() []string {
	var args []string
	var profile strings.Builder
	profile.WriteString(seatbeltBase)
	for i, path := range p.ordered() {
		args = append(args, "-D", fmt.Sprintf("P%d=%s", i, path))
		read, write := "allow", "deny"
		switch p.rules[path] {
		case hidden:
			read = "deny"
		case writable:
			write = "allow"
		case readable:
		}
		fmt.Fprintf(&profile, `(%[2]s file-read-data (subpath (param "P%[1]d")))
(%[3]s file-write* (subpath (param "P%[1]d")))
(%[3]s network-outbound (remote unix-socket (subpath (param "P%[1]d"))))
(deny file-write-unlink (require-all (vnode-type DIRECTORY) (literal (param "P%[1]d"))))
`, i, read, write)
	}
	return append(args, "-p", profile.String())
}
