package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/coder/acp-go-sdk"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// The codes of this package's faults.
const (
	CodeNoAgent    = "no_agent"
	CodeDispatch   = "dispatch"
	CodeCrashed    = "crashed"
	CodeSignIn     = "sign_in"
	CodeUsageLimit = "usage_limit"
	CodeOutage     = "outage"
	CodeInstall    = "install_failed"
)

// ACP's own error codes.
const (
	authRequired  = -32000
	quotaExceeded = -32003
)

// These are searched for in errors only, never in what a model says. They are compiled on use, which is rare.
const (
	// statusLead keeps a line number or a count from being taken for an HTTP status.
	statusLead = `(^|(error|status|code|http)\W{1,4})`
	limitWords = statusLead + `429\b|rate.?limit|usage.?limit|quota|too many requests|resource.?exhausted|(hit|reached) your .{0,30}limit|` +
		`limit (reached|exceeded).{0,20}reset|exhausted your`
	signInWords = statusLead + `401\b|unauthori[sz]ed|unauthenticated|authenticat(e|ion)|(invalid|incorrect|missing|no) .{0,12}api.?key|` +
		`api.?key .{0,12}(invalid|missing|not valid)|not (logged|signed) in|/login|token .{0,12}(expired|revoked)`
	outageWords = statusLead + `(50[0234]|529)\b|overloaded|server.?error|(service|temporarily) unavailable|bad gateway|gateway time|` +
		`high demand|at capacity|ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|fetch failed|(unable to|cannot) connect|` +
		`connection (error|refused|reset|closed)|network error|stream.?disconnected|connection.?failed|request timed out`
)

// limitNotice is how an agent words a usage limit when it has no error to put it in.
const limitNotice = `^\W*((api )?error:\W*)?(` +
	`you(['’]ve| have) (hit|reached|exceeded|exhausted) (your|the) [\w -]{0,30}(limit|quota|capacity)|` +
	`you(['’]re| are) out of (extra )?usage|` +
	`([\w-]+ ){0,3}(usage|rate|session|weekly|daily|monthly|\d+-hour) limit (has been |was )?(reached|exceeded)\s*($|[.,;:!|·∙(—–-])|` +
	`exceeded retry limit, last status: 429)`

func matches(pattern, text string) bool {
	return regexp.MustCompile("(?i)" + pattern).MatchString(text)
}

// isLimitNotice tells a notice from prose about limits: it is short, and it opens the message or its last line.
func isLimitNotice(message string) bool {
	lastLine := message[strings.LastIndexByte(message, '\n')+1:]
	for _, text := range []string{message, lastLine} {
		lower := strings.ToLower(text)
		mentions := strings.Contains(lower, "limit") || strings.Contains(lower, "usage") || strings.Contains(lower, "your")
		if len(text) < 500 && mentions && matches(limitNotice, text) {
			return true
		}
	}
	return false
}

func classify(text, otherwise string) string {
	switch {
	case matches(limitWords, text) && !matches(`disk quota`, text):
		return CodeUsageLimit
	case matches(signInWords, text):
		return CodeSignIn
	case matches(outageWords, text):
		return CodeOutage
	}
	return otherwise
}

// explain turns an error of call into a fault, whose code is the given one unless the cause has its own.
func (p *Process) explain(err error, code string) error {
	if errors.Is(err, errExited) {
		return p.exitFailure(code)
	}
	refusal, refused := errors.AsType[*acp.RequestError](err)
	if !refused {
		return err
	}
	var data struct{ Details, Message, Error string }
	_ = json.Unmarshal(refusal.Data, &data)
	said := strings.TrimPrefix(refusal.Message, "Internal error: ")
	if said == "Internal error" {
		said = cmp.Or(data.Details, data.Message, data.Error, said)
	}
	// Gemini passes on the provider's HTTP status as the code.
	switch {
	case refusal.Code == quotaExceeded || refusal.Code == http.StatusTooManyRequests:
		code = CodeUsageLimit
	case refusal.Code == http.StatusUnauthorized:
		code = CodeSignIn
	case refusal.Code >= http.StatusInternalServerError && refusal.Code < 600:
		code = CodeOutage
	case refusal.Code == authRequired:
		code = classify(said, CodeSignIn)
	default:
		code = classify(said+"\n"+string(refusal.Data), code)
	}
	return p.failure(code, said, string(refusal.Data))
}

