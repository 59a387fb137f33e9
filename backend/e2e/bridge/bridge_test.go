package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"ropewalk/app/session"
)

func TestOnlyItsOwnPagesAreAnswered(t *testing.T) {
	routes := (&bridge{host: "127.0.0.1:7", session: session.Failed(errors.New("no engine"))}).routes()
	for _, row := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:7", "http://127.0.0.1:7", http.StatusOK},
		{"127.0.0.1:7", "http://127.0.0.1:8", http.StatusForbidden},
		{"127.0.0.1:7", "null", http.StatusForbidden},
		{"other.test:7", "", http.StatusForbidden},
	} {
		request, response := httptest.NewRequest(http.MethodPost, "/bridge/status", nil), httptest.NewRecorder()
		request.Host = row.host
		request.Header.Set("Origin", row.origin)
		if routes.ServeHTTP(response, request); response.Code != row.want {
			t.Errorf("%+v: got %d", row, response.Code)
		}
	}
}
