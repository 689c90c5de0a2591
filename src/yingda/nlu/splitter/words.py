"""The word classes of spoken commands, and the verbs and function words in them.

A sentence is parsed as its *shape*, one letter a word, so that a grammar rule is a regular expression:
帮我把客厅的灯关了 has the shape `lBpzdoL`.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import product


class Tag(StrEnum):
    """A word class, as its letter in a shape."""

    # Predicates
    SWITCH = "o"  # 打开, 关
    ADJUST = "a"  # 调到, 降低
    PLAY = "m"  # 播放, 导航到: a title or a name follows
    REMIND = "r"  # 提醒我: free content follows
    ORDER = "k"  # 下一首: complete by itself
    ASK = "q"  # 查一下
    # Things
    DEVICE = "d"  # 空调
    PART = "c"  # 座椅, 蓝牙: controlled, but no appliance
    ATTRIBUTE = "t"  # 温度
    FUNCTION = "f"  # 制冷, 模式
    PLACE = "p"  # 客厅, 主驾
    EVERY = "e"  # 所有
    PRONOUN = "i"  # 它
    TOPIC = "W"  # 天气
    # Values
    VALUE = "v"  # 二十六度, 最大, 红色
    DIRECTION = "j"  # 高, 暗
    BIT = "b"  # 一点
    TO = "u"  # 到, 为
    # Glue
    LEAD = "l"  # 帮我
    MODAL = "M"  # 能不能
    OBJECT = "B"  # 把
    PARTICLE = "y"  # 吧, 一下
    DONE = "L"  # 了
    OF = "z"  # 的
    AND = "h"  # 和
    THEN = "C"  # 然后
    PAUSE = ","
    FEELING = "F"  # 太热了
    WISH = "P"  # 我想
    # Words that make a sentence something other than "do this now"
    NOT = "n"  # 不要
    RETRACT = "R"  # 算了
    TIME = "T"  # 半小时后
    IF = "I"  # 如果, 的时候
    STORY = "S"  # 昨天, 他说
    HOW = "H"  # 怎么
    JUDGE = "J"  # 费电, 哪个
    QUESTION = "w"  # 多少
    YES_NO = "Q"  # 吗
    STATE = "s"  # 开着
    UNKNOWN = "x"


Entry = tuple[Tag, str]
"""A word's class, and its meaning within the class ('' if the class says it all)."""


def entries(tag: Tag, words: str | Mapping[str, str]) -> Iterator[tuple[str, Entry]]:
    """Entries for words separated by spaces, or for such lists by meaning."""
    for meaning, spoken in ({"": words} if isinstance(words, str) else words).items():
        for word in spoken.split():
            yield word, (tag, meaning)


def _joined(*parts: str) -> str:
    """Every word made of one choice from each part, with a space at both ends."""
    return f" {' '.join(map(''.join, product(*map(str.split, parts))))} "


_UP, _DOWN = "高 大 亮 快 强 热 暖", "低 小 暗 慢 弱 轻 冷 凉"

