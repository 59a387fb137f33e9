//go:build production || dev

package app

/*
#include <stdlib.h>

// GTK and WebKit take these from the environment alone, which is safe to change only before any thread starts.
// The user's own values win. Go reads the environment that the process was given, so agents and commands inherit none.
__attribute__((constructor)) static void tune_webkit(void) {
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
