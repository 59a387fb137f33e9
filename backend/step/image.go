package step

import (
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ropewalk/backend/run"
)

var imageAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`image:[0-9a-f]{16}\.(?:png|jpeg|gif|webp)`) })

// ImageAddresses lists the pasted images that a text shows.
func ImageAddresses(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(imageAddress().FindAllString(text, -1))))
}

// ImageFile is where the image with a valid address is kept.
func ImageFile(data, address string) string {
	return filepath.Join(data, "images", strings.TrimPrefix(address, "image:"))
}

// images loads the ticket's pasted images. An address that was merely typed has none.
func (j *Job) images() (images []run.Image) {
	for _, address := range ImageAddresses(j.Ticket.Body) {
		if data, err := os.ReadFile(ImageFile(j.Data, address)); err == nil {
			images = append(images, run.Image{MIME: mime.TypeByExtension(filepath.Ext(address)), Data: data})
		}
	}
	return images
}
