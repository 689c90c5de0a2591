# The small words of a command, and the words that make a sentence something else.

# Found by the code:
#   please, tag    courtesy before a request (帮我) and after it (好吗), from talk.yaml
#   padding        the rest of the courtesy, and words that add nothing (我的)
#   named, area    a device or a room of this home, or one that names.yaml has put together
#   guessed        a device that is known only by how its name ends
#   styled         the name of a mode: 温馨模式
#   station        a channel: 中央一台
#   detail         words that single out a device in a way that we cannot follow: 新买的
#   feeling        太热了
#   time, length   十分钟后, 每天; 两小时
given: please tag padding named area guessed styled station detail feeling number time length
skip: filler padding

classes:
  comma: ", . 。 ! ; ~ … ?"

  marker:
    object: 把 将
    causing: 让 使 使得 叫
    other: 给 对 用 帮 在 去 替
  favour: 给我 给俺 给咱 给我们 帮咱 帮俺 帮我们 帮他 帮她 给他 给她 替他 替她 是否帮我
  modal: 能 能不能 能否 可以 可不可以 可否 能够 是否可以 是不是可以 还能 还能不能 方便
  me: 我 我们 俺
  want: 想 要 想要 需要 得 准备 打算 希望 要求 必须
  adverb:
    plain: >-
      你 您 咱 咱们 再 也 还 还是 就 才 只 那 那就 那么 一起 一块 一块儿 直接 重新 继续 提前 要不 要不然 稍微 稍稍 略微 稍 略
      更 更加 尽量 彻底 暂时 手动 一定 务必 再次 顺手 干脆 倒是 随便 轻轻 试着 尝试 进行 好的 是的 行 我说 我是说 我的意思是
      出来 过来 也都 首先 最后 一直 多
    hurry: 速度 抓紧 麻溜 麻利 麻溜的 麻溜儿 快速 迅速 尽快 火速 立刻 立即 立马 马上 还不快 赶紧的 赶快的
    now: 现在 这时候 这个时候 这会儿 此时 此刻 眼下 当前 目前 这就 先
  # These hint at a command without giving it.
  prodding: 该 应该 最好 是时候 不如 怎么还不 咋还不 为什么还不 为啥还不 还不

  every: 所有 全部 都 全 全都 全屋 整个 每个 一切 统统 通通
  of: 的 里 里的 里面 里边 里头 中的 上的 内的 那边 那儿 那里 区域
  pronoun: 它 它们 这 这个 这台 那台 这盏 那盏 这扇 那扇 这些 那些
  one_of: 一盏 一扇 一道
  and: 和 跟 与 及 以及 还有 、
  except: 除了 除 除开 除去
  besides: 以外 之外 除外
  keeping: 留 留着 留下
  rest: 其他 其它 其余 别的 剩下

  bit: 一点 一点点 一点儿 一点点儿 点 点儿 一些 些 一丢丢 一两度 两三度 一两档 很多 不少 一条缝 一点缝 个缝 条缝 一条小缝 个小缝 一道缝
  hue: 红 橙 黄 绿 蓝 紫 粉 白
  half: 一半
  unit:
    degrees: 度 摄氏度 摄氏 °c ° ℃
    and_a_half: 度半
    fahrenheit: 华氏度 °f ℉
    steps: 档 挡 级 格
  done: 了 啦 咯 喽
  softener: 吧 呗 一下 一下下 一下子 一哈 一遍 一次 下 个 一个 试试 试试看 就行 就好 就可以 就行了 就好了 就可以了 得了 即可
  complement: 掉 上 来 起来 下来 呢 操作 使用 儿 会儿 听见没有 听到没有 听见没 听到没 有没有听到 干净 噻 撒 咧 呐 啰 哩 嗦 脱
  ground: 地 地板 地面 卫生 草坪
  power_supply: 电源 按钮 电
  being: 处于 保持
  kind_of_mode: 模式 功能
  media: 音乐 歌 歌曲 媒体播放器
  scene_word: 场景 情景 脚本
  # 用最大的风速, 来个温馨模式
  taking: 来个 来点 来一个 来些 吹 放 回到 跳到 转 拉 达 定
  using: 看 看会 看会儿 听 听会儿 玩 看完 用完 擦 搬 拿 找 靠 收拾

  not: >-
    不 不是 别 不要 不用 不必 不许 不准 不能 不可以 不想 不需要 无需 无须 勿 请勿 禁止 甭 莫 没必要 不得 用不着 千万别 不应该 不该
    严禁 避免 拒绝 懒得 休想
  retraction: 算了 不对 错了 说错了 不用了 不要了 开玩笑 逗你 才怪 慢着 且慢 打住

  clock_word: >-
    今天 今晚 今早 明天 明儿 明早 明晚 后天 大后天 早上 早晨 上午 中午 下午 正午 傍晚 晚上 夜里 半夜 凌晨 每天 每晚 每周 每隔 每个月
    天天 周末 工作日 下周 周一 周二 周三 周四 周五 周六 周日 星期 礼拜 分钟 小时 钟头 秒 秒钟 刻钟 点钟
  later: >-
    一会 一会儿 过一会 过一会儿 等一会 等一会儿 等会 等会儿 待会 待会儿 过会 过会儿 等下 等一下 等等 稍后 稍等 晚点 晚些 迟点 回头 以后 下次 改天 到时候 到点
    延时 延迟 记得 别忘了 不要忘了 白天
  if:
    opening: 如果 要是 假如 假设 若 万一 一旦 只要 只有 除非 当 每当 每次 等 等到 直到 否则 即使 就算 哪怕 倘若 假使
    closing: 的话 的时候 时候 时 之后 之前 后 前 超过 低于 高于 大于 小于 不到

  person: >-
    妈 妈妈 爸 爸爸 爸妈 爷爷 奶奶 姥姥 姥爷 外婆 外公 哥哥 姐姐 弟弟 妹妹 孩子 小孩 宝宝 宝贝 娃 儿子 女儿 闺女 孙子 孙女
    老公 老婆 老伴 老伴儿 媳妇 老人 客人 阿姨 叔叔 朋友 室友 同事 同学 邻居 师傅 老师 老板 服务员 老头子 老太婆
  third: 他 她 他们 她们 人家 别人 有个人 大家
  told:
    past: 昨天 昨晚 昨儿 前天 上周 上次 去年 那天 当时 曾经 以前
    other: >-
      刚才 刚刚 刚 已经 早就 忘了 忘记 总是 老是 经常 常常 每回 喜欢 习惯 正在 正 被 居然 竟然 好像 可能 也许 自己 又 不小心
      来着 过 从来 平时
  outcome: 发现 看到 看见 只见 结果 没想到 闻到
  quote: >-
    说 说过 听说 翻译 英语 英文 造句 意思 这句话 梦见 梦到 假装 叫做 拼音 “ 《 「 " : 写着 写道 写一 写个 写首 写篇 比如 例如
    譬如 好比 想象 本想 本来想 差点 俗话 歌名 台词 口号 标语 跟我念 跟我读 重复 复述 转告 告诉 喊 通知
  other_request: >-
    播放 放一首 放首 来一首 来首 唱 讲个 点播 导航 打电话 发消息 发短信 发微信 搜索 搜一下 提醒 提醒我 叫我 叫醒我 喊我 通知我
    记一下 备忘 闹钟 倒计时 计时器 日程

  how: 怎么 怎样 如何 咋 为什么 为啥 为何 干嘛 干吗 怎么办 教我 谁 要不要 该不该 需不需要 用不用 是否需要
  judging: >-
    会 会不会 容易 或者 或 区别 合适 适合 一般 费电 耗电 好处 坏处 方法 步骤 教程 原理 说明书 多少钱 价格 牌子 品牌 推荐
    买 修 维修 安装 保修 范围 默认 功率 寿命 有助于 有利于 有害 对眼睛 对身体 故障 几折 影响 对吗 是吧 还是说 支持 几种 多少种
    单位 清洗 最省电 最舒服 只需 仅需
  when: 几点 几点钟 什么时候 啥时候 何时 几号 周几 星期几
  question:
    amount: 多少 几 多大 多高 多亮
    degrees: 几度 多少度 多热 多冷
    count: 几个 几盏 几扇 几台 多少个 多少盏
    which: 哪 哪些 哪个 哪一个 哪盏 哪扇 哪几个 哪屋 哪个屋 哪间屋 哪里 哪儿 什么 啥
    whether: 是不是 是否 有没有 了没 了没有 了吗 了么 没有 没 还没 还有没有
    state: 怎么样 咋样 状态 情况 开没开 关没关 锁没锁 正常
    remaining: 多久 多长时间 剩 剩余 还剩 还剩下
  yes_no: 吗 么 嘛
  look: 查 查询 查看 查查 看看 看下 看一下 瞅瞅 告诉我 汇报 播报 说下 说一下 显示 检查 确认
  is: 是 有 检测到 探测到 感应到 监测到
  state:
    turnOn: 开着 亮着 在工作 在运行 运行中 工作中 敞着 没锁 没关 未上锁 已解锁
    turnOff: 关着 拉着 合着 灭着 锁着 已上锁 没开

  degree: 太 好 有点 有点儿 有些 很 真 这么 那么地 特别 挺 比较 忒 贼 够 不够 怪 老 好生

  # Things that are switched and set, but are no appliances, and words that only end as appliances do.
  foreign: >-
    转向灯 双闪灯 刹车灯 闪光灯 近光灯 远光灯 雾灯 示宽灯 示廓灯 车灯 绿灯 红灯 红绿灯 心灯 车窗 弹窗 后窗 前窗 侧窗 车门 尾门
    前排 后排 后座 前车窗 后车窗 后尾门 后背门 电吸门 儿童锁 后备箱 前备箱 座椅 座位 方向盘 后视镜 雨刮器 仪表 屏幕 蓝牙 热点 wifi 地图 记录仪
    手机 耳机 飞机 相机 随机 司机 危机 时机 动机 商机 有机 挖掘机 挖土机 拖拉机 直升机 发动机 浏览器 播放器 计算器 服务器 编辑器
    模拟器 管理器 加速器 阅读器 翻译器 均衡器 定时器 武器 乐器 瓷器 神器 容器 邮箱 信箱 收件箱 垃圾箱 行李箱 工具箱 纸箱 电视柜 衣柜
    书柜 鞋柜 床头柜 火锅 礼仪 司仪 操作系统 导航系统 支付宝 电视剧 电视墙 电视节目 门票 门店 部门 嗓门 窍门 冷门 专门 热门 窗口 门诊 话匣子
    响亮 电台 广播 广播电台 电视台 广播电视台 电视连续剧 连续剧 照片 图片 视频 订单 记录 手册 链接 排行 主页 天气 气温

  # Everyday words that merely contain a word above.
  everyday: >-
    开心 开会 开车 开学 开发 开放 开水 开往 开幕 开花 开头 开盘 公开 分开 避开 召开 展开 对开 关于 相关 有关 关系 关注 关键 关心
    调查 调皮 强调 调料 调味 单调 别墅 分别 告别 识别 性别 不错 不同 不过 差不多 时间 时代 时尚 当然 当地 前进 成都 成语 完成
    因为 作为 为了 首都 下载 下面 上下 大学 小说 小型 大型 小米 高铁 高速 热闹 快乐 快递 和平 温和 加油 直播 过去 进去 存放 放假
    放松 放学 设计 变化 变频 改革 几乎 冷笑话 将军 将来 能力 太阳 全国 全球 完全 安全 个人 临时 理想 梦想 优先 自适应 自定义
    智能 去掉 去除 除菌 除螨 除垢 除臭 放水 停车 停电 停水 灭火 灭蚊 灭菌 消灭 百度 大小 高低 这样 那样 用户 作用 费用 应用 家用 更多
    工作室 工作台 参加 加入 加班 加湿 到处 通通风 一声 性能 不停 拖把 拖鞋 声控 热水 冷水 电动 外面 窗外 日常 打印 打听 打架 打折 回南天 儿童 强度

data:
  # The last words of a sentence that make it a suggestion, as against 啊 and a full stop.
  suggesting: 吧 呗 好 行 可 成 谢 烦 快 紧 拜 辛
  # Longer names are safe to match by sound. Of the short ones, only these sound like no everyday word, as 新风 does like 信封.
  short_by_sound: 灯 空调 窗帘 窗户 风扇 电扇 电视 台灯 吊灯 冰箱 烤箱 浴霸 插座 地暖 暖气 打开 关闭 关掉 调到 调高 调低 调成
  after_one_syllable: 吧啊呀了,，。!！都全给打开关调
