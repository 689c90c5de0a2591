# Words that, like those of nlu/phrases/things.yaml, are a sign that a sentence may be about the home.
# The files in phrases/ are read only once a sentence has such a word.

classes:
  # How a room feels, besides the directions 冷, 热, 亮 and 暗.
  sensation: 黑 闷 闷热 吵 干 干燥 湿 潮 潮湿 晒 脏 刺眼 晃眼 呛 冻 臭 烫 黑乎乎 黑咕隆咚
  unseen: 看不清 看不见 看不清楚 瞅不见 瞅不清 听不见 听不清

  occasion:
    sleep: 睡觉 睡 就寝 上床 睡觉觉
    good_night: 晚安
    away: 出门 离家 出去 上班 上学 出发 走
    home: 回来 到家 回家
    wake: 起床 醒 睡醒
    bath: 洗澡 冲澡 冲凉 洗个澡
    watch: 看动画片 看电影 看电视剧 看球赛 追剧
    other: 下班 睡着 天黑 天亮 下雨 下雪 刮风 打雷 离开 没人 上厕所 起夜 休息 午休

  # Work that only one type of device does.
  chore:
    cleaningRobot: 扫地 打扫 清扫 清洁 拖地 吸尘 扫 拖 扫扫 扫一扫 扫个地 拖个地 清理
    mower: 割草 除草 修剪草坪
    electricKettle: 烧水 烧 烧壶水 烧点水 烧开水 烧壶开水 烧点热水 烧点开水
    washer: 洗衣服 洗衣
    dishWasher: 洗碗
    coffeeMaker: 煮咖啡
  docking: 回充 回去充电 去充电 回家充电 返回充电 返回基站 回基站 回到基站 回充电座 回去 回窝 归位 回到充电座 返回充电座 回充电桩 返回底座 回底座
  drink: 咖啡 拿铁 卡布奇诺

  playback:
    pause: 暂停播放 停止播放
    resume: 继续播放 恢复播放 接着放 继续放 接着播 继续播 恢复
    next: 下一首 下一曲 下一台 下一个台 下个台 下一集 下一个频道 换台 换个台 换一个台 换个频道 切歌
    previous: 上一首 上一曲 上一台 上一个台 上个台 上一集 上一个频道
    unmute: 取消静音 解除静音 别静音 不要静音 不用静音 关闭静音
  network: 中央 央视 cctv 中央电视台 中央台
  channel_ending: 卫视

  # What sensors report, by Home Assistant's device classes.
  sensed:
    battery: 电量 电池 多少电 有电 没电
    battery_charging: 充电
    connectivity: 连线 在线 联网 连接 离线 掉线 连上 连着 断网
    motion: 有人 动静 动作
    moisture: 漏水 积水 水浸
    smoke: 烟雾 着火
    gas: 漏气 泄漏
    vibration: 震动 振动
    carbon_monoxide: 一氧化碳
    sound: 噪音 响声
    plug: 插着 插电 插着电
    presence: 在家
    update: 更新
    pm25: pm2.5 pm二点五
    carbon_dioxide: 二氧化碳
    illuminance: 照度
    power: 功耗
    energy: 用电量

  timer: 定时 定个时 定时任务 预约 预约任务 延时任务

data:
  # The attributes that a type of device has besides a mode. 调高 with none named means the first.
  attributes:
    brightness color: light
    temperature fanSpeed humidity: airControl
    volume brightness: tv
    volume: setTopBox speaker
    position: curtain window racks valve door
    humidity fanSpeed: humidifier deHumidifier
    temperature fanSpeed: heater bathroomMaster
    fanSpeed: fan airCleaner airCooler airVent ventilation rangeHood cleaningRobot
    temperature: >-
      underFloorHeating waterHeater freezer oven steamBoiler electricKettle electric_blanket footBath toiletLid towelRack
      inductionStove washer
