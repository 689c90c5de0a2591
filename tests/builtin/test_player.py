import pytest

from yingda.base.meaning import Outcome
from yingda.base.request import Device


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("停", "pause"),
        ("别唱了！", "pause"),
        ("把音乐关掉", "pause"),
        ("继续播放", "replay"),
        ("下一首", "next"),
        ("换首歌吧", "next"),
        ("上一首", "past"),
        ("大声点", "volume_plus"),
        ("提高嗓门", "volume_plus"),
        ("更响亮", "volume_plus"),
        ("能不能把音量调高一点", "volume_plus"),
        ("声音太大了", "volume_minus"),
        ("小点聲", "volume_minus"),
        ("音量开到最大", "volume_max"),
        ("静音", "mute"),
        ("取消静音", "unmute"),
        ("单曲循环", "loop"),
        ("我需要你把音量调高两档", "volume_plus"),
        ("你说话能不能小点声", "volume_minus"),
        ("孩子在睡觉，声音小一点", "volume_minus"),
        ("请把我的音箱静音", "mute"),
        ("取消音箱静音", "unmute"),
        ("太吵了，别唱了", "pause"),
        ("这歌不好听换一首", "next"),
        ("太小声了", "volume_plus"),
        ("别放了别放了", "pause"),
        ("安静一点", "volume_minus"),
    ],
)
async def test_orders(understand, text, order):
    intent = await understand(text)
    assert (intent.match.service, intent.match.intent, intent.outcome) == ("cmd", "INSTRUCTION", Outcome.DONE)
    assert intent.match.get("insType") == order


@pytest.mark.parametrize(("text", "level"), [("音量调到五十", "50"), ("把声音设为30%", "30"), ("调高音量到七成", "70")])
async def test_a_volume_level(understand, text, level):
    match = (await understand(text)).match
    assert (match.get("insType"), match.get("volume")) == ("volume_select", level)


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("播放周杰伦的晴天", {"artist": "周杰伦", "song": "晴天"}),
        ("我想听挪威的森林", {"song": "挪威的森林"}),
        ("播放明天会更好", {"song": "明天会更好"}),
        ("来首五月天的歌", {"artist": "五月天"}),
        ("张学友的歌来一首吧", {"artist": "张学友"}),
        ("给我放一首《打开心灯然后关上》", {"song": "打开心灯然后关上"}),
        ("放点轻音乐", {"genre": "轻音乐"}),
        ("来一首欢快的歌", {"tags": "欢快"}),
        ("播放一首叫关上窗户的歌", {"song": "关上窗户"}),
        ("播放电影大鱼的原声带", {"song": "电影大鱼的原声带"}),
        ("播放音乐", {}),
    ],
)
async def test_music(understand, text, slots):
    intent = await understand(text)
    assert (intent.match.service, intent.match.intent, intent.outcome) == ("musicX", "PLAY", Outcome.DONE)
    assert {slot.name: slot.value for slot in intent.match.slots} == slots


@pytest.mark.parametrize(
    "text",
    [
        "不要暂停",
        "暂停了吗",
        "半小时后暂停播放",
        "明天八点播放音乐",
        "我到家以后放首歌",
        "别放周杰伦的歌",
        "正在播放的歌叫什么",
        "播放电影流浪地球",
        "我想听你说",
        "音量调到200",
        "电视大声点",
        "静音二十分钟",
        "他说，暂停",
        "明天八点，大声点",
        "我刚才把声音调小了",
        "音乐停了",
        "唱歌我不行五音不全",
        "隔壁天天半夜唱歌吵得人睡不着",
        "音量调到2.5",
        "老公你小点声",
        "你把碗放桌上",
        "我听说这首歌是翻唱的",
        "他一边唱歌一边跳舞",
    ],
)
async def test_nothing_for_the_player_to_do_now(understand, text):
    intent = await understand(text)
    assert intent.outcome != Outcome.DONE or intent.match.service not in ("cmd", "musicX")


async def test_a_phone_is_not_told_that_music_plays(chat):
    result = await chat.ask("播放周杰伦的晴天", device=Device(carries_out=False))
    assert result.intents[0].outcome == Outcome.DECLINED
    assert result.chips


async def test_a_bit_more(chat):
    await chat.ask("小声点")
    assert (await chat.ask("再小一点")).intents[0].match.get("insType") == "volume_minus"


@pytest.mark.parametrize("word", ["听", "请你", "想要", "可以吗"])
async def test_a_stutter_does_not_hang_the_patterns(understand, word):
    assert (await understand(word * (58 // len(word)) + "x")).outcome != Outcome.ERROR


@pytest.mark.parametrize(
    ("turns", "orders"),
    [
        (("下一首", "算了"), ["past"]),
        (("播放小酒窝", "算了"), ["pause"]),
        (("音量调到五十", "不对，三十"), ["volume_select"]),
        (("把门口的音量调大", "对"), ["volume_plus"]),
    ],
)
async def test_second_thoughts(chat, turns, orders):
    for text in turns:
        result = await chat.ask(text)
    assert [(each.match.get("insType"), each.outcome) for each in result.intents] == [(each, 0) for each in orders]
