package forge

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v62/github"

	"ropewalk/backend/fault"
)

// The codes of this package's faults, beside those of package fault.
const (
	CodeSignIn       = "forge_sign_in"
	CodeRateLimit    = "forge_rate_limit"
	CodeUnreachable  = "forge_unreachable"
	CodeHeadMoved    = "head_moved"
	CodeMergeHeld    = "merge_held"
	CodeAwaitsReview = "merge_awaits_review"
	CodeQueued       = "merge_queued"
	CodeDequeued     = "merge_dequeued"
	CodeBehind       = "branch_behind"
	CodeConflict     = "conflict"
	CodeClosed       = "pull_request_closed"
)

// queryError is a refusal inside a GraphQL answer, whose HTTP status is 200.
type queryError struct {
	Type, Message string
	header        http.Header
}

func (e queryError) Error() string { return e.Message }

// refusal is what GitHub said, whichever API it was. Status is 0 if it said nothing.
type refusal struct {
	status int
	reason string
	header http.Header
}

func (r refusal) mentions(words string) bool {
	return strings.Contains(strings.ToLower(r.reason), words)
}

func refusalOf(err error) refusal {
	if found, ok := errors.AsType[*github.ErrorResponse](err); ok {
		reasons := []string{found.Message}
		for _, detail := range found.Errors {
			if detail.Message == "" {
				detail.Message = detail.Field + " is " + detail.Code
			}
			reasons = append(reasons, detail.Message)
		}
		reason := strings.Join(strings.Fields(strings.Join(reasons, ": ")), " ")
		return refusal{found.Response.StatusCode, strings.TrimSuffix(reason, "."), found.Response.Header}
	}
	if found, ok := errors.AsType[*github.RateLimitError](err); ok {
		return refusal{http.StatusTooManyRequests, found.Message, found.Response.Header}
	}
	if found, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return refusal{http.StatusTooManyRequests, found.Message, found.Response.Header}
	}
	if found, ok := errors.AsType[queryError](err); ok {
		status, known := map[string]int{
			"RATE_LIMITED": http.StatusTooManyRequests, "NOT_FOUND": http.StatusNotFound,
			"FORBIDDEN": http.StatusForbidden, "INSUFFICIENT_SCOPES": http.StatusForbidden,
		}[found.Type]
		if !known {
			status = http.StatusUnprocessableEntity
		}
		return refusal{status, strings.TrimSuffix(found.Message, "."), found.header}
	}
	return refusal{}
}

// LimitedUntil is when GitHub's last rate limit lifts. Until then every call fails at once, without a request.
func (c *Client) LimitedUntil() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.limitedUntil
}

// call makes a request and puts its failure in plain words. goal completes "GitHub refused to ...".
func (c *Client) call(ctx context.Context, goal string, request func() error) error {
	if until := c.LimitedUntil(); time.Now().Before(until) {
		return rateLimited(until)
	}
	err := request()
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return c.explain(goal, refusalOf(err)).WithDetail(err.Error())
}

func (c *Client) explain(goal string, said refusal) *fault.Error {
	switch {
	case said.status == 0 || said.status >= http.StatusInternalServerError:
		return fault.New(CodeUnreachable, "Ropewalk got no usable answer from %s when it tried to %s.", c.account, goal).
			WithRemedy("Check the network, then try again.")
	case said.status == http.StatusTooManyRequests || said.status == http.StatusForbidden && (said.mentions("rate limit") || said.header.Get("Retry-After") != ""):
		c.mu.Lock()
		defer c.mu.Unlock()
		c.limitedUntil = limitEnd(said.header)
		return rateLimited(c.limitedUntil)
	case said.status == http.StatusUnauthorized:
		return fault.New(CodeSignIn, "%s did not accept your token.", c.account).WithRemedy("%s", signInRemedy(c.account))
	case said.status == http.StatusNotFound:
		return fault.New(fault.NotFound, "GitHub could not %s: it does not exist, or your token may not use it.", goal).
			WithRemedy("Check the remote's URL, and that the token has access to the repository.")
	case said.status == http.StatusForbidden:
		return fault.New(fault.Refused, "GitHub refused to %s: %s.", goal, said.reason).
			WithRemedy("The token needs write access to the repository's contents and pull requests.")
	}
	return fault.New(fault.Refused, "GitHub refused to %s: %s.", goal, said.reason)
}

// limitEnd follows GitHub's advice: Retry-After, else the reset time if no requests remain, else a minute.
func limitEnd(header http.Header) time.Time {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Now().Add(time.Duration(seconds) * time.Second)
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		// By a clock that runs ahead of GitHub's, the reset has passed already.
		if now, err := http.ParseTime(header.Get("Date")); err == nil {
			return time.Now().Add(max(time.Unix(reset, 0).Sub(now), time.Second))
		}
		return time.Unix(reset, 0)
	}
	return time.Now().Add(time.Minute)
}

func rateLimited(until time.Time) *fault.Error {
	return fault.New(CodeRateLimit, "GitHub's rate limit is reached until %s.", until.Format("15:04")).WithRemedy("Try again then.")
}
