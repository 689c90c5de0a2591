"""What the words around a frame are.

They are content only where the grammar has a place for them: after the cue, before the noun, or after a time.
Anywhere else they are a reason for the request, or are left over.
"""

from yingda.answerers.skills.reading import own_words, without
from yingda.answerers.skills.schedule.layout import Layout
from yingda.answerers.skills.schedule.words import PHRASES
from yingda.nlu.phrasebook import Sentence

_LONGEST_NAME = 6


class OwnWords:
    def __init__(self, layout: Layout, action: str) -> None:
        self.leftover: list[str] = []
        self.called_by_another = False
        self._layout, self._action = layout, action
        self._content: list[Sentence] = []
        self._errands: list[Sentence] = []
        self._idle = ("frame_word", "of_a_question") if action == "VIEW" else ("frame_word",)
        for before, words, after, place in layout.stretches():
            if before == "body" and action == "CANCEL" and layout.after_cue.opening("finished"):
                continue  # What follows 别叫我了 is its reason.
            if before == "body":
                self._keep(without(words, "after_cue"), "body_ending")
            elif own := own_words(words, *self._idle):
                self._place(before, words, after, place, own)
        if action == "CREATE" and self._are_scraps():
            self.leftover += [each.said for each in self._content]
            self._content = [each for each in self._content if each.words[0] in layout.body.words]

    @property
    def content(self) -> str:
        return "，".join(_as_said(each) for each in self._content or self._errands)

    def _keep(self, words: Sentence, ending: str = "content_ending") -> None:
        ending = ending if self._action == "CREATE" else "done_ending"
        if self._action == "VIEW":
            words = without(words, "in_a_question", "question_ending")
        if (words := without(words, ending=ending)) and own_words(words, "frame_word"):
            self._content.append(words)

    def _place(self, before: str, words: Sentence, after: str, place: int, own: tuple[str, ...]) -> None:
        layout = self._layout
        ahead = layout.roles_from(place)
        clause = ahead[: ahead.index("pause")] if "pause" in ahead else ahead
        leads_to_anchor = "cue" in clause or "noun" in clause
        is_past_anchor = not ("cue" in ahead or "noun" in ahead) and bool(layout.cue or layout.nouns)
        has_a_caller = "cue" in clause and words.is_a("called_by") and not self._an_event_follows(place, words)
        if has_a_caller or self._is_a_warning(before, words, after):
            self.called_by_another = True
        elif after == "noun":
            opening = "content_opening" if before == "time" and self._action == "CREATE" else "name_opening"
            self._keep(without(words, opening))
        elif before in ("time", "verb") or (is_past_anchor and self._action == "CREATE"):
            self._place_event(words, after, own, is_past_anchor)
        elif self._an_event_follows(place, words) and (not leads_to_anchor or words.is_a("person")):
            self._keep(without(words, "content_opening"))  # 球赛明天八点开始，提醒我
        elif self._action != "CREATE" and not (layout.cue or layout.nouns or _is_a_state(words)) and after != "pause":
            self._keep(without(words, "name_opening"))  # 开会的取消
        elif after in ("verb", "time") and (named := _for_what(words)):
            self._keep(named)
        elif words.has("reason") and not words.has("other_request"):
            if self._action == "CREATE" and words.is_a("errand") and not words.has("state"):
                self._errands.append(without(words, "content_opening", "content_ending"))
        else:
            self.leftover += own

    def _place_event(self, words: Sentence, after: str, own: tuple[str, ...], is_past_anchor: bool) -> None:
        layout = self._layout
        body, cue = layout.body, layout.cue
        if after == "cue" and cue and own_words(body) and not (body.has("waking") or cue.has("reminding")):
            # 明天小王叫我去办公室
            self.called_by_another |= words[-2:].has("person")
            self.leftover += own
        elif after == "cue" and own_words(body) and len(words.said) == 1 and not words.is_a("person"):
            self.leftover += own  # It may be the end of the time, misheard: 十分钟号提醒我关火.
        elif is_past_anchor and (self._action != "CREATE" or not (layout.verb or cue or self._has_an_hour())):
            self.leftover += own
        elif not _is_a_state(words):
            self._keep(without(words, "content_opening"))

    def _is_a_warning(self, before: str, words: Sentence, after: str) -> bool:
        """记者提醒市民明天八点前绕行, in which 提醒 is a verb. 提醒孩子八点刷牙 is a request."""
        layout = self._layout
        is_bare = [each.meaning for each in layout.nouns] == ["reminder"] and not (layout.verb or layout.cue)
        if not is_bare or self._action != "CREATE":
            return False
        has_subject = after == "noun" and before in ("start", "pause") and not words[-1:].is_a("of_length")
        return has_subject or (
            before == "noun" and after == "time" and not (words.is_a("person") or words.opening("errand_verb"))
        )

    def _are_scraps(self) -> bool:
        """Pieces that make no errand together: 他…会来叫我, and the two ends of 限时抢购倒计时十分钟赶快下单."""
        layout = self._layout
        pieces = [each for each in self._content if each.words[0] not in layout.body.words]
        if any(each.is_a("someone_else") for each in pieces):
            return True
        is_bare = bool(layout.nouns) and not (layout.verb or layout.cue)
        return is_bare and len({each.span[0] < layout.nouns[0].begin for each in pieces}) > 1

    def _has_an_hour(self) -> bool:
        return any(each.phrase.hour is not None or each.phrase.offset for each in self._layout.times)

    def _an_event_follows(self, place: int, words: Sentence) -> bool:
        """Whether a time comes next, and then words of its own."""
        after = place + len(words)
        return self._layout.roles_from(after)[:1] == ["time"] and any(
            before == "time"
            and at > place
            and set(self._layout.roles_from(after)[: at - after]) == {"time"}
            and own_words(each, *self._idle)
            for before, each, _, at in self._layout.stretches()
        )


def as_name(words: Sentence | None) -> str:
    """Words that can only be a name: the 鸡蛋 of 我的鸡蛋还要多久."""
    name = words and without(words, "name_opening", "content_ending")
    return name.said if name and own_words(name, "frame_word") else ""


def _is_a_state(words: Sentence) -> bool:
    """今天太累了 is one, but the 了 of 买菜那个不用了 belongs to its 不用."""
    return (without(words, ending="done_ending") if words[-3:].has("negated") else words).has("state")


def _for_what(words: Sentence) -> Sentence | None:
    """The 鸡蛋 of 给鸡蛋定个八分钟的计时器."""
    if words.is_a("person") and _as_said(words) != words.said:
        return words
    found = words.match("for_what")
    return found.get("content") if found and len(words) <= _LONGEST_NAME else None


def _as_said(words: Sentence) -> str:
    begin, end = words.span
    skipped = words.text.endswith(tuple(PHRASES.data["kept_before_content"]), 0, begin) and words.opening("errand_for")
    return words.text[begin - 2 * bool(skipped) : end]
