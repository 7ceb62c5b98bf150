// Runs the projector's page: plays one game after another, and reveals the final at a key.
import { keepCurrent, refresh } from "./morph.ts";

/** As the server's `pages::show` gives it. */
interface Programme {
  games: string[];
  has_caption: boolean;
  controls: { next: number; end_of_round: number; is_preview: boolean; csrf: string } | null;
}

/** A game that has not ended by then, or that does not load, makes way for the next. */
const LONGEST_GAME_MS = 40_000;
/** How long the end of a game stays on the screen. */
const HOLD_MS = 4000;
const WATCH_INTERVAL_MS = 200;
/** A presenter's remote sends the last two. */
const ONWARD_KEYS = [" ", "Enter", "ArrowRight", "PageDown"];

/** The game on the screen. Each has a frame of its own, so hours of them leave nothing behind. */
let current: { url: string; frame: HTMLIFrameElement; leaveAt: number } | null = null;
/** The games that have been shown, the latest last. */
let shown: string[] = [];
/** The meeting whose game the organiser has asked for. */
let previewed: number | null = null;
let queue = Promise.resolve();

function programme(): Programme {
  return JSON.parse(document.querySelector<HTMLElement>("[data-show]")?.dataset.show ?? "");
}

/** One task at a time, so that a late answer never undoes a later one. */
function inTurn(task: () => Promise<void>): Promise<void> {
  const outcome = queue.then(task);
  queue = outcome.catch(() => {});
  return outcome;
}

async function update(): Promise<void> {
  const url = previewed === null ? "/show" : `/show?meeting=${previewed}`;
  await refresh(url, ["#masthead", "#caption", "#side", "#keys"]);
  const { games, has_caption, controls } = programme();
  if (!controls?.is_preview) previewed = null;
  if (!current || (has_caption && !games.includes(current.url))) playNext();
}

/** Of the programme's games, that which has waited longest. */
function playNext(): void {
  const { games } = programme();
  shown = shown.filter((it) => games.includes(it));
  const url = games.find((it) => !shown.includes(it)) ?? shown.shift();
  if (url === undefined) return;
  shown.push(url);
  const frame = Object.assign(document.createElement("iframe"), {
    src: url,
    title: "A game",
    // The keys must stay with this page.
    inert: true,
  });
  document.querySelector("#screen")?.replaceChildren(frame);
  current = { url, frame, leaveAt: performance.now() + LONGEST_GAME_MS };
}

async function reveal(meetings: number, csrf: string): Promise<void> {
  const response = await fetch("/api/v1/final/reveal", {
    method: "POST",
    headers: { "x-csrf-token": csrf },
    body: JSON.stringify({ meetings }),
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
}

/** The first press plays the next meeting's game on this screen only. Its end, or a second, reveals it. */
async function goOn(toEndOfRound: boolean): Promise<void> {
  const { controls } = programme();
  if (!controls) return;
  if (toEndOfRound) await reveal(controls.end_of_round, controls.csrf);
  else if (controls.is_preview) await reveal(controls.next, controls.csrf);
  else previewed = controls.next;
  await update();
}

function watch(): void {
  if (!current) return;
  const viewer = current.frame.contentDocument?.querySelector<HTMLElement>("[data-viewer]");
  if (viewer?.dataset.ended === "true" || viewer?.dataset.state === "error") {
    current.leaveAt = Math.min(current.leaveAt, performance.now() + HOLD_MS);
  }
  if (performance.now() < current.leaveAt) return;
  const { controls } = programme();
  if (!controls?.is_preview) {
    playNext();
    return;
  }
  // The game stays while its result is read.
  current.leaveAt = performance.now() + HOLD_MS;
  inTurn(() => reveal(controls.next, controls.csrf).then(update)).catch(() => {});
}

addEventListener("keydown", (event) => {
  const toEndOfRound = event.key.toLowerCase() === "r";
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (!isPlain || !(toEndOfRound || ONWARD_KEYS.includes(event.key))) return;
  event.preventDefault();
  // The next update says so if the server has gone.
  inTurn(() => goOn(toEndOfRound)).catch(() => {});
});
playNext();
setInterval(watch, WATCH_INTERVAL_MS);
void keepCurrent(() => inTurn(update));
