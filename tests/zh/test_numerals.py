import re

import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yingda.zh.numerals import NUMBER, format_number, parse_integer, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("26", 26),
        ("二十六", 26),
        ("十", 10),
        ("两百五", 250),
        ("两百零五", 205),
        ("一千零十", 1010),
        ("一万五", 15000),
        ("一万零五", 10005),
        ("3千5", 3500),
        ("2万3000", 23000),
        ("1.5万", 15000),
        ("二零二六", 2026),
        ("幺幺零", 110),
        ("零五", 5),
        ("廿三", 23),
        ("贰拾伍", 25),
        ("俩", 2),
        ("半", 0.5),
        ("二十六点五", 26.5),
        ("0.07", 0.07),
        ("零下三点五", -3.5),
        ("负十", -10),
        ("-4", -4),
        ("百分之八十", 80),
        ("百分之百", 100),
        ("80%", 80),
    ],
)
def test_finds_and_reads(text, value):
    assert parse_number(text) == value
    assert re.search(NUMBER, f"调到{text}吧")[0] == text


@pytest.mark.parametrize(
    "text", ["", "点", "两三", "十十", "二三十", "十百", "一万万", "1.2.3", "三点", "灯", "9" * 99]
)
def test_refuses_what_is_not_one_number(text):
    assert parse_number(text) is None


@given(st.integers(0, 10**11))
def test_reads_what_another_library_writes(value):
    assert parse_integer(cn2an.an2cn(value)) == value


@given(st.text("零一二两九十百千万亿点.负半05%", max_size=12))
def test_any_value_read_survives_formatting(text):
    value = parse_number(text)
    if value is not None:
        assert float(format_number(value)) == pytest.approx(value, abs=1e-9)
