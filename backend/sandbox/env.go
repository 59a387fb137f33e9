package sandbox

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// allowedVariables say where tools, proxies and certificates are, and how to show text. None is a credential.
const allowedVariables = `PATH HOME USER LOGNAME SHELL TERM COLORTERM NO_COLOR TZ LANG LANGUAGE LC_* LOCALE_ARCHIVE
	XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CONFIG_DIRS XDG_DATA_DIRS
	HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY
	SSL_CERT_FILE SSL_CERT_DIR NIX_SSL_CERT_FILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE NODE_EXTRA_CA_CERTS PIP_CERT
	GIT_SSL_CAINFO GIT_SSL_CAPATH CARGO_HTTP_CAINFO DENO_CERT NPM_CONFIG_CAFILE UV_NATIVE_TLS
	GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM GIT_EXEC_PATH
	GOROOT GOPROXY GOFLAGS GOPRIVATE GONOPROXY GONOSUMDB GOSUMDB GOINSECURE GOTOOLCHAIN GOEXPERIMENT CGO_*
	NPM_CONFIG_REGISTRY YARN_REGISTRY YARN_NPM_REGISTRY_SERVER COREPACK_NPM_REGISTRY NODE_PATH NVM_DIR NVM_BIN
	VOLTA_HOME FNM_DIR BUN_INSTALL PLAYWRIGHT_BROWSERS_PATH
	PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_FIND_LINKS PIP_TRUSTED_HOST UV_INDEX_URL UV_DEFAULT_INDEX PYENV_ROOT
	PYENV_VERSION CONDA_PREFIX RUSTUP_HOME RUSTUP_TOOLCHAIN RBENV_ROOT GEM_PATH ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR
	JAVA_HOME ANDROID_HOME ANDROID_SDK_ROOT DOTNET_ROOT SDKROOT DEVELOPER_DIR HOMEBREW_PREFIX
	CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH
	SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT OS USERNAME USERPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA
	PROGRAMDATA PROGRAMFILES* PROGRAMW6432 COMMONPROGRAMFILES* PROCESSOR_* NUMBER_OF_PROCESSORS`

// repositoryVariables would aim git at whichever repository the app was started from, as from a hook.
const repositoryVariables = `GIT_DIR GIT_WORK_TREE GIT_IMPLICIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_PREFIX
	GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_QUARANTINE_PATH GIT_NAMESPACE GIT_GRAFT_FILE
	GIT_SHALLOW_FILE GIT_CONFIG GIT_CONFIG_PARAMETERS GIT_DIFF_OPTS GIT_AUTHOR_DATE GIT_COMMITTER_DATE
	GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS GIT_LITERAL_PATHSPECS`

// cacheVariables each get a folder of the site's cache.
const cacheVariables = `XDG_CACHE_HOME GOCACHE GOMODCACHE GOPATH npm_config_cache npm_config_devdir PNPM_HOME
	YARN_CACHE_FOLDER YARN_GLOBAL_FOLDER COREPACK_HOME BUN_INSTALL_CACHE_DIR DENO_DIR PIP_CACHE_DIR UV_CACHE_DIR
	UV_PYTHON_INSTALL_DIR POETRY_CACHE_DIR CARGO_HOME GRADLE_USER_HOME NUGET_PACKAGES COMPOSER_CACHE_DIR
	BUNDLE_USER_CACHE CCACHE_DIR`

type environment map[string]string

func (c Command) environment() environment {
	env := environment{}
	dropped := strings.Fields(repositoryVariables)
	allowed := append(strings.Fields(allowedVariables), c.PassEnv...)
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if name != "" && !matches(dropped, name) && (c.Site == nil || matches(allowed, name)) {
			env.set(name, value)
		}
	}
	if c.Site != nil {
		env.addSite(c.Site)
	}
	if c.Dir != "" {
		env.set("PWD", c.Dir)
	}
	for name, value := range c.Env {
		env.set(name, value)
	}
	return env
}

func (env environment) addSite(site *Site) {
	if site.Temp != "" {
		for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
			env.set(name, site.Temp)
		}
	}
	if site.Cache != "" {
		for name := range strings.FieldsSeq(cacheVariables) {
			env.set(name, filepath.Join(site.Cache, strings.ToLower(name)))
		}
		// Go makes its module cache read-only, which would keep anyone from deleting the folder.
		env.set("GOFLAGS", strings.TrimSpace(env.get("GOFLAGS")+" -modcacherw"))
	}
	if site.Tools != "" {
		env.set("ROPEWALK_TOOLS", site.Tools)
		env.set("PATH", filepath.Join(site.Tools, "bin")+string(filepath.ListSeparator)+env.get("PATH"))
	}
	if registry := npmRegistry(); registry != "" && env.get("npm_config_registry")+env.get("NPM_CONFIG_REGISTRY") == "" {
		env.set("npm_config_registry", registry)
	}
	for name, value := range site.Env {
		env.set(name, value)
	}
}

// npmRegistry rescues the user's mirror from ~/.npmrc, which is hidden for the tokens in it.
func npmRegistry() string {
	home, _ := os.UserHomeDir()
	text, _ := os.ReadFile(filepath.Join(home, ".npmrc"))
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		name, value, _ := strings.Cut(line, "=")
		if strings.TrimSpace(name) == "registry" && !strings.Contains(value, "@") {
			return strings.Trim(value, " \t\r\n\"'")
		}
	}
	return ""
}

// matches ignores case, as Windows and the readers of proxy and npm variables do.
func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if prefix, wild := strings.CutSuffix(pattern, "*"); wild {
			return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
		}
		return strings.EqualFold(name, pattern)
	})
}

func (env environment) get(name string) string { return env[variableKey(name)] }
func (env environment) set(name, value string) { env[variableKey(name)] = value }

func variableKey(name string) string {
	if runtime.GOOS == "windows" {
		return strings.ToUpper(name)
	}
	return name
}

func (env environment) list() []string {
	list := make([]string, 0, len(env))
	for name, value := range env {
		list = append(list, name+"="+value)
	}
	slices.Sort(list)
	return list
}
