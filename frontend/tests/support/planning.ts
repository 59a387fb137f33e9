import { expect, type Page } from "@playwright/test";
import type { Draft } from "../../src/api/generated";
import type { App } from "./app";
import { file } from "./board";
import { fix } from "./world";

export const says = (when: string | string[], submit: object, more: object = {}) => ({
  when,
  turns: [[{ submit }]],
  ...more,
});

export const questions = [
  {
    id: "Q1",
    text: "Which currency?",
    why: "It sets the format.",
    form: "single",
    options: ["Euro", "Dollar"],
    recommended: ["Euro"],
  },
  {
    id: "Q2",
    text: "What else is on it?",
    why: "Each adds a line.",
    form: "multiple",
    options: ["Date", "Tax", "Logo"],
    recommended: ["Date"],
  },
  { id: "Q3", text: "What is its heading?", why: "Customers read it first.", form: "text", recommended: ["Receipt"] },
  {
    id: "Q4",
    text: "Which dollar?",
    why: "The symbols differ.",
    form: "single",
    options: ["US", "Canadian"],
    recommended: ["US"],
    when: { question: "Q1", option: "Dollar" },
  },
  {
    id: "Q5",
    text: "Is it kept?",
    why: "Keeping it needs storage.",
    form: "single",
    options: ["No", "Yes"],
    recommended: ["No"],
  },
];

export const spec = {
  full_answers: questions.map(({ id, recommended }) => ({ question: id, answer: recommended[0] })),
  problem: "Customers get no receipt.",
  in_scope: ["A plain text receipt"],
  out_of_scope: ["Email"],
  stories: [
    {
      title: "A customer gets a receipt",
      criteria: [
        { id: "AC1", text: "The total is 3." },
        { id: "AC2", text: "A receipt shows it." },
      ],
    },
  ],
  edge_cases: [],
  technical_direction: "Write receipt.txt.",
  test_intent: "A shell check.",
  risks: [],
};

const beads = [
  {
    id: 1,
    title: "Correct the total",
    description: "Make it 3.",
    criteria: ["AC1"],
    after: [],
    checks: ["grep -qx 3 total.txt"],
  },
  {
    id: 2,
    title: "Write the receipt",
    description: "Add receipt.txt.",
    criteria: ["AC2"],
    after: [1],
    checks: ["test -f receipt.txt"],
  },
];

const usual = [
  says("# Qualify", {
    kind: "feature",
    depth: "standard",
    reason: "It adds behaviour.",
    criteria: ["The total is 3."],
    files: [{ path: "total.txt", excerpt: "2", relevance: "high", reason: "It holds the total." }],
  }),
  says("# Draft the interview", { questions }),
  says("# Audit the interview", { questions: [] }),
  says("# Draft the spec", spec),
  says("# Revise the spec", {
    document: { ...spec, edge_cases: ["A refund shows a minus sign."] },
    changes: [{ what: "Decided refunds." }],
  }),
  says("# Audit the", { gaps: [] }),
  says("# Draft the blueprint", { beads }),
  says("# Expand", {
    beads: [
      { id: 1, files: ["total.txt"], labels: [] },
      { id: 2, files: ["receipt.txt"], labels: [] },
    ],
  }),
  says("# Review", { summary: "Both criteria are met.", findings: [] }),
  {
    when: "# Build bead 2",
    turns: [[{ write: { path: "receipt.txt", text: "3\n" } }, { submit: { summary: "Added it." } }]],
  },
  { turns: [fix] },
];

/** plan plays a ticket that stops at these gates, and opens it. The given runs come before the usual ones. */
export async function plan(app: App, gates: string, runs: object[] = [], draft: Partial<Draft> = {}) {
  await app.project();
  app.agent({ models: ["a", "b", "c", "d"], runs: [...runs, ...usual] });
  const key = await file(app, "Print a receipt", {
    kind: "auto",
    depth: "auto",
    lane: "auto",
    overrides: { gates },
    ...draft,
  });
  await app.call("Act", { key, action: "play" });
  await app.open({ view: "ticket", key });
  return key;
}

export const question = (page: Page, text: string) => page.getByRole("group", { name: text });
export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const view = (page: Page) => page.getByRole("tabpanel");
export const problems = (page: Page) => page.getByRole("status", { name: "Problems" });
export const expectVersion = (page: Page, number: number) =>
  expect(view(page).getByText(`Version ${number}`, { exact: true })).toBeVisible();
