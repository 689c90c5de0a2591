import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yingda.zh.sound import blur, readings
from yingda.zh.text import normalise, squeeze


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("打開臥室的燈", "打开卧室的灯"),
        ("ＴＶ　２６℃，好", "tv 26℃,好"),
        ("三天後燈還開著嗎", "三天后灯还开着吗"),
        ("乾隆", "乾隆"),
    ],
)
def test_normalise(text, expected):
    assert normalise(text) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_spans_carry_over(text):
    assert len(normalise(text)) == len(text)


def test_squeeze_drops_marks():
    assert squeeze(" 幾點了？ OK!") == "几点了ok"


def test_readings():
    assert [readings(character) for character in "调女灯2"] == [("tiao", "diao"), ("nv",), ("deng",), ("er",)]


@pytest.mark.parametrize("pair", ["zhi zi", "chang can", "shi si", "niu liu", "jing jin", "deng den"])
def test_blur_merges_accents(pair):
    one, other = pair.split()
    assert blur(one) == blur(other)
    assert blur(one) != blur("ma")
