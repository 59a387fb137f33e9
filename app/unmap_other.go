//go:build !linux || !(production || dev)

package app

func unmapProgram() {}
