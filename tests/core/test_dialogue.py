"""Dialogue that is written once, tried on a custom skill."""

import asyncio
from datetime import UTC, datetime

import pytest

from yingda import Assistant, Confirm, events
from yingda.chat import Chat
from yingda.testing.model import MockModel, Reply
from yingda.testing.server import serve

SKILL = """
name: inn
not: 我想退房卡
entities:
  item: {矿泉水: [水], 毛巾: [], 拖鞋: [], 枕头: []}
  place: [健身房, 游泳池]
  size: [大杯, 中杯]
rules:
  bring: [送, 拿]
intents:
  deliver:
    templates: "<bring>[{count}(瓶|条|双|个)]{item}[到{room}]"
    examples: ["我需要{一:count}条{毛巾:item}", "{806:room}房间缺{拖鞋:item}", "麻烦送点{水:item}上来"]
    slots:
      item: {ask: 要什么？}
      room: {entity: number, ask: 房间号是多少？, pattern: "[0-9]{3,4}"}
      count: {entity: number, max: 6}
    answer: "{item}送到{room}。"
  guide:
    templates: "{place}在哪"
    answer: "{place}在三楼。"
  checkout:
    templates: 我要退房
    examples: [帮我把房退了, 我要办退房, 结账离店]
    confirm: 现在退房吗？
    answer: 已退房。
  taxi:
    templates: "叫[个]车[去{dest}]"
    slots: {dest: {entity: any, ask: 去哪里？}}
    answer: 叫车去{dest}。
  coffee:
    templates: "来{count}杯{size}咖啡"
    slots: {count: number}
    confirm: "{count}杯{size}，对吗？"
    answer: 已下单{count}杯{size}。
  table:
    templates: 订位子
    slots: {seats: {entity: number, ask: 几位？}}
    answer: 订了{seats}位。
  wake:
    templates: "{time}叫醒我"
    slots: {time: {entity: datetime, ask: 几点？}}
    confirm: "{time}，对吗？"
    answer: 好。
  call_back:
    templates: 给我回电
    slots:
      phone: {entity: number, ask: 请说手机号。}
      name: {ask: 您贵姓？}
      address: {ask: 地址是哪里？}
    confirm: "{name}，{phone}，{address}，对吗？"
    answer: 记下了。
  cancel: {templates: 取消订单, confirm: 取消订单吗？, answer: 已取消。}
  bill: {examples: [查账单, 看看我的账单, 账单是多少], answer: 三百元。}
  points: {examples: [查积分, 看看我的积分, 积分是多少], answer: 五十分。}
"""


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inn")
    (folder / "inn.yaml").write_text(SKILL, encoding="utf-8")
    (folder / "faq.csv").write_text("问题,答案\n几点退房,十二点前。\n早餐几点开始,七点。\n", encoding="utf-8")
    return Assistant(builtin=["datetime"], skills=[folder])


