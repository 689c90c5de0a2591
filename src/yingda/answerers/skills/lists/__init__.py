"""Each user's shopping list, to-do list, memos, and lists with names of their own."""

from collections.abc import Iterable, Iterator

from yingda.answerers.skills.reading import Triggered, may_concern
from yingda.base.meaning import Match
from yingda.base.replies import Replies
from yingda.engine.turn import Turn


class Lists(Triggered):
    name = "lists"
    priority = 20  # What is put on a list may read like a command or a reminder: 记一下出门前关煤气.
    previews = True
    about = "记购物清单和备忘"
    examples = ("把牛奶加到购物清单", "购物清单里有什么", "记一下备用钥匙放在鞋柜里", "把鸡蛋从购物清单里删掉")

    def understand(self, text: str, turn: Turn) -> Match | None:
        if not may_concern(self.name, turn.saying(text).utterance.plain):
            return None
        from yingda.answerers.skills.lists import requests

        match = requests.read(turn.saying(text))
        return None if match is None or match.weak else match

    async def volunteer(self, turn: Turn) -> Match | None:
        from yingda.answerers.skills.lists import hints, requests

        named = may_concern(self.name, turn.utterance.plain) and requests.read(turn)
        return await (hints.if_theirs(named, turn) if named else hints.read(turn))

    def verbatim(self, text: str, turn: Turn) -> Iterator[tuple[int, int]]:
        if match := self.understand(text, turn):
            from yingda.answerers.skills.lists import requests

            yield requests.extent(match, turn.saying(text))

    def fill(self, match: Match, slot: str, text: str, turn: Turn) -> Match | None:
        from yingda.answerers.skills.lists import requests

        return requests.filled(match, turn.saying(text))

    def reverse(self, done: Match, instead: Match | None, turn: Turn) -> Match | None:
        from yingda.answerers.skills.lists import keeping

        return keeping.undoing(done)

    def spellings(self) -> Iterable[str]:
        return ("购物清单", "购物单", "待办清单", "待办事项", "备忘录", "清单", "记一下", "加到")

    def respond(self, match: Match, turn: Turn) -> Replies:
        from yingda.answerers.skills.lists import keeping

        return keeping.respond(match, turn)
