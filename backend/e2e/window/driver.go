package window

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strconv"
)

type object = map[string]any

// driver is a WebDriver session.
type driver struct{ address string }

// drive attaches WebKitWebDriver to the web view that listens at target.
func (d *Desk) drive(target string) driver {
	port := d.freePort()
	d.Start(nil, "WebKitWebDriver", "--port="+port, "--target="+target)
	session := driver{"http://127.0.0.1:" + port + "/session"}
	var created struct{ SessionID string }
	d.Await("a WebDriver session", func() bool { return session.post("", object{"capabilities": object{}}, &created) == nil })
	return driver{session.address + "/" + created.SessionID}
}

func (d *Desk) freePort() string {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	d.Check(err)
	defer func() { _ = listener.Close() }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func (d driver) post(path string, request, value any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: patience}).Post(d.address+path, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, answer.Value)
	}
	if value == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, value)
}

// evaluate runs a function's body in the page, and waits for the promise that it may return.
func (d driver) evaluate(value any, body string, args ...any) error {
	return d.post("/execute/sync", object{"script": body, "args": append([]any{}, args...)}, value)
}
