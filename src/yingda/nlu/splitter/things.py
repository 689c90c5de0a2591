"""What commands are about: appliances, rooms, the parts of a car, attributes and their values.

Meanings are the `normValue`s of `smartControlPro`.
"""

from yingda.nlu.splitter.words import Entry, Tag, entries

KINDS = {
    "light": "灯 电灯 灯光 照明 照明灯",
    "airControl": "空调 空调机 冷气 冷气机",
    "curtain": "窗帘 帘子",
    "fan": "风扇 电扇 电风扇",
    "tv": "电视 电视机",
    "window": "窗户 窗 窗子",
    "switch": "开关",
    "slot": "插座 插头 插排 排插 插线板 插板",
    "lock": "门锁 锁 智能锁 电子锁 指纹锁",
    "heater": "取暖器 暖气 电暖器 电暖气 暖风机 暖炉 制热器",
    "humidifier": "加湿器 加湿机",
    "deHumidifier": "除湿机 除湿器 抽湿机",
    "airCleaner": "空气净化器 净化器 空净",
    "airCooler": "冷风机 冷风扇 空调扇",
    "airVent": "新风 新风机 新风系统",
    "airBox": "空气盒子 空气检测仪",
    "ventilation": "换气扇 排气扇 排风扇",
    "underFloorHeating": "地暖 地热",
    "waterHeater": "热水器",
    "bathroomMaster": "浴霸",
    "toiletLid": "马桶盖 马桶",
    "towelRack": "毛巾架",
    "footBath": "足浴盆 洗脚盆 泡脚桶",
    "washer": "洗衣机",
    "racks": "晾衣架 晾衣机 晾衣杆",
    "cleaningRobot": "扫地机器人 扫地机 吸尘器 拖地机器人",
    "freezer": "冰箱 电冰箱 冰柜",
    "rangeHood": "油烟机 抽油烟机 吸油烟机 烟机",
    "cookStove": "燃气灶 煤气灶 灶具 炉灶",
    "inductionStove": "电磁炉",
    "microwaveOven": "微波炉",
    "oven": "烤箱 电烤箱",
    "steamBoiler": "蒸箱 电蒸箱 蒸锅",
    "riceCooker": "电饭煲 电饭锅",
    "electricKettle": "电水壶 热水壶 烧水壶 水壶 电热水壶",
    "coffeeMaker": "咖啡机",
    "soymilk": "豆浆机",
    "toaster": "面包机 烤面包机 多士炉",
    "dishWasher": "洗碗机",
    "sterilizer": "消毒柜",
    "aroma_machine": "香薰机 香薰 香氛机",
    "electric_blanket": "电热毯 电褥子",
    "webcam": "摄像头 摄像机",
    "homeMonitor": "监控 监控器 家庭监控",
    "setTopBox": "机顶盒 电视盒子 电视机顶盒",
    "group": "设备 电器 家电",
}
"""The vendor's device types. Each of these words means any device of its type."""

