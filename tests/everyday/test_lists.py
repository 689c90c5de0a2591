import asyncio

from tests.everyday.helpers import last, services
from yingda.base.meaning import Outcome

SHOPPING = {
    "购物清单加上鸡蛋、面包和两斤苹果": ["鸡蛋", "面包", "两斤苹果"],
    "把牛奶加到购物清单 / 还有鸡蛋 / 把牛奶加到购物清单": ["牛奶", "鸡蛋"],
    "记一下要买土豆和西红柿 / 土豆买好了": ["西红柿"],
    "家里没盐了，加到购物清单里": ["盐"],
    "购物清单里加点东西 / 牙膏和牙刷": ["牙膏", "牙刷"],
    "把两斤苹果和梨加到购物清单 / 把苹果从购物清单里删掉": ["梨"],
    "把牛奶加到购物清单 / 不对，是酸奶": ["酸奶"],
    "把醋加到购物清单 / 把醋和盐加到购物清单 / 算了": ["醋"],
    "把醋加到购物清单 / 删除购物清单里的醋 / 算了": ["醋"],
    "把醋加到购物清单 / 清空购物清单 / 不要": ["醋"],
    "把醋加到购物清单 / 清空购物清单 / 确定": [],
    "把醋加到购物清单 / 清空购物清单 / 确定 / 撤销": ["醋"],
    "把醋加到购物清单 / 别把醋从购物清单里删掉": ["醋"],
    "把醋和盐加到购物清单 / 购物清单里的醋已买": ["盐"],
    "购物清单里加点东西 / 牙膏 / 不对，是牙刷": ["牙刷"],
    "别把牛奶加到购物清单": [],
    "我昨天把牛奶加到购物清单了": [],
}


async def listed(chat, name="购物清单", **fields):
    return [each["item"] for each in (await chat.ask(f"{name}里有什么", **fields)).intents[0].data]


async def test_what_each_dialogue_leaves_on_the_list(chat):
    for dialogue in SHOPPING:
        await last(chat, dialogue, user=dialogue)
    assert {dialogue: await listed(chat, user=dialogue) for dialogue in SHOPPING} == SHOPPING


async def test_a_list_with_a_name_of_its_own(chat):
    await last(chat, "把护照和充电器加到旅游清单 / 还有墨镜 / 把充电器从旅游清单里删掉 / 把战争与和平加到读书清单")
    assert await listed(chat, "旅游清单", conversation="later") == ["护照", "墨镜"]
    assert await listed(chat, "读书清单", conversation="later") == ["战争与和平"]
    assert (await last(chat, "删除读书清单 / 确定 / 我有哪些清单")).text == "你有这些清单：旅游清单。"
    assert services(await chat.ask("旅游清单里有什么", user="another")) == [None]
    assert services(await chat.ask("把这首歌加到播放列表")) != ["lists"]


async def test_only_so_many_lists_have_names(chat):
    answers = [(await chat.ask(f"把护照加到旅游{letter}清单")).text for letter in "abcdefghijklmnopqrstu"]
    assert ["太多" in each for each in answers] == [False] * 20 + [True]


async def test_a_memo_is_found_in_a_later_conversation_and_only_by_its_user(chat):
    await chat.ask("帮我记一下，备用钥匙放在鞋柜里", user="a")
    assert "鞋柜" in (await chat.ask("我的钥匙放哪了", user="a", conversation="later")).text
    assert services(await chat.ask("我的钥匙放哪了", user="b")) == [None]
    assert services(await chat.ask("我的护照放哪了", user="a")) == [None]


async def test_a_memo_is_kept_as_said_and_is_never_a_command(chat):
    assert services(await chat.ask("记一下出门前关灯，WiFi密码是Ab{0}")) == ["lists"]
    assert await listed(chat, "备忘录") == ["出门前关灯，WiFi密码是Ab{0}"]


async def test_a_note_with_a_time_is_a_reminder(chat):
    assert services(await chat.ask("记一下明天下午三点开会")) == ["scheduleX"]


async def test_the_to_do_list_is_not_the_reminders(chat):
    await chat.ask("把交房租加到待办清单")
    assert "交房租" in (await chat.ask("我的待办清单有什么")).text


async def test_of_several_memos_it_asks_which_to_delete(chat):
    await last(chat, "记一下车钥匙在包里 / 记一下家门钥匙在鞋柜里 / 删掉钥匙的备忘")
    assert len(await listed(chat, "备忘录", conversation="other")) == 2
    await chat.ask("第二个")
    assert await listed(chat, "备忘录") == ["车钥匙在包里"]


async def test_limits_and_requests_at_the_same_time(chat):
    batches = ["、".join(f"货{first}甲{n}" for n in range(40)) for first in "ABCDE"]
    await asyncio.gather(*(chat.ask(f"把{each}加到购物清单", conversation=each) for each in batches))
    for said in ("把醋加到购物清单", "记一下" + "很长" * 101):
        assert (await chat.ask(said)).intents[0].outcome is Outcome.DECLINED
    assert len(await listed(chat)) == 200
