package forge

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-github/v62/github"
)

// The bounds on a job's log: what is read, and what is kept.
const (
	longestLog  = 256 << 20
	longestLine = 1000
	keptLines   = 150
)

// Log returns the part of a GitHub Actions job's log that leads up to its failure. It is empty if the log has expired,
// or the token may not read it.
func (c *Client) Log(ctx context.Context, job int64) (text string, _ error) {
	err := c.call(ctx, "read a job's log", func() error {
		address, answer, err := c.api.Actions.GetWorkflowJobLogs(ctx, c.repository.Owner, c.repository.Name, job, 1)
		if err != nil && answer != nil {
			return cmp.Or(github.CheckResponse(answer.Response), err)
		} else if err != nil {
			return err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
		if err != nil {
			return err
		}
		// The address is signed, and is another service's, so it gets no token.
		response, err := (&http.Client{Timeout: requestTimeout}).Do(request)
		if err != nil {
			return errors.Unwrap(err) // The error itself holds the signed address.
		}
		defer response.Body.Close()
		if response.StatusCode == http.StatusOK {
			text, err = excerpt(io.LimitReader(response.Body, longestLog))
		}
		return err
	})
	if denied(err) {
		return "", nil
	}
	return text, err
}

// excerpt keeps the lines up to the last error, since a job's log goes on with its clean-up.
func excerpt(log io.Reader) (string, error) {
	decoration := regexp.MustCompile(`^\x{feff}?\d{4}-\d\d-\d\dT[\d:.]+Z |\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0b-\x1f]`)
	var latest, failure []string
	reader := bufio.NewReaderSize(log, longestLine)
	for continued := false; ; {
		line, more, err := reader.ReadLine()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		if !continued {
			latest = append(latest[max(0, len(latest)-keptLines+1):], string(line))
			if strings.Contains(string(line), "##[error]") {
				failure = latest
			}
		}
		continued = more
	}
	if failure != nil {
		latest = slices.Clone(failure)
	}
	for i, line := range latest {
		latest[i] = decoration.ReplaceAllString(line, "")
	}
	return strings.ToValidUTF8(strings.Join(latest, "\n"), ""), nil
}
