"""How hard an utterance is listened to, with a recogniser whose hearings the test writes."""

import pytest

from tests.speech.test_conversation import Device, stream
from yingda import Ask, Assistant
from yingda.answerers.blueprint import BUILTIN
from yingda.base.events import Text, Understood
from yingda.base.meaning import Match, Outcome, Slot
from yingda.base.request import Request
from yingda.engine.skill import Skill
from yingda.engine.voice import Listening, converse
from yingda.speech.engines import Effort, Recognition
from yingda.speech.foreground import foreground
from yingda.speech.text import prompt_for
from yingda.testing.room import Room
from yingda.testing.speech import FakeRecogniser, tone


class Scripted(FakeRecogniser):
    def __init__(self, **hearings):
        self.hearings, self.hot_words = hearings, {}

    async def hypotheses(self, pcm, hot_words, effort):
        self.hot_words[effort] = hot_words
        return [Recognition(*each) for each in self.hearings[effort.name.lower()]]


class Calls(Skill):
    name = "calls"
    people = (*(f"联系人{number}" for number in range(3000)), "欧阳娜娜", "小王", "小黄")

    def hot_words(self, request):
        return self.people

    def understand(self, text, turn):
        who = text.removeprefix("呼叫")
        if text == "打个电话" or (who != text and who in self.people):
            return Match("calls", "CALL", (Slot("who", who),) * (who != text), acts=True)
        return None

    def respond(self, match, turn):
        return f"正在呼叫{match.get('who')}。" if match.slots else Ask("打给谁？", "who", choices=["司马懿", "诸葛亮"])


@pytest.fixture
def assistant():
    return Assistant(builtin=BUILTIN, skills=[Calls()])


async def say(runtime, **hearings):
    runtime.speech.recogniser.engine = engine = Scripted(**hearings)
    device = Device()
    await converse(runtime, stream(tone(1)), Listening(), device.open_turn)
    return engine, device


async def test_a_clear_command_needs_only_the_small_model(runtime):
    engine, device = await say(runtime, quick=[("今天星期几", 0.9)])
    assert (list(engine.hot_words), device.heard()) == ([Effort.QUICK], ["今天星期几"])


@pytest.mark.parametrize(
    ("quick", "score", "heard"),
    [
        ("今天星期几", 0.65, "今天星期几"),
        ("呼叫欧扬娜娜", 0.8, "呼叫欧阳娜娜"),
        ("十分钟后提醒我开会", 0.9, "十分钟后提醒我开会"),
        ("呼叫小王", 0.65, "再听一遍"),
        ("十分钟号提醒我开会", 0.9, "再听一遍"),
    ],
)
async def test_what_the_small_model_settles(runtime, quick, score, heard):
    _, device = await say(runtime, quick=[(quick, score)], careful=[("再听一遍", 1.5)])
    assert device.heard() == [heard]


async def test_of_two_spellings_the_one_in_the_dictionary_is_taken(runtime):
    _, device = await say(runtime, quick=[], careful=[("我要听邓李军的歌", 0.84), ("我要听邓丽君的歌", 0.8)])
    assert device.heard() == ["我要听邓丽君的歌"]


async def test_the_main_model_is_told_the_names_that_sound_like_the_first_hearing(runtime):
    engine, device = await say(runtime, quick=[("呼叫偶扬那拉", 0.5)], careful=[("呼叫欧阳娜娜", 0.9)])
    assert "欧阳娜娜" in prompt_for(engine.hot_words[Effort.CAREFUL])
    assert "、" not in prompt_for(engine.hot_words[Effort.CAREFUL])
    assert device.events(Text) == [Text(0, "正在呼叫欧阳娜娜。")]


@pytest.mark.parametrize(
    "hearings",
    [
        {"careful": [("今天能力几号", 0.8)]},
        {"careful": [("金太阳几好", 0.5), ("今天农历几号", 0.45)]},
    ],
)
async def test_a_misheard_command_is_still_understood(runtime, hearings):
    _, device = await say(runtime, quick=[], **hearings)
    assert [(event.text, event.outcome) for event in device.events(Understood)] == [("今天农历几号", Outcome.DONE)]


@pytest.mark.parametrize("careful", [[("呼叫小王", 0.7), ("呼叫小黄", 0.68)], [("呼叫小王", 0.4)]])
async def test_it_asks_before_it_acts_on_what_it_is_unsure_of(runtime, careful):
    _, device = await say(runtime, quick=[], careful=careful)
    assert device.events(Understood)[0].outcome == Outcome.DECLINED
    engine, device = await say(runtime, quick=[("对", 0.9)])
    assert "是的" in engine.hot_words[Effort.QUICK]
    assert device.events(Text) == [Text(0, "正在呼叫小王。")]


async def test_the_choices_of_a_question_are_listened_for(runtime):
    await runtime.run(Request("打个电话"), (await Device().open_turn())[1])
    engine, _ = await say(runtime, quick=[("诸葛亮", 0.9)])
    assert engine.hot_words[Effort.QUICK][:2] == ["司马懿", "诸葛亮"]


def test_voices_further_off_are_cut_from_the_ends():
    room = Room()
    room.say(tone(5), level_db=-15)
    room.say(tone(1), after=2)
    assert len(foreground(room.listen(5))) / 32000 == pytest.approx(1.5, abs=0.15)
    assert foreground(tone(2)) == tone(2)


def test_a_soft_last_syllable_is_not_taken_for_a_voice_further_off():
    room = Room()
    room.say(tone(1))
    room.say(tone(0.4), after=1, level_db=-15)
    assert foreground(pcm := room.listen(1.55)) == pcm


async def test_free_text_is_left_to_the_main_model(runtime):
    _, device = await say(runtime, quick=[("十分钟后提醒我所门", 0.9)], careful=[("十分钟后提醒我锁门", 0.9)])
    assert device.heard() == ["十分钟后提醒我锁门"]