_WORDS: dict[Tag, str | dict[str, str]] = {
    Tag.SWITCH: {
        "turnOn": """
            打开 开启 开 开开 启动 开机 启用 激活 点亮 拉开 开起来 开起 开上 接通 运行 执行 进入 开始 调开 展开
            开一开 亮起来 通电 开始工作 开始运行 开工 打扫卫生 插上 点着 工作 干活 开始干活 运转 唤醒
            整开 弄开 扭开 拧开 按开 摁开 开通 连通 通上电 开动 发动 运行起来 转起来
            开一下机 解锁 扫地 打扫 清扫 开始扫地 开始打扫 开始清扫
        """,
        "turnOff": """
            关闭 关掉 关上 关 关机 关关 停止 停掉 停用 停下 停一下 休眠 待机 关一下机 别工作了 关停 掐掉 停下来 停
            灭 拉起来 拔掉 拔了 断掉 熄灭 熄 灭掉 拉上 合上 断开 切断 退出 暂停 取消 结束 关起来 关好 关一关 收起
            合拢 断电 停止工作 停止运行 暂停使用 停止使用 锁上 上锁 锁好 锁住 锁起来 反锁 回充 回去充电
            解除 禁用 关断 闭掉 拧上 拧紧 按掉 摁掉 停一停 终止 中止
        """,
    },
    Tag.ADJUST: {
        "set": """
            调 调节 调整 调控 设置 设定 设 切换 更换 更改 改变 改 换 变 弄 搞 转换 变更 选择 调一调 控制 预热 开到
            开至 开成 开为 关到 升到 升至 升为 降到 降至 降为 加到 减到 烧到 拉到 打到 转到 转为 转成 切到 切成 定到
            定在 达到 放到 恢复 选用 选成 选到 整到 整成 拧到
        """,
        "increase": _joined("调 开 升 加", _UP).replace("加热", "")
        + "提亮 提高 提升 增加 增大 增强 增高 上调 上涨 上升 放大 变亮 变大 往上调 往高调 往大调 升 加 升温"
        + " 提一提 升一升 往上加 往上升 往上提 整高 整大",
        "decrease": _joined("调 开 降 减 关", _DOWN).replace("开冷", "")
        + "减少 下调 下降 缩小 放低 放小 放轻 往低放 变暗 变小 往下调 往低调 往小调 降 减 降温"
        + " 降一降 减一减 往下降 往下减 往下降一降 整低 整小",
        "move": """
            放平 放倒 放下 升起 降下 折叠 调直 前移 后移 复位 往前 往后 向前 向后 连接 回到 返回 移 移动 滑 滑动
            转向 落锁 重启 重新启动 刷新 清零 打直 抬高 抬起 回正 翘起 升上去 升上来 降下来 降下去 调正 立起来 收回
        """,
    },
    Tag.PLAY: {
        "media": """
            播放 播 放一首 放首 放点 放一下 放个 放一个 放一些 来一首 来首 来点 来一段 来段 来一曲 唱一首 唱首 唱个
            我想听 我要听 想听 听一首 听首 收听 点播 讲个 讲一个 讲一段 背一首 换一首 换首 随机播放 循环播放
            继续播放 重新播放 放 听
        """,
        "route": "导航到 导航去 导航至 导航回 带我去 我要去 去",
        "call": "打电话给 打电话 拨打 呼叫 打给 拨给 发消息给 发短信给 发微信给",
    },
    Tag.REMIND: "提醒我 提醒一下 叫我 叫醒我 喊我 通知我 记一下 记下 备忘 提醒 闹钟 闹铃 倒计时 计时器 日程",
    Tag.ORDER: """
        下一首 上一首 下一曲 上一曲 切歌 换歌 放歌 听歌 唱歌 大声点 小声点 大点声 小点声 大声一点 小声一点 息屏 熄屏
        锁屏 锁车 暂停播放 停止播放 暂停音乐 单曲循环 导航回家 开始导航 接电话 挂电话
    """,
    Tag.ASK: """
        查 查询 查看 查查 看看 看下 看一下 告诉我 汇报 播报 说下 说一下 显示一下 检查 请问 搜索 搜一下 找一下 想知道
        问一下
    """,
    Tag.PRONOUN: "它 它们 这个 那个 这台 那台 这盏 那盏 这扇 那扇",
    Tag.EVERY: "所有 全部 都 全 全都 全屋 全车 整车 每个 一切 统统",
    Tag.TOPIC: "天气 气温 天气预报 空气质量 路况 限行 股价 下雨 下雪",
    Tag.DIRECTION: {"increase": _UP, "decrease": _DOWN},
    Tag.BIT: "一点 一点点 一点儿 点 点儿 一些 些 一丢丢 一条缝 一点缝 个缝 条缝 一条小缝 很多 不少 一格",
    Tag.TO: "到 至 为 成",
    Tag.LEAD: {
        "ask": "请 请你 帮我 帮忙 帮 给我 替我 为我 麻烦 麻烦你 劳驾 帮我们 给我们 辛苦 拜托 不好意思 是否帮我"
        + " 帮他 帮她 帮咱 求你 求求你 我命令你",
        "": """
            你 您 你来 快 快点 快点儿 赶紧 赶快 麻溜 稍微 稍稍 略微 再 也 给 还是 要 需要 想 嗯 呃 哎 唉 喂 哦 那
            那就 那么 好的 是的 你好 直接 重新 继续 提前 要不 还要 就 才 只 一起 使用 试试 我说 我是说 快速 迅速
            尽快 赶忙 顺手 暂时 手动 彻底 必须 一定 务必 更 再次 稍 略 尽量 用 嘿 哈喽 应答 小艺 小飞 小度 小爱
            小爱同学 好啦 对了 试着 尝试 最后 速度 抓紧 麻利 麻溜的 麻溜儿 赶紧的 赶快的 火速 倒是 嗨 好了 受累 顺带
        """,
        "hint": "怎么还不 咋还不 为什么还不 怎么还没给我 为啥还不 还不快 还不把 还不赶紧 还不给我 是时候 我觉得 不如",
        "now": "现在 马上 立刻 立即 立马 这时候 这会儿 此刻 现在就 马上就 这就 先 首先 今天 当前 目前",
    },
    Tag.MODAL: "能 能不能 能否 可以 可不可以 可否 能够 是否可以 是不是可以 是不是能 是否能 还能 还能不能 方便",
    Tag.OBJECT: "把 将 让",
    Tag.PARTICLE: """
        吧 啊 呀 哈 哟 啦 咯 喽 呗 噢 嘞 哇 呢 一下 一下下 一下子 下 个 掉 谢谢 谢谢你 好吗 好么 好嘛 好吧 好不
        好不好 行吗 行么 行嘛 行不 行不行 可以吗 可以么 可以嘛 可以不 可以不可以 可好 试试看 起来 下来 会儿 听见没有
        听到没有 听到了吗 听见了吗 你听到了吗 得了 行了 可以了 就行 就好 就可以 即可 有没有听到 听到没 听见没 电源
        听见了没 听到了没 你看行吗 成吗 成不 中不 好不啦 就成 就行了 就好了 就可以了 多谢 感谢 拜托了 啰 咧 呐 嘿嘿
        按钮
    """,
    Tag.DONE: "了",
    Tag.OF: "的 里 里的 里面 里面的 中的 上的 内的 那边的 得",
    Tag.AND: "和 跟 与 及 以及 还有 、",
    Tag.THEN: "然后 并且 并 且 而且 同时 顺便 另外 接着 随后 接下来 再然后",
    Tag.PAUSE: ", . 。 ! ; : ~ … ?",
    Tag.FEELING: _joined(
        "太 好 有点 有点儿 有些 很 真 这么 特别 挺", f"{_UP} {_DOWN} 黑 闷 吵 干 湿 潮 晒 脏 刺眼 干燥 潮湿"
    )
    + _joined("热 冷 冻 吵 闷 呛", "死了 死我了")
    + _joined("不够 别那么 别这么 不要那么 不要这么 不要太 别太", f"{_UP} {_DOWN}")
    + """
        看不清 看不见 听不清 听不见 天黑了 天亮了 到家了 回家了 回来了 出门了 起床了 睡觉了 下班了 下雨了 下雪了
        我醒了 没风 不好 不太好
    """,
    Tag.WISH: """
        我想 我要 我想要 我需要 我准备 我打算 我希望 我得 我现在要 我现在想 我现在就要 我现在就想 我现在就得
        我现在需要 我马上要 我马上就要 我就要 我就想 我让你 我叫你 准备 我想让 我要你 我想让你 我需要你 我想请你
    """,
    Tag.NOT: """
        不 不是 别 不要 不用 不必 不许 不准 不能 不可以 不想 不需要 无需 无须 勿 请勿 禁止 甭 莫 没必要 不得 用不着
        千万别 不应该 不该 严禁 避免 拒绝 懒得 休想
    """,
    Tag.RETRACT: "算了 不对 错了 说错了 不用了 不要了 还是算了 开玩笑 逗你 才怪",
    Tag.TIME: {
        "": """
            明天 后天 大后天 明早 明晚 今晚 今早 早上 早晨 上午 中午 下午 傍晚 晚上 夜里 半夜 凌晨 白天 每天 每晚
            每周 每隔 周末 工作日 下周 下个月 下次 改天 以后 定时 预约 延时 延迟 到时候 到点
        """
        + _joined("周 星期 礼拜", "一 二 三 四 五 六 日 天"),
        "remember": "记得 别忘了 不要忘了",
        "soon": """
            一会 一会儿 等会 等会儿 待会 待会儿 过会 过会儿 等下 等一下 等等 稍后 稍等 晚点 晚些 迟点 回头
        """,
    },
    Tag.IF: {
        "": """
            如果 要是 假如 假设 若 万一 一旦 只要 只有 除非 当 每当 每次 等 等到 直到 否则 即使 就算 哪怕 倘若 假使
        """,
        "event": "到家 下班 出门 睡前 睡着 醒来 醒了 起床 天黑 天亮 离开 没人 有人 关完 开完",
        "closing": "的话 的时候 时候 时 之后 之前 后 前 超过 低于 高于 大于 小于 不到",
        "except": "除了 以外 之外 除外 其他 其它 其余",
    },
    Tag.STORY: {
        "": """
            我 我们 他 她 他们 她们 有个人 昨天 昨晚 前天 上周 上次 去年 刚才 刚刚 刚 已经 早就 曾经 以前 忘了 忘记
            没 没有 还没 总是 老是 经常 常常 一直 每回 喜欢 习惯 正在 被 居然 竟然 好像 可能 也许 自己 又 不小心
            来着 开过 关过 打开过 关闭过 调过
        """,
        "quote": """
            他说 她说 说 说过 听说 翻译 英语 英文 造句 意思 这句话 梦见 梦到 假装 跟我说 叫做 拼音 “ 《 「
            写着 写道 写一 写个 写首 写篇 写上 比如 例如 譬如 好比 想象 设想 本想 本来想 差点 俗话 歌名 台词 口号 标语
        """,
    },
    Tag.HOW: """
        怎么 怎样 如何 咋 为什么 为啥 为何 干嘛 干吗 怎么办 教我 谁 要不要 该不该 需不需要 用不用 是否需要
    """,
    Tag.JUDGE: """
        是 会 会不会 很 比较 容易 哪个 或者 或 区别 合适 适合 应该 最好 一般 费电 耗电 好处 坏处 方法 步骤 教程 原理
        说明书 多少钱 价格 牌子 品牌 推荐 买 修 维修 安装 保修 范围 默认 功率 寿命 有助于 有利于 有害 对眼睛 对身体
        该 故障 几折 影响 对吗 是吧 是吗 还是说
    """,
    Tag.QUESTION: """
        多少 几 什么 啥 哪 哪些 多久 多大 多高 多长 怎么样 咋样 是不是 是否 有没有 了没 了没有 了吗 了么 状态 情况
        剩余 还剩 开没开 关没关 星期几 周几 几号 几点 几度 多少度 何时 还有没有 有多热 有多冷 哪一个
    """,
    Tag.YES_NO: "吗 么 嘛",
    Tag.STATE: "开着 关着 亮着 锁着 还开着 还亮着 在工作 在运行 运行中 工作中",
    # Everyday words that merely contain a word above.
    Tag.UNKNOWN: """
        开心 开会 开车 开学 开发 开放 开水 开往 开幕 开花 开头 公开 展开讲 分开 避开 关于 相关 有关 关系 关注 关键
        关心 调查 调频 调皮 强调 调料 调味 单调 空调被 特别 别的 别人 别墅 分别 告别 离别 识别 性别 不错 不同 不过
        差不多 时间 时代 时尚 小时 当然 当地 前进 成都 成语 完成 因为 作为 为了 首都 下载 下面 上下 大家 大学 小说
        小型 大型 小孩 小孩子 高铁 高速 热门 热闹 快乐 快递 和平 温和 暖和 加油 主播 直播 转播 播出 过去 出去 进去
        回去 失去 好听 存放 释放 放假 放松 放学 设计 变化 改革 几乎 手机 耳机 飞机 相机 随机 司机 危机 浏览器 播放器
        计算器 服务器 邮箱 信箱 红绿灯 绿灯 电视剧 电视台 电视节目 门票 门口 门店 部门 专门 窗口 窗外 冷笑话 将军
        将来 能力 太阳 全国 全球 完全 安全带 个人 实时 及时 定时器 临时 全时 冥想 理想 梦想 优先 开合 放电 播放列表
        前向 后向 自适应 自定义 智能 去掉 去除 去年 小米 放水 停车 停电 停水 灭火 灭蚊 灭菌 消灭 百度 大小 高低 这么
        那样 这样 门诊 热线 用户 作用 费用 应用 更新 更多 工作室 工作台 工作服 找工作 热水瓶
        学英语 听英语 练英语 添加 参加 加入 加班 加州 加拿大 新加坡
    """,
}

FUNCTION_WORDS: dict[str, Entry] = {word: entry for tag, words in _WORDS.items() for word, entry in entries(tag, words)}
