"""Figures read aloud: dates, times, telephone numbers, money, units, ranges and plain numbers."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache

_DIGITS = "零一二三四五六七八九"
_ONE_BY_ONE = str.maketrans("0123456789.", _DIGITS + "点")
_DIALLED = str.maketrans("0123456789- ", "零幺二三四五六七八九、、", "()")
_HALF_WIDTH = {code: code - 0xFEE0 for code in [*range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B)]}
_HALF_WIDTH |= str.maketrans("％．＋－−／＝～〜￥＄＜＞", "%.+--/=~~¥$<>")

_UNITS = dict(
    entry.split(":")
    for entry in """
    ℃:摄氏度 °C:摄氏度 ℉:华氏度 °F:华氏度 °:度 km/h:公里每小时 m/s:米每秒 km²:平方公里 m²:平方米 ㎡:平方米
    cm²:平方厘米 m³:立方米 μg/m³:微克每立方米 µg/m³:微克每立方米 mg/m³:毫克每立方米 km:公里 KM:公里 cm:厘米
    mm:毫米 nm:纳米 m:米 kg:千克 KG:千克 mg:毫克 g:克 t:吨 ml:毫升 mL:毫升 L:升 kWh:千瓦时 kW:千瓦 W:瓦
    V:伏 mAh:毫安时 mA:毫安 Hz:赫兹 kHz:千赫 MHz:兆赫 GHz:吉赫 dB:分贝 hPa:百帕 kPa:千帕 Pa:帕
    mmHg:毫米汞柱 kcal:千卡 h:小时 min:分钟 ms:毫秒 s:秒 Mbps:兆比特每秒 km2:平方公里 m2:平方米 m3:立方米
    ug/m3:微克每立方米 μg/m3:微克每立方米 μg:微克 μm:微米 kw:千瓦 kwh:千瓦时 kW·h:千瓦时 MPa:兆帕 Ω:欧姆 ′:分
    ㎏:千克 ㎞:公里 mmol/L:毫摩尔每升 mg/L:毫克每升 m/s²:米每二次方秒 rpm:转每分钟 RMB:元 CNY:元 USD:美元 EUR:欧元
    """.split()  # noqa: SIM905
)
_CURRENCIES = {"¥": "元", "$": "美元", "US$": "美元", "HK$": "港元", "€": "欧元", "£": "英镑"}
_CURRENCIES |= {code: _UNITS[code] for code in ("RMB", "CNY", "USD", "EUR")}
_MULTIPLES = {"k": 10**3, "K": 10**3, "M": 10**6, "B": 10**9}
_POWERS = {"2": "的平方", "3": "的立方"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SHARES = {"%": "百分之", "‰": "千分之"}
_OPERATORS = {"-": "减", "*": "乘", "x": "乘", "/": "除以", "<": "小于", ">": "大于"}
# What follows a 2 that is read 两; a 2 that names one of a series (2月, 2号, 2楼, 2年级) is 二.
_COUNTED = (
    "(?!年级|次方|分之)(?:[个位只条件台张本次遍天周年岁点分秒斤吨克米升瓦度元块角毛倍种份杯瓶盏首辆家名人项款篇套间把双对颗片场步百千万亿]"
    "|小时|公里|公斤|厘米|毫|平方|立方|摄氏度|美元|欧元|港元|英镑|星期)"
)
_DIALLING = (
    "(?:电话|手机|热线|拨打|致电|请拨|[号证密件]码|[编单尾账工卡房]号|邮编|(?:房间|门牌|分机|航班)号?|车次"
    "|报警|火警|急救|客服|短信[到至给]|(?:快|请|要|就|先|再|可以|马上)打(?=1[12][029]))"
)
_ROOM = (
    rf"号?(?!{_COUNTED}|[平多余])(?:[一-鿿]{{0,3}}室(?![内外温])|[客套病琴机]?房(?![源产价东屋子])|包[间厢房]|宿舍|病?床(?![位被])"
    "|[影展]厅|工位|车位|路(?:公交|车|汽车|电车|$|[，。、和或到])|[国省]道)"
)
# 6/10 is a day or a share, by the words around it.
_BEFORE_A_DAY = "(?:[于在从到至自]|截止|截至|日期|时间|生日|入住|退房|[今明去]年|周[一二三四五六日])[是为]?[：:]? ?$"
_AFTER_A_DAY = (
    r" ?(?:[日号起前后至到]|之[前后]|以[前后]|[上中下]午|[早晚]上?|凌晨|[当那这]天|[(（]?(?:周|星期|礼拜)"
    r"|\d{1,2}[:：点]|开[会始学业幕课]|放假|上[班线映课]|出[发差]|截止|到期|发[布货]|生效|举[行办]"
    "|入住|退房|考试|见|有[会课]|交[付货]|回)"
)
_BEFORE_A_SHARE = "(?:[占约了达剩有]|不[到足]|超过|[高低大小等少多]于|评分|得分|进度|比例|概率|第)[是为到]?[：:]? ?$"
_AFTER_A_SHARE = " ?(?:的|[杯勺个块份处片分页]|英寸|茶匙|汤匙|左右|以[上下]|决赛|拍)"

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_UNIT = "|".join(map(re.escape, sorted([*_UNITS, *_SHARES], key=len, reverse=True)))
_CURRENCY = "|".join(map(re.escape, _CURRENCIES))
_TO = r" ?(?:[-~–]|—{1,2}) ?"

_Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str] | str]


def read_figures(text: str, before: str = "") -> str:
    """`text` with every figure in words. `before` may say what a figure is, as 电话： does."""
    text = text.translate(_HALF_WIDTH)
    if not re.search("[0-9]", text):
        return text
    lead = re.search(f"(?:{_DIALLING}[是为]?|比分)[：:]$", before)
    hint = lead[0] if lead else ""
    text = hint + text
    for pattern, reading in _rules():
        text = pattern.sub(reading, text)
    return text.removeprefix(hint)


def cardinal(number: int) -> str:
    """A whole number by places: 10 is 十, 110 一百一十, 2005 两千零五."""
    words = _by_places(number) or "零"
    return re.sub(
        "^二(?=[百千万亿])|(?<=[万亿零])二(?=[千万])",
        "两",
        words.removeprefix("一") if words[:2] == "一十" else words,
    )


def _by_places(number: int) -> str:
    for size, name in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            high, low = divmod(number, size)
            return _by_places(high) + name + ("零" if 0 < low < size // 10 else "") + _by_places(low)
    return _DIGITS[number] if number else ""


def _number(figures: str, counted: bool = False) -> str:
    whole, point, fraction = figures.replace(",", "").partition(".")
    if len(whole) > 16 or (len(whole) > 1 and whole[0] == "0"):
        return figures.translate(_ONE_BY_ONE)
    return "两" if counted and figures == "2" else cardinal(int(whole)) + (point + fraction).translate(_ONE_BY_ONE)


def _dialled(match: re.Match[str]) -> str:
    return match[0].replace(match["digits"], match["digits"].translate(_DIALLED))


def _date(match: re.Match[str]) -> str:
    return f"{match['year'].translate(_ONE_BY_ONE)}年{cardinal(int(match['month']))}月{cardinal(int(match['day']))}日"


def _time(match: re.Match[str]) -> str:
    hour, minute, second = (int(part or 0) for part in match.groups())
    words = _number(str(hour), counted=True) + "点"
    if minute or second:
        words += ("零" if 0 < minute < 10 else "") + cardinal(minute) + "分"
    return words + (("零" if second < 10 else "") + cardinal(second) + "秒" if second else "")


def _power(match: re.Match[str]) -> str:
    exponent = (match[1] or match[2]).translate(_SUPERSCRIPTS)
    return _POWERS.get(exponent) or f"的{exponent}次方"


def _fraction(match: re.Match[str]) -> str:
    top, bottom = int(match[1]), int(match[2])
    before, after = match.string[: match.start()], match.string[match.end() :]
    if not (0 < top <= 12 and 0 < bottom <= 31):
        is_day = False
    elif re.search(_BEFORE_A_SHARE, before) or re.match(_AFTER_A_SHARE, after):
        is_day = bottom == 1
    else:
        # Nobody writes a share as 10/1 or 06/10, and few as 6/18.
        unlikely_share = top >= bottom or bottom > 10 or "0" in (match[1][0], match[2][0])
        is_day = unlikely_share or bool(re.search(_BEFORE_A_DAY, before) or re.match(_AFTER_A_DAY, after))
    if is_day:
        return f"{cardinal(top)}月{cardinal(bottom)}" + ("" if after.startswith(("日", "号")) else "日")
    return f"{cardinal(bottom)}分之{cardinal(top)}"


def _quantity(match: re.Match[str]) -> str:
    """One amount, or a range whose first end may leave its unit to the second: -5~3℃, 10-20%."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    unit = match["unit2"] or match["unit1"] or ""
    money = _CURRENCIES.get(match["money1"], "")
    name = _UNITS.get(unit, "") or ("" if after.startswith(money) else money)
    cold = name.endswith("氏度") or after.startswith(("度", "摄氏度"))
    counted = not before.endswith(("第", "周", "星期")) and re.match(_COUNTED, name + after.lstrip())

    def end(which: str) -> str:
        figures, myriad = match["number" + which], match["myriad" + which] or ""
        if "." in figures and (money or cold or unit in _SHARES or after.startswith(("元", "块"))):
            figures = figures.rstrip("0").rstrip(".")
        sign = "" if not match["minus" + which] else "零下" if cold else "负"
        return sign + _SHARES.get(unit, "") + _number(figures, bool(counted or myriad) and not sign) + myriad

    if match["number2"] is None:
        return end("1") + name
    first_name = _UNITS.get(match["unit1"], "")
    return end("1") + ("" if first_name == name else first_name) + "到" + end("2") + name


