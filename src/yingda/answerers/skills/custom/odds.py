"""How much each kind of evidence counts. The weights are the same for every skill.

`scripts/fit_odds.py` fits them to the tuned robots of `benchmarks/dialogues`, and writes `odds.json`.
"""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("odds.json")
FIRST_LOOK, SECOND_LOOK = "first look", "second look"
_WEIGHTS = msgspec.json.decode(FILE.read_bytes(), type=dict[str, dict[str, float]])


def log_odds(look: str, features: Mapping[str, float]) -> float:
    return weighed(_WEIGHTS[look], features)


def weighed(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def chances(candidates: Sequence[float]) -> list[float]:
    """From each candidate's log-odds, the chance that it is what was meant. The rest is the chance that none is."""
    odds = list(map(math.exp, candidates))
    return [each / (1 + sum(odds)) for each in odds]
