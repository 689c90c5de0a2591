# What the voice loop knows of speech before any skill has read it.

data:
  here: 我在。
  # The small model reads this before it listens, and so spells such words rightly. A list of words works less well.
  # It has neither 上一首 nor 下一首, since the model would then hear that one for the other.
  primer: 把卧室的灯调暗一点。客厅空调调到26度。定个闹钟提醒我。农历几号星期几。播放一首歌音量调高
  # These are offered to it when what it first heard sounds like them.
  everyday: >-
    打开 关闭 关掉 关上 关了 拉开 拉上 开一下 关一下 调到 调成 调亮 调暗 调高 调低 调大 调小 设为 设成 切换到 开着吗 关了吗
    客厅 卧室 书房 厨房 餐厅 阳台 卫生间 儿童房 所有的灯 空调 温度 台灯 吊灯 夜灯 窗帘 电视 风扇 插座 门锁 热水器 加湿器 净化器 油烟机
    洗衣机 扫地机器人 制冷模式 制热模式 除湿 风速 亮度 色温 百分之 多少度
    现在几点 什么时间 今天星期几 明天 后天 昨天 几月几号 是几号 星期几 农历几号 哪一天 还有多少天 还有几天 工作日 周末 放假
    春节 元宵节 清明节 端午节 中秋节 国庆节 劳动节 天气怎么样 会下雨吗 气温
    定一个 设一个 闹钟 倒计时 计时 提醒我 叫我起床 分钟后 半小时后 小时后 早上 上午 中午 下午 晚上 每天 取消 删除
    播放 暂停 继续播放 停止播放 上一首 下一首 换一首 放一首 来一首 我想听 单曲循环 随机播放 顺序播放 静音 音量 声音大一点 声音小一点
    最亮 最暗 最大 最小 一半 一点 一些 一刻钟 两度 礼拜 摇滚乐 儿歌 轻音乐 讲个故事 讲个笑话
  # And these when a question waits for a yes or a no.
  yes_or_no: 对 是的 确认 好的 不是 不用 取消

rules:
  nod:
    say: 嗯|恩|哼|呃|额|哦|噢|喔|啊|哎|诶|唉|哇|哈|呵|嘿|对的|对|是的|是|好的|好|行|没错|这样|知道了|明白了|明白|原来如此|ok|呀|吧|<pause>
    takes: [嗯, 对]
    not: 停

  # A listener's sign that they are following. It is no reason to stop.
  backchannel:
    say: <nod>+
    takes: [嗯嗯, 对，对, 是啊, 哦，这样啊]
    not: [不对, 好了, 对了]

  hush_word:
    say:
      - 停止|停下来|停下|停|打住|闭嘴|安静|够了|好了|行了|可以了|算了|等等|等会儿|等|慢着|不对|不是|错了|你说错了
      - "[你|先](别|不要|不用)[再](说|讲|念|读|唱|播)[话]"
      - "[我](不听|不想听)"
    takes: [停, 别说]
    not: 停电

  # It stops a reply, and needs none of its own.
  hush:
    say: "[<openers>]<hush_phrase>+"
    takes: [停一下, 好了好了，别说了, 小艺，闭嘴]
    not: [停止计时, 等于几]

  hush_phrase:
    say: <hush_word>[一下|了|点][吧|啦|啊][<pause>]
    takes: 等一下
    not: 一下
