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
  onChange: (text) => draft.write(text),
  onRun: () => find("try")?.click(),
});
const outcome = new Outcome(part("outcome"), code);
draft.follow((text) => code.replace(text));

let latest: { what: string } | null = null;

/** Runs a task unless the same is under way. Only the latest task's end is shown. */
async function perform(what: string, waiting: string, task: () => Promise<() => void>) {
  if (latest?.what === what) return;
  const own = { what };
  latest = own;
  outcome.waitFor(waiting);
  const show = await task().catch((error) => () => outcome.ofError(error));
  if (latest !== own) return;
  latest = null;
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
  void perform(what, "Submitting…", async () => {
    if (unanswered?.what !== what) unanswered = { what, once: randomWords(8).join("-") };
    const upload = await server.upload(new File([source], settings.file), name, unanswered.once);
    const submission = await server.verdict(upload);
    if (unanswered?.what === what) unanswered = null;
    return () => outcome.ofSubmission(submission);
  });
}

function reset(): void {
  if (code.text === settings.starter) return;
  if (confirm("Replace your draft with the starter bot?")) code.replace(settings.starter);
}

find("try")?.addEventListener("click", play);
find("submit")?.addEventListener("click", ({ detail }) => detail <= 1 && submit());
find("reset")?.addEventListener("click", reset);
