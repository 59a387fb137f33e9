// Command crashes takes one ticket from its filing to its merge again and again, and kills the real rope, or fills its
// disk, on the way. It finds its points from outside, in rope's system calls: before and after each transaction, git
// command that writes, check, change to a file, prompt, accepted result and request that changes GitHub.
//
// The crash stories run it in a mount namespace of its own. Their scripts `begin` and `end` file the ticket, and print
// what must be the same after every life.
package main

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

var (
	fills   = flag.Bool("fill", false, "fill the disk, instead of killing rope")
	budget  = flag.Int("budget", 1, "the agent budget")
	sample  = flag.Int("sample", 0, "do harm at one point in so many, or up to 10 ms after it; 0 takes every point")
	lives   = flag.Int("lives", 1, "with -sample, how many lives")
	seed    = flag.Uint64("seed", 1, "with -sample, the first life's seed")
	listing = flag.Bool("list", false, "print each point as it is taken")
	only    = flag.String("only", "", "take only the points whose name holds this text")
)

// Every request of ptrace must come from one thread, and orphans go to the first.
func init() { runtime.LockOSThread() }

func fail(err error) {
	fmt.Println(err)
	os.Exit(1)
}

func main() {
	if len(os.Args) > 2 && os.Args[1] == filtered {
		fail(becomeFiltered(os.Args[2:]))
	}
	flag.Parse()
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		fail(err)
	}
	harmed, status := map[string]bool{}, 0
	for number := 0; *sample == 0 || number < *lives; number++ {
		l := &life{name: fmt.Sprintf("shop-%d-%d", os.Getpid(), number), fills: *fills, strikes: everyNew(harmed)}
		if *sample > 0 {
			l.strikes = sampled(*seed + uint64(number))
		}
		started := time.Now()
		ending, err := l.live(*budget)
		if want, _ := os.ReadFile(os.Getenv("WORK") + "/ending"); err == nil && ending != strings.TrimSpace(string(want)) {
			err = fmt.Errorf("it ended with:\n%s", ending)
		}
		if err != nil {
			fmt.Printf("FAILED: %v\nThe last harm came:\n%s\n", err, strings.Join(l.harmed[max(0, len(l.harmed)-8):], "\n"))
			status = 1
		}
		fmt.Printf("life %d: harmed %d times, %d model calls, %.0f s\n", number, len(l.harmed), len(l.accepted), time.Since(started).Seconds())
		if *sample == 0 && len(l.harmed) == 0 {
			fmt.Printf("every point: %d\n", len(harmed))
			break
		}
	}
	os.Exit(status)
}

// everyNew strikes once at each point. A relaunch passes some by, so the lives go on until one meets no new point.
func everyNew(harmed map[string]bool) func(string) (bool, time.Duration) {
	return func(point string) (bool, time.Duration) {
		if harmed[point] || !strings.Contains(point, *only) {
			return false, 0
		}
		harmed[point] = true
		if *listing {
			fmt.Println(time.Now().Format(time.TimeOnly), point)
		}
		return true, 0
	}
}

// sampled picks points by their names, and strikes late half of the time, which lands in the middle of a command.
func sampled(seed uint64) func(string) (bool, time.Duration) {
	once := everyNew(map[string]bool{})
	return func(point string) (bool, time.Duration) {
		random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(point)))))
		if random.IntN(*sample) > 0 {
			return false, 0
		}
		strikes, _ := once(point)
		return strikes, time.Duration(random.Int64N(2) * random.Int64N(int64(10*time.Millisecond)))
	}
}
