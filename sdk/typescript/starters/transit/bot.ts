// A bot that takes the delivery that pays most for its length, and buys a right-of-way.
// arena/transit.ts has the types of the messages, and the path finder.
import { distancesFrom, run } from "#arena/transit";

// The cash that a right-of-way must leave. With less, fares are a risk; with more, it is too late.
const MIN_RESERVE = 10;
const MAX_RESERVE = 39;

run(({ seat, setup }) => {
  // This function is called with every question. With no action, the conductor decides.
  return ({ view, events }) => {
    for (const event of events) {
      if (event.type === "arrived") {
        console.log(`earned ${event.payoff} at junction ${event.junction}`);
      }
    }
    const { question } = view;
    switch (question.type) {
      case "destination": {
        const distanceTo = distancesFrom(setup, view.players[seat]?.junction ?? 0);
        const [first, second] = question.offers;
        const isSecondBetter =
          second.payoff / distanceTo(second.junction) > first.payoff / distanceTo(first.junction);
        return { type: "destination", junction: (isSecondBetter ? second : first).junction };
      }
      case "purchase": {
        const reserve = view.cash - setup.constants.right_of_way_price;
        const isTimely = MIN_RESERVE <= reserve && reserve <= MAX_RESERVE;
        return question.right_of_way && isTimely ? { type: "buy_right_of_way" } : undefined;
      }
      case "segment":
      case "sale":
        return undefined;
    }
  };
});
