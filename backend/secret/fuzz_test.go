package secret

import (
	"slices"
	"strings"
	"testing"
)

func FuzzNoEarlierLineHidesAKey(f *testing.F) {
	f.Add("diff --git a/a b/a\n--- a/a\n+++ \"b/a\\303\\251\"\n@@ -1 +1,2 @@\n-old\n+new\n\\ No newline at end of file")
	f.Add("Binary files a/a and b/a differ\n@@@ -1 -1 +1 @@@\n++both")
	key := "ghp_" + "R7mK2xQ9vLp4Zt8Wb1Nc" + "6Yd3Hf5Js0Ga9UeX"
	f.Fuzz(func(t *testing.T, earlier string) {
		findings, err := ScanPatch(strings.NewReader(earlier + "\ndiff --git a/last.js b/last.js\n+++ b/last.js\n@@ -0,0 +1 @@\n+" + key + "\n"))
		if err == nil && !slices.ContainsFunc(findings, func(found Finding) bool { return found.File == "last.js" }) {
			t.Errorf("the key was missed: %v", findings)
		}
	})
}