DIALOGUES = """
送枕头两个806 > 枕头送到806。
枕头要两个八零六 > 枕头送到806。
叫个车 > 去哪里？ | 人民路加油站 > 叫车去人民路加油站。
明天七点叫醒我 > 明天七点，对吗？ | 推迟半小时 > 明天早上7点30分，对吗？ | 再往后一天 > 后天早上7点30分，对吗？
给我回电 > 请说手机号。 | 13900001111 > 您贵姓？ | 叫我老王就行 > 地址是哪里？ | 建设路 > 老王，13900001111，建设路
取消订单 > 取消订单吗？ | 不了 > 好的，那就保持不变。
送两瓶水到1208，再拿个烟灰缸 > 矿泉水送到1208。抱歉
送两瓶水到1208 > 矿泉水送到1208。 | 水改成四瓶 > 刚才那件事已经办了，我撤不回来。矿泉水送到1208。
送个枕头到1208 > 枕头送到1208。 | 火星有多大 > 抱歉 | 再送双拖鞋 > 拖鞋送到1208。
送个枕头，再叫个车 > 房间号是多少？ | 叫车去机场 > 叫车去机场。房间号是多少？ | 1208 > 枕头送到1208。
送个枕头 > 房间号是多少？ | 我看一下啊，是1208 > 枕头送到1208。
送个枕头 > 房间号是多少？ | 三个八，六 > 枕头送到8886。
订位子 > 几位？ | 我算算，一家三口 > 订了3位。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 那就两杯大杯咖啡 > 2杯大杯，对吗？ | 对 > 已下单2杯大杯。
游泳池在哪不是不是健身房在哪 > 健身房在三楼。
给我回电 > 请说手机号。 | 13900001111 > 您贵姓？ | 免贵姓李 > 地址是哪里？ | 建设路88号 > 李，13900001111，建设路88号 \
| 不对，最后是1112 > 李，13900001112，建设路88号 | 不对，是建设路86号 > 李，13900001112，建设路86号 \
| 地址改成阳光花园 > 李，13900001112，阳光花园
账单和积分都查一下 > 三百元。五十分。
先别退房，查账单 > 三百元。
送个枕头到1208，啊不对，是1209 > 枕头送到1209。
送三瓶水，不对不对，两瓶，到1208 > 矿泉水送到1208。
小艺，烦请拿个枕头到1208好吗 > 枕头送到1208。
送两条毛巾和一双拖鞋到1506 > 毛巾送到1506。拖鞋送到1506。
送两条毛巾和一双拖鞋 > 房间号是多少？ | 我住1506 > 毛巾送到1506。拖鞋送到1506。
送个枕头 > 房间号是多少？ | 等一下 > 好的，不着急。 | 十二楼零八号 > 枕头送到1208。
送个枕头 > 房间号是多少？ | 两点以后再来吧 > 抱歉，我没听明白。房间号是多少？ | 0812 > 枕头送到0812。
送个枕头 > 房间号是多少？ | 8 > 8好像不对。房间号是多少？ | 再说一遍 > 8好像不对。房间号是多少？
送个枕头 > 房间号是多少？ | 早餐几点开始 > 七点。房间号是多少？ | 算了 > 好的，已取消。
我要退房 > 现在退房吗？ | 对，快点来 > 已退房。
我要退房 > 现在退房吗？ | 成啊麻烦你了孩子 > 已退房。
我要退房 > 现在退房吗？ | 行李都收好了，办吧 > 已退房。
我要退房 > 现在退房吗？ | 行李还没收，好吧 > 抱歉，我没听明白。现在退房吗？
送个枕头到1208，哦等下，1209 > 枕头送到1209。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 大杯喝不完，改成中杯吧 > 2杯中杯，对吗？
早餐啥时候开始退房最晚几点 > 七点。十二点前。
送三瓶水啊不两瓶到1208 > 矿泉水送到1208。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 要三十块啊，那不用了 > 好的，已取消。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 算了不加了太慢 > 好的，已取消。
健身房在哪 > 健身房在三楼。 | 什么？再讲一遍 > 健身房在三楼。
游泳池在什么地方 > 游泳池在三楼。
送三瓶水到1208 不对 两瓶 > 矿泉水送到1208。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 喝不了那么多，一杯就好 > 1杯大杯，对吗？
带着俩孩子送个枕头 > 房间号是多少？
明天叫醒我 > 几点？ | 七点 > 明天七点，对吗？
早餐能打包吗 > 抱歉，这个问题我还答不上来。你是不是想说“早餐几点开始”？ | 对 > 七点。
叫个车去那个萧山机场 > 叫车去萧山机场。
送个枕头到1208 > 枕头送到1208。 | 再拿一双拖鞋 > 拖鞋送到1208。
游泳池用英语怎么说 > 您是说
收拾一下再送个枕头 > 房间号是多少？
送个枕头 > 房间号是多少？ | 送两瓶水 > 好的，换成矿泉水。房间号是多少？
我要退房 > 现在退房吗？ | 对，弄好吧 > 已退房。
健身房在哪 > 健身房在三楼。 | 游泳池嘞 > 游泳池在三楼。
送九瓶水到1208 > 不能超过6。请再说一次。 | 两瓶 > 矿泉水送到1208。
送个枕头到1208 > 枕头送到1208。 | 不对，是1209 > 刚才那件事已经办了，我撤不回来。枕头送到1209。
叫个车 > 去哪里？ | 我想想啊 > 好的，不着急。 | 去火车东站 > 叫车去火车东站。
叫个车 > 去哪里？ | 健身房在哪 > 健身房在三楼。去哪里？ | 我要退房 > 现在退房吗？ | 退房吧 > 已退房。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 改成中杯 > 2杯中杯，对吗？ | 三杯吧 > 3杯中杯，对吗？ | 下单吧 > 已下单3杯中杯。
来两杯大杯咖啡 > 2杯大杯，对吗？ | 对，再叫个车 > 已下单2杯大杯。去哪里？
明天七点叫醒我 > 明天七点，对吗？ | 不对，是八点 > 明天八点，对吗？ | 改成后天 > 后天八点，对吗？
健身房在哪 > 健身房在三楼。 | 那游泳池呢 > 游泳池在三楼。 | 再说一遍 > 游泳池在三楼。
几点退房 > 十二点前。
1208房间缺东西 > 要什么？ | 随便 > 那就矿泉水，可以吗？ | 好 > 矿泉水送到1208。
1208房间缺东西 > 要什么？ | 哪个都行 > 那就矿泉水，可以吗？ | 随便 > 矿泉水送到1208。
1208房间缺东西 > 要什么？ | 你帮我选一个 > 那就矿泉水 | 不行 > 可以选矿泉水、毛巾 | 毛巾 > 毛巾送到1208。
1208房间缺东西 > 要什么？ | 随便 > 那就矿泉水 | 拖鞋吧 > 拖鞋送到1208。
1208房间缺东西 > 要什么？ | 不知道 > 可以选 | 不知道 > 可以选 | 不知道 > 那就矿泉水 | 不知道 > 那先这样
叫个车 > 去哪里？ | 随便 > 这个得您来定。去哪里？
订位子 > 几位？ | 两个大人两个小孩 > 订了4位。
订位子 > 几位？ | 五个大人和一个孩子 > 订了6位。
送个枕头 > 房间号是多少？ | 再加一条毛巾 > 房间号是多少？ | 1208吧不对1209 > 枕头送到1209。毛巾送到1209。
1208房间缺东西 > 要什么？ | 枕头和毛巾 > 枕头送到1208。毛巾送到1208。
毛巾两条拖鞋一双送1208 > 毛巾送到1208。拖鞋送到1208。
来三杯大杯咖啡 > 3杯 | 太多了减一杯 > 2杯大杯 | 大杯喝不完还是中杯吧 > 2杯中杯 | 嗯…… > 好的，不着急。
送个枕头 > 房间号是多少？ | 算了我自己下去拿 > 好的，已取消。
送五六瓶水到1208 > 您是要送矿泉水吗？
我要退房然后叫个车去机场 > 现在退房吗？叫车去机场。
早餐几点开始，今天星期几 > 七点。今天是
明天下午三点帮我把房退了 > 您是要退房吗？ | 对 > 现在退房吗？ | 不 > 好的，那就保持不变。
""".strip().splitlines()


