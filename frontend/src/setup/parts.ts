import type { Commands } from "../api/generated";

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
  variables: { title: "Variables", noun: "variable", about: "Your own, passed on to commands and building agents." },
  files: { title: "Files", noun: "file", about: "Hidden files of yours that they may read." },
  sockets: {
    title: "Sockets",
    noun: "socket",
    about: "Docker's opens the sandbox: whoever reaches it controls your whole machine.",
  },
} as const;

/** The parts that let something into the sandbox. Few plans have any. */
export const openings = ["variables", "files", "sockets"] as const;

/** laidOver says that the settings have taken the place of a part of the plan. */
export const laidOver = (current: Commands, own: Commands, part: keyof Commands) =>
  JSON.stringify(current[part]) !== JSON.stringify(own[part]);

export const EXCLUSIVE = "Only one exclusive check runs at a time, as a shared database needs.";