_VARIETIES = {
    "light": """
        台灯 吊灯 壁灯 夜灯 小夜灯 吸顶灯 落地灯 床头灯 射灯 筒灯 灯带 灯泡 大灯 主灯 顶灯 氛围灯 阅读灯
    """,
    "airControl": "中央空调",
    "curtain": "纱帘 卷帘 布帘 百叶窗 百叶帘 遮光帘 遮阳帘",
    "fan": "吊扇 落地扇 台扇 循环扇",
    "window": "天窗 飘窗 纱窗 电动窗",
    "heater": "小太阳 油汀 电暖风 电暖炉 踢脚线取暖器 暖气片",
    "bathroomMaster": "风暖 灯暖",
    "waterHeater": "小厨宝",
    "oven": "蒸烤箱 蒸烤一体机",
    "freezer": "冷藏室 冷冻室 冰冻室 变温室 变温抽屉",
    "door": "门 大门 房门 前门 后门 车库门 防盗门 卷帘门 入户门",
    "": """
        音响 音箱 电脑 投影仪 投影 收音机 路由器 饮水机 净水器 按摩椅 太阳能 门铃 阀门 吹风机 电吹风 烘干机 干衣机
        传感器 报警器 警报器 空气炸锅 高压锅 浴缸 鱼缸 游泳池 喷泉 门磁 喷灌 电动车 电火锅 手电筒 水龙头 熨斗 电熨斗
        挂烫机 跑步机 打印机 喂食器 榨汁机 破壁机 料理机 制冰机 制氧机 洗地机 养生壶 电压力锅 电炖锅 电饼铛 电烤炉
        壁挂炉 壁炉 锅炉 水泵 水阀 气阀 电闸 总闸 充电器 充电桩 游戏机 功放 幕布 猫眼 门禁 网关 按摩器 泡脚盆 灭蚊器
        电蚊香 暖手宝 热水袋 电动牙刷 酒柜 保险柜 影碟机 家庭影院 显示器 笔记本 遥控器 监视器 探测器 感应器 温控器
        温度计 湿度计 电子秤 体重秤 电动床 床垫 淋浴 花洒 洒水器 凉霸 卷发棒 电蚊拍 电暖宝 暖脚宝 猫砂盆 电陶炉
        集成灶 空气能 光猫 唱片机 扬声器 电锅 蒸蛋器 电炉 天然气 煤气 燃气 安防 防盗报警
        机器人 充电宝 电子相册 电蚊香液 茶吧机 一体机 清洗机 消毒机 加热器 加热棒 加热垫 按摩仪 调奶器 小家电 电源开关
        总电源 空气循环扇 电灶 电热锅
    """,
}

ROOMS = {
    "livingRoom": "客厅 大厅 起居室",
    "bedroom": "卧室 卧房 睡房",
    "masterBedroom": "主卧 主卧室 主人房",
    "secondBedroom": "次卧 次卧室",
    "guestRoom": "客房 客卧",
    "kidsRoom": "儿童房 小孩房 宝宝房 婴儿房",
    "elderRoom": "老人房",
    "study": "书房",
    "kitchen": "厨房",
    "diningRoom": "餐厅 饭厅",
    "bathroom": "卫生间 洗手间 厕所 浴室",
    "balcony": "阳台",
    "hallway": "走廊 过道",
    "entrance": "玄关 门厅",
    "cloakroom": "衣帽间",
    "storeroom": "储藏室 储物间",
    "basement": "地下室",
    "garage": "车库",
    "garden": "花园 院子 庭院",
    "office": "办公室",
}

ANYWHERE = "anywhere"
"""The meaning of a place that singles out no room."""

_PLACES = {
    **ROOMS,
    ANYWHERE: """
        家里 家中 屋里 屋内 屋子 室内 房子 房间 这里 这儿 这屋 这边 我家 咱家 俺家 这个房间 我房间 我的房间 我的
    """,
    "": """
        楼上 楼下 一楼 二楼 三楼 阁楼 露台 门廊 角落 东边 南边 西边 北边 南边儿 北边儿 楼梯 健身房 洗衣房 室外 左边
        右边 左侧 右侧 主驾 副驾 主驾驶 副驾驶 主副驾 主副驾驶 驾驶位 驾驶座 前排 后排 二排 三排 第二排 第三排 后座
        左前 右前 左后 右后 前后 左右 车内 车外 前面 后面
    """,
}

ATTRIBUTES = {
    "temperature": "温度 度数 水温 室温",
    "fanSpeed": "风速 风量 风力 风 风级 风挡 风档 雾量 档位 挡位 转速 吸力",
    "brightness": "亮度 光线",
    "color": "颜色 色温 色调",
    "volume": "音量 声音",
    "humidity": "湿度",
    "position": "位置 开度 开合度",
}

MODES = {
    "cool": "制冷 冷风",
    "heat": "制热 暖风 热风",
    "dry": "除湿 抽湿",
    "fan": "送风",
    "auto": "自动",
    "sleep": "睡眠",
    "eco": "节能 省电",
    "quiet": "静音",
}

COLORS = {
    "red": "红色 红光",
    "orange": "橙色 橘色",
    "yellow": "黄色 黄光",
    "green": "绿色 绿光",
    "cyan": "青色",
    "blue": "蓝色 蓝光",
    "purple": "紫色",
    "pink": "粉色 粉红色",
    "white": "白色 白光",
    "warm": "暖光 暖色 暖白 暖白光 暖色调",
    "neutral": "中性光 自然光",
    "cold": "冷光 冷色 冷白 冷白光 冷色调",
}

