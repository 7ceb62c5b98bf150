import { inFull } from "../../text.ts";
import type { Prompt } from "../renderer.ts";
import type { Question, Scene } from "./types.ts";

export const money = (amount: number) => `${amount < 0 ? "−" : ""}$${inFull(Math.abs(amount))}`;

export const routeList = (routes: number[]) => routes.map((it) => `R${it}`).join(", ") || "None";

export function prompt({ round, turn, question }: Scene): Prompt | null {
  if (turn === null) return null;
  return { stage: `Round ${round}`, seat: turn, text: question ? asked(question) : "is deciding" };
}

function asked(question: Question): string {
  switch (question.type) {
    case "destination": {
      const offers = question.offers.map((it) => `${it.junction} (${money(it.payoff)})`);
      return `picks a destination: ${offers.join(" or ")}`;
    }
    case "segment":
      return `picks a segment, with ${counted(question.moves_left, "move")} left`;
    case "purchase": {
      const { length } = question.routes;
      const routes = length > 1 ? `one of ${length} routes` : routeList(question.routes);
      const wares = [length > 0 && routes, question.right_of_way && "a right-of-way"];
      return `may buy ${wares.filter(Boolean).join(" or ") || "nothing"}`;
    }
    case "sale":
      return "must sell a route";
  }
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
