//go:build production || dev

package app

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// WebKit loads the whole graphics driver into the window's process, only to ask for a device that it will not use.
// EGL looks for drivers once, so it is shown none now. The web process, which must have one, looks for itself.
static void spare_graphics_driver(void) {
	const char *drivers = "__EGL_VENDOR_LIBRARY_FILENAMES";
	const int extensions = 0x3055;
	if (getenv(drivers) || getenv("WEBKIT_DISABLE_DMABUF_RENDERER") || getenv("GDK_GL")) return;
	setenv(drivers, "", 0);
	void *egl = dlopen("libEGL.so.1", RTLD_LAZY);
	const char *(*query)(void *, int) = egl ? dlsym(egl, "eglQueryString") : NULL;
	if (query) query(NULL, extensions);
	unsetenv(drivers);
}

// GTK and WebKit take these from the environment alone, which is safe to change only before any thread starts.
// The user's own values win. Go reads the environment that the process was given, so agents and commands inherit none.
__attribute__((constructor)) static void tune_webkit(void) {
	spare_graphics_driver();
	// The CPU paints the page, so neither needs to try out what the graphics driver can do.
	setenv("GDK_GL", "disable", 0);
	setenv("WEBKIT_DISABLE_DMABUF_RENDERER", "1", 0);

	// The optimising compiler waits for code that is really hot. Drawing a board is over before it would pay.
	setenv("JSC_thresholdForOptimizeAfterWarmUp", "30000", 0);
	setenv("JSC_thresholdForOptimizeAfterLongWarmUp", "30000", 0);
	setenv("JSC_thresholdForOptimizeSoon", "30000", 0);
}
*/
import "C"
