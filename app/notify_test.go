package app

import (
	"testing"

	"ropewalk/backend/api"
)

func TestNoticesStayText(t *testing.T) {
	for system, want := range map[string]string{
		"linux":   "&lt;b&gt;a[b[0]]&gt;1 &amp; c",
		"windows": "<b>a[b[0]]]]><![CDATA[>1 & c",
		"darwin":  "<b>a[b[0]]>1 & c",
	} {
		if got := notification(api.Notice{Body: "<b>a[b[0]]>1 & c"}, system).Body; got != want {
			t.Errorf("%s: %s", system, got)
		}
	}
}
