package intake

import (
	"net/url"
	"testing"
)

func FuzzAnIssuesNameReadsBack(f *testing.F) {
	for _, seed := range []string{"#12", "acme/shop#12", "eng-12", "https://git.example/acme/shop/issues/12#top", "https://linear.example/acme/issue/ENG-12/title"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name, ok := ParseName(text)
		if again, _ := ParseName(name.ID); ok && (again.ID != name.ID || again.Tracker != name.Tracker || url.PathEscape(name.ID) != name.ID) {
			t.Errorf("got %+v, and then %+v", name, again)
		}
	})
}
