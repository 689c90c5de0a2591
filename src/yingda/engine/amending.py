"""Corrections and follow-ups, for every skill: the new words go into the earlier request, which is read again."""

from msgspec.structs import replace

from yingda.base.meaning import Match
from yingda.base.replies import Decline
from yingda.engine import remarks
from yingda.engine.answerer import Certainty, Reading, Step
from yingda.engine.skill import Skill
from yingda.engine.skills import Skills, guarded, reading_of
from yingda.engine.turn import Turn
from yingda.nlu import dialogue
from yingda.nlu.repair import EVIDENT, Change, find_repair, read_correction, read_follow_up, resumed, substitutions
from yingda.nlu.utterance import Span

UNDO_SECONDS = 60
_MOST_REPAIRS = 3


class Amender:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills

    def repaired(self, turn: Turn, repairs_left: int = _MOST_REPAIRS) -> Turn | None:
        """The turn as the user meant it. None if they took something back, and it is not clear what."""
        repair = find_repair(turn.query) if repairs_left else None
        if repair is None:
            return turn
        joined = resumed(repair, turn.now)
        if joined and (whole := self.repaired(turn.saying(joined), repairs_left - 1)) and self._sure(whole):
            return whole
        if not repair.certain and self._sure(turn):
            return turn
        if self._is_one_request(turn, repair.before):
            return turn
        first = self.repaired(turn.saying(repair.before), repairs_left - 1) or turn.saying(repair.before)
        afresh = turn.saying(repair.change.new)
        if dialogue.is_cancellation(afresh.query):
            return afresh
        earlier = next(iter(self._skills.read(first)), None)
        tried = self._tried(first, earlier.match if earlier else None, repair.change)
        restart = self._sure(afresh)
        if (meant := self._first_sure(tried, turn)) and not (restart and _outweighs(restart, meant[1])):
            return meant[0]
        if restart:
            return afresh
        if not repair.certain:
            return turn
        return turn.saying(tried[0][1]) if tried and tried[0][0] >= EVIDENT else None

    def amended(self, skill: Skill, match: Match, query: str, change: Change, turn: Turn) -> Step | None:
        """The request that `query` and `match` stand for, with the change in it."""
        if own := guarded(skill.amend, match, change.new, turn.saying(change.new)):
            return Step(own.text or turn.query, reading_of(skill, own, "it amends the earlier request"))
        other = self._sure(turn.saying(change.new))
        if other and other.match and other.match.service != match.service and not change.old:
            return Step(change.new, other)  # 不对，打开客厅灯 is no new value, even for a slot of free text.
        meant = self._first_sure(self._tried(turn.saying(match.text or query), match, change), turn, like=match)
        return Step(meant[0].query, replace(meant[1], reason="it amends the earlier request")) if meant else None

    def correct(self, turn: Turn) -> list[Step] | None:
        """不对，是卧室的 and 算了, after something has been done or answered."""
        last = remarks.previous(turn)
        skill = self._skills.by_name.get(last.route) if last else None
        if not (last and last.match and skill):
            return None
        fresh = last.done and last.match.acts and turn.now.timestamp() - last.at <= UNDO_SECONDS
        if fresh and dialogue.is_cancellation(turn.query) and not self._sure(turn):
            cannot = remarks.remark(turn, "UNDO", "it cannot be taken back", Decline(remarks.words("cannot_undo")))
            return [_undoing(skill, last.match, None, turn) or cannot]
        change = read_correction(turn.query) or _of_a_value(turn.query, last.match)
        if change is None or (step := self.amended(skill, last.match, last.query, change, turn)) is None:
            return None
        if not (fresh and step.reading and step.match):
            return [step]
        undo = _undoing(skill, last.match, step.match, turn)
        if undo is None:
            return [replace(step, reading=remarks.prefaced(step.reading, remarks.words("cannot_undo")))]
        return [step] if undo.match == step.match else [undo, step]

    def completed(self, turn: Turn) -> Turn:
        """The sentence in full, if the skill that has just answered knows that it leans on that answer."""
        last = remarks.previous(turn)
        skill = self._skills.by_name.get(last.route) if last else None
        spelt_out = guarded(skill.follow_up, turn.query, last, turn) if skill else None
        return turn.saying(spelt_out or turn.query)

    def on_that_day(self, turn: Turn) -> Turn:
        """那天 is the day that the last exchange was about, if a skill understands the sentence so."""
        last, pointing = remarks.previous(turn), dialogue.PHRASES.regex("that_day").search(turn.utterance.plain)
        if not (last and pointing) or any(each.end <= pointing.start() for each in turn.utterance.times):
            return turn
        named = (each.days for text in (last.answer, last.query) for each in turn.saying(text).utterance.times)
        day = next((days[0] for days in named if days and days[0] == days[1]), None)
        if day is None:
            return turn
        before, after = turn.query[: pointing.start()], turn.query[pointing.end() :]
        meant = turn.saying(f"{before}{day.year}年{day.month}月{day.day}号{after}")
        return meant if self._sure(meant) else turn

    def follow(self, turn: Turn) -> Step | None:
        """那游泳池呢, for a developer's skill. A built-in one has its own `follow_up`."""
        last = remarks.previous(turn)
        skill = self._skills.by_name.get(last.route) if last else None
        if not (last and last.match and last.match.custom and skill and (new := read_follow_up(turn.query))):
            return None
        step = self.amended(skill, last.match, last.query, Change(new), turn)
        if step and step.match and step.match.acts and not turn.saying(last.query).utterance.asks:
            return Step(step.query, reading_of(skill, step.match.weakened(), "it may repeat the earlier request"))
        return step

    def _is_one_request(self, turn: Turn, before: str) -> bool:
        """太早了，改到九点 and 七点的闹钟，改到八点 ask for a change, and take back nothing of their own."""
        whole = self._sure(turn)
        if whole is None or whole.match is None or whole.match.custom:
            return False
        first = next((each.match for each in self._skills.read(turn.saying(before))), None)
        return first is None or (first.service == whole.match.service and first.intent != whole.match.intent)

    def _tried(self, earlier: Turn, match: Match | None, change: Change) -> list[tuple[float, str]]:
        return substitutions(earlier.query, change, _spans(match, earlier.query), earlier.now)

    def _first_sure(
        self, tried: list[tuple[float, str]], turn: Turn, like: Match | None = None
    ) -> tuple[Turn, Reading] | None:
        for likeness, text in tried:
            meant = turn.saying(text)
            reading = self._sure(meant) if likeness > 0.5 else None
            # A learned match may pass over the new words, so it vouches for nothing.
            if (
                reading
                and not (reading.is_loose and likeness < EVIDENT)
                and (like is None or _varies(reading.match, like))
            ):
                return meant, reading
        return None

    def _sure(self, turn: Turn) -> Reading | None:
        return next((each for each in self._skills.read(turn) if each.certainty is Certainty.SURE), None)


