"""What a custom skill says."""

import random
import re
from collections.abc import Mapping, Sequence

from yingda.answerers.skills.custom.definition import Intent, SlotRule
from yingda.answerers.skills.custom.samples import plainest
from yingda.base.meaning import Match
from yingda.nlu.entities import Words
from yingda.nlu.gist import NOTIONS
from yingda.nlu.lexicon import disjoint
from yingda.nlu.phrasebook import TALK
from yingda.nlu.utterance import core

MOST_CHOICES = 50
PLACEHOLDER = re.compile(r"\{([\w.#-]+)\}")


def spoken(match: Match) -> dict[str, str]:
    """Each slot's canonical value. A time is given as it was said, since its canonical form is JSON."""
    return {
        each.name: each.value if each.norm is None or each.norm.startswith("{") else each.norm for each in match.slots
    }


def worded(choices: Sequence[str], match: Match) -> str:
    """One of `choices`, with slots put in."""
    values = spoken(match)
    # A wording whose slots are all there is better than one with a hole in it.
    whole = [choice for choice in choices if values.keys() >= set(PLACEHOLDER.findall(choice))]
    return PLACEHOLDER.sub(lambda blank: values.get(blank[1], ""), random.choice(whole or choices))


def doing(intent: Intent, values: Mapping[str, str]) -> str:
    """A few words for what the intent does, from its own sentences unless it names them."""
    if intent.doing:
        return PLACEHOLDER.sub(lambda blank: values.get(blank[1], ""), intent.doing)
    own = [each for each in intent.examples if {blank.name for blank in each.blanks} <= values.keys()]
    sources = [*intent.templates[:20], *sorted(own, key=lambda each: len(each.source))[:1], *intent.examples[:1]]
    words = next(filter(None, (plainest(each, values) for each in sources)), intent.name)
    return words[slice(*core(words))].removeprefix("我想要").removeprefix("我要").removeprefix("我想")


def doubt(intent: Intent, words: str) -> str:
    """`words` are what the intent is `doing`."""
    has_a_verb = any(word.kind in ("deed", "weak_deed") for word in NOTIONS.read(words).words)
    is_a_deed = intent.doing or (has_a_verb and not TALK.regex("no_deed").search(words))
    if not is_a_deed and _is_a_name_for_it(intent.name):  # 叫保洁 says more than an example's 饮料洒了.
        return f"您是要{intent.name}吗？"
    words = words.removeprefix("来") if is_a_deed and not intent.doing else words
    if words.endswith("吗"):
        return f"您是想问“{words}”？"
    return f"您是要{words}吗？" if is_a_deed else f"您是说“{words}”吗？"


def _is_a_name_for_it(name: str) -> bool:
    return (
        not name.isascii()
        and name.isalpha()
        and any(word.kind in ("deed", "weak_deed") for word in NOTIONS.read(name).words)
    )


def choices(lists: Sequence[Words], question: str) -> list[str]:
    """Those that the question names come first, in its order, so that 第一个 means what was heard."""
    listed = [word for each in lists for word in each.canonical[:MOST_CHOICES]]
    places = {
        hit.canonical: hit.begin for each in lists for hit in disjoint(each.lexicon.find(question, by_sound=False))
    }
    # A question may shorten them: 个人、对公还是理财业务？
    places = {word: question.index(word[:2]) for word in listed if question.count(word[:2]) == 1} | places
    return list(dict.fromkeys([*sorted(places, key=places.__getitem__), *listed] if len(places) > 1 else listed))


def refusal(rule: SlotRule, value: str) -> str:
    """Why a slot cannot have this value; empty if it can."""
    if rule.pattern and not re.fullmatch(rule.pattern, value):
        return f"{value}好像不对。"
    if (rule.least is None or float(value) >= rule.least) and (rule.most is None or float(value) <= rule.most):
        return ""
    if rule.least is None or rule.most is None:
        return f"不能超过{rule.most:.12g}。" if rule.least is None else f"不能少于{rule.least:.12g}。"
    return f"要在{rule.least:.12g}到{rule.most:.12g}之间。"
