//go:build !linux

package control

func unmapProgram() {}
