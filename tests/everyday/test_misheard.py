import pytest

from yingda import Assistant


@pytest.mark.parametrize(
    ("heard", "answer"),
    [("把牛奶加到够物清单", "已把牛奶加到购物清单。"), ("三十五成以二等于多少", "35乘以2等于70。")],
)
async def test_lists_and_sums_are_matched_by_sound(heard, answer):
    async with Assistant(builtin=("lists", "calculator")).chat() as chat:
        assert (await chat.ask(heard, recognition_seconds=0.1)).text == answer
