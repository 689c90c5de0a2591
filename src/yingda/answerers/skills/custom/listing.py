"""送两条毛巾和一双拖鞋到1506: a request for several things, as a sentence for each."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from yingda.answerers.skills.custom.values import SlotValues
from yingda.nlu.dialogue import PHRASES
from yingda.nlu.gist import NOTIONS
from yingda.nlu.quantities import counts_things


class _Thing(NamedTuple):
    """Values in a row, such as 两杯大杯拿铁."""

    begin: int
    end: int
    entities: tuple[str, ...]
    counted: bool


def parts(text: str, values: SlotValues) -> list[str]:
    things = _things(values)
    between = PHRASES.regex("and")
    run = things[:1]
    for thing in things[1:]:
        gap = values.text[run[-1].end : thing.begin]
        alike = thing.entities[-1] == run[-1].entities[-1] or (thing.counted and run[-1].counted)
        if (alike and not gap) or (between.fullmatch(gap) and (alike or gap[-1].isalpha())):
            run.append(thing)
        elif len(run) > 1:
            break
        else:
            run = [thing]
    is_said_again = len({text[each.begin : each.end] for each in run}) == 1  # 带走带走
    if len(run) < 2 or is_said_again or PHRASES.regex("comparing").search(values.text, run[-1].end):
        return []
    before, after = text[: run[0].begin], text[run[-1].end :]
    return [before + text[each.begin : each.end] + PHRASES.regex("each_of_them").sub("", after) for each in run]


def sharing_a_verb(text: str, plain: str) -> list[str]:
    """话费和流量都查一下, and 查一下话费和流量: what each half would be as a request."""
    joints = list(PHRASES.regex("between_objects").finditer(plain))
    if len(joints) != 1:
        return []
    one, other = text[: joints[0].start()], text[joints[0].end() :]
    thing, both, verb = other.partition("都")
    if both:
        return [one + verb, thing + verb]
    lead = takewhile(lambda word: word.kind in ("light", "weak_deed", "deed"), NOTIONS.read(plain[: len(one)]).words)
    verb = one[: max((word.end for word in lead), default=0)]
    return [one, verb + other] if verb and verb != one else []


def _things(values: SlotValues) -> list[_Thing]:
    text, counts = values.text, [each for each in values.quantities if each.counts == "things"]
    things: list[_Thing] = []
    for entity, hit in values.words:
        last = things[-1] if things else None
        if last and hit.begin < last.end:
            continue
        if last and text[last.end : hit.begin] in ("", "的") and entity not in last.entities:
            things[-1] = _Thing(last.begin, hit.end, (*last.entities, entity), last.counted)
            continue
        count = next((each for each in counts if each.reach == hit.begin), None)
        begin = count.begin if count else hit.begin - (hit.begin > 0 and counts_things(text[hit.begin - 1]))
        things.append(_Thing(begin, hit.end, (entity,), begin < hit.begin))
    ends = {each.begin: each.reach for each in counts}
    if things and not things[0].counted and things[0].end in ends and things[-1].end in ends:  # 毛巾两条，牙刷一个
        plain = [(max(each.begin, ends.get(before.end, 0)), each) for before, each in pairwise(things)]
        plain.insert(0, (things[0].begin, things[0]))
        return [each._replace(begin=begin, end=ends.get(each.end, each.end), counted=True) for begin, each in plain]
    return things