LEVELS = {
    "max": "最大 最高 最亮 最强 最快 最热 最高温 最高档 最高档位 最高挡位 最高挡 最大档 最大挡",
    "min": "最小 最低 最暗 最弱 最慢 最冷 最低温 最低档 最低档位 最低挡位 最低挡 最小档 最小挡",
    "high": "高档 高挡 高速档 高风 大风 强风 高火",
    "medium": "中档 中挡 中速 中风 中等 中火",
    "low": "低档 低挡 低风 小风 微风 低火",
}

_PARTS = """
    座椅 座位 靠背 腿托 扶手 方向盘 后视镜 车窗 玻璃 天幕 遮阳板 车门 尾门 后尾门 后备箱 后背门 前备箱 充电口 雨刮
    雨刮器 雨刷 儿童锁 车灯 近光灯 远光灯 雾灯 示宽灯 示廓灯 双闪 香氛 出风口 屏幕 屏 大屏 全屏 中控 仪表 抬头显示
    hud ac 蓝牙 热点 wifi 网络 无线充电 导航 地图 音乐 歌 歌曲 电台 广播 视频 歌词 媒体 电话 主页 桌面 页面 界面
    设置页 设置页面 前挡 后挡 记录仪 影像 全景 提示音 转向灯 双闪灯 刹车灯 闪光灯
    驻车 泊车 启停 巡航 车道 雷达 哨兵 胎压 悬架 悬挂 能量回收 陡坡缓降 靠近解锁 离车落锁 离车上锁 迎宾 腰托 头枕
    脚托 坐垫 油箱盖 充电盖 后窗 前窗 侧窗 仪表盘 副屏 三六零 电吸门 导航播报 语音播报
    动能回收 转向助力 转向力度 转向手感 语音唤醒 免唤醒 车速 语音助手 中控屏 娱乐屏 显示屏 仪表屏 液晶屏 吸顶屏 高度
    角度 强度 浓度 力度
"""
_FUNCTIONS = """
    模式 功能 通风 加热 按摩 除雾 除霜 内循环 外循环 循环 换气 吹风 摇头 摆风 扫风 净化 消毒 杀菌 烘干 脱水 漂洗
    保温 解冻 甩干 快洗 排气 排风 上下扫风 左右扫风 上下摆风 左右摆风
    自然风 对人吹 避人吹 吹脸 吹脚 吹面 吹窗 对着人吹 对着我吹 避开人吹 白天模式
"""

_TEMPERATURE = ("temperature",)
_FAN = ("fanSpeed",)
SETTINGS: dict[str, tuple[str, ...]] = {
    "light": ("brightness", "color"),
    "airControl": ("temperature", "fanSpeed", "humidity"),
    "tv": ("volume", "brightness"),
    "setTopBox": ("volume",),
    **dict.fromkeys(("curtain", "window", "racks"), ("position",)),
    **dict.fromkeys(("humidifier", "deHumidifier"), ("humidity", "fanSpeed")),
    **dict.fromkeys(("heater", "bathroomMaster"), _TEMPERATURE + _FAN),
    **dict.fromkeys(("fan", "airCleaner", "airCooler", "airVent", "ventilation", "rangeHood"), _FAN),
    "cleaningRobot": _FAN,
    **dict.fromkeys(("underFloorHeating", "waterHeater", "freezer", "oven", "steamBoiler"), _TEMPERATURE),
    **dict.fromkeys(("electricKettle", "electric_blanket", "footBath", "toiletLid"), _TEMPERATURE),
    **dict.fromkeys(("towelRack", "inductionStove", "washer"), _TEMPERATURE),
}
"""The attributes that a type of device has besides a mode. 调高 with none named means the first."""

THINGS: dict[str, Entry] = {
    **dict(entries(Tag.DEVICE, KINDS)),
    **dict(entries(Tag.DEVICE, _VARIETIES)),
    **dict(entries(Tag.PLACE, _PLACES)),
    **dict(entries(Tag.ATTRIBUTE, ATTRIBUTES)),
    **dict(entries(Tag.FUNCTION, {**MODES, "": _FUNCTIONS})),
    **dict(entries(Tag.VALUE, {**COLORS, **LEVELS})),
    **dict(entries(Tag.PART, _PARTS)),
}