def _amount(which: str) -> str:
    return (
        rf"(?P<minus{which}>(?<![A-Za-z0-9])[-–])?(?:(?P<money{which}>{_CURRENCY}) ?)?(?P<number{which}>{_NUMBER})"
        rf"(?P<myriad{which}>万亿|[万亿])?(?: ?(?P<unit{which}>{_UNIT})(?![A-Za-z]|(?<=[23])\d))?"
    )


@cache
def _rules() -> list[_Rule]:
    """In order: each rule leaves words, which the later ones pass over."""
    clock = r"([01]?\d|2[0-4])[:：]([0-5]\d)(?:[:：]([0-5]\d))?(?!\d)"
    year = r"(?:1[1-9]|2[01])\d\d"
    not_counted = rf"(?![\d.]|{_COUNTED}|{_UNIT})"
    rules: list[tuple[str, Callable[[re.Match[str]], str] | str]] = [
        (r"(?<=:\d\d:\d\d)(?:\.\d{1,9})?(?:Z|\+\d\d:?\d\d)(?![\dA-Za-z])", ""),
        (r"(?<![\d.:])(\d{1,2}:\d\d) ?(?i:([ap])m)\b", lambda m: ("上午" if m[2] in "aA" else "下午") + m[1]),
        (r"(?<=[下傍晚][午晚上])(1[3-9]|2[0-3])(?=[:：]\d\d|点)", lambda m: str(int(m[1]) - 12)),
        (r"(?<=零下) ?[-–]", ""),
        (r"(?:^|(?<=[\s(（为是约]))\.(?=\d)", "0."),
        (r"(?<=[\dA-Za-z)])\^\{?(-?\d+)\}?|(?<=[\d)xyzabcnr])([⁰¹²³⁴-⁹⁻]+)", _power),
        (
            r"(?<=[$¥€£])(\d{1,3}(?:\.\d{1,3})?)([kKMB])(?![A-Za-z])",
            lambda m: str(int(Decimal(m[1]) * _MULTIPLES[m[2]])),
        ),
        (
            r"(?<!\d)(?P<year>\d{4})([-/.])(?P<month>0?[1-9]|1[0-2])\2(?P<day>[0-3]?\d)(?![\d.]?\d)[日号T]?",
            _date,
        ),
        (
            rf"(?<![\d.-])({year})[-/](0[1-9]|1[0-2])(?![\d./-]|{_COUNTED}|{_UNIT})月?",
            lambda m: f"{m[1]}年{int(m[2])}月",
        ),
        (r"\+86[- ]?(?=\d)", "加八六、"),
        (r"(?:^|(?<=[一-鿿]))\+(?=[\d.]+[%℃°])", ""),
        (rf"(?<![\d.])(?P<digits>1[3-9]\d[- ]?\d{{4}}[- ]?\d{{4}}){not_counted}", _dialled),
        (
            r"(?<![\d.])(?P<digits>(?:0\d{2,3}-|\(0\d{2,3}\) ?)\d{3,4}[- ]?\d{4}|[48]00-\d{3,4}-\d{3,4})(?!\d)",
            _dialled,
        ),
        (rf"{_DIALLING}[是为]?[：:]? ?(?P<digits>\d{{3}}[\d-]*(?:(?:或者?|、)\d{{3,}})*){not_counted}", _dialled),
        (rf"(?<![\d.])(?P<digits>\d{{3,4}}(?={_ROOM})|\d{{13,}}{not_counted})", _dialled),
        (rf"(?:[栋幢座]|号楼|单元)(?P<digits>\d{{3,4}}){not_counted}(?![户多余])", _dialled),
        (r"(比分[是为]?[：:]? ?\d+) ?[-:：] ?(?=\d)", r"\1比"),
        (
            rf"(?<=[\d日号月年点时]){_TO}(?=\d{{1,2}}[:：]\d\d)|(?<=[日号月年点时])[-~–—](?=\d|[〇零一二三四五六七八九十])",
            "到",
        ),
        (rf"(?<![\d.:]){clock}(?:分(?!钟))?", _time),
        (r"(?<=\d)[:：](?=\d)", "比"),
        (
            rf"(?<![\d.])({year}){_TO}(?={year}(?!\d|{_UNIT}|[元米人]))(\d+)",
            lambda m: f"{m[1]}到{m[2]}".translate(_ONE_BY_ONE),
        ),
        (
            rf"(?<![\d.]){year}(?= ?年(?!前|的历史|历史))|(?<![\d.])\d0(?=后)|(?<![\d.])0\d(?=年)",
            lambda m: m[0].translate(_ONE_BY_ONE),
        ),
        (r"(?<![\d.])0(?=[1-9][月日号点时])", ""),
        (
            r"(?<![\d.])(?:(?:985|211)(?=高校|院校|大学|工程)|618(?=大促|购物)|315(?=晚会)|996(?=工作)|12306(?=网|官))",
            lambda m: m[0].translate(_DIALLED),
        ),
        (
            r"(?<=\d) ?([-/]) ?(?=\d[\d. +*×÷/-]{0,40}(?:=|等于))|(?<=\d) ?([*x<>]) ?(?=\d)",
            lambda m: _OPERATORS[m[1] or m[2]],
        ),
        (rf"(?<![\d./])(\d\d?/\d\d?){_TO}(?=\d\d?/\d)", r"\1到"),
        (r"(?<![\d./])(\d{1,3})/(\d{1,3})(?![\d./]| ?mmHg)", _fraction),
        (r"([<>])(=?) ?(?=[-¥$]?\d)", lambda m: _OPERATORS[m[1]] + "等于" * len(m[2])),
        (
            r"(?<!\d)\d+(?:\.\d+){2,}",
            lambda m: "点".join(
                _number(part) if len(part) < 3 else part.translate(_ONE_BY_ONE) for part in m[0].split(".")
            ),
        ),
        (r"(?<=[A-Z])\d{3,}(?![\d.])", lambda m: m[0].translate(_DIALLED)),
        (rf"(\d[万亿]?(?P<unit>[一-鿿]{{1,2}}))(?={_TO}-?[\d.]+[万亿]?(?P=unit)){_TO}", r"\1到"),
        (r"(\d(?:秒|分钟|小时|天|周|个月|克|米|厘米))[-~–—](?=\d)", r"\1到"),
        (r"(?<=\d)/(?=\d)", "、"),
        (r"(?<=[元米里克吨次度])/(?=[一-鿿])", "每"),
        (rf"{_amount('1')}(?:(?:{_TO}|到|至){_amount('2')})?", _quantity),
    ]
    return [(re.compile(pattern, re.ASCII), reading) for pattern, reading in rules]
