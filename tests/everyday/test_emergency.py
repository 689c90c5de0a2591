from tests.everyday.helpers import last, services
from yingda import Assistant

CRIES = {
    "救命啊，我摔倒了": "120",
    "我爸晕倒了怎么办": "120",
    "奶奶在厕所摔了，起不来了": "120",
    "我昨天就胸口疼，快叫救护车": "120",
    "提醒我吃药 / 我喘不上气了": "120",
    "不好了，楼下着火啦": "119",
    "屋里好大一股煤气味": "119",
    "有人在撬我家的门": "110",
    "帮我报警": "110",
    "我不想活了": "12356",
}
NO_CRIES = [
    *("股票是涨了还是跌了", "嗓子都冒烟了", "气得我直冒烟"),
    *("昨天我奶奶摔倒了", "小心别摔倒了", "电影里那个房子着火了", "如果着火了应该怎么办", "火警电话是多少"),
    *("救命用英语怎么说", "救命，这只猫太可爱了", "烟雾报警器多少钱", "给119房间打电话", "手机摔了", "我想死你了"),
]


async def test_a_cry_gets_its_number(chat):
    for said, number in CRIES.items():
        result = await last(chat, said, user=said)
        assert (services(result), number in result.text) == (["emergency"], True), said


async def test_a_story_or_a_question_is_no_cry(chat):
    assert [said for said in NO_CRIES if "emergency" in services(await chat.ask(said, user=said))] == []


async def test_it_comes_first_and_no_switch_is_touched_near_gas(chat):
    assert services(await chat.ask("打开客厅灯，快叫救护车")) == ["emergency", "smartControlPro"]
    assert services(await chat.ask("煤气漏了，打开油烟机")) == ["emergency"]


async def test_it_is_no_value_for_a_slot_and_does_not_wait_for_an_agent():
    assistant = Assistant(builtin="emergency")
    assistant.skill("叫车[去{place}]", ask={"place": "去哪里？"})(lambda place: f"去{place}")
    assistant.agent(lambda: "我来回答")
    async with assistant.chat() as chat:
        assert services(await last(chat, "叫车 / 救命啊")) == ["emergency"]


def test_a_developers_own_answer_wins():
    assistant = Assistant(builtin="emergency")
    assistant.skill("救命")(lambda: "已通知前台。")
    assert assistant.ask("救命啊").text == "已通知前台。"


def test_an_assistant_without_the_skill_still_gives_the_number():
    assert "120" in Assistant().ask("救命啊").text