def _of_a_value(text: str, earlier: Match) -> Change | None:
    """水改成四瓶 names a value of the request that it changes."""
    found = dialogue.PHRASES.read(text).match("restating") if earlier.custom else None
    is_named = found and any(found.said("name") in (each.value, each.norm) for each in earlier.slots)
    return Change(found.said("new")) if found and is_named else None


def _spans(match: Match | None, text: str) -> list[Span]:
    places = ((text.find(slot.value), len(slot.value)) for slot in (match.slots if match else ()))
    return [(begin, begin + size) for begin, size in places if begin >= 0 and size]


def _varies(match: Match | None, earlier: Match) -> bool:
    """The same request with another value, and none lost."""
    if match is None or match.service != earlier.service or len(match.slots) < len(earlier.slots):
        return False
    return (match.intent, match.template, _values(match)) != (earlier.intent, earlier.template, _values(earlier))


def _values(match: Match) -> set[tuple[str, str]]:
    return {(slot.name, slot.norm or slot.value) for slot in match.slots}


def _outweighs(restart: Reading, patched: Reading) -> bool:
    """A whole new request stands alone, unless the earlier words add values to it."""
    if restart.match is None or patched.match is None:
        return True
    said, fuller = ({value for _, value in _values(each)} for each in (restart.match, patched.match))
    if said and said < fuller:
        return False
    return restart.match.intent != patched.match.intent or len(restart.match.slots) >= len(patched.match.slots)


def _undoing(skill: Skill, done: Match, instead: Match | None, turn: Turn) -> Step | None:
    undo = guarded(skill.reverse, done, instead, turn)
    return Step(undo.text or turn.query, reading_of(skill, undo, "it takes the earlier request back")) if undo else None
