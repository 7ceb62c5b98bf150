// Brings the server's page `/editor` to life.

import { html } from "../ui/dom.ts";
import { Code } from "./code.ts";
import { Draft } from "./draft.ts";
import { Outcome } from "./outcome.ts";
import { Server } from "./server.ts";

interface Settings {
  file: string;
  starter: string;
  /** The text of the last upload. */
  submitted: string | null;
  /** Names this user's draft in this contest. */
  key: string;
  csrf: string;
}

const find = <E extends HTMLElement>(id: string) => document.querySelector<E>(`#${id}`);

function part(id: string): HTMLElement {
  const element = find(id);
  if (!element) throw new Error(`the page has no ${id}`);
  return element;
}

const randomWords = (count: number) => Array.from(crypto.getRandomValues(new Uint32Array(count)));

const settings: Settings = JSON.parse(
  document.querySelector<HTMLElement>("[data-editor]")?.dataset.editor ?? "",
);
const server = new Server(settings.csrf);
const draft = new Draft(settings.key, part("saved"));
const code = new Code(part("code"), {
  file: settings.file,
  text: draft.read() ?? settings.submitted ?? settings.starter,
  onChange: (text) => {
    draft.write(text);
    offerRestoring();
  },
  onRun: () => find("try")?.click(),
});
const outcome = new Outcome(part("outcome"), code);
draft.follow((text) => code.replace(text));

let latest: { what: string } | null = null;
let isSubmitting = false;

/** Runs a task unless the same is under way. A try gives way to any later task, and a submission to none. */
async function perform(what: string, waiting: string, task: () => Promise<() => void>) {
  if (isSubmitting || latest?.what === what) return;
  const own = { what };
  latest = own;
  outcome.waitFor(waiting);
  const show = await task().catch((error) => () => outcome.ofError(error));
  if (latest !== own) return;
  [latest, isSubmitting] = [null, false];
  show();
}

let position = 0;

function play(): void {
  const [source, opponent] = [code.text, find<HTMLSelectElement>("opponent")?.value ?? null];
  void perform(JSON.stringify(["try", source, opponent]), "Playing…", async () => {
    if (!find<HTMLInputElement>("same-start")?.checked) [position = 0] = randomWords(1);
    const tried = await server.play({ source, opponent, position });
    return () => {
      outcome.ofTry(tried);
      if (tried.status !== "played") return;
      const fault = tried.game.seats[tried.seat]?.fault;
      const src = `/editor/game${fault ? `#tick=${fault.tick}` : ""}`;
      part("game").replaceChildren(html("iframe", { src, title: "Your last try" }));
    };
  });
}

/** An upload that has no verdict yet. To send it again, after a lost answer, makes no new version. */
let unanswered: { what: string; once: string } | null = null;

function submit(): void {
  const [source, name] = [code.text, find<HTMLInputElement>("entry-name")?.value ?? ""];
  const what = JSON.stringify(["submit", source, name]);
  void perform(what, "Submitting… You can try again once the bot has been checked.", async () => {
    isSubmitting = true;
    if (unanswered?.what !== what) unanswered = { what, once: randomWords(8).join("-") };
    const upload = await server.upload(new File([source], settings.file), name, unanswered.once);
    const submission = await server.verdict(upload);
    unanswered = null;
    settings.submitted = source;
    offerRestoring();
    if (submission.status === "accepted") {
      const { id, version } = submission;
      find("opponent")?.append(html("option", { value: id }, `Your version ${version}`));
    }
    return () => outcome.ofSubmission(submission);
  });
}

function open(text: string | null, what: string): void {
  if (text === null || text === code.text) return;
  if (confirm(`Replace your draft with ${what}?`)) code.replace(text);
}

/** The last submission may be newer than the draft, if it came from another browser. */
function offerRestoring(): void {
  part("restore").hidden = settings.submitted === null || settings.submitted === code.text;
}

offerRestoring();
find("try")?.addEventListener("click", play);
find("submit")?.addEventListener("click", ({ detail }) => detail <= 1 && submit());
part("reset").addEventListener("click", () => open(settings.starter, "the starter bot"));
part("restore").addEventListener("click", () => open(settings.submitted, "your last submission"));
