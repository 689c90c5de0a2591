"""Which request may follow which: two that are each complete may still be one when said together."""

from typing import NamedTuple

from yingda.nlu.splitter import forms
from yingda.nlu.splitter.forms import LEANING, QUESTIONS, Form, is_weak
from yingda.nlu.splitter.tokens import Sentence

_TITLE_AHEAD = "(?:首|部|叫|歌曲|电影|电视剧|小说|古诗|专辑|作品|播放|听|到|去|给)$"
# An occasion or an adjective only starts the name of a feature: 关闭倒车 降低音量, 打开车载 冰箱.
_UNFINISHED = "(?:[倒锁上下离行停]车|[开关]门|来电|解锁|下雨|车载|电动|智能|无线)$"
_SETTINGS = (forms.VALUE, forms.AIRFLOW, forms.MODE)
_ADJUSTING = (forms.ADJUST, forms.ADJUST_LAST, forms.ADJUST_UNKNOWN)
_SWITCHING = (forms.SWITCH, forms.SWITCH_LAST)


class Clause(NamedTuple):
    words: Sentence
    form: Form


def may_follow(left: Clause, right: Clause) -> bool:
    marked = right.words.shape[0] == "C" or left.words.shape[-1] == ","
    if left.form is forms.REMINDER:
        return _may_follow_reminder(left, right, marked)
    if right.form is forms.REMINDER:
        return _may_precede_reminder(left, right, marked)
    if right.form is forms.SAME_QUESTION:
        # Not 星期五是什么 节日呢.
        return left.form in QUESTIONS and not left.words.says("(?:什么|啥|哪些?|几|多少|是不是|是否|有没有)$")
    if not marked and left.words.says("有没有$"):
        return False  # 查一下有没有 去北京的票
    if not marked and left.form is forms.ORDER and left.words.says("一[首曲]$") and right.words.means("media"):
        return False  # 下一首 播放晴天
    if left.form is forms.RESUME and right.form not in (*_SWITCHING, *_ADJUSTING):
        return marked
    if forms.HUSH in (left.form, right.form):
        return marked or left.form is forms.ORDER or right.form is forms.SWITCH  # Not 电视取消 静音.
    if left.form is forms.SWITCH_FEATURE and not marked:
        return right.words.has("^l*[ot]") and right.form not in LEANING and not is_weak(right.words.word(0))
    if left.form is forms.UNPARSED:
        return right.form not in (forms.UNPARSED, *LEANING)
    if left.form is forms.PLAY:
        return _may_follow_title(left, right, marked)
    if left.form in QUESTIONS:
        return _may_follow_question(left, right, marked)
    if left.words.has("S.*[oa].*L,$") and right.words.tokens[0].meaning == "ask":
        return False  # What happened is the reason: 我忘了关电脑了，帮我关掉它.
    if left.words.has("^[lP]*B[^oa]*If?[oa]") and right.words.has("^[^B]*oy*$"):
        return False  # The name of a setting: 把导航时降低媒体 音量打开.
    if not left.words.has("[oa]") and (left.words.has("Bp?z?d$") or (left.words.has("B") and right.words.has("^t"))):
        return False  # 让风扇 停止摇头, 把座椅加热 挡位调高
    if not marked and left.form in _SWITCHING and _is_about_switching(left.words, right.words):
        return False
    if right.form is forms.PLAY and is_weak(verb := right.words.first("m")):
        return right.words.shape[0] == "C" or (verb != "去" and right.words.says("音乐|歌|新闻|故事|电台|广播"))
    return not _finishes(left, right) and (marked or not _are_one_phrase(left, right))


def _is_about_switching(left: Sentence, right: Sentence) -> bool:
    """开灯和关灯 names two acts, and 开空调要关窗 gives a rule. Neither asks for any."""
    clipped = left.has("^o") and is_weak(left.first("o"))
    if right.word(0) == "不如":
        return True
    if clipped and right.word(0) in ("要", "需要", "必须", "一定", "不"):
        return True
    same_thing = left.has("^o") and right.has("^h?o") and left.said(1) == right.said(right.shape.index("o") + 1)
    return same_thing and (clipped or right.has("^h"))


def _finishes(left: Clause, right: Clause) -> bool:
    """Whether `right` only gives the setting that `left` began: 调高空调 温度两度, 打开空调 睡眠模式."""
    if right.form not in (*LEANING, *_SETTINGS):
        return False
    if right.form is forms.MODE:
        return True
    if left.form in _ADJUSTING:
        return not (left.words.has("a.*[vfb]") or (left.words.has("t") and right.words.has("uf")))
    has_own_subject = right.words.has("^[pedB]") or left.words.says("窗")  # 关闭窗户 内循环
    return right.form is forms.AIRFLOW and not has_own_subject and left.form is not forms.VALUE


