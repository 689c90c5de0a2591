# Words that come to the same in a request, whatever the business. Model-written, from general knowledge.
# An intent with an example that says 坏了 then also knows 不好使, and one that says 预约 knows 约一下.

given: value

classes:
  # What a request is for. A sentence with a deed that none of an intent's samples has is another request.
  deed:
    book: 预订 预定 预约 订 约 定个 定一 订购 留 预留 留个 约个 排个 占个 安排 报名 挂号 挂个号 挂 报个名 参加 登记 报备 算我一个 报上 约上 订上 留着 留一下
    cancel: 去掉 上不成 去不成 用不上 释放 取消 撤销 撤回 撤掉 撤了 作废 退订 退掉 去不了 来不了 不去了 不来了 删掉 删除 注销 销掉 销户 停掉 解约 解除
    give_back: 退 退货 退款 退钱 退回 退还 归还 还回 还书 还给 还一下 还掉 交还 要还 来还 想还
    change: 修改 更改 变更 改 改期 改签 改到 改成 调整 重置 重设 挪到 挪 推迟 提前 换 更换 调换 换个 换成 换一 换下
    extend: 续 续借 续住 续费 续期 续租 续约 延期 延长 延 加时 再住 多住 多借 再借 加钟 顺延
    pay: 扫码 刷卡 付一下 付下 算下钱 算钱 结下账 付 付款 付钱 支付 缴 缴费 缴纳 交费 交钱 交一下 交下 要交 想交 来交 结账 结帐 买单 埋单 结算 结一下 算账 算一下账 补交
    top_up: 充值 充钱 充点 充个值 充 冲值 续充 加值 圈存
    transfer: 转账 转帐 汇款 转钱 打钱 汇钱 转给 汇给 打款 转点 转笔
    deposit: 存 存放 寄存 存钱 存款 暂存 保管 寄放 放一下 存个
    withdraw: 来取 来拿 来领 取一下 取 取钱 取款 提现 取出 领 领取 提取 取件 拿回 取回 拿走 取走
    post: 寄 邮 邮点 邮寄 寄件 发快递 寄快递 寄送 发件
    borrow: 借 租 借用 租用 租借 借阅 租赁
    buy: 买 购买 购 下单 买票 购票
    apply: 申请 办卡 开卡 开户 开通 注册 加入 入会 入个会 补办 补卡 申办
    print: 打印 复印 打一份 打份 打张 扫描
    mend: 修 维修 修理 报修 检修 修修 师傅 维修工 修一下
    clean: 打扫 清理 收拾 清洁 保洁 卫生 清扫 整理 擦 扫 拖地 脏 脏了 洒了 撒了 打翻 垃圾
    wash: 冲 冲冲 洗 清洗 干洗 水洗 洗一下
    complain: 没人管 不像话 给个说法 讨个说法 投诉 举报 不满 差评 反映 意见 态度 太差 管管 管不管 反馈 建议
    wake: 叫醒 叫早 起床 起来 喊我 叫我 喊醒 唤醒
    remind: 提醒 通知
    leave: 请假 告假 请个假 请病假 请事假
    open: 打开 开启 开开 启动 解锁
    close: 关闭 关掉 关上 关了 停止 暂停 停一下 停用 冻结 挂失 锁住 停了 停卡
    queue: 排队 排着 排上 排个队 取号 排号 拿号 取个号 拿个号 等位 叫号
    hurry: 催 催催 催单 加急 还没到 还没来 还没上 还没好 还没送 等了半天 等半天 太慢 等很久 等了很久 快点 快一点 麻利 麻利点 没见着 忘做 忘了做 怎么还没 咋还没
    check_in: 签到 报到 打卡 入住 住店 值机
    explain: 介绍 讲解 讲讲 解说 讲一下 说说 科普 导览
    recommend: 哪个好 哪款好 哪种好 最火 卖得好 卖得最好 受欢迎 挑一个 挑个 帮我挑 推荐 招牌 特色 热门 拿手 好吃 好看 爱点 必点 必看 好玩 值得
    discard: 扔 扔掉 丢掉 拉走 搬走 收走 清运 回收
    phone: 打电话 打个电话 拨打 拨 发短信 发消息
    translate: 翻译 英语怎么说 英文怎么说 怎么写 怎么读 怎么拼
    photo: 拍照 合影 照相 拍张 拍个 照片

  state:
    broken: >-
      发动不了 发动不起来 启动不了 走不了了 不走了 自己停了 充不进 充不上 吹冷风 花屏 滋滋响 嗡嗡响 卡纸 进水 扎了 歇菜 不干活 坏 坏了 坏掉 故障 问题 毛病 失灵 不工作 不好使 不好用 不管用 不能用 用不了 不灵 没反应 不动 不转 不亮 不热 不凉 不凉快 不制冷 不制热
      不出水 不通 堵 堵了 堵住 漏 漏水 漏电 滴水 打不开 开不了 开不开 整不开 关不上 关不了 锁不上 连不上 上不了 上不去 登不上 没信号 没声音 没电
      停电 停水 跳闸 断了 断网 掉线 卡住 卡了 死机 黑屏 闪 异响 噪音 裂了 破了 碎了 松了 冒烟 不行了 不正常 异常 出错 罢工 不出 不响 刷不了 扫不了 黑了 不对劲 趴窝 弄不开 刷不开 关不严 爆了 熄火 打不着 抛锚 太卡
    lack: 没了 没有了 用完 用完了 用光 喝完 吃完 不够 缺 少了 少 忘带 忘了带 没带 不足 空了
    lost: 落车上 落那儿 落这儿 落哪 忘车上 忘那儿 拾到 捡没捡 丢 丢了 丢失 遗失 不见 不见了 找不到 找不着 掉了 落在 落里 捡着 落下 落了 忘在 忘拿 捡到 失物 弄丢 掉哪 掉哪儿 扔哪 扔哪儿 丢哪 被偷 被盗 走岔 走丢 走散 走失
    forgot: 忘了 忘记 记不得 记不住 想不起 不记得
    ill: 不舒服 难受 疼 痛 发烧 感冒 咳嗽 头晕 恶心 生病 病了 拉肚子 受伤 过敏
    hungry: 饿 饿了
    noisy: 吵 太吵 吵死 吵得 闹腾 扰民 声音太大 动静太大 吵闹
    crowded: 人多 人多不多 多不多 挤 挤不挤 拥挤 客流
    vacant: 空着 闲着 空闲 没人用 满了没 满没满 空 空位 空的 余票 剩 剩余 还剩 有位 名额 余量 库存 有货
    progress: 做完了没 做完没 做好没 做好了没 做好了吗 弄好没 弄好了没 弄好了吗 修好没 修好了没 修好了吗 办好没 办好了没 办好了吗 办完没 办下来没 批了没 批下来 完事没 完了没 还要等 还得等 还要多久 还得多久 能拿了 能取了 可以拿了 可以取了 到哪一步 有消息 有信儿 进度 状态 到哪 到哪了 到哪儿了 到哪里了 好了没 好了吗 到了没 到了吗 进展 咋样了 怎么样了 到没到 好没好 还没到我 结果 出来了 出来没 轮到

  # What a question asks for. An intent is not asked for what none of its samples asks.
  wh:
    where: 在哪 在哪里 在哪儿 哪里 哪儿 哪边 哪有 去哪 上哪 上哪儿 放哪 放哪儿 搁哪 搁哪儿 什么地方 啥地方 什么位置 位置 几楼 几层 哪层 哪一层 怎么走 咋走 怎么去 咋去 往哪 路线 地址 哪个方向 哪个位置 左边还是右边
    when: 几点 几点钟 什么时候 啥时候 什么时间 何时 几天到 哪天 几号 周几 星期几 多会儿 几时
    how_long: 多久 多长时间 几天 几分钟 几个钟头 几个小时 多少天 多少时间
    price: 啥价 什么价 多钱 怎么算 咋算 怎么收 咋收 卖多少 卖到多少 值多少 值几个钱 得几百 得多少 要多少钱 报价 报个价 估价 估个价 问价 问个价 单价 售价 多少钱 几个钱 几块 几块钱 价格 价钱 价位 收费 费用 要钱 免费 贵不贵 怎么卖 咋卖 票价 花钱 加钱 收钱 手续费 便宜 打折 优惠 折扣
    how_many: 多少 几个 几位 几人 几本 几张 几次 几号线 多大 多远 多高 多重
    how: 怎么 咋 如何 怎样 怎么办 咋办 咋整 流程 步骤 手续
    why: 为什么 为啥 为何 凭什么 怎么回事 咋回事
    which: 什么 啥 哪些 哪个 哪种 哪几 怎么样 咋样
    who: 谁 哪位

  # Too common to tell one request from another by themselves.
  weak_deed:
    want: 要 想要 想 需要 得 打算 准备 希望 给我 来 来点 来个 来一 整 搞 弄 加 添 再来 点 点个 点一 上 用 吃 喝
    bring: 搬 抬 推 拎 弄来 搬来 送 拿 带 递 捎 送来 拿来 送到 送过来 拿过来 补 配送 派 端
    go: 去 到 前往 带我去 带我 带路 领我 引导 指路 导航 过去
    look: 瞅 瞧 查下 看下 问下 查一查 查 查询 查查 查看 看 看看 瞧瞧 瞅瞅 搜 搜索 问问 了解 咨询 打听 想知道
    seek: 找 见 见见 找找 寻找
    call: 招呼 请来 唤 叫 喊 呼叫 联系 转 转接 接通 呼
    handle: 办 办理 处理 做 开 开个 开张 开具
    have: 有 有没有 还有 有无

  thing:
    person: 有没有人 有人吗 有人在吗 换真人 喊个人 喊人 叫人 人呢 人在不在 老板娘 管家 管理人员 服务人员 业务员 专员 跟你说不清 跟你说不清楚 跟你说不明白 跟你说不通 跟机器说不清 跟机器说不明白 跟机器说不清楚 人工 真人 活人 客服 服务员 工作人员 经理 店员 店长 负责人 主管 领导 管理员 前台人员 值班 柜员 来个人 有人 来人 个人来 老板 管事的 找个人 叫个人 派个人 换个人 管事
    taxi: 打车 叫车 约车 出租车 的士 网约车 打的 计程车 专车 打个车 叫个车 叫辆车 约个车 辆车
    balance: 剩几个钱 剩几块 还剩多少钱 还剩几个钱 还有几个钱 还有钱 够不够用 欠费 欠没欠 欠多少 欠了多少 差多少钱 余额 还有多少钱 剩多少钱 有多少钱 剩多少
    record: 明细 流水 记录 账单 清单 历史 交易记录
    receipt: 发票 开票 收据 小票 报销
    secret: 密码 口令
    seat: 位子 座位 座 桌子 包间 包厢 卡座
    ticket: 门票 票 入场券
    parcel: 快递 包裹 快件 物流
    luggage: 行李 箱子 行李箱 背包
    member: 会员 会员卡 vip
    visitor: 访客 客人 来客 来访 亲戚 朋友
    child: 儿童 小朋友 宝宝 少儿
    doctor: 医生 大夫 专家 医师
    toilet: 厕所 洗手间 卫生间 茅房 茅厕 wc 公厕
    room: 房间 屋 屋里 客房 房 屋子
    meal: 点餐 订餐 叫餐 点菜 点单 送餐 点东西 点儿东西 吃的 吃饭 菜单
    timetable: 课表 课程表 排班 场次 时间表 时刻表 班次
    grade: 成绩 分数 考了多少 得分
    hours: 营业 开放 上班 开馆 闭馆 下班 打烊

  light: >-
    开始 这会儿 突然 忽然 就行 就好 一阵子 一下子 情况 对了 到底 老是 总是 还得 的 了 吗 呢 吧 啊 呀 嘛 么 哈 呗 啦 哦 嗯 呃 儿 我 我们 俺 咱 咱们 你 您 你们 这 那 这个 那个 这儿 这里 这边 那边 那儿 把 将 给 帮 帮我 帮忙 请 麻烦
    一下 下 一 个 一个 些 一些 一点 点儿 能 可以 能不能 可不可以 是 就 都 也 还 再 又 先 在 里 和 跟 着 过 地 快 赶紧 马上 现在 一直 有点 有点儿 好像 特别 太 很 挺
    个人 有东西 听起来 看起来 说起来 那里 孩子 小孩 娃 儿子 女儿 闺女 老人 同志 小伙子 姑娘 头一回 第一次 我们几个 好几 分别 都得 真 非常 实在 东西 事 事儿 过来 上来 这么 那么 方便 好 行 是不是 往 从 为 向 让 被 尽快 立刻 顺便 然后 而且 还是 它 他 她 家 我家 业务 服务

  denial: 不 没 没有 别 不要 不用 不想 不是 不需要

