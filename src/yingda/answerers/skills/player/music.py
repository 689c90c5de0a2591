"""`musicX`: what to play, as a song, an artist, an album or a genre. The words are in `music.yaml`.

There is no catalogue here. The words are split where their form allows, and the device searches.
"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from yingda.answerers.skills.reading import clauses, is_for_someone_else, own_words, without
from yingda.base.meaning import Match, Slot
from yingda.nlu.phrasebook import Found, Phrasebook, Sentence, Word
from yingda.nlu.utterance import Mood, Span, Utterance

PHRASES = Phrasebook(Path(__file__).with_name("music.yaml"))

_LONGEST = 60
_LONGEST_BARE_TITLE = 14
_LONGEST_PLAIN_TITLE = 6
_MOST_LEFT_OVER = 16
_LONGEST_ADDRESS = 4


def titles(text: str) -> list[Span]:
    """Those in 《》, with their marks."""
    openings = [at for at, character in enumerate(text) if character == "《"]
    return [(at, end + 1) for at in openings if (end := text.find("》", at)) > at + 1]


def read_request(utterance: Utterance) -> Match | None:
    if len(utterance.text) > _LONGEST:
        return None
    known = [Word(*span, "title") for span in titles(utterance.text)]
    known += [Word(each.begin, each.end, "time") for each in utterance.times]
    words = PHRASES.read(utterance.text, utterance.core, known)
    if (words.has("not_music") and not words[-4:].has("soundtrack")) or is_for_someone_else(utterance):
        return None
    if (verb := _verb(words)) is None:
        is_offered = words.is_a("music_alone") and not (words.has("no_request") or words.has("refused"))
        return replace(_match(words, utterance), weak=True) if is_offered else None
    before, musical = words[: verb.first], words.has("musical") or bool(words.of("title"))
    wanted = without(words[verb.last :], "amount", "ending")
    if not own_words(wanted, "manner") and own_words(before, "preamble"):
        # The verb comes last: 周杰伦的歌来一首.
        wanted, before = without(before, "before_title", "before_verb"), words[:0]
        if not (musical or verb.get("play")) or utterance.mood is Mood.STORY or _is_talk(wanted, verb):
            return None
    leftover = own_words(before, "preamble")
    if before.has("no_request") or (leftover and not _is_worth_asking(leftover, musical, verb, utterance)):
        return None
    if not verb.get("play") and not (musical or verb.whole.is_a("plays_outright")):
        return None
    if _is_remark(wanted, musical, verb):
        return None

    match = _match(wanted, utterance)
    if not (musical or match.slots):
        return None
    if _is_for_later(utterance, before, wanted, verb):
        return replace(match, notes={"later": "yes"})
    if musical or match.slot("artist") or leftover:
        return replace(match, leftover=leftover)
    # A bare title may be a film's or a book's, so whoever knows it goes first: see `Player.respond`.
    # After a bare 放 or 听 it may be no title at all, and the user is asked.
    is_plain = len(wanted) <= _LONGEST_PLAIN_TITLE and verb.whole.said != "听"
    is_a_title = verb.get("play") or (is_plain and not words[verb.last :].has("locative"))
    return replace(match, weak=True, acts=not is_a_title)


def _match(wanted: Sentence, utterance: Utterance) -> Match:
    spans = [(name, begin, end) for name, (begin, end) in _parts(wanted) if begin < end]
    slots = tuple(Slot(name, utterance.text[begin:end], None, begin, end) for name, begin, end in spans)
    return Match("musicX", "PLAY", slots, score=0.9, acts=True, doubt=f"是要播放{wanted.said or '音乐'}吗？")


def _verb(words: Sentence) -> Found | None:
    """The first that surely means playing, unless the sentence opens with another."""
    verbs = list(words.find_all("verb"))
    if verbs and verbs[0].first == 0 and verbs[0].whole.is_a("plays_outright"):
        return verbs[0]
    plain = (each for each in verbs if each.whole.is_a("plays_outright") and words[each.last :].opening("musical"))
    return next(chain((each for each in verbs if each.get("play")), plain, verbs), None)


def _is_worth_asking(leftover: tuple[str, ...], musical: bool, verb: Found, utterance: Utterance) -> bool:
    is_short = len("".join(leftover)) <= (_MOST_LEFT_OVER if musical else _LONGEST_ADDRESS)
    return is_short and verb.get("play") is not None and utterance.mood is not Mood.STORY


def _is_talk(wanted: Sentence, verb: Found) -> bool:
    """Words before the verb that are no title: 我不爱听, 这首歌很好听."""
    if wanted.has("refused"):
        return True
    return not verb.get("play") and (wanted.has("no_request") or not wanted.has("a_song"))


def _is_remark(wanted: Sentence, musical: bool, verb: Found) -> bool:
    """Words after the verb that are no title: 想听什么, 唱歌很好听."""
    if wanted.has("remark"):
        return True
    parts = clauses(wanted)
    if not verb.get("play"):
        # After a verb with other uses, a word for music must be the end of it: 唱歌我不行 goes on.
        return len(parts) > 1 or (not wanted.has("closing_music") if musical else len(wanted) > _LONGEST_BARE_TITLE)
    return len(parts) > 2 or (len(parts) == 2 and not parts[1].has("a_song") and len(parts[1]) > 5)


def _is_for_later(utterance: Utterance, before: Sentence, wanted: Sentence, verb: Found) -> bool:
    """明天八点放歌 is, but 播放明天会更好 is not."""
    verb_at = verb.whole.span[0]
    # With the verb last, a date may belong to the title: 2014年的歌来一首.
    in_title = bool(wanted) and wanted.span[0] < verb_at
    times = [each for each in utterance.times if each.end <= verb_at and each.grain != "year"]
    times = [each for each in times if each.phrase.day_shift != 0 or each.grain == "clock"]
    condition = (wanted if in_title else before).has("for_later")
    return condition or any(each.grain in ("clock", "part") or not in_title for each in times)


def _parts(wanted: Sentence) -> Iterator[tuple[str, Span]]:
    if (called := wanted.match("called")) and (song := called.get("song")):
        yield "song", song.span
        return
    genre, any_song, by = wanted.search("genre"), wanted.search("any_song"), wanted.opening("by")
    if by and (artist := by.get("artist")) and not (genre and genre.first < by.last) and not artist.of("title"):
        # 周杰伦的晴天 has an artist, but 挪威的森林 is all title.
        is_all_of_theirs = any_song and any_song.first == len(artist) and not genre and not artist.has("quality")
        if by.get("sung") or is_all_of_theirs or _is_a_name(artist):
            yield "artist", artist.span
            wanted = wanted[by.last :]
            genre, any_song = wanted.search("genre"), wanted.search("any_song")
    album, quoted = wanted.search("album"), wanted.of("title")
    if album and (name := album.get("name")) and not quoted:
        yield "album", name.span
    elif quoted:
        yield "album" if album else "song", (quoted[0].begin + 1, quoted[0].end - 1)
    elif genre and (any_song or genre.last >= len(wanted) - 1):
        yield "genre", genre.whole.span
    elif any_song:
        yield "tags", wanted[: any_song.first].span
    else:
        yield "song", without(wanted, "label").span


def _is_a_name(words: Sentence) -> bool:
    return (words.is_a("name") and not words.has("quality")) or (words.said.isascii() and words.said[0].isalpha())
