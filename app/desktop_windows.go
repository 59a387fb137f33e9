//go:build production || dev

package app

import "golang.org/x/sys/windows/registry"

// prepareDesktop reports whether the system is dark.
func prepareDesktop() (dark bool, err error) {
	if key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Themes\Personalize`, registry.QUERY_VALUE); err == nil {
		light, _, err := key.GetIntegerValue("AppsUseLightTheme")
		dark = err == nil && light == 0
		_ = key.Close()
	}
	return dark, nil
}
