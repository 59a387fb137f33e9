package secret

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"ropewalk/backend/fault"
)

// Credentials are made up while the tests run, so that no scanner finds one in this file.
func random(seed uint64, length int) string {
	const alphabet = "BCDFGHJKLMNPQRSTVWXZ234567"
	source, text := rand.New(rand.NewPCG(seed, 1)), make([]byte, length)
	for i := range text {
		text[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(text)
}

func token(seed uint64) string { return "ghp" + "_" + random(seed, 36) }

func keyEdge(word string) string { return "-----" + word + " RSA PRIVATE " + "KEY-----" }

func expect(t *testing.T, findings []Finding, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func scan(t *testing.T, lines ...string) []Finding {
	t.Helper()
	findings, err := ScanPatch(strings.NewReader(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestEveryRuleCompiles(t *testing.T) {
	rules := loadRules()
	if len(rules.Rules) < 200 || !slices.ContainsFunc(rules.Rules, func(r *rule) bool { return r.ID == genericRule }) {
		t.Fatalf("only %d rules, or no generic one", len(rules.Rules))
	}
	for _, r := range rules.Rules {
		patterns := []*pattern{r.Regex, r.Path}
		for _, list := range append(r.Allowlists, rules.Allowlist) {
			patterns = slices.Concat(patterns, list.Paths, list.Regexes)
		}
		for _, p := range patterns {
			if p != nil && p.regexp().String() == "" {
				t.Errorf("%s has an empty pattern", r.ID)
			}
		}
		if r.Regex != nil && len(r.Keywords) == 0 {
			t.Errorf("%s has no keyword, so it would never run", r.ID)
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a", "one\r\ntoken = \"" + token(1) + "\" // gitleaks:allow\r\n", "a:2 github-pat"},
		{"a", "id: AKI" + "A" + random(2, 16), "a:1 aws-access-token"},
		{"a", "İİİ db_password = '" + random(3, 30) + "'", "a:1 generic-api-key"},
		{"a", "\n" + keyEdge("BEGIN") + "\n" + random(4, 200) + "\n" + keyEdge("END"), "a:2 private-key"},
		{"yarn.lock", "https://" + token(1) + "@example.com", "yarn.lock:1 github-pat"},
		{"yarn.lock", "key = '" + random(3, 30) + "'", ""},
		{"a", "public_key = '" + random(3, 30) + "'", ""},
		{"a", "password = os.environ.PASSWORD\ntoken = ${TOKEN}\nghp" + "_" + strings.Repeat("x", 36), ""},
		{"a", "AKI" + "AIOSFODNN7EXAMPLE", ""},
		{"a", "", ""},
	} {
		expect(t, ScanText(c.file, c.text), slices.DeleteFunc([]string{c.want}, func(s string) bool { return s == "" })...)
	}
}

func TestFindingsHideTheSecretAndIdentifyIt(t *testing.T) {
	found := ScanText("a", token(1)+"\n"+token(1)+"\n"+token(2))
	if len(found) != 3 || found[0].Fingerprint != found[1].Fingerprint || found[0].Fingerprint == found[2].Fingerprint {
		t.Fatalf("%+v", found)
	}
	if found[0].Redacted != "ghp_…" || strings.Contains(fmt.Sprint(found), token(1)[4:12]) {
		t.Errorf("%+v", found)
	}
}

func TestOnlyAddedLinesCount(t *testing.T) {
	expect(t, scan(t,
		"diff --git a/a b/a", "--- a/a", "+++ b/a b\t", "@@ -7,3 +9,4 @@ "+token(5),
		" "+token(1), "-"+token(2), "\\ No newline at end of file", "", "+++ b/"+token(3), "+clean",
		"diff --cc b", `+++ "b/\303\251"`, "@@@ -1,1 -1,1 +1,2 @@@", "- "+token(6), "  old", " +"+token(4),
		"diff --git a/c.p12 b/c.p12", "Binary files /dev/null and b/c.p12 differ",
		"diff --git a/d.p12 b/d.p12", "Binary files a/d.p12 and /dev/null differ",
	), "a b:11 github-pat", "é:2 github-pat", "c.p12:0 pkcs12-file")
}

func TestANewKeyBetweenOldMarkers(t *testing.T) {
	expect(t, scan(t, "+++ b/id", "@@ -1,3 +1,3 @@", " "+keyEdge("BEGIN"), "-"+random(1, 99), "+"+random(2, 99), " "+keyEdge("END")),
		"id:2 private-key")
}

func TestNoWindowEdgeHidesOrRepeatsASecret(t *testing.T) {
	for _, edge := range []int{overlap, windowSize - overlap - margin, windowSize - overlap, windowSize, 3 * windowSize} {
		for _, shift := range []int{-41, -20, -1, 0, 1} {
			line := strings.Repeat(" ", edge+shift) + token(1) + strings.Repeat(" ", windowSize)
			expect(t, scan(t, "+++ b/a", "@@ -0,0 +1,2 @@", "+"+line, "+"+token(2)), "a:1 github-pat", "a:2 github-pat")
		}
	}
	expect(t, ScanText("a", strings.Repeat("line\n", 200_000)+token(1)), "a:200001 github-pat")
}

func TestAnIncompleteScanIsAnError(t *testing.T) {
	broken := errors.New("broken")
	if _, err := ScanPatch(io.MultiReader(strings.NewReader("+++ b/a\n"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	found, err := ScanPatch(strings.NewReader("+++ b/a\n@@ -0,0 +1 @@\n" + strings.Repeat("+"+token(1)+"\n", 10_000)))
	if !fault.Is(err, fault.TooLarge) || len(found) != maxFindings {
		t.Errorf("%d findings, %v", len(found), err)
	}
}
