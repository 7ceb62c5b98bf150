"""Finds a game's actions by playing it at random, since no game declares them."""

from random import Random
from typing import Any

from .encodings import action_key, to_json
from .episode import Episode
from .host import Host

GAMES = 16
STEPS = 200
MOST_ACTIONS = 4096

Actions = dict[int | str, Any]


def survey(host: Host, seats: int) -> list[Any] | int | None:
    """The numbering for a `LegalEncoding`, or None if a view has no list `legal`."""
    rng, found, halfway, longest = Random(0), Actions(), None, 0
    for position in range(GAMES):
        if position == GAMES // 2:
            halfway = _in_order(found)
        episode, answers = Episode(host, [None] * seats, "survey", position), ["{}"] * seats
        for _ in range(STEPS):
            episode.step(answers)
            if episode.result is not None:
                break
            for seat, message in enumerate(episode.messages):
                if message is None:
                    continue
                legal = message["view"].get("legal") if isinstance(message["view"], dict) else None
                if not isinstance(legal, list):
                    episode.close()
                    return None
                found.update((action_key(it), it) for it in legal)
                longest = max(longest, len(legal))
                answers[seat] = to_json({"actions": rng.sample(legal, min(1, len(legal)))})
        episode.close()
    if not found:
        return None
    actions = _in_order(found)
    # If the later games still found new actions, no list of them can be trusted.
    return actions if actions == halfway and len(actions) <= MOST_ACTIONS else 2 * longest


def _in_order(found: Actions) -> list[Any]:
    numbers = sorted(key for key in found if isinstance(key, int))
    if numbers and len(numbers) == len(found) and numbers[0] >= 0 and numbers[-1] < MOST_ACTIONS:
        # Then each action is its own number.
        return list(range(numbers[-1] + 1))
    return numbers + [found[key] for key in sorted(key for key in found if isinstance(key, str))]
