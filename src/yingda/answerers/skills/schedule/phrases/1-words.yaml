# The words of a sentence about alarms, timers and reminders.
#
# A sentence is taken apart at its cue (提醒我), its noun (闹钟), its verb and its times. The words after a cue are the
# user's own, and decide nothing: 提醒我取消订单 cancels nothing. All the rest is the frame.

given: time repeat length
skip: filler
shared: 提醒 安排

classes:
  noun:
    clock: 闹钟 闹铃 闹表 响铃 起床铃 叫醒服务
    timer: 计个时 定个时 掐表 掐个表 秒表 倒计时 计时器 定时器 计时 倒数计时
    reminder: 提醒 提醒事项
    any: 日程 日程表 日程安排 待办 待办事项
    # These have other uses, so they count only beside a time.
    memo: 备忘 备忘录
    plan: 行程 安排 事项 事宜 计划
    calendar: 日历
    delay: 定时

  summon:
    remind: 提醒 提示
    call: 叫 喊 催 招呼 唤 通知
    wake: 叫醒 喊醒 闹醒 唤醒 弄醒

  verb:
    create: 设置 设定 创建 新建 建立 添加 新增 制定 定制 安排 保存
    open: 打开 开启 启动 开始 增加
    cancel: 取消 删除 清除 清空 清理 移除 撤销 去除 作废 删掉 去掉 划掉 撤掉 清掉 干掉 拿掉 销掉
    skip: 跳过
    "off": 关闭 关掉 关停 关上 停止 停用 停掉 禁用 结束
    hold: 暂停
    change: 修改 更改 调整 重设
    view: 查看 查询 查查 检查 看看 瞧瞧 瞅瞅 列出 显示 确认 朗读 说说 播报 报告 念念

  # Each also begins many errands (上课, 加油, 开会), so it is a verb only where `action` says so.
  short_verb:
    create: 定 订 设 建
    open: 加 添 上 调 弄 记 来 开 整 搞
    cancel: 删 撤
    "off": 关 停
    change: 改
    view: 查 看 念 读

  urging: 记得 记着 记住 千万 一定 务必 必须 别忘了 别忘记 别忘 不要忘了 不要忘记 不要忘 可别忘了
  modal: 能不能 可不可以 可以不可以 要不要 用不用 是不是 会不会 有没有
  aside: 顺便 另外

  # Listed only so that they are not read as parts of the words above.
  whole_word: 成都 拖把 申请 邀请 许可 合并 整理 连续 持续 继续 时间 预计 设计 统计 估计 酒吧 网吧 定在 特别 分别 别的 别人

data:
  # Skipped elsewhere, these belong to an errand that they open: 给我妈打电话.
  kept_before_content: [给我, 帮我, 替我, 帮忙]

