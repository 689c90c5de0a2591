"""Which slot of an intent each value in a sentence belongs to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from yingda.answerers.skills.custom.definition import Intent
from yingda.answerers.skills.custom.habits import CODE_FIGURES, habits_of, side_of
from yingda.answerers.skills.custom.values import SlotValues
from yingda.answerers.skills.custom.wording import refusal
from yingda.nlu.dialogue import PHRASES
from yingda.nlu.entities import DATETIME, NUMBERS
from yingda.nlu.lexicon import Hit
from yingda.nlu.quantities import Quantity
from yingda.nlu.template_search import Filled
from yingda.nlu.templates import Sample
from yingda.nlu.utterance import Span

# How well a value fits a slot.
_OWN_UNIT, _LIKE_UNIT, _CUED, _ASKED = 3.0, 2.0, 3.5, 2.0
_WINDOW = 5
_NO_ROOMS = ("楼", "层", "岁")


_Number = tuple[Quantity, dict[str, float]]
"""With how well it fits each slot."""


class Filling(NamedTuple):
    slots: list[Filled]
    explained: list[Span]
    strays: list[Span]
    """Values that belong to no slot, or that are a second one for it."""


class _Value(NamedTuple):
    hit: Hit[str]
    span: Span
    """With its unit."""
    fits: dict[str, float]
    harmless: bool = False
    """It may go to no slot: an article, today's date, or a number in the reason."""


