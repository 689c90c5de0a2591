"""The values in a reply to a custom skill's question, or in a correction of its request."""

from difflib import SequenceMatcher

from msgspec import structs

from yingda.answerers.skills.custom.daytime import is_a_time, shifted
from yingda.answerers.skills.custom.definition import Intent
from yingda.answerers.skills.custom.filling import Filler, Filling
from yingda.answerers.skills.custom.habits import side_of
from yingda.answerers.skills.custom.values import SlotValues
from yingda.base.meaning import Match, Slot
from yingda.nlu.dialogue import PHRASES
from yingda.nlu.entities import DATETIME
from yingda.nlu.gist import is_a_name
from yingda.nlu.lexicon import Hit
from yingda.nlu.phrasebook import TALK
from yingda.nlu.quantities import without_article
from yingda.nlu.template_search import Filled
from yingda.nlu.utterance import Mood, Utterance

_AROUND_A_VALUE = 3
"""Characters such as 我住 and 房号 that a reply may have besides its values."""
_A_SHORT_REPLY = 7
_NEARLY_THE_SAME = 0.7


class Reply:
    def __init__(self, match: Match, intent: Intent, filler: Filler, values: SlotValues, utterance: Utterance) -> None:
        # Spans and corrections were of the earlier sentence.
        earlier = tuple(structs.replace(each, begin=None, end=None) for each in match.slots)
        self._match = structs.replace(match, slots=earlier, text="", weak=False, leftover=())
        self._had = {each.name: each.norm or each.value for each in earlier}
        self._intent, self._filler, self._values, self._utterance = intent, filler, values, utterance

    def to_question(self, slot: str) -> Match | None:
        """Weak if the reply says so much else that it may be a new request."""
        rule, utterance = self._intent.slots.get(slot), self._utterance
        # A function may ask for a slot that no template has.
        if rule is None or self._is_free(slot):
            return self._as_free_text(slot)
        filling = self._filler.fill(self._values, slot, self._had)
        given = {each.name for each in filling.slots}
        if slot not in given and not utterance.asks and (choice := self._by_a_part(slot, filling) or self._none(slot)):
            match = self._with(filling).with_slots(choice)
            return match if self._rest(filling) <= _AROUND_A_VALUE else match.weakened()
        rest = self._rest(filling)
        if (
            not given
            or TALK.regex("not_to_us").search(utterance.said)
            or (slot not in given and rest > _AROUND_A_VALUE)
        ):
            return None
        if utterance.asks and (rest or slot not in given):
            return None  # 大床房多少钱 asks about a value, and does not choose it.
        if any(self._is_like(slot, span) for span in filling.strays):
            return None  # It names two, and the slot takes one.
        match = self._with(filling)
        return match if rest < _AROUND_A_VALUE else match.weakened()

    def as_amendment(self) -> Match | None:
        if slot := self._with_a_new_ending() or self._shifted() or self._restated():
            return structs.replace(self._match.with_slots(slot), confirmed=False)
        filling = self._filler.fill(self._values, had=self._had)
        if not filling.slots and self._had and not self._utterance.leftover(filling.explained + filling.strays):
            filling = self._filler.fill(self._values, [*self._had][-1])  # A bare value is for the last question.
        # The old value may come again in the reason: 换三楼吧四楼太冷.
        old = [span for span in filling.strays if self._is_held(span)]
        end = min((begin for begin, _ in old), default=len(self._values.text))
        filling = filling._replace(explained=[*filling.explained, (end, len(self._values.text))])
        if not filling.slots or len(old) < len(filling.strays) or self._rest(filling) > _AROUND_A_VALUE:
            return None
        counted = [Filled(name, self._added_to(self._had.get(name), hit)) for name, hit in filling.slots]
        return structs.replace(self._with(filling._replace(slots=counted)), confirmed=False)

    def _with_a_new_ending(self) -> Slot | None:
        """最后是1112, of a telephone number."""
        for each in self._values.quantities:
            codes = [name for name, had in self._had.items() if had.isdigit() and len(had) > len(each.figures) + 1]
            if (
                len(codes) == 1
                and each.figures
                and PHRASES.regex("last_figures").search(self._values.text, 0, each.begin)
            ):
                code = self._had[codes[0]][: -len(each.figures)] + each.figures
                return Slot(codes[0], code, code)
        return None

    def _shifted(self) -> Slot | None:
        found = PHRASES.read(self._utterance.text, self._utterance.core).match("shifting")
        times = [each for each in self._match.slots if is_a_time(each)]
        if not found or len(times) != 1:
            return None
        return shifted(times[0], found.said("length"), self._utterance.now, earlier=bool(found.get("earlier")))

    def _restated(self) -> Slot | None:
        """New free text, for the slot that is named, or whose value is nearly the same."""
        rules, text = self._intent.slots, self._utterance.text
        free = [name for name in self._had if name in rules and self._is_free(name)]
        if not free or self._utterance.asks:
            return None
        found = PHRASES.read(text, (0, self._utterance.core[1])).match("restating")
        new = found.said("new") if found else text[slice(*self._utterance.core)].removeprefix("是")
        said, asks_a_name = found.said("name") if found else "", PHRASES.regex("asks_a_name").search
        for name in free:
            prompts, old = "".join([name, *rules[name].prompts]), self._had[name]
            is_named = (len(said) > 1 and said in prompts) or (asks_a_name(said) and asks_a_name(prompts))
            if is_named or (old not in new and SequenceMatcher(None, old, new).ratio() >= _NEARLY_THE_SAME):
                return Slot(name, new, new)
        return None

    def _added_to(self, earlier: str | None, hit: Hit[str]) -> Hit[str]:
        """再多一杯 and 减两包 change a count, and do not give it."""
        lead = TALK.regex("pause").split(self._values.text[max(hit.begin - 2, 0) : hit.begin])[-1]
        sign = bool(PHRASES.regex("more").search(lead)) - bool(PHRASES.regex("fewer").search(lead))
        if not (sign and earlier and earlier.isdigit() and hit.canonical.isdigit()) or lead.endswith(("到", "成")):
            return hit
        return hit._replace(canonical=str(max(int(earlier) + sign * int(hit.canonical), 0)))

    def _is_held(self, span: tuple[int, int]) -> bool:
        hits = (hit for rule in self._intent.slots.values() for hit in self._values.of(rule.entity) or ())
        return any(hit.begin == span[0] and hit.canonical in self._had.values() for hit in hits)

    def _as_free_text(self, slot: str) -> Match | None:
        utterance = self._utterance
        plain, (begin, end) = utterance.plain, utterance.core
        if utterance.asks or utterance.mood is Mood.STORY:
            return None
        if (opening := PHRASES.regex("surname_opening").match(plain, begin, end)) and end > opening.end():
            begin, slot = opening.end(), self._asking_for_a_name(slot)
            end = after.start() if (after := PHRASES.regex("after_a_name").search(plain, begin + 1, end)) else end
        elif (opening := PHRASES.regex("reply_opening").match(plain, begin, end)) and end - opening.end() > 1:
            begin = opening.end()
        # 去火车站 for 您要去哪里: the word that leads up to the slot is no part of its value.
        leads = self._filler.habits[slot].before if slot in self._filler.habits else ()
        if end - begin > 2 and plain[begin] in leads and side_of(plain[begin]):
            begin += 1
        begin = without_article(plain, begin, end)
        if not is_a_name(plain[begin:end]):
            return None
        said = utterance.text[begin:end]
        return self._match.with_slots(Slot(slot, said, said, begin, end)).weakened()

    def _asking_for_a_name(self, asked: str) -> str:
        """我姓王 gives a name, whatever was asked."""
        rules = self._intent.slots
        free = sorted(filter(self._is_free, rules), key=asked.__ne__)
        return next((name for name in free if PHRASES.regex("asks_a_name").search("".join(rules[name].prompts))), asked)

    def _is_free(self, slot: str) -> bool:
        return self._values.of(self._intent.slots[slot].entity) is None

    def _by_a_part(self, slot: str, filling: Filling) -> Slot | None:
        """大的 for 大杯, and 中午吃 for 午餐: words that only one of the choices has."""
        rest = "".join(self._utterance.leftover(each.hit[:2] for each in filling.slots))
        choices = self._values.choices(slot)
        if len(rest) > _A_SHORT_REPLY or TALK.regex("asking").search(self._utterance.plain):
            return None
        if PHRASES.regex("no_word").search(rest[:2]):
            return None
        starts = [each for each in choices if rest and each.startswith(rest)]
        own = [
            each for each in choices if any(c in rest and c.isalpha() and "".join(choices).count(c) == 1 for c in each)
        ]
        fitting = starts if len(starts) == 1 else own
        return Slot(slot, self._utterance.said, fitting[0]) if len(fitting) == 1 else None

    def _none(self, slot: str) -> Slot | None:
        """没带孩子, to 几位儿童."""
        counts = self._filler.habits[slot].counts & {"people", "things"}
        return (
            Slot(slot, self._utterance.said, "0")
            if counts and PHRASES.regex("none").fullmatch(self._utterance.said)
            else None
        )

    def _with(self, filling: Filling) -> Match:
        slots = [to_slot(Filled(name, self._completed(name, hit)), self._utterance.text) for name, hit in filling.slots]
        return self._match.with_slots(*slots)

    def _completed(self, name: str, hit: Hit[str]) -> Hit[str]:
        """八点 after 明天七点 is 明天八点, and 后天 after it is 后天七点."""
        earlier = self._match.slot(name)
        if earlier is None or self._intent.slots[name].entity != DATETIME:
            return hit
        return self._values.amended_time(earlier.value, hit)

    def _rest(self, filling: Filling) -> int:
        """How many characters are neither values nor words of this intent's."""
        habits = self._filler.habits.values()
        own = "".join(word for each in habits for word in (*each.before, *each.cues))
        own += "".join(prompt for rule in self._intent.slots.values() for prompt in rule.prompts)
        return sum(each not in own for word in self._utterance.leftover(filling.explained) for each in word)

    def _is_like(self, slot: str, span: tuple[int, int]) -> bool:
        return any(hit[:2] == span for hit in self._values.of(self._intent.slots[slot].entity) or ())


def to_slot(filled: Filled, text: str) -> Slot:
    name, hit = filled
    if not hit.canonical and (hedge := PHRASES.regex("hedge").search(text, hit.begin + 1, hit.end)):
        hit = hit._replace(end=hedge.start())
    if not hit.canonical and (filler := PHRASES.regex("searching").match(text, hit.begin, hit.end - 3)):
        hit = hit._replace(begin=filler.end())
    said = text[hit.begin : hit.end]
    if hit.canonical.startswith("{") and len(hit.word) != len(said):  # A time that was put together from two.
        return Slot(name, hit.word, hit.canonical)
    return Slot(name, said, hit.canonical or said, hit.begin, hit.end)
