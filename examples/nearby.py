"""A Xiaoyi agent that asks the phone where it is.

yingda serve examples/nearby.py
"""

import math

from yingda import Assistant, Status
from yingda.protocols.xiaoyi import location_request

assistant = Assistant("找门店")

SHOPS = {"西湖店": (30.25, 120.15), "外滩店": (31.24, 121.49), "天河店": (23.14, 113.32)}


def kilometres(here, there):
    north, east = there[0] - here[0], (there[1] - here[1]) * math.cos(math.radians(here[0]))
    return 111.2 * math.hypot(north, east)


@assistant.skill("[离我]最近的门店[在哪|在哪里]", "附近有门店吗")
async def nearest_shop(turn):
    yield Status("正在定位")
    try:
        here = (await turn.call(location_request(), timeout=20)).coordinates
    except TimeoutError:
        here = None
    if here is None:
        yield "我没能获得你的位置，请允许小艺定位后再试。"
        return
    shop = min(SHOPS, key=lambda name: kilometres(here, SHOPS[name]))
    yield f"最近的是{shop}，离你约 {kilometres(here, SHOPS[shop]):.1f} 公里。"
