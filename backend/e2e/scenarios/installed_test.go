//go:build unix

package scenarios

import (
	"context"
	"os"
	"os/exec"
	"strings"
)

// release builds this checkout's Linux packages into $WORK/dist, and serves its last commit as $WORK/ropewalk.git.
// A build inside the story then finds Go's and npm's registries where this machine does.
func (s story) release([]string) {
	outside := func(script string) string {
		command := exec.CommandContext(context.Background(), "sh", "-ec", script, s.work)
		command.Dir, command.Stderr = "../../..", s.Stderr()
		printed, err := command.Output()
		s.Check(err)
		return strings.TrimSpace(string(printed))
	}
	outside(`make package-linux VERSION=1.2.3 >&2; mkdir "$0/dist"; mv build/dist/ropewalk?1.2.3[-_]* "$0/dist"
		git init -q --bare -b main "$0/ropewalk.git"; git push -q "$0/ropewalk.git" HEAD:refs/heads/main HEAD:refs/tags/v0.5.6`)
	for name, script := range map[string]string{"GOPROXY": "go env GOPROXY", "GOSUMDB": "go env GOSUMDB", "NPM_CONFIG_REGISTRY": "npm config get registry"} {
		s.setenv(name, outside(script))
	}
	for _, name := range []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"} {
		s.setenv(name, os.Getenv(name))
	}
}
