package forge

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"time"

	"ropewalk/backend/fault"
)

const (
	// perPage is the most that GitHub gives.
	perPage   = 100
	mostPages = 30
	// An answer that nothing has asked for in this long is about an old commit or a finished pull request.
	forgetAfter = 15 * time.Minute
)

type answer struct {
	etag  string
	value any
	more  bool
	used  time.Time
}

// read gets a path below the repository, and whether GitHub names a next page. While the answer is unchanged, asking
// again costs none of the rate limit. The value is shared, and must not be changed.
func read[T any](ctx context.Context, c *Client, goal, path string) (value T, more bool, err error) {
	c.mu.Lock()
	last := c.answers[path]
	c.mu.Unlock()
	err = c.call(ctx, goal, func() error {
		request, err := c.api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s", c.repository, path), nil)
		if err != nil {
			return err
		}
		if last.etag != "" {
			request.Header.Set("If-None-Match", last.etag)
		}
		response, err := c.api.Do(ctx, request, &value)
		if err == nil {
			last = answer{etag: response.Header.Get("ETag"), value: value, more: response.NextPage != 0}
		} else if last.etag == "" || refusalOf(err).status != http.StatusNotModified {
			return err
		}
		return nil
	})
	if err != nil {
		return value, false, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.answers, func(_ string, old answer) bool { return time.Since(old.used) > forgetAfter })
	last.used = time.Now()
	c.answers[path] = last
	return last.value.(T), last.more, nil
}

// readAll gets every page of a list.
func readAll[Page, Item any](ctx context.Context, c *Client, goal, path string, items func(Page) []Item) (all []Item, _ error) {
	for number := 1; number <= mostPages; number++ {
		page, more, err := read[Page](ctx, c, goal, fmt.Sprintf("%s?per_page=%d&page=%d", path, perPage, number))
		if err != nil {
			return nil, err
		}
		// A full page stays unchanged when another begins behind it.
		if all = append(all, items(page)...); !more && len(items(page)) < perPage {
			return all, nil
		}
	}
	return nil, fault.New(fault.TooLarge, "Ropewalk could not %s, as there are %d or more.", goal, mostPages*perPage)
}

func itself[Item any](page []Item) []Item { return page }
