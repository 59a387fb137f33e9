package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

func liveProcesses() []processInfo {
	entries, _ := os.ReadDir("/proc")
	var live []processInfo
	for _, entry := range entries {
		if info, alive := readProcess(entry.Name()); alive {
			live = append(live, info)
		}
	}
	return live
}

func readProcess(name string) (info processInfo, alive bool) {
	pid, err := strconv.Atoi(name)
	if err != nil {
		return info, false
	}
	stat, _ := os.ReadFile("/proc/" + name + "/stat")
	// After the name in brackets, which may hold anything: state, parent, group, and later the number of threads.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	const threads = 17
	if len(fields) <= threads || fields[0] == "X" || fields[0] == "Z" && fields[threads] == "1" {
		return info, false
	}
	parent, _ := strconv.Atoi(fields[1])
	group, _ := strconv.Atoi(fields[2])
	return processInfo{pid: pid, parent: parent, group: group}, true
}

func environOf(pid int) []byte {
	environ, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return environ
}
