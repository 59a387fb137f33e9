package transfer

import (
	"encoding/base64"
	"maps"

	"ropewalk/backend/fault"
)

// Split cuts a board into boards of fewer than limit bytes, which can be imported one by one in any order. Related
// tickets stay together, with the images that imagesOf names, so a part is larger only where they alone are.
func (b *Board) Split(limit int, imagesOf func(text string) []string) (parts []Board) {
	empty := Board{Format: b.Format, Project: b.Project}
	room := 0
	for _, family := range b.families() {
		images, size := map[string][]byte{}, sizeOf(family)
		for _, entry := range family {
			for _, address := range imagesOf(entry.Body) {
				if data, found := b.Images[address]; found && images[address] == nil {
					images[address], size = data, size+len(address)+len(`"":"",`)+base64.StdEncoding.EncodedLen(len(data))
				}
			}
		}
		if size >= room {
			parts, room = append(parts, empty), limit-empty.Size()
			parts[len(parts)-1].Images = map[string][]byte{}
		}
		part := &parts[len(parts)-1]
		part.Tickets, room = append(part.Tickets, family...), room-size
		maps.Copy(part.Images, images)
	}
	return parts
}

// families groups the tickets that block or parent one another, however indirectly.
func (b *Board) families() (families [][]Entry) {
	at, neighbours := map[string]int{}, make([][]int, len(b.Tickets))
	for i, entry := range b.Tickets {
		at[entry.Key] = i
	}
	for i, entry := range b.Tickets {
		for _, key := range entry.Related() {
			if other, found := at[key]; found {
				neighbours[i], neighbours[other] = append(neighbours[i], other), append(neighbours[other], i)
			}
		}
	}
	placed := make([]bool, len(b.Tickets))
	for first := range b.Tickets {
		var family []Entry
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			if i := queue[0]; !placed[i] {
				placed[i], family, queue = true, append(family, b.Tickets[i]), append(queue, neighbours[i]...)
			}
		}
		if family != nil {
			families = append(families, family)
		}
	}
	return families
}

// TooLarge refuses a file that is past the limit of an import.
func TooLarge(file string) error {
	return fault.New(fault.TooLarge, "%s is past the limit of 50 MB.", file).
		WithRemedy("An export of that size has parts beside it; import each of those.")
}