data:
  # One notion may stand for others: 没热水 tells of a fault, and who lacks a towel wants one.
  stands_for:
    denial: broken lack
    lack: broken want bring
    broken: mend
    mend: broken
    want: bring buy go book borrow lack
    bring: want
    buy: want book
    book: buy
    borrow: want
    seek: where call look
    where: go seek progress
    go: where
    have: look vacant where
    vacant: have
    progress: look hurry
    hurry: progress
    how_many: look price
    price: look how_many balance pay
    how_long: progress when
    when: how_long progress timetable
    which: look
    balance: look
    cancel: give_back
    give_back: cancel
    handle: apply
    apply: handle
    pay: top_up
    top_up: pay
    forgot: lost
    hungry: meal
    noisy: complain broken
    call: seek
    phone: person remind
    withdraw: bring
    complain: person
    person: complain
    close: lost
    lost: close
  # What follows a number, by what it counts.
  units:
    things: 个 瓶 条 双 卷 套 支 把 份 碗 杯 张 本 件 盒 包 袋 只 台 部 间 斤 公斤 串 笼 根 桶 罐 箱 盘 辆 块儿 片 顶 副 节 次 场 册 束 盆 枝 朵 粒 颗 床 听 扎 壶 屉 页 对 剂 趟 针 贴 板 篇 样 捆 提 筒
    people: 人 位 个人 口 口人 名 个大人 个小孩 个孩子 个位子 个座位
    money: 块 元 块钱 万 毛
    time: 天 晚 夜 周 小时 个小时 钟头 个钟头 分钟 个月 月 年 期 星期 个星期 个晚上
    label: 屋 车 车厢 号车 号车厢 号楼 号 房 房间 室 桌 号桌 楼 层 栋 幢 单元 号柜 号床 号房 号机 号窗口 诊室 病房 教室 班 路 厅 号厅 岁 度 码
  # Words in a slot's name or in its question, by what they say that it counts.
  slot_hints:
    things: count quantity qty num copies cups 数量 几份 几个 几张 几件 几杯 几本 几间 多少份 多少张 多少件
    people: people persons guests party seats pax 人数 几位 几个人 几人 多少人 多少位
    money: amount money price sum fee 金额 多少钱 多少元 充多少 转多少 存多少 取多少
    time: days nights hours minutes months duration 天数 几天 几晚 多久 几个月 几小时 几个小时 多长时间
    label: room table phone mobile tel code order card id bed locker seat floor number 号 码 几楼 哪间 哪桌
  # What comes before the start and the end of a journey, or of any other pair of values.
  sides:
    first: 从 由 自 在 把
    second: 到 去 往 至 给 成 飞 回 去看
  side_hints:
    first: from start source origin src 从哪 出发 上车 起点
    second: to end dest destination target 去哪 到哪 下车 终点 目的地
