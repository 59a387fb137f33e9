//go:build !windows

package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Where keys, tokens, cookies and the sockets that act with the user's authority are kept.
const (
	homeSecrets = `.ssh .gnupg .netrc .git-credentials .git-credential-cache .cache/git/credential .password-store .pki
		.aws .azure .kube .docker .oci .boto .s3cfg .vault-token .terraform.d/credentials.tfrc.json .terraformrc .pulumi
		.fly .wrangler .sentryclirc .pgpass .my.cnf .colima .lima .orbstack .rd/docker.sock .1password
		.npmrc .yarnrc.yml .pypirc .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml
		.gradle/gradle.properties .composer/auth.json .bundle/config .nuget/NuGet .cache/huggingface/token
		.Xauthority .ICEauthority .dbus .mozilla .thunderbird .var/app snap/firefox snap/chromium
		.bash_history .zsh_history Library/Keychains Library/Cookies Library/Safari Library/Containers`
	configSecrets = `gh hub glab-cli git/credentials github-copilot gcloud doctl op sops rclone containers/auth.json
		configstore composer/auth.json pypoetry/auth.toml pnpm/rc google-chrome chromium microsoft-edge BraveSoftware`
	dataSecrets   = `keyrings kwalletd python_keyring uv/credentials fish/fish_history`
	systemSecrets = `/run/user /run/dbus /run/secrets /run/credentials /run/systemd/private /run/screen
		/var/run/docker.sock /run/docker /run/containerd /run/podman /run/libvirt /run/snapd.socket
		/var/lib/lxd/unix.socket /var/snap/lxd/common/lxd/unix.socket /var/lib/incus/unix.socket
		/tmp/.X11-unix /tmp/.ICE-unix /mnt/wslg`
	// secretVariables hold a path, or the address of a socket.
	secretVariables = `XDG_RUNTIME_DIR SSH_AUTH_SOCK GNUPGHOME XAUTHORITY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS TMUX
		DOCKER_HOST DOCKER_CONFIG GH_CONFIG_DIR KUBECONFIG AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS
		CLOUDSDK_CONFIG NETRC NPM_CONFIG_USERCONFIG`
)

func secretPaths() []string {
	home, _ := os.UserHomeDir()
	paths := strings.Fields(systemSecrets)
	add := func(folder, names string) {
		for name := range strings.FieldsSeq(names) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	add(home, homeSecrets)
	add(filepath.Join(home, ".config"), configSecrets)
	add(os.Getenv("XDG_CONFIG_HOME"), configSecrets)
	add(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), dataSecrets)
	add(filepath.Join(home, "Library", "Application Support"), "Google/Chrome Firefox BraveSoftware")
	for name := range strings.FieldsSeq(secretVariables) {
		address := strings.TrimPrefix(strings.TrimPrefix(os.Getenv(name), "unix://"), "unix:path=")
		path, _, _ := strings.Cut(address, ",")
		// Containers set XDG_RUNTIME_DIR to the home folder, and tools set a file to /dev/null to do without it.
		if !within(home, filepath.Clean(path)) && path != os.DevNull {
			paths = append(paths, path)
		}
	}
	return paths
}