def _are_one_phrase(left: Clause, right: Clause) -> bool:
    if right.words.word(0) in ("模式", "功能", "屏") and not left.words.has("[vb]$"):
        return True
    if left.words.has("^o[cx]+$") and right.words.has("^[qx]I") and right.words.word(1) == "时":
        return True  # The name of a setting: 关闭导航 播报时降低音量.
    if left.words.says(_UNFINISHED) and left.words.has("^[lP]*o"):
        return not right.words.has("^l*o") or right.words.says("^[开关][^闭启掉]")
    if right.words.says("^(?:自动)?..(?:功能|设置页面?)$") and right.words.has("^f?[oa]"):
        return True  # 关闭尾门感应 开启功能
    if right.words.has("^a[cf]+$") and right.words.says("^加|(?:界面|页面|功能)$"):
        return True  # 打开蓝牙 连接界面, 切换成吹脸 加吹脚
    if left.form is forms.AIRFLOW and right.form is forms.VALUE:
        return False
    if left.form in (forms.AIRFLOW, forms.MODE):
        return right.form not in (forms.AIRFLOW, forms.SWITCH, forms.ADJUST_LAST)
    if left.form is forms.VALUE and right.form is forms.SWITCH_LAST:
        return right.words.has("^t")  # 烟机最高档 吸力打开
    if right.form is forms.ADJUST_UNKNOWN and left.words.has("[dctfx]$") and right.words.has("^x"):
        return left.form is not forms.SWITCH
    if left.words.has("o$") and (right.words.has("^v") or right.words.word(0) in ("角度", "高度")):
        return True  # 空调开启 最大风量, 尾门开启 高度调低
    if left.words.has("^l*B.*[xc]f[oa]$") or (left.words.has("[dcx]$") and right.words.has("^[cx]+f[oa]$")):
        return left.words.followed_by(right.words).says("自动")  # 把上车自动连接 蓝牙打开, 取消座椅 迎宾自动后移
    if left.words.has("o$") and right.words.has("^x"):
        return is_weak(left.words.first("o"))  # 门开 预警功能关闭
    # 关掉门窗 传感器了没有
    return right.form in QUESTIONS and left.words.has("[dcx]$") and right.words.has("^W|^[dcx]+[wQ]")


def _may_follow_question(left: Clause, right: Clause, marked: bool) -> bool:
    ended = left.words.has("[wHQW][yL,]*$")
    if right.form in QUESTIONS:
        # 今天几号 星期几 is one question; the next one has its own subject.
        return right.words.has("^[Cq]") or (ended and right.words.has("^[lTxpd]") and right.form is not forms.FORECAST)
    if right.form in (*LEANING, *_SETTINGS) or (left.form is forms.FORECAST and right.words.has("^[fxS]")):
        return False
    return marked or ended or right.form is forms.SWITCH


def _may_follow_reminder(left: Clause, right: Clause, marked: bool) -> bool:
    verb = left.words.word(left.words.shape.rindex("r"))
    if not verb.endswith(("我", "下", "备忘", "提醒")):
        # 闹钟 ends its request, unless what it is for follows: 七点的闹钟 去上班.
        is_errand = right.words.has("^[Px]") or right.form is forms.CALL or is_weak(right.words.first("m"))
        return (marked or left.words.has("r$")) and not is_errand
    # Whatever follows 提醒我 is the reminder's content, unless it plainly can't be.
    return marked and (right.form in QUESTIONS or (right.form is forms.REMINDER and right.words.has("r[^y,]")))


def _may_precede_reminder(left: Clause, right: Clause, marked: bool) -> bool:
    if not (right.words.has("r[^yL,Q]") or (right.words.has("T") and not right.words.means("remember"))):
        return False  # In 关灯锁门记得提醒我, the content came first.
    could_describe_it = left.form in (forms.ORDER, forms.LOOK_UP, forms.SWITCH_UNKNOWN) or left.words.has("z$")
    return marked or (not could_describe_it and right.words.has("^[lar]|^(?!x).*T.*r"))


def _may_follow_title(left: Clause, right: Clause, marked: bool) -> bool:
    """A title can say anything, so only an unmistakable request ends it."""
    if right.form is forms.PLAY:
        is_route = left.words.means("route")
        if right.words.shape[0] == "C" and not is_route:
            return True
        verb = right.words.first("m")
        same_sort = any(left.words.means(sort) and right.words.means(sort) for sort in ("media", "route", "call"))
        return not (same_sort or is_weak(verb) or verb == "带我去")
    if marked:
        return right.form not in LEANING
    title_is_missing = left.words.has("z$") or (left.words.says(_TITLE_AHEAD) and not left.words.has("[zx].$|k$"))
    if right.form is forms.ORDER and right.words.says("^导航"):
        return not title_is_missing
    if title_is_missing or not right.words.has("^[lM]*[Boapedctq]|^[lT]+[xW]"):
        return False
    title_is_over = left.words.has("c$")  # 播放音乐
    if right.form in _SWITCHING:
        return title_is_over or right.words.has("B") or not is_weak(right.words.first("o"))
    if right.form is forms.SWITCH_UNKNOWN:
        return title_is_over
    if right.form is forms.ADJUST and is_weak(right.words.first("a")):
        return False
    return right.form in (*_ADJUSTING, forms.VALUE) or (right.form in QUESTIONS and right.words.has("W"))
