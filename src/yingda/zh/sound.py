"""How characters sound, for repairing a recogniser's homophones (把握式的登 for 把卧室的灯)."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

# Characters with more than one everyday reading, the likeliest in a command first. The dictionary's
# other readings are archaic, and would only make false matches.
_POLYPHONES = """
调tiao,diao 长chang,zhang 乐yue,le 行xing,hang 重chong,zhong 的de,di 地di,de 得de,dei 了le,liao
着zhe,zhao,zhuo 还hai,huan 都dou,du 觉jue,jiao 便bian,pian 朝chao,zhao 传chuan,zhuan 弹tan,dan
藏cang,zang 曾ceng,zeng 差cha,chai,ci 查cha,zha 单dan,shan 解jie,xie 区qu,ou 厦xia,sha 省sheng,xing
什shen,shi 似si,shi 数shu,shuo 宿su,xiu 提ti,di 系xi,ji 校xiao,jiao 血xue,xie 降jiang,xiang 角jiao,jue
卡ka,qia 壳ke,qiao 落luo,la,lao 露lu,lou 绿lv,lu 率lv,shuai 没mei,mo 模mo,mu 秘mi,bi 屏ping,bing
奇qi,ji 强qiang,jiang 圈quan,juan 色se,shai 塞sai,se 熟shu,shou 谁shei,shui 会hui,kuai 给gei,ji
参can,shen 称cheng,chen 盛sheng,cheng 畜chu,xu 大da,dai 薄bo,bao 剥bo,bao 柏bai,bo 泊bo,po 蚌bang,beng
番fan,pan 佛fo,fu 咖ka,ga 茄qie,jia 莞guan,wan 六liu,lu 那na,nei 哪na,nei 这zhe,zhei 刹sha,cha
削xiao,xue 钥yao,yue 粘zhan,nian 择ze,zhai 折zhe,she 爪zhua,zhao 仔zai,zi 匙shi,chi 呢ne,ni 恶e,wu
"""
_DIGITS = dict(zip("0123456789〇幺", "零一二三四五六七八九零一", strict=True))
_CONFUSED = re.compile(r"(?<=^[zcs])h|(?<=n)g$")


@lru_cache(maxsize=1 << 15)
def readings(character: str) -> tuple[str, ...]:
    """Every everyday toneless reading of one character, the likeliest first. ü is written v."""
    character = _DIGITS.get(character, character)
    if character.isascii():
        # Upper case keeps the letters a, e and o apart from the syllables.
        return (character.upper(),)
    if several := _polyphones().get(character):
        return several
    marked = _dictionary().get(ord(character), character).partition(",")[0]
    letters = unicodedata.normalize("NFD", marked).replace("u\u0308", "v")
    return (letters.encode("ascii", "ignore").decode() or character,)


def blur(syllable: str) -> str:
    """One spelling for syllables that accents merge: z/zh, c/ch, s/sh, n/l, in/ing, en/eng, an/ang."""
    merged = _CONFUSED.sub("", syllable)
    return "l" + merged[1:] if merged.startswith("n") else merged


@lru_cache(maxsize=1 << 15)
def blurred(character: str) -> tuple[str, ...]:
    """The blurred readings of one character."""
    return tuple(dict.fromkeys(map(blur, readings(character))))


def distance(heard: str, meant: str) -> float | None:
    """How far apart two characters sound, from 0 (the same) to 1; None if one is not heard for the other."""
    if _DIGITS.get(heard, heard) == _DIGITS.get(meant, meant):
        return 0.0
    if not set(readings(heard)).isdisjoint(readings(meant)):
        return 0.2
    return None if set(blurred(heard)).isdisjoint(blurred(meant)) else 0.35


@cache
def _polyphones() -> dict[str, tuple[str, ...]]:
    return {entry[0]: tuple(entry[1:].split(",")) for entry in _POLYPHONES.split()}


@cache
def _dictionary() -> dict[int, str]:
    # Importing pypinyin builds a phrase segmenter, which takes ten times as long as reading its table.
    package = find_spec("pypinyin")
    assert package and package.origin
    table = Path(package.origin).with_name("pinyin_dict.json")
    return msgspec.json.decode(table.read_bytes(), type=dict[int, str])
