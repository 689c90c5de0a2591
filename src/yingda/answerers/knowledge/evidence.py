"""What speaks for and against a statement as the answer to a question."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from yingda.answerers.knowledge.blocks import without_number
from yingda.answerers.knowledge.statements import Cell, Statement
from yingda.nlu.enquiry import Enquiry
from yingda.nlu.enquiry.odds import Evidence, log_odds
from yingda.zh.text import normalise

_ENOUGH_WEIGHT = 4
_FIGURES = {"price", "phone", "count"}
_BY_WORDS, _BY_MEANING = "statement by words", "statement by meaning"


class Claim(Struct):
    """A statement, put forward as the answer."""

    statement: Statement
    name: str
    """Of the statement's names, the one that the question comes nearest to saying."""
    evidence: Evidence
    odds: float

    @property
    def shown(self) -> str:
        """As the models read it. A sentence often leaves its subject to its heading."""
        said = self.statement
        text = without_number(said.lead_in) + without_number(said.text)
        return said.text if said.cells else f"{self.name}：{text}" if self.name else text

    def add(self, evidence: Evidence) -> None:
        self.evidence |= evidence
        self.odds = log_odds(_BY_MEANING, self.evidence)


def claims(
    enquiry: Enquiry,
    statements: Sequence[Statement],
    headings: str = "",
    weights: Sequence[float] = (),
) -> Iterator[Claim]:
    """For the statements of one passage. For each word, `weights` has its rarity."""
    weights = weights or [word.weight for word in enquiry.words]
    above = enquiry.credits(normalise(headings))
    lines = {line: enquiry.credits(line) for line in dict.fromkeys(each.line for each in statements)}
    anywhere = list(map(max, above, above, *lines.values()))
    first = next((place for place, word in enumerate(enquiry.words) if not word.light), None)
    shared = {
        "gap_in_passage": enquiry.gap(anywhere, weights),
        "told": not enquiry.asks,
    }
    for statement in statements:
        named, name = max((enquiry.share_of(name), name) for name in statement.names)
        alone = enquiry.credits(statement.plain)
        own = list(map(max, alone, enquiry.credits(name)))
        around = list(map(max, own, above, lines[statement.line]))
        answered = enquiry.is_answered_in(statement.plain)
        if answered is False and enquiry.kinds & _FIGURES and any(map(_is_a_bare_figure, statement.cells)):
            answered = None  # In a table with no header, nothing says whether 39 is a price or a count.
        gap = enquiry.gap(around, weights)
        evidence = shared | {
            "cover_alone": enquiry.cover(alone, weights),
            "cover": (cover := enquiry.cover(own, weights)),
            "amount": min(cover * sum(weights) / _ENOUGH_WEIGHT, 1),
            "bridged": enquiry.is_bridged(alone),
            "gap": gap,
            "narrowed": (narrowed := bool(gap) and enquiry.is_narrowed(around)),
            "narrowed_with_form": narrowed and answered is not None,
            "gap_with_form": bool(gap) and answered is not None,  # A price is there, but of something else.
            "no_subject_with_form": answered is not None and enquiry.lacks_subject(anywhere),  # 超市几点开门
            "topic": 0 if first is None else around[first],
            "named": named,
            "on_topic": named * (not gap),
            "row": (row := bool(statement.cells)),
            "row_named": row * named,
            "row_narrowed": row and narrowed,  # 丹枫台灯 for 丹枫音箱
            "row_of_another": row and enquiry.is_outnumbered_in(" ".join(statement.names)),
            "contrary": bool(gap) and enquiry.is_contradicted_in(statement.plain, around),
            "uncounted": enquiry.is_uncounted_in(statement.plain, own),
            "no_form": answered is False,
        }
        yield Claim(statement, name, evidence, log_odds(_BY_WORDS, evidence))


def _is_a_bare_figure(cell: Cell) -> bool:
    return not cell.column and cell.value.replace(",", "").replace(".", "", 1).isdecimal()
