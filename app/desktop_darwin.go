//go:build production || dev

package app

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework Foundation -framework UniformTypeIdentifiers
#import <Foundation/Foundation.h>

static int is_dark(void) {
	return [[[NSUserDefaults standardUserDefaults] stringForKey:@"AppleInterfaceStyle"] isEqualToString:@"Dark"];
}
*/
import "C"

// prepareDesktop reports whether the system is dark.
func prepareDesktop() (dark bool, err error) { return C.is_dark() != 0, nil }
