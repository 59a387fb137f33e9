package control

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/unix"
)

// slimDown also lets go of the program's own code and constants. Linux maps far more of them than a start reads, and
// brings back from its cache what is used again.
func slimDown() {
	// Finding them makes garbage, and any code that runs after unmapping is mapped again.
	clean := cleanSpans()
	debug.FreeOSMemory()
	for _, span := range clean {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, span[0], span[1]-span[0], unix.MADV_DONTNEED)
	}
}

// cleanSpans lists the read-only mappings of the program that hold nothing but its file's bytes.
func cleanSpans() (clean [][2]uintptr) {
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	mappings, _ := os.ReadFile("/proc/self/smaps")
	var start, end uintptr
	var access string
	for line := range strings.Lines(string(mappings)) {
		if strings.HasSuffix(line, " "+program+"\n") {
			_, _ = fmt.Sscanf(line, "%x-%x %s", &start, &end, &access)
		} else if changed, found := strings.CutPrefix(line, "Anonymous:"); found {
			// Pages that were written before they became read-only, as by the loader, would be lost.
			if (access == "r--p" || access == "r-xp") && strings.TrimSpace(changed) == "0 kB" {
				clean = append(clean, [2]uintptr{start, end})
			}
			access = ""
		}
	}
	return clean
}
