// Package kernel stands in for a Linux that lacks a feature.
package kernel

import "github.com/spf13/cobra"

// Command runs a program that finds no Landlock.
func Command() *cobra.Command {
	return &cobra.Command{
		Use:                "without-landlock PROGRAM [ARG...]",
		Short:              "Run a program as on a Linux without Landlock",
		Args:               cobra.MinimumNArgs(1),
		DisableFlagParsing: true,
		RunE:               func(_ *cobra.Command, args []string) error { return withoutLandlock(args) },
	}
}
