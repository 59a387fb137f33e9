package sandbox

import "golang.org/x/sys/unix"

func liveProcesses() []processInfo {
	const zombie = 5
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var live []processInfo
	for _, p := range all {
		if p.Proc.P_stat != zombie {
			live = append(live, processInfo{pid: int(p.Proc.P_pid), parent: int(p.Eproc.Ppid), group: int(p.Eproc.Pgid)})
		}
	}
	return live
}

// environOf returns the arguments too, which does no harm to a search.
func environOf(pid int) []byte {
	environ, _ := unix.SysctlRaw("kern.procargs2", pid)
	return environ
}