class Filler:
    def __init__(self, intent: Intent, samples: Sequence[Sample]) -> None:
        self._rules = intent.slots
        self.habits = habits_of(intent, samples)

    def fill(self, values: SlotValues, asked: str = "", had: Mapping[str, str] = {}) -> Filling:
        """`asked` is the slot that was asked for, and `had` are the values that it has so far."""
        filling = Filling([], [], [])
        found = list(self._values(values, asked, had))
        dropped = [each for each in found if _is_given_up(each, found, values.text)]
        filling.explained.extend(each.span for each in dropped)
        kept = [each for each in found if each not in dropped]
        for value in sorted(kept, key=lambda each: -max(each.fits.values(), default=0)):
            if free := [name for name in value.fits if all(each.name != name for each in filling.slots)]:
                filling.slots.append(Filled(max(free, key=value.fits.__getitem__), value.hit))
            elif not value.harmless and not any(
                each.hit[3] == value.hit[3] or each.hit[:2] == value.hit[:2] for each in filling.slots
            ):
                filling.strays.append(value.span)
                continue
            filling.explained.append(value.span)
        filling.slots.sort(key=lambda each: each.hit.begin)
        return filling

    def reconsider(self, slots: Sequence[Filled], values: SlotValues) -> Sequence[Filled]:
        """A template that was bent to fit may have swapped two values of one entity. The words around know better."""
        entities = [rule.entity for rule in self._rules.values()]
        twins = {name for name, rule in self._rules.items() if entities.count(rule.entity) > 1}
        if not any(each.name in twins for each in slots):
            return slots
        names = {each.hit[:2]: each.name for each in self.fill(values).slots if each.name in twins}
        renamed = [each._replace(name=names.get(each.hit[:2], each.name)) for each in slots]
        return renamed if len({each.name for each in renamed}) == len(renamed) else slots

    def _values(self, values: SlotValues, asked: str, had: Mapping[str, str]) -> Iterator[_Value]:
        text = values.text
        for entity, hit in values.words:
            yield _Value(hit, hit[:2], self._by_place(self._named(entity), text, hit[:2], asked))
        numbers = [(each, self._for_number(each, values, asked, had)) for each in values.quantities]
        numbers = self._with_one_party(numbers, text)
        # 五号 is a table where tables are asked for, and otherwise a date.
        firm = [each for each, fits in numbers if each.unit and max(fits.values(), default=0) >= _OWN_UNIT]
        names = self._named(DATETIME)
        times = [
            t for t in values.times if asked in names or not any(n.begin <= t.begin and t.end <= n.reach for n in firm)
        ]
        joined = values.joined(*times) if len(names) == 1 and len(times) == 2 else None  # 明天要赶飞机，五点叫我
        for time in times:
            if joined and time is times[0]:
                yield _Value(time, time[:2], {}, harmless=True)
            else:
                fits = self._by_place(names, text, time[:2], asked)
                yield _Value(joined or time, time[:2], fits, not names and values.is_today(time))
        for number, fits in numbers:
            if not any(time.begin < number.end and number.begin < time.end for time in times):
                hit = Hit(number.begin, number.end, text[number.begin : number.end], number.figures, 1.0)
                is_article = number.figures == "1" and number.counts == "things"
                in_a_reason = not fits and (number.counts in ("time", "people") or number.unit in (*_NO_ROOMS, "次"))
                yield _Value(
                    hit, (number.begin, number.reach), fits if number.figures else {}, is_article or in_a_reason
                )

    def _with_one_party(self, numbers: list[_Number], text: str) -> list[_Number]:
        """两个大人一个小孩 are three, unless the intent counts them apart."""
        heads = [name for name in self._named(NUMBERS) if "people" in self.habits[name].counts]
        if len(numbers) < 2 or len(heads) != 1:
            return numbers
        own = "".join((*self._rules[heads[0]].prompts, *self.habits[heads[0]].units))
        members = ((each, PHRASES.regex("of_a_party").match(text, each.end)) for each, _ in numbers)
        party = {each: found for each, found in members if found and each.figures.isdigit()}
        if len({found[0][1:] for found in party.values()}) < 2 or PHRASES.regex("party_member").search(own):
            return numbers
        first, *_, last = party
        total = Quantity(first.begin, party[last].end(), str(sum(int(each.figures) for each in party)), "", "people")
        return [
            (total, {heads[0]: _OWN_UNIT}) if each == first else (each, fits)
            for each, fits in numbers
            if each == first or each not in party
        ]

    def _named(self, entity: str) -> list[str]:
        return [name for name, rule in self._rules.items() if rule.entity.lower() == entity.lower()]

    def _by_place(self, names: Sequence[str], text: str, span: Span, asked: str) -> dict[str, float]:
        """Between slots of one entity, the words around the value decide, and else the order."""
        lead = text[max(span[0] - _WINDOW, 0) : span[0]]
        side = side_of(lead[-1:]) or side_of(lead[-2:])
        return {
            name: 1
            + 2.5 * (bool(side) and side == self.habits[name].side)
            + 1.0 * any(cue in lead for cue in self.habits[name].cues)
            + 1.5 * (name == asked)
            - number / 100
            for number, name in enumerate(names)
        }

    def _for_number(self, number: Quantity, values: SlotValues, asked: str, had: Mapping[str, str]) -> dict[str, float]:
        text, others = values.text, values.quantities
        begin = max(
            [
                number.begin - _WINDOW,
                0,
                *(each.reach + 2 * bool(each.unit) for each in others if each.end <= number.begin),
            ]
        )
        lead, tail = text[begin : number.begin], text[number.end : number.reach + 2] if number.unit else ""
        fits = {}
        for name in self._named(NUMBERS):
            habit = self.habits[name]
            is_cued = any(cue in lead or cue in tail for cue in habit.cues)
            if fit := self._by_unit(number, name, asked) or 0.5 * is_cued:
                if asked and name != asked and name in had and not (is_cued or number.unit in habit.units):
                    continue  # A bare number answers the question. It does not change an earlier answer.
                fit += _CUED * is_cued + (
                    text[max(number.begin - 1, 0) : number.begin] in habit.before and not number.unit
                )
                fit += _ASKED * (name == asked) + (not asked) * (
                    (name in had) / 4 + (len(had.get(name, "")) == len(number.figures))
                )
                fits[name] = fit / 4 if number.figures and refusal(self._rules[name], number.figures) else fit
        return fits

    def _by_unit(self, number: Quantity, name: str, asked: str) -> float:
        habit, is_code = self.habits[name], len(number.figures) >= CODE_FIGURES
        if number.unit in habit.units:
            return _OWN_UNIT
        if number.counts in habit.counts:
            return 0 if number.unit in _NO_ROOMS else _LIKE_UNIT
        if number.unit:
            counts_heads = (
                number.unit in ("个", "张") and habit.counts == {"people"} and (number.figures != "1" or name == asked)
            )
            one_each = number.counts == "people" and "张" in habit.units
            return 0.8 if counts_heads or one_each or not habit.counts else 0
        if "label" in habit.counts:
            return 0 if number.counts else _LIKE_UNIT if is_code else 0.6
        if "money" in habit.counts:
            return 1.5
        return 0.5 * (name == asked) if is_code and habit.counts else 1


def _is_given_up(value: _Value, found: Sequence[_Value], text: str) -> bool:
    """不要大杯, and the first of 软卧太贵了硬卧吧 or of 两个箱子一个包一共三件."""
    if PHRASES.regex("denied").search(text, max(value.span[0] - _WINDOW, 0), value.span[0]):
        return True
    best = max(value.fits, key=value.fits.__getitem__, default=None)
    rivals = [each for each in found if each.span[0] >= value.span[1] and list(each.fits) == [best]]
    return len(value.fits) == 1 and any(
        PHRASES.regex("settles_on").search(text, value.span[1], each.span[0])
        or (
            PHRASES.regex("is_settled").match(text, each.span[1])
            and not PHRASES.regex("and").fullmatch(text, value.span[1], each.span[0])
        )
        for each in rivals
    )