@pytest.mark.parametrize("dialogue", DIALOGUES, ids=range(len(DIALOGUES)))
async def test_a_dialogue(inn, dialogue):
    async with inn.chat(clock=lambda: datetime(2027, 1, 4, 2, tzinfo=UTC)) as chat:
        for said, expected in (turn.split(" > ") for turn in dialogue.split(" | ")):
            assert (await chat.ask(said)).text.replace("\n", "").startswith(expected), said


async def test_what_is_no_request_starts_nothing(inn):
    others = [
        "我不退房了",
        "妈我们明天再退房吧",
        "我跟你说昨天那个车绕了好远",
        "老公你把水给我",
        "我想退房卡",
        "刚才那辆车真脏",
        "上次你们送的毛巾有点旧",
        "咖啡好贵啊",
        "退房要多久",
    ]
    async with inn.chat() as chat:
        assert [text for text in others if (await chat.ask(text, dry_run=True)).intents[0].match] == []


async def test_a_value_that_is_said_twice_is_one_request(inn):
    async with inn.chat() as chat:
        await chat.ask("1208房间缺东西")
        assert (await chat.ask("毛巾毛巾")).text == "毛巾送到1208。"


async def test_the_choices_are_offered_and_one_is_picked(inn):
    async with inn.chat() as chat:
        await chat.ask("1208房间缺东西")
        assert (await chat.ask("都有什么")).text == "可以选矿泉水、毛巾、拖鞋、枕头。"
        assert (await chat.ask("第二个吧")).text == "毛巾送到1208。"


@pytest.mark.parametrize(
    ("templates", "meant"), [("{time}见", "2027-01-04T16:30"), ("{time}叫醒我", "2027-01-05T04:30")]
)
async def test_a_small_hour_is_in_the_afternoon_unless_someone_is_to_be_woken(templates, meant):
    assistant = Assistant()
    assistant.skill(templates, time=datetime)(lambda time: time.isoformat())
    async with assistant.chat(clock=lambda: datetime(2027, 1, 4, 2, tzinfo=UTC)) as chat:
        assert (await chat.ask(templates.format(time="四点半"))).text.startswith(meant)


