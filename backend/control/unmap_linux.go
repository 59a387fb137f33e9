package control

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapProgram lets go of the program's own code and constants. Linux maps far more of them than a start reads, and
// brings back from its cache what is used again.
func unmapProgram() {
	program, err := os.Executable()
	if err != nil {
		return
	}
	mappings, _ := os.ReadFile("/proc/self/smaps")
	var start, end uintptr
	var access string
	var clean [][2]uintptr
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
	// This comes last, since any code that runs afterwards is mapped again.
	for _, span := range clean {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, span[0], span[1]-span[0], unix.MADV_DONTNEED)
	}
}
