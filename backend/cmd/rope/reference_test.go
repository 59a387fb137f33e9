package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"gotest.tools/v3/assert"
	"gotest.tools/v3/golden"
)

func TestReference(t *testing.T) {
	root := (&cli{}).root()
	var page strings.Builder
	page.WriteString("<!-- `make reference` writes this page from backend/cmd/rope. -->\n\n# Commands\n\n" +
		"[Command line](../cli.md) explains JSON, exit status and the one engine. Every command takes these flags:\n\n")
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { fmt.Fprintf(&page, "- %s\n", describe(flag)) })
	for _, group := range root.Groups() {
		fmt.Fprintf(&page, "\n## %s\n\n| Command | Does | Flags |\n|---|---|---|\n", group.ID)
		for _, command := range root.Commands() {
			if command.GroupID == group.ID {
				list(&page, command)
			}
		}
	}
	path, err := filepath.Abs("../../../docs/reference/commands.md")
	assert.NilError(t, err)
	golden.Assert(t, page.String(), path, "run make reference")
}

func list(page *strings.Builder, command *cobra.Command) {
	var flags []string
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, describe(flag)) })
	cell := strings.NewReplacer("|", `\|`).Replace
	fmt.Fprintf(page, "| `%s %s` | %s | %s |\n", command.Parent().CommandPath(), cell(command.Use), command.Short, cell(strings.Join(flags, "<br>")))
	for _, child := range command.Commands() {
		list(page, child)
	}
}

func describe(flag *pflag.Flag) string {
	value, usage := pflag.UnquoteUsage(flag)
	if value != "" && !strings.Contains(flag.Usage, "`") {
		value = "VALUE"
	}
	name := strings.TrimSpace("--" + flag.Name + " " + value)
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	return fmt.Sprintf("`%s`: %s", name, usage)
}
