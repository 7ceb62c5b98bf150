import { capitalised, inFull, messageOf } from "../text.ts";
import { button, html } from "../ui/dom.ts";
import type { Code } from "./code.ts";
import { type Seat, SignedOut, type Submission, type Tried } from "./server.ts";

/** How Python and the assembler name a line of the bot's own file. */
const PLACE = /((?:File "bot\.py", |bot\.py, |(?<=^|: ))line \d+)/m;
/** A step of a traceback that lies in the kit, with the lines that quote it. The log has those. */
const STEP_IN_KIT = /^( +)File "arena\/.*\n(\1 .*\n)*/gm;

/** The panel under the code, which says what came of the last button. */
export class Outcome {
  constructor(
    private readonly element: HTMLElement,
    private readonly code: Code,
  ) {}

  waitFor(task: string): void {
    this.code.clearErrors();
    this.show(false, html("p", {}, task));
  }

  ofTry(tried: Tried): void {
    if (tried.status !== "played") {
      const headline = tried.status === "refused" ? "Your bot does not load." : "No result.";
      this.failure(headline, tried.reason);
      return;
    }
    const { seats, reason } = tried.game;
    const own = seats[tried.seat];
    if (own?.fault?.tick === 0 && own.fault.message.startsWith("exited with status 0")) {
      const advice = "Keep the starter's last line, such as arena.run(choose). It plays the game.";
      this.failure("Your code ended without playing.", advice);
    } else if (own?.fault) {
      this.failure(`Your bot had a fault at tick ${own.fault.tick}.`, own.fault.message);
    } else if (own) {
      const why = html("bdi", {}, reason ? `${reason}.` : "");
      this.show(false, lead(placing(own, seats) + (reason ? ":" : "."), why), ...warnings(own));
    }
  }

  ofSubmission({ version, status, reason, notes }: Submission): void {
    if (status !== "accepted") {
      this.failure(`Version ${version} is ${status}, and does not play.`, reason ?? "");
      return;
    }
    const link = html("a", { href: "/me" }, "See how it does");
    const remarks = notes.map((note) => html("p", { class: "note" }, note));
    this.show(false, lead(`Version ${version} is accepted.`, link, "."), ...remarks);
  }

  ofError(error: unknown): void {
    const safe = "Your draft is still here.";
    if (error instanceof SignedOut) {
      const link = html("a", { href: "/editor" }, "Sign in again");
      this.show(true, lead("You are signed out.", link, ". Your draft will be waiting."));
    } else {
      this.show(true, lead(`${capitalised(messageOf(error))}.`, safe));
    }
  }

  /** Each mention of a line leads to it, and the last is marked in the code. */
  private failure(headline: string, message: string): void {
    let last: number | null = null;
    const parts = message
      .replace(STEP_IN_KIT, "")
      .split(PLACE)
      .map((part, index) => {
        if (index % 2 === 0) return part;
        const line = Number(part.split(" ").at(-1));
        last = line;
        return button({ class: "place" }, () => this.code.goTo(line), part);
      });
    this.show(true, lead(headline), html("p", { class: "reason" }, ...parts));
    // Python says what is wrong at the end.
    this.element.scrollTop = this.element.scrollHeight;
    if (last !== null) this.code.markError(last, message);
  }

  private show(isBad: boolean, ...content: HTMLElement[]): void {
    this.element.classList.toggle("bad", isBad);
    this.element.replaceChildren(...content);
  }
}

function lead(headline: string, ...rest: (Node | string)[]): HTMLElement {
  return html("p", {}, html("strong", {}, headline), " ", ...rest);
}

function placing(own: Seat, seats: Seat[]): string {
  if (seats.length === 1) return `Your bot scored ${inFull(own.score)}`;
  if (seats.every(({ rank }) => rank === own.rank)) return "A tie";
  if (seats.length > 2) return `Your bot has place ${own.rank} of ${seats.length}`;
  return own.rank === 1 ? "Your bot won" : "Your bot lost";
}

function warnings({ missed_ticks, rejected_actions }: Seat): HTMLElement[] {
  const counts = [
    ["Ticks that it missed for lack of fuel", missed_ticks],
    ["Actions that the game rejected", rejected_actions],
  ] as const;
  return counts
    .filter(([, count]) => count > 0)
    .map(([what, count]) => html("p", {}, `${what}: ${inFull(count)}. The log shows them.`));
}
