package transfer

import (
	"fmt"
	"strconv"
	"strings"

	"ropewalk/backend/fault"
)

const mostNumber = 1_000_000_000

// Number is a ticket's number in the project, or 0 if the key is not one of that project.
func Number(project, key string) int {
	digits, found := strings.CutPrefix(key, project+"-")
	if number, _ := strconv.Atoi(digits); found && number > 0 && number <= mostNumber && strconv.Itoa(number) == digits {
		return number
	}
	return 0
}

// Rekey moves the board under another project's key. Its tickets keep their numbers.
func (b *Board) Rekey(project string) {
	rename := func(key *string) {
		if number := Number(b.Project.Key, *key); number > 0 {
			*key = fmt.Sprintf("%s-%d", project, number)
		}
	}
	for i := range b.Tickets {
		entry := &b.Tickets[i]
		rename(&entry.Key)
		rename(&entry.Parent)
		rename(&entry.Follows)
		rename(&entry.Deployed)
		for at := range entry.Linked {
			rename(&entry.Linked[at])
		}
		for at := range entry.BlockedBy {
			rename(&entry.BlockedBy[at])
		}
	}
	b.Project.Key = project
}

func (b *Board) refuseCycles() error {
	waiting, dependents := map[string]int{}, map[string][]string{}
	for _, entry := range b.Tickets {
		waiting[entry.Key] = 0
	}
	var free []string
	for _, entry := range b.Tickets {
		for _, key := range entry.Related() {
			if _, inside := waiting[key]; inside {
				waiting[entry.Key]++
				dependents[key] = append(dependents[key], entry.Key)
			}
		}
		if waiting[entry.Key] == 0 {
			free = append(free, entry.Key)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, key := range dependents[free[i]] {
			if waiting[key]--; waiting[key] == 0 {
				free = append(free, key)
			}
		}
	}
	for _, entry := range b.Tickets {
		if waiting[entry.Key] > 0 {
			return fault.New("cycle", "%s waits for a cycle of tickets, in which none could start.", entry.Key)
		}
	}
	return nil
}
