import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yingda.errors import BadInput
from yingda.speech.phonemes import to_phonemes
from yingda.zh.clauses import clauses_of
from yingda.zh.spoken_readings import CHINESE, Pronouncer

# A reading follows the character that it is for.
SENTENCES = """
好的，客厅空调tiao2温度调tiao2到二十六度
已把卧室灯调tiao2暗 台灯调tiao2亮一点儿er5 音量已经调tiao2成百分之三十 他被调diao4到北京工作 这首歌的曲调diao4很美
长chang2按五秒可以重chong2置 部长zhang3按时到了le5 体重zhong4来到七十公斤 还hai2要多长chang2时间
干gan1衣机已打开 明天是还huan2款日 那还hai2真是巧 已切换为wei2制冷模式 已为wei4您取消 稍等一yi1会hui4儿er5
银行hang2放假jia4三天 这样也行xing2 睡不bu4着zhao2 灯还开着zhe5 我控制不了liao3它 你得dei3先开门 记得de5带伞
分量越重zhong4 朝zhao1辞白帝彩云间 千里江陵一日还huan2 轻舟已过万重chong2山 一行hang2白鹭上青天 曲qu1项向天歌
两只zhi1猫 周一只zhi3开半天 请简洁地de5回答 扫地di4机器人 单shan4先生的账单dan1 绿lv4色的de5
"""


@pytest.mark.parametrize("marked", SENTENCES.split())
def test_each_character_has_the_reading_of_its_sense(marked):
    pairs = re.findall(r"([一-鿿])([a-z]+\d)?", marked)
    text = re.sub(r"[a-z]+\d", "", marked)
    got = [reading for clause in clauses_of(text) for reading in Pronouncer().readings(clause.spoken)]
    assert [reading if wanted else "" for reading, (_, wanted) in zip(got, pairs, strict=True)] == [w for _, w in pairs]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("一个不是", "yi2 ge4 bu2 shi4"),
        ("一天不来", "yi4 tian1 bu4 lai2"),
        ("第一次", "di4 yi1 ci4"),
        ("一月十一号", "yi1 yue4 shi2 yi1 hao4"),
        ("星期一见", "xing1 qi1 yi1 jian4"),
        ("两千一百", "liang3 qian1 yi4 bai3"),
        ("你好", "ni2 hao3"),
        ("有小雨", "you3 xiao2 yu3"),
        ("好，我来", "hao3 wo3 lai2"),
    ],
)
def test_tones_change_where_they_meet(text, said):
    assert " ".join(syllable for _, syllables in Pronouncer().words(text) for syllable in syllables) == said


def test_the_users_lexicon_comes_first():
    pronouncer = Pronouncer({"单于": "dan1 yu2", "乐乐": "yuè yuè", "乐乐女": "le4 le5 nü3"})
    assert " ".join(pronouncer.readings("单于和乐乐，乐乐女")) == "dan1 yu2 he2 yue4 yue4 le4 le5 nv3"
    for wrong in ({"乐乐": "yue4"}, {"乐": "yuee4"}, {"乐": "yue7"}, {"A": "ei1"}):
        with pytest.raises(BadInput, match=r"speech\.pronunciations"):
            Pronouncer(wrong)


def test_kokoro_gets_the_phonemes_that_it_was_trained_on():
    assert to_phonemes("请问，绿色是几月？", Pronouncer()) == "ʨʰi↓ŋwə↘n, ly↘sɤ↘ ʂɨ↘ ʨi↓ɥe↘?"


@given(st.text(st.sampled_from("一不好调长，的了 a〇儿") | st.characters(min_codepoint=0x3400, max_codepoint=0x9FFF)))
def test_any_text_has_one_reading_for_each_character(text):
    assert len(Pronouncer().readings(text)) == len("".join(CHINESE.findall(text)))
    assert "".join(word for word, _ in Pronouncer().words(text)) == text
    assert "*" not in to_phonemes(text, Pronouncer())


def test_the_command_prints_readings_and_writes_sound(yingda, tmp_path):
    lines = yingda("speak", "--pinyin", input="调到26度\n\nWiFi不行！\n").stdout.splitlines()
    assert [json.loads(line) for line in lines] == [
        ["tiao2", "dao4", "er4", "shi2", "liu4", "du4"],
        [],
        ["bu4", "xing2"],
    ]
    yingda("speak", "你好", "--out", tmp_path / "a.wav", env={"YINGDA_SPEECH_SYNTHESISER": "espeak"})
    assert (tmp_path / "a.wav").stat().st_size > 8000
    assert "no Chinese or English" in yingda("speak", "😀", check=False).stderr
