# What commands are about: devices, rooms, attributes, values and verbs.
# The home skill and the splitter both read this file. The meanings are the `normValue`s of `smartControlPro`,
# and the first word of each is the one that replies use.

classes:
  # Each of these words means any device of its type. The last five types are not the vendor's.
  device:
    light: 灯 电灯 灯光 照明 照明灯 灯灯 灯具 灯儿
    airControl: 空调 空调机 冷气 冷气机 冷暖气
    curtain: 窗帘 帘子 窗帘儿 窗帘子
    fan: 风扇 电扇 电风扇 风扇儿
    tv: 电视 电视机 电视机子 tv
    window: 窗户 窗 窗子
    switch: 开关
    slot: 插座 插头 插排 排插 插线板 插板 插销
    lock: 门锁 锁 智能锁 电子锁 指纹锁
    heater: 取暖器 暖气 电暖器 电暖气 暖风机 暖炉 制热器
    humidifier: 加湿器 加湿机
    deHumidifier: 除湿机 除湿器 抽湿机
    airCleaner: 空气净化器 净化器 空净 净化机 空气净化机
    airCooler: 冷风机 冷风扇 空调扇
    airVent: 新风 新风机 新风系统
    airBox: 空气盒子 空气检测仪
    ventilation: 换气扇 排气扇 排风扇 抽风机
    underFloorHeating: 地暖 地热
    waterHeater: 热水器 电热水器
    bathroomMaster: 浴霸
    toiletLid: 马桶盖 马桶
    towelRack: 毛巾架
    footBath: 足浴盆 洗脚盆 泡脚桶
    washer: 洗衣机
    racks: 晾衣架 晾衣机 晾衣杆
    cleaningRobot: 扫地机器人 扫地机 吸尘器 拖地机器人 扫拖机器人 扫地宝
    freezer: 冰箱 电冰箱 冰柜
    rangeHood: 油烟机 抽油烟机 吸油烟机 烟机 抽烟机
    cookStove: 燃气灶 煤气灶 灶具 炉灶
    inductionStove: 电磁炉
    microwaveOven: 微波炉
    oven: 烤箱 电烤箱
    steamBoiler: 蒸箱 电蒸箱 蒸锅
    riceCooker: 电饭煲 电饭锅 饭煲
    electricKettle: 电水壶 热水壶 烧水壶 水壶 电热水壶
    coffeeMaker: 咖啡机
    soymilk: 豆浆机
    toaster: 面包机 烤面包机 多士炉
    dishWasher: 洗碗机
    sterilizer: 消毒柜
    aroma_machine: 香薰机 香薰 香氛机
    electric_blanket: 电热毯 电褥子
    webcam: 摄像头 摄像机
    homeMonitor: 监控 监控器 家庭监控
    setTopBox: 机顶盒 电视盒子 电视机顶盒
    group: 设备 电器 家电
    door: 门
    openings: 门窗
    speaker: 音响 音箱 扬声器 喇叭
    valve: 阀门
    mower: 割草机 除草机 割草机器人

  # Each of these means only some devices of its type.
  variety:
    light: >-
      台灯 吊灯 壁灯 夜灯 小夜灯 吸顶灯 落地灯 床头灯 射灯 筒灯 灯带 灯泡 大灯 主灯 顶灯 氛围灯 阅读灯 镜前灯 日光灯 灯管
    airControl: 中央空调 温控器
    curtain: 纱帘 卷帘 布帘 百叶窗 百叶帘 遮光帘 遮阳帘 窗纱
    fan: 吊扇 落地扇 台扇 循环扇 空气循环扇
    window: 天窗 飘窗 纱窗 电动窗
    heater: 小太阳 油汀 电暖风 电暖炉 踢脚线取暖器 暖气片
    bathroomMaster: 风暖 灯暖
    waterHeater: 小厨宝
    oven: 蒸烤箱 蒸烤一体机 蒸烤机
    freezer: 冷藏室 冷冻室 冰冻室 变温室 变温抽屉 变温 冷藏 冷冻 变温区 冷藏区 冷冻区 保鲜室
    door: 大门 房门 前门 后门 车库门 防盗门 卷帘门 卷闸门 入户门 院门 家门
    valve: 水阀 气阀 总阀

  # Devices of no type.
  appliance: >-
    电脑 投影仪 投影 收音机 路由器 饮水机 净水器 按摩椅 太阳能 门铃 吹风机 电吹风 烘干机 干衣机
    传感器 报警器 警报器 空气炸锅 高压锅 浴缸 鱼缸 游泳池 喷泉 门磁 喷灌 电动车 电火锅 手电筒 水龙头 熨斗 电熨斗
    挂烫机 跑步机 打印机 喂食器 榨汁机 破壁机 料理机 制冰机 制氧机 洗地机 养生壶 电压力锅 电炖锅 电饼铛 电烤炉
    壁挂炉 壁炉 锅炉 水泵 电闸 总闸 充电器 充电桩 游戏机 功放 幕布 猫眼 门禁 网关 按摩器 泡脚盆 灭蚊器
    电蚊香 暖手宝 热水袋 电动牙刷 酒柜 保险柜 影碟机 家庭影院 显示器 笔记本 遥控器 监视器 探测器 感应器
    温度计 湿度计 电子秤 体重秤 电动床 床垫 淋浴 花洒 洒水器 凉霸 卷发棒 电蚊拍 电暖宝 暖脚宝 猫砂盆 电陶炉
    集成灶 空气能 光猫 唱片机 电锅 蒸蛋器 电炉 天然气 煤气 燃气 安防 防盗报警
    机器人 充电宝 电子相册 电蚊香液 茶吧机 一体机 清洗机 消毒机 加热器 加热棒 加热垫 按摩仪 调奶器 小家电 电源开关
    总电源 电灶 电热锅

  room:
    livingRoom: 客厅 大厅 起居室 堂屋 厅里
    bedroom: 卧室 卧房 睡房 睡觉那屋 睡觉的屋
    masterBedroom: 主卧 主卧室 主人房 大卧室
    secondBedroom: 次卧 次卧室
    guestRoom: 客房 客卧
    kidsRoom: 儿童房 小孩房 宝宝房 婴儿房
    elderRoom: 老人房
    study: 书房
    kitchen: 厨房 灶房 伙房 灶间 灶屋
    diningRoom: 餐厅 饭厅
    bathroom: 卫生间 洗手间 厕所 浴室 茅房 茅厕 洗澡间 卫浴间 冲凉房
    balcony: 阳台 凉台 晒台
    hallway: 走廊 过道
    entrance: 玄关 门厅
    cloakroom: 衣帽间
    storeroom: 储藏室 储物间
    basement: 地下室
    garage: 车库
    garden: 花园 院子 庭院
    office: 办公室

  place:
    here: 这里 这儿 这屋 这边 这个房间 这间屋 这个屋 这间房 这屋子
    inside: 屋里 屋内 屋子 室内 房间 屋头 房里 我房间 我的房间 我屋 我这屋
    home: 家里 家中 房子 我家 咱家 俺家 我们家 咱们家 家里头
    other: >-
      楼上 楼下 一楼 二楼 三楼 阁楼 露台 门廊 门口 角落 东边 南边 西边 北边 楼梯 楼道 健身房 洗衣房 室外 左边 右边 左侧 右侧
      里屋 外屋 东屋 西屋 南屋 北屋 大屋 小屋

  attribute:
    temperature: 温度 度数 水温 室温
    fanSpeed: 风速 风量 风力 风 风级 风挡 风档 雾量 档位 挡位 转速 吸力
    brightness: 亮度 光线 光亮 光照 光照强度 光度 明暗
    color: 颜色 色温 色调
    volume: 音量 声音 声儿 声
    humidity: 湿度
    position: 位置 开度 开合度
    channel: 频道
    source: 信号源 输入源

  mode:
    cool: 制冷 冷风 凉风
    heat: 制热 暖风 热风
    dry: 除湿 抽湿
    fan: 送风
    auto: 自动
    sleep: 睡眠
    eco: 节能 省电
    quiet: 静音

  # Modes that are known by their own names.
  function: >-
    通风 加热 按摩 除雾 除霜 内循环 外循环 循环 换气 吹风 摇头 摆头 摆风 扫风 净化 消毒 杀菌 烘干 脱水 漂洗
    保温 解冻 甩干 快洗 排气 排风 上下扫风 左右扫风 上下摆风 左右摆风 自然风 睡眠风 标准洗
    煮饭 煮粥 煲汤 炖汤 热饭 快煮 蒸煮 速冻 烘焙

  colour:
    red: 红色 红光
    orange: 橙色 橘色 橘黄色
    yellow: 黄色 黄光
    green: 绿色 绿光
    cyan: 青色
    blue: 蓝色 蓝光
    purple: 紫色 紫光
    pink: 粉色 粉红色
    white: 白色 白光
    warm: 暖光 暖色 暖白 暖白光 暖色调 暖黄 暖黄色 暖黄光 暖色光
    neutral: 中性光 自然光
    cold: 冷光 冷色 冷白 冷白光 冷色调 冷色光

  level:
    max: 最大 最高 最亮 最强 最快 最热 最高温 最高档 最高档位 最高挡位 最高挡 最大档 最大挡 最大声 最响
    min: 最小 最低 最暗 最弱 最慢 最冷 最低温 最低档 最低档位 最低挡位 最低挡 最小档 最小挡 最小声 最轻
    high: 高档 高挡 高速档 高风 大风 强风 高火 大档 强档 高风速
    medium: 中档 中挡 中速 中风 中等 中火 适中
    low: 低档 低挡 低风 小风 微风 低火 小档 弱档 低速 低风速

  switch:
    turnOn: >-
      打开 开启 开 开开 启动 开机 启用 激活 点亮 拉开 开起 开上 接通 运行 执行 进入 开始 调开 开一开 亮起来 通电 开工
      插上 点着 工作 干活 运转 唤醒 整开 弄开 扭开 拧开 按开 摁开 开通 连通 通上电 开动 发动 转起来 开一下机 解锁 解开 开锁
      点上 点燃 通一下电 通下电 插上电 打着 动起来 运作 搞开 掀开 敞开 推开 拉亮 弄亮 照亮 开哈 整上
    turnOff: >-
      关闭 关掉 关上 关 关机 关关 停止 停掉 停用 停下 休眠 待机 关一下机 关停 掐掉 掐 关火 停 灭 拉起来 拔掉 拔 断掉
      熄灭 熄 灭掉 熄掉 拉上 合上 断开 切断 退出 暂停 取消 结束 关好 关一关 合拢 断电 锁上 上锁 锁好 锁住 锁起来 反锁
      解除 禁用 关断 闭掉 闭 闭上 拧上 拧紧 按掉 摁掉 停一停 终止 中止 断一下电 断下电 断 停转 关严 关严实 关紧 关死
      闭合 拉严 拉严实 拉好 拉拢 拉灭 锁了 锁一下 关哈 关咯 关喽

  adjust:
    set: >-
      调 调节 调整 调控 设置 设定 设 切换 更换 更改 改变 改 换 变 弄 搞 整 转换 变更 选择 选用 调一调 调调 控制 预热 切 拧
    increase: >-
      调高 调大 调亮 调快 调强 调热 调暖 开高 开大 开亮 升高 加大 加高 加强 加快 提亮 提高 提升 增加 增大 增强 增高
      上调 上涨 上升 放大 变亮 变大 升 加 升温 提一提 升一升
    decrease: >-
      调低 调小 调暗 调慢 调弱 调轻 调冷 调凉 开低 开小 降低 减小 减低 减弱 减慢 关小 关低 减少 下调 下降 缩小 放低 放小 放轻
      变暗 变小 降 减 降温 降一降 减一减 压低

  direction:
    increase: 高 大 亮 快 强 热 暖 响 暖和 明亮 亮堂 往上
    decrease: 低 小 暗 慢 弱 轻 冷 凉 凉快 柔和 昏暗 往下

  to: 到 至 为 成
