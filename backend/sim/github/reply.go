package github

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

type object = map[string]any

type reply struct {
	status int
	body   any
	header map[string]string
}

func ok(body any) reply { return reply{status: http.StatusOK, body: body} }

func refuse(status int, message string, details ...object) reply {
	body := object{"message": message, "documentation_url": "https://docs.github.com/rest"}
	if len(details) > 0 {
		body["errors"] = details
	}
	return reply{status: status, body: body}
}

func invalid(field, message string) reply {
	detail := object{"resource": "PullRequest", "code": "invalid", "field": field}
	if message != "" {
		detail["code"], detail["message"] = "custom", message
	}
	return refuse(http.StatusUnprocessableEntity, "Validation Failed", detail)
}

// paged answers with the page that is asked for: 30 items by default, and 100 at most.
func paged(r *http.Request, items []object, body func(page []object) any) reply {
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	number, _ := strconv.Atoi(r.FormValue("page"))
	size, number = min(cmp.Or(max(size, 0), 30), 100), max(number, 1)
	answer := ok(body(items[min((number-1)*size, len(items)):min(number*size, len(items))]))
	if number*size < len(items) {
		query := r.URL.Query()
		query.Set("page", strconv.Itoa(number+1))
		answer.header = map[string]string{"Link": fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode())}
	}
	return answer
}

// api signs a request in, and runs it alone, on pull requests that are up to date with their branches.
func (s *Server) api(handle func(*http.Request) reply) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer := refuse(http.StatusUnauthorized, "Bad credentials")
		if _, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); token == s.token {
			if err := s.change(func() { answer = handle(r) }); err != nil {
				answer = refuse(http.StatusInternalServerError, err.Error())
			}
		}
		body, _ := json.Marshal(answer.body)
		if r.Method == http.MethodGet && answer.status == http.StatusOK {
			etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(body))
			if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
				answer = reply{status: http.StatusNotModified}
			}
		}
		if err := s.note(r, answer.status); err != nil {
			slog.Error("request not logged", "error", err)
		}
		for name, value := range answer.header {
			w.Header().Set(name, value)
		}
		if answer.body == nil {
			w.WriteHeader(answer.status)
			return
		}
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		w.WriteHeader(answer.status)
		_, _ = w.Write(body)
	}
}

func (s *Server) note(r *http.Request, status int) error {
	log, err := os.OpenFile(filepath.Join(s.root, "requests.log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(log, status, r.Method, r.URL)
	return errors.Join(err, log.Close())
}

func (s *Server) rest(handle func(*http.Request, repository) reply) http.HandlerFunc {
	return s.api(func(r *http.Request) reply {
		repo := s.repository(r.PathValue("owner") + "/" + r.PathValue("name"))
		switch rules := repo.rules(); {
		case !repo.exists():
			return refuse(http.StatusNotFound, "Not Found")
		case rules.RateLimited:
			limited, reset := refuse(http.StatusForbidden, "API rate limit exceeded for user ID 1."), time.Now().Unix()+int64(cmp.Or(rules.ResetSeconds, 60))
			limited.header = map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": strconv.FormatInt(reset, 10)}
			return limited
		}
		return handle(r, repo)
	})
}