func (p *Process) exitFailure(code string) error {
	how := "closed its connection"
	select {
	case <-p.child.Done():
		how = "exited"
		if exit, ok := errors.AsType[*sandbox.ExitError](p.child.Wait()); ok {
			how = fmt.Sprintf("exited with code %d", exit.Code)
		}
	case <-time.After(exitGrace):
	}
	p.Close()
	printed := p.stderr.tail()
	lastLine := printed[strings.LastIndexByte(printed, '\n')+1:]
	switch {
	case isLimitNotice(lastLine):
		return p.failure(CodeUsageLimit, lastLine, printed)
	case p.agent.profile.name == "" && matches(`EROFS|read-only file system`, printed):
		return fault.New(code, "%s %s, after it tried to write outside its worktree.", p.agent.Title, how).
			WithRemedy("List the folders that it needs to write under its state in config.yaml.").WithDetail(printed)
	case code == CodeCrashed:
		return fault.New(code, "%s %s in the middle of its work.", p.agent.Title, how).
			WithRemedy("Retry. If it happens again, the run's log shows what it printed.").WithDetail(printed)
	case matches(signInWords, lastLine):
		return p.failure(CodeSignIn, lastLine, printed)
	}
	return fault.New(code, "%s %s before it was ready.%s", p.agent.Title, how, quoted(lastLine)).
		WithRemedy("Check that its command starts an ACP agent when you run it in a terminal.").WithDetail(printed)
}

// WaitingFor returns the usage limit or outage that explains why the agent has run out of time, or nil. hung says that
// it has had a long silence since its latest tool call.
func (p *Process) WaitingFor(hung bool) error {
	printed := p.stderr.takeLatest()
	if code := classify(printed, ""); p.agent.profile.waitsInSilence && (code == CodeUsageLimit || code == CodeOutage) {
		return p.failure(code, printed, "")
	}
	// A known agent announces every tool that it uses, so between them it can only wait for its model.
	if hung && p.agent.profile.name != "" && !p.transcript().usesTool() {
		return p.failure(CodeOutage, "The model did not answer, or its answer broke off.", "")
	}
	return nil
}

// failure words a fault. said is the agent's own account, and data whatever came with it.
func (p *Process) failure(code, said, data string) error {
	said, title := p.Mask(said), p.agent.Title
	detail := strings.TrimSpace(said + "\n" + p.Mask(data))
	detail = strings.ToValidUTF8(detail[:min(len(detail), keptMessage)], "")
	switch code {
	case CodeSignIn:
		return fault.New(code, "%s is not signed in, or its key was refused.", title).
			WithRemedy("%s", p.agent.signIn(p.agent.command[0])).WithDetail(detail)
	case CodeUsageLimit:
		if at, found := liftTime(detail, time.Now()); found {
			detail = liftsAt + at.Format(time.RFC3339) + "\n" + detail
		}
		return fault.New(code, "%s has reached a usage limit.", title).WithDetail(detail)
	case CodeOutage:
		return fault.New(code, "%s cannot reach its model provider, or the provider is failing.", title).WithDetail(detail)
	}
	return fault.New(code, "%s reported an error.%s", title, quoted(said)).
		WithRemedy("Retry, or choose another agent or model.").WithDetail(detail)
}

func quoted(said string) string {
	if said, _, _ = strings.Cut(strings.TrimSpace(said), "\n"); said == "" {
		return ""
	}
	return fmt.Sprintf(" It said: “%.300s”", said)
}