rules:
  us:
    say: 我们|咱们|俺们|我|咱|俺
    takes: 俺
    not: 他

  cue:
    say:
      - <summon><us>[一声儿|一声|一嗓子|下<?time>|下<end>]|把<us>(<summon=wake>|(叫|喊|弄|闹)起来)
      - (到时间|到时候|到点儿|到点|时间到|到)[了][再](告诉|跟|和)<us>[说][一声]|别让<us>忘(了|记)|提个醒[儿]
    takes: [提醒我, 把我叫醒, 到点告诉我]
    not: 提醒

  # These are cues only right after a time.
  timed_cue:
    say: 响<end>|告诉<us><?errand_follows>|跟<us>说一声|(叫|喊)<?getting_up>|<summon=wake>
    takes: 跟我说一声
    not: 告诉

  errand_follows:
    say: 要|去|该|一声|<end>
    takes: 该
    not: 天气

  getting_up:
    say: "[<person>]<waking>|一声"
    takes: 孩子起床
    not: 外卖

  # 记一下 is a reminder only beside an hour. Otherwise it is a memo.
  note:
    say: <start>[你|请][现在](记录|标记|备注|记住|记着|记下|记个事儿|记个事|记)[点儿|点]<!noted_kind>
    takes: 记录
    not: 日记

  noted_kind:
    say: "[一]个|[一]条|<summon>"
    takes: 个
    not: 明天

  # The 的 keeps 的提醒我想删掉 from being read as a cue.
  anchor:
    say:
      - (的|个){noun}|{cue}|{noun}
      - <time>[以后|之后|左右|的时候][再|就|<urging>]{timed_cue.cue}
      - (定|上|设)[一]个[<time>+的]{clockwork.noun}|<refusal>[再]{summon.cue}<?finished>
    takes: [的提醒, 叫我, "{八点:time}叫醒"]
    not: 叫车

  finished:
    say: 了|<end>
    takes: 了
    not: 车

  clockwork:
    say: 钟<!of_an_hour>|表<!of_an_hour>
    takes: 钟
    not: 钟头

  of_an_hour:
    say: 头|点|表|格|单|演
    takes: 头
    not: 吧

  waking:
    say: 起床|起来|起身|醒|<summon=wake>|<start>起<end>
    takes: 起来
    not: 起飞

  person:
    say: (我|俺|咱)<relative>+|<kin_address>|<relative>+|<someone_else>|娃|小孩|老师|领导|老板|医生|大夫|师傅|它|谁
    takes: [我妈, 老师]
    not: 我

  # The user's own words end here: 提醒我开会的闹钟.
  content_ends:
    say: (的|[<verb=cancel>]这个)(<noun=clock>|<noun=timer>|<noun=reminder>|<noun=memo>)<!more_content>
    takes: 的闹钟
    not: 的安排

  more_content:
    say: 响了|坏|没|电池
    takes: 坏
    not: 取消

  action:
    say:
      - "{verb}[成|掉|好]<!of_before>"
      - "{short_verb.verb}[好|上|下|掉]<!of_before><?what_is_set>"
    takes: [删除, 定好]
    not: 上课

  # 我设的闹钟 names one, and sets none.
  of_before:
    say: "[好|上|下|掉|过|了]的"
    takes: 过的
    not: 个

  what_is_set:
    say: "[一|两|三|几](个|条|次)|<time>|<length>|<repeat>|<noun>|在|到|再|了|它|所有|全部|我|<pause>|<end>"
    takes: 一个
    not: 课

  everything:
    say: 所有|全部|全都|统统|通通|清空|一切|一个不(落|留|剩)|(都|全)(<verb=cancel>|<verb=off>|删|关|清|不要)
    takes: 都删
    not: 都有

  ordinal_number:
    say: 第{digit.place}(个|条)|{last}[一][个|条]|(最早|最前面|前面|最近|下一|下|头一|头)(个|次|的|条)
    takes: [第二个, 最后一个]
    not: 一个

  digit:
    say: 1|2|3|4|5|6|7|8|9|0|一|二|两|三|四|五|六|七|八|九|十
    takes: 五
    not: 点

  last:
    say: 最后|最晚|后面
    takes: 最后
    not: 最早

  pointing:
    say: 这个|这条|那条|它|刚才|刚刚|刚
    takes: 刚才
    not: 明天

  # What may stand anywhere in the frame, besides the light words of talk.yaml.
  frame_word:
    say:
      - <urging>|<modal>|<aside>|<everything>|<ordinal_number>|<pointing>|<negated>|<ringing>|<this_once>|<for_good>|<go_on_word>
      - (<verb>|<short_verb>|定在)<of_before>|[一|两|三|几](个|条|次|遍|声)|新的|这些|那些|整个|接下来|当前|之前|以前|前|早先|原来
      - 的时候|到时候|以后|之后|左右|准时|期间|定在|时间|重复|自动|永久|彻底|只要|只|各|分别|都|有效|已经|已|重要|重新|从
      - 在|于|等到|等|一会儿|一会|待会儿|待会|过[一]会[儿]|回头|不够|等下|等会[儿]|到|给|为|对|和|跟|与|及|、|快|快速|立马|命令|多|整|钟|分|上面|上|里面|里|中|下|好|掉|新|起|开始|看|说|并|那天|那一天|当天|这天|会<?summon>|可得|提前|包括|近期|最近|记|也|一样|照旧|立即
    takes: [记得, 设置的, 的时候]
    not: 开会

  go_on_word:
    say: 继续|恢复|接着
    takes: 恢复
    not: 连续

  ringing:
    say: "[让][它]响[起|铃]"
    takes: 让它响
    not: 影响

  # And in a question.
  of_a_question:
    say:
      - <tell>|<emphasis>|<whether>|哪一些|哪些|哪个|哪天|什么时候|啥时候|什么|啥|几点钟|几点|几|多少|多久|多长|任何|一共|总共
      - (<verb>|<short_verb>)[好|上|过]|会|有|没有|没|过|还剩|剩下|剩|还差|事儿|事情|事|内容|清单|列表|情况|状态|次数|数量|做|干|听听|手机|结束|分钟|秒|怎么样
    takes: [哪些, 还剩]
    not: 开会

  # The edges of an errand.

  after_cue:
    say: <pause>|<us>(要|得|该)|在<!a_place>|的时候|到时候|以后|之后|左右|说|该|要<!owed>|需要|<urging>|的|是
    takes: 记得
    not: 还

  a_place:
    say: <unknown>
    takes: 家
    not: "{八点:time}"

  owed:
    say: 账|钱|债
    takes: 账
    not: 开会

  content_opening:
    say:
      - <pause>|<after_cue>|<urging>|<everything>|<pointing>|[一](个|条)|<us><!relative>[们][想|还][要|得|需要]|得|想|(之|以)前|多|整|钟|那天|那一天|当天|那|新的
      - (备注|内容|名字|名称|标题|名)[是|为|叫]|(并|然后)[将其|把它][标记|备注|命名][为|成]|(<verb>|<short_verb>)<of_before>
    takes: [我要, 标题是]
    not: 还

  content_ending:
    say: (<pause>|<urging>|<modal>|<pointing>|的时候|的事儿|的事|的|请|你|就|再|把|可以[吗|不]|好不|行不|能|都|吗|么|呢|并|到时候|到时|到点[儿]|可得|可|一定要|麻烦|不|一声|一次|一遍|叫醒|重复)<end>
    takes: 的时候
    not: 了

  # After a cue, fewer words may go, since nothing of the frame follows.
  body_ending:
    say: (<pause>|的时候|的事儿|的事|的|可以[吗|不]|好不|行不|吗|么|呢|不|一声|一次|一遍|(听见|听到|记住|记得|知道|明白|晓得)[了](没有|没|吗|不)|<urging>)<end>
    takes: 一声
    not: 能

  done_ending:
    say: (了|<negated>|<everything>|<content_ending>)<end>
    takes: 了
    not: 药

  name_opening:
    say: <content_opening>|<go_on_word>|让|把|将|请|你|给|为|这|那些|<refusal>|<ordinal_number>|<modal>|可以|能|只|早先|之前|以前|原来
    takes: 把
    not: 还

  in_a_question:
    say: <of_a_question>|<content_opening>|都|还|了|已经|现在|当前|你|给
    takes: 都
    not: 药

  question_ending:
    say: (<of_a_question>|的|了|都)<end>
    takes: 哪些
    not: 药

  errand_for:
    say: <relative>|搬|做|带|买|取|拿
    takes: 妈
    not: 开

  reminding:
    say: <summon=remind>|告诉|说|忘|提个醒
    takes: 提醒
    not: 叫

  calling:
    say: 叫|喊|招呼|唤|响
    takes: 喊
    not: 通知

  # Of all the cues, only this is one with no time: 提醒我开会, but not 叫我小明.
  to_remind:
    say: 提醒|忘|提个醒
    takes: 提醒
    not: 提示
