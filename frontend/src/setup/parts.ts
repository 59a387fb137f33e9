/** The parts of a plan that are plain lists. */
export const lists = {
  inputs: {
    title: "Workspace inputs",
    noun: "input",
    about: "Ignored files, copied from your checkout and never committed.",
  },
  setup: { title: "Setup steps", noun: "step", about: "They ready each fresh worktree, in order." },
  probes: { title: "Probes", noun: "probe", about: "They fail if setup has left a tool missing." },
  hook_checks: {
    title: "Hook checks",
    noun: "hook check",
    about: "They stand in for the git hooks before the final commit.",
  },
  teardown: { title: "Teardown", noun: "teardown step", about: "It stops what setup started." },
} as const;

export const EXCLUSIVE = "Only one exclusive check runs at a time, as a shared database needs.";
