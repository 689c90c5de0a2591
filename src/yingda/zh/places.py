"""Names of places that people ask the time or the weather of."""

import re
from functools import cache
from typing import NamedTuple

_PROVINCES = """
河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州 云南 陕西
甘肃 青海 台湾 内蒙古 广西 西藏 宁夏 新疆
"""
_CITIES = """
北京 上海 天津 重庆 香港 澳门 台北 高雄 台中 台南
石家庄 唐山 秦皇岛 邯郸 邢台 保定 张家口 承德 沧州 廊坊 衡水
太原 大同 阳泉 长治 晋城 朔州 晋中 运城 忻州 临汾 吕梁
呼和浩特 包头 乌海 赤峰 通辽 鄂尔多斯 呼伦贝尔 巴彦淖尔 乌兰察布
沈阳 大连 鞍山 抚顺 本溪 丹东 锦州 营口 阜新 辽阳 盘锦 铁岭 朝阳 葫芦岛
长春 四平 辽源 通化 白山 松原 白城 延吉
哈尔滨 齐齐哈尔 鸡西 鹤岗 双鸭山 大庆 伊春 佳木斯 七台河 牡丹江 黑河 绥化 漠河
南京 无锡 徐州 常州 苏州 南通 连云港 淮安 盐城 扬州 镇江 泰州 宿迁 昆山
杭州 宁波 温州 嘉兴 湖州 绍兴 金华 衢州 舟山 台州 丽水 义乌
合肥 芜湖 蚌埠 淮南 马鞍山 淮北 铜陵 安庆 黄山 滁州 阜阳 宿州 六安 亳州 池州 宣城
福州 厦门 莆田 三明 泉州 漳州 南平 龙岩 宁德
南昌 景德镇 萍乡 九江 新余 鹰潭 赣州 吉安 宜春 抚州 上饶
济南 青岛 淄博 枣庄 东营 烟台 潍坊 济宁 泰安 威海 日照 临沂 德州 聊城 滨州 菏泽
郑州 开封 洛阳 平顶山 安阳 鹤壁 新乡 焦作 濮阳 许昌 漯河 三门峡 南阳 商丘 信阳 周口 驻马店
武汉 黄石 十堰 宜昌 襄阳 鄂州 荆门 孝感 荆州 黄冈 咸宁 随州 恩施
长沙 株洲 湘潭 衡阳 邵阳 岳阳 常德 张家界 益阳 郴州 永州 怀化 娄底
广州 韶关 深圳 珠海 汕头 佛山 江门 湛江 茂名 肇庆 惠州 梅州 汕尾 河源 阳江 清远 东莞 中山 潮州
揭阳 云浮 南宁 柳州 桂林 梧州 北海 防城港 钦州 贵港 玉林 百色 贺州 河池 来宾 崇左 海口 三亚 儋州
成都 自贡 攀枝花 泸州 德阳 绵阳 广元 遂宁 内江 乐山 南充 眉山 宜宾 广安 达州 雅安 巴中 资阳 西昌
贵阳 六盘水 遵义 安顺 毕节 铜仁 昆明 曲靖 玉溪 保山 昭通 丽江 普洱 临沧 大理 西双版纳
拉萨 日喀则 昌都 林芝 山南 那曲 西安 铜川 宝鸡 咸阳 渭南 延安 汉中 榆林 安康 商洛
兰州 嘉峪关 金昌 白银 天水 武威 张掖 平凉 酒泉 庆阳 定西 陇南 敦煌 西宁 海东
银川 石嘴山 吴忠 固原 中卫 乌鲁木齐 克拉玛依 吐鲁番 哈密 喀什 阿克苏 伊犁
"""
_ABROAD = {
    "Asia/Tokyo": "日本 东京 大阪 京都",
    "Asia/Seoul": "韩国 首尔",
    "Asia/Singapore": "新加坡",
    "Asia/Kuala_Lumpur": "马来西亚 吉隆坡",
    "Asia/Bangkok": "泰国 曼谷",
    "Asia/Ho_Chi_Minh": "越南 河内 胡志明",
    "Asia/Manila": "菲律宾 马尼拉",
    "Asia/Jakarta": "雅加达",
    "Asia/Kolkata": "印度 新德里 孟买",
    "Asia/Dubai": "阿联酋 迪拜",
    "Europe/Istanbul": "土耳其 伊斯坦布尔",
    "Europe/Moscow": "俄罗斯 莫斯科 圣彼得堡",
    "Europe/London": "英国 伦敦 曼彻斯特",
    "Europe/Paris": "法国 巴黎",
    "Europe/Berlin": "德国 柏林 法兰克福 慕尼黑",
    "Europe/Rome": "意大利 罗马 米兰",
    "Europe/Madrid": "西班牙 马德里 巴塞罗那",
    "Europe/Amsterdam": "荷兰 阿姆斯特丹",
    "Europe/Zurich": "瑞士 苏黎世 日内瓦",
    "Europe/Stockholm": "瑞典 斯德哥尔摩",
    "Europe/Athens": "希腊 雅典",
    "Africa/Cairo": "埃及 开罗",
    "Africa/Lagos": "尼日利亚 拉各斯",
    "Africa/Nairobi": "肯尼亚 内罗毕",
    "Africa/Johannesburg": "南非 开普敦 约翰内斯堡",
    "America/New_York": "美国 纽约 华盛顿 波士顿 迈阿密 美国东部",
    "America/Chicago": "芝加哥 休斯顿 美国中部",
    "America/Denver": "丹佛",
    "America/Los_Angeles": "洛杉矶 旧金山 西雅图 拉斯维加斯 加州 美国西部",
    "America/Toronto": "加拿大 多伦多 渥太华",
    "America/Vancouver": "温哥华",
    "America/Mexico_City": "墨西哥 墨西哥城",
    "America/Sao_Paulo": "巴西 圣保罗 里约热内卢",
    "America/Argentina/Buenos_Aires": "阿根廷 布宜诺斯艾利斯",
    "Pacific/Honolulu": "夏威夷",
    "Pacific/Auckland": "新西兰 奥克兰",
    "Australia/Sydney": "澳大利亚 澳洲 悉尼 堪培拉",
    "Australia/Melbourne": "墨尔本",
    "UTC": "格林尼治 格林威治 utc gmt",
}
# A country of several zones is answered for one city, which the reply names.
_STANDS_FOR = {
    "美国": "华盛顿",
    "加拿大": "渥太华",
    "俄罗斯": "莫斯科",
    "巴西": "圣保罗",
    "墨西哥": "墨西哥城",
    **dict.fromkeys(("澳大利亚", "澳洲"), "悉尼"),
}
_CHINA = "Asia/Shanghai"


class Place(NamedTuple):
    begin: int
    end: int
    name: str
    zone: str

    @property
    def abroad(self) -> bool:
        return self.zone != _CHINA

    @property
    def is_province(self) -> bool:
        return self.name in _PROVINCES.split()


def find_place(text: str) -> Place | None:
    """The first known place in normalised text. Of 四川省成都市 it is the city, with the span of both."""
    pattern, zones = _gazetteer()
    found = pattern.search(text)
    if found is None:
        return None
    name = _STANDS_FOR.get(found[1], found[1])
    return Place(found.start(), found.end(), name, zones[name])


def full_name(name: str) -> str:
    """北京市 for 北京. Only a known city of the mainland gets a suffix."""
    return f"{name}市" if name in _CITIES.split() and name not in ("香港", "澳门", "西双版纳", "伊犁") else name


@cache
def _gazetteer() -> tuple[re.Pattern[str], dict[str, str]]:
    zones = dict.fromkeys(f"中国 {_PROVINCES} {_CITIES}".split(), _CHINA)
    zones |= {name: zone for zone, names in _ABROAD.items() for name in names.split()}
    return re.compile(f"(?:({'|'.join(sorted(zones, key=len, reverse=True))})[省市]?)+"), zones