async def test_the_readings_show_the_words_left_over(inn):
    async with inn.chat() as chat:
        [reading] = (await chat.ask("明天下午三点帮我把房退了", dry_run=True)).intents[0].readings
    assert (reading.name, reading.certainty, reading.leftover) == ("inn", "guess", ("明天下午三点",))


def slow_payment(started, finish, *, firm=False):
    assistant = Assistant()

    @assistant.skill("付款")
    async def pay(turn):
        if not turn.confirmed:
            return Confirm("确定要付款吗？", firm=firm)
        started.put_nowait(turn.request.id)
        await finish.wait()
        return "已付款。"

    return assistant


async def test_a_yes_is_spent_before_the_action_starts_on_every_node(store_settings):
    started, finish = asyncio.Queue(), asyncio.Event()
    assistant = slow_payment(started, finish)
    async with serve(assistant, store_settings) as one, serve(assistant, store_settings) as two:
        chats = [Chat(one.runtime), Chat(two.runtime)]
        await chats[0].ask("付款")
        racing = [asyncio.create_task(chat.ask("对")) for chat in chats * 3]
        await started.get()
        assert "已付款" not in (await chats[1].ask("对")).text
        finish.set()
        assert [result.text for result in await asyncio.gather(*racing)].count("已付款。") == 1
        assert started.empty()


@pytest.mark.parametrize(("reply", "pays"), [("好", False), ("嗯", False), ("确认", True), ("对，付款", True)])
async def test_a_firm_question_needs_more_than_a_bare_yes(reply, pays):
    started, finish = asyncio.Queue(), asyncio.Event()
    finish.set()
    async with slow_payment(started, finish, firm=True).chat() as chat:
        await chat.ask("付款")
        await chat.ask(reply)
    assert started.qsize() == pays


async def test_talk_among_people_gets_no_answer_and_leaves_a_question_open(inn):
    async with inn.chat() as chat:
        await chat.ask("送个枕头")
        overheard = await chat.ask("老公你看见我手机了没", overheard=True)
        assert (overheard.text, overheard.intents[0].outcome) == ("", 4)
        assert (await chat.ask("1208", overheard=True)).text == "枕头送到1208。"


class TestWithAModel:
    @pytest.fixture
    async def talk(self, inn):
        async def talk(text, intent, **arguments):
            async with (
                MockModel(Reply("不知道。")) as model,
                serve(inn, {"model": {"url": model.url, "retries": 0}}) as server,
            ):
                chat = Chat(server.runtime)
                await chat.ask(text, user="probe")
                tools = [tool["function"]["name"] for request in model.requests for tool in request["tools"]]
                name = next(name for name in tools if name.endswith(intent))
                model.replies = [Reply(calls=[(name, arguments)])]
                return await chat.ask(text)

        return talk

    async def test_its_call_is_a_reading_like_any_other(self, talk):
        result = await talk("1208的脖子没处搁", "deliver", item="枕头", room="1208")
        assert (result.text, [each.outcome for each in result.intents]) == ("枕头送到1208。", [0])
        assert result.of(events.Routed)[0].reason == "the model called it"

    async def test_what_is_no_value_is_asked_for_and_a_confirmation_is_put(self, talk):
        assert (await talk("脖子没处搁", "deliver", item="沙发")).text == "要什么？"
        assert (await talk("咱们撤吧", "checkout")).text == "现在退房吗？"

    async def test_a_number_that_was_not_said_does_not_act(self, talk):
        assert (await talk("脖子没处搁", "deliver", item="枕头", room="1208")).text == "您是要送枕头吗？"

    async def test_a_sure_reading_does_not_wait_and_a_guess_stands_if_the_model_is_down(self, inn):
        async with (
            MockModel(Reply("不知道。")) as model,
            serve(inn, {"model": {"url": model.url, "retries": 0}}) as server,
        ):
            chat = Chat(server.runtime)
            await chat.ask("送个枕头到1208")
            assert model.requests == []
            model.replies = [Reply(status=500)]
            assert (await chat.ask("明天下午三点帮我把房退了")).text == "您是要退房吗？"
