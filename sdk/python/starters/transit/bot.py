"""A transit bot that takes the delivery that pays most for its length, and buys a right-of-way."""

from math import inf
from typing import Literal, TypedDict, cast

from arena import Json, Start, log, serve

# The cash that a right-of-way must leave. With less, fares are a risk; with more, it is too late.
RESERVE = range(10, 40)


class Constants(TypedDict):
    right_of_way_price: int


class Junction(TypedDict):
    segments: list[int]


class Segment(TypedDict):
    ends: list[int]
    length: int


class Setup(TypedDict):
    constants: Constants
    junctions: list[Junction]
    segments: list[Segment]


class Offer(TypedDict):
    junction: int
    payoff: int


class DestinationQuestion(TypedDict):
    type: Literal["destination"]
    offers: list[Offer]


class SegmentQuestion(TypedDict):
    type: Literal["segment"]
    segments: list[int]
    moves_left: int


class PurchaseQuestion(TypedDict):
    type: Literal["purchase"]
    routes: list[int]
    right_of_way: bool


class SaleQuestion(TypedDict):
    type: Literal["sale"]
    routes: list[int]


class Player(TypedDict):
    junction: int


class View(TypedDict):
    question: DestinationQuestion | SegmentQuestion | PurchaseQuestion | SaleQuestion
    cash: int
    players: list[Player]


class Courier:
    def __init__(self, start: Start) -> None:
        if start.game != "transit":
            raise ValueError(f"this bot plays transit, but the game is {start.game}")
        self.seat, self.setup = start.seat, cast(Setup, start.setup)

    def greet(self) -> Json:
        return {}

    def respond(self, tick: int, view: Json, events: list[Json]) -> Json:
        for event in events:
            if event["type"] == "arrived":
                log(f"earned {event['payoff']} at junction {event['junction']}")
        action = self.decide(cast(View, view))
        return {"actions": [action]} if action else {}

    def decide(self, view: View) -> Json | None:
        question = view["question"]
        if question["type"] == "destination":
            distances = self.distances_from(view["players"][self.seat]["junction"])
            best = max(question["offers"], key=lambda it: it["payoff"] / distances[it["junction"]])
            return {"type": "destination", "junction": best["junction"]}
        if question["type"] == "purchase":
            reserve = view["cash"] - self.setup["constants"]["right_of_way_price"]
            if question["right_of_way"] and reserve in RESERVE:
                return {"type": "buy_right_of_way"}
        # With no action, the conductor decides.
        return None

    def distances_from(self, start: int) -> list[float]:
        """Each junction's shortest distance. One is queued again when a shorter way is found."""
        junctions, segments = self.setup["junctions"], self.setup["segments"]
        distances = [inf] * len(junctions)
        distances[start] = 0
        queue = [start]
        for junction in queue:
            for index in junctions[junction]["segments"]:
                distance = distances[junction] + segments[index]["length"]
                for end in segments[index]["ends"]:
                    if distance < distances[end]:
                        distances[end] = distance
                        queue.append(end)
        return distances


if __name__ == "__main__":
    serve(Courier)
