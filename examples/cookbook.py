"""A Xiaoyi agent with cards, chips and a deep link.

yingda serve examples/cookbook.py
"""

from yingda import Assistant, Card, Chips
from yingda.protocols.xiaoyi import deep_link, web_jump

assistant = Assistant("小厨")

RECIPES = {
    "番茄炒蛋": {"id": 1, "minutes": 10},
    "麻婆豆腐": {"id": 2, "minutes": 20},
    "红烧肉": {"id": 3, "minutes": 90},
}


def record(dish):
    """The fields that the console's card template shows. A tap opens `jump`."""
    recipe = RECIPES[dish]
    return {"title": dish, "minutes": recipe["minutes"], "jump": web_jump(f"https://example.org/dish/{recipe['id']}")}


@assistant.skill("[今天|今晚]吃什么", "推荐几个菜")
def menu():
    yield "这几道菜都不错："
    yield Card("dish_list", [record(dish) for dish in RECIPES])
    yield Chips([f"{dish}要做多久" for dish in RECIPES])


@assistant.skill("{dish}要做多久", dish=list(RECIPES))
def duration(dish):
    yield f"{dish}大约要 {RECIPES[dish]['minutes']} 分钟。"
    yield Card("dish", record(dish), embed=True)
    yield Chips([f"打开{dish}的菜谱"])


@assistant.skill("打开{dish}的菜谱", dish=list(RECIPES))
def open_recipe(dish):
    yield f"正在打开{dish}的菜谱。"
    yield deep_link(f"cookbook://dish/{RECIPES[dish]['id']}", "小厨", "org.example.cookbook", "OpenHarmony")
