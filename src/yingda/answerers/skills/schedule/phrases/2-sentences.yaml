# What a frame asks for, and what stands around it.

data:
  # What is understood but cannot be done, with the reply. The first that holds is given.
  unsupported:
    on_a_condition: 我还不会按条件提醒，请直接告诉我时间
    after_an_event: 我不知道那件事的时间，请直接告诉我几点
    unclear_time: 我没听清时间，请再说一遍
    with_an_end: 我还不会设置有截止日期或例外的重复提醒
    other_repeat: 重复的提醒可以说每天、工作日、每周几、每月几号、每年哪天或每几小时
    repeating: 重复的提醒可以说每天、工作日、每周几、每月几号、每年哪天或每几小时

rules:
  # Changes.

  move:
    say: (修改|更改|调整|推迟|延后|延迟|提前|改|调|换|挪|移|推|变|缩短|延长|加|减)(成|到|为|至|在)|改<?time>
    takes: 改到
    not: 改天

  shift:
    say: ({longer}|{shorter}|{later}|{earlier})[个|上|它]{length}<!of_length>
    takes: "推迟{半小时:length}"
    not: "加个{十分钟:length}的"

  of_length:
    say: 的
    takes: 的
    not: 吧

  later:
    say: 推迟|延后|延迟|推后|顺延|<lie_in>|(往|向)后[推|调|延|挪|拨]|[调|改](晚|迟)
    takes: 往后推
    not: 以后

  lie_in:
    say: "[让<us>](多睡|晚起)"
    takes: 让我多睡
    not: 多

  earlier:
    say: 提前|提早|(往|向)前[调|挪|提|拨]|[调|改]早
    takes: 往前调
    not: 以前

  # With no noun, these are about a timer.
  longer:
    say: "[多]加|增加|延长|延|续|再来|添|多(煮|蒸|烤|给)"
    takes: 延长
    not: 推迟

  shorter:
    say: 减少|减掉|减去|缩短|减|少
    takes: 缩短
    not: 提前

  # Ring this long before the time that is named.
  ahead:
    say: (提前|提早)[个]{length}|<time>[之|以]前{length}
    takes: "提前{十分钟:length}"
    not: "{十分钟:length}"

  from_then_on:
    say: 从<time>|<time>(开始|起<!rising>)
    takes: "{下周一:time}开始"
    not: "{七点:time}起床"

  rising:
    say: 床|来|飞|身
    takes: 床
    not: 每

  bound:
    say: "[之|以]({until_then}|后)"
    takes: 以后
    not: 的

  until_then:
    say: 前
    takes: 前
    not: 后

  # Of a timer.

  resuming:
    say: <go_on_word>[<phrase>]<noun=timer>|<noun=timer>[都|给|再|可以]<go_on_word>
    takes: [继续计时, 倒计时恢复]
    not: 继续播放

  ending_the_pause:
    say: <verb=cancel><noun=timer>[的]<verb=hold>|<noun=timer><verb=cancel><verb=hold>
    takes: 取消计时器的暂停
    not: 取消暂停的计时器

  # Right after one has been paused.
  go_on:
    say: "[好了|好|行|可以了][<pause>][现在|可以|再](<go_on_word>[计|走|倒数]|开始|<verb=cancel><verb=hold>)[了][<pause>]"
    takes: [继续, 好了，接着计]
    not: 继续播放

  # Negations. 不要取消闹钟 changes nothing, and 不要叫我了 cancels.

  negated:
    say: 不再(需要|要|用)|<refusal>|不(叫|提醒|响)
    takes: 不用
    not: 别忘了

  # The refusal is of the reminder, and no part of an errand such as 提醒孩子别玩了.
  calling_off:
    say: <negated><before_the_verb>*(<summon>|<noun>|<verb>|<short_verb>|<ringing>|<us>|了|<pause>|<end>)
    takes: ["不要在{八点:time}叫", 不要了]
    not: 别玩了

  loose_refusal:
    say: <negated><phrase>(<summon>|<noun>)
    takes: 不用让他叫
    not: 不用叫

  before_the_verb:
    say: <time>|<repeat>|<everything>|再|在|把|将|只|你|的时候|的|这个|给|它
    takes: 再
    not: 玩

  forbidding:
    say: (<refusal>|不<?verb>|不<?short_verb>)<same_clause>*(<verb=cancel>|<verb=off>|<verb=change>|<verb=create>|<verb=open>|<move>|<shift>|推迟|提前<end>|删|关|改|定|订|设|建)<!of_before>
    takes: [不要删除, 别改到]
    not: 不要叫我

  same_clause:
    say: <!clause_end><word>
    takes: 把
    not: 了

  clause_end:
    say: 了|<pause>
    takes: 了
    not: 把

  # A refusal of something else, before the request: 不用了，八点再叫我.
  refused_before:
    say: <refusal>[<phrase>][了]<pause>[<text>]<anchor>[<text>]
    takes: 不用了，叫我
    not: 不用叫我

  # 明天不用上班九点再叫我.
  other_refusal:
    say: <refusal>[去|再](上班|上学|上课|早起|起床|起|送|赶|急|太|那么)[<text>]<time>
    takes: "不用上班{九点:time}"
    not: "不用在{九点:time}"

  # A verb that is not listed, and may mean to remove.
  removing:
    say: (掉|除|消|停|废|销)[的]<time>|<noun>[<phrase>](掉|除|消|停|废|销|<verb=cancel>|<verb=off>)
    takes: 闹钟废
    not: 闹钟

  # 打开闹钟 shows them, and sets none.
  showing:
    say: 打开
    takes: 打开
    not: 开个

  # With no noun, only these verbs set a reminder. 订 and 定 also book a table.
  setting:
    say: 设置|设定|创建|新建|制定|取消
    takes: 设定
    not: 订

  of_a_machine:
    say: (开|关)机|度
    takes: 关机
    not: 开会

  named_plan:
    say: 的<noun>
    takes: 的行程
    not: 这个计划

  done_by_me:
    say: <start><us>(刚才|刚刚|刚|已经|早就|都|<time>)[已经|就](把|<verb>|<short_verb>)<!of_before>
    takes: 我已经取消
    not: 我刚才定的

  # Of a series, with no day named.
  this_once:
    say: (这|下|下一|这一|就一)(次|回)
    takes: 这次
    not: 每次

  for_good:
    say: 永久|彻底|再也|以后都|往后都|<from_then_on>|<start>以后<!time>
    takes: 再也
    not: 明天

  # Questions.

  what_is_there:
    say: 有没有|哪|什么|啥|几(个|点|条|号|分)|多(少|久|长)|怎么样|(状态|情况)<end>|<ringing>了(吗|没)
    takes: 几个
    not: 一个

  is_it_so:
    say: (了|过|好)没[有][<pause>]<end>|(了|过|有|是|在|会)[<text>](吗|么)|没[<pause>]<end>|是不是<text>了|是否已经
    takes: [了吗, 了没]
    not: 可以吗

  was_it_done:
    say: 了(吗|么|没|没有)[<pause>]<end>
    takes: 了吗
    not: 了

  could_you:
    say: 可以|能|可不可以|(好|行|成)(吗|么)
    takes: 可以
    not: 了吗

  # 还剩多久, of whatever is counting down.
  time_left:
    say:
      - "[{phrase.name}](还剩|还有|还要|还差|还得|剩下|剩)[下|多]({how_long}|多少<end>)[了][才|就][能][响|到点|到时间|到|好|熟|结束][了|呢][<pause>]"
      - "[{phrase.name}](时间到了|到时间了|到点了)(吗|没有|没)[<pause>]|[现在][已经]过了<how_long>[了][<pause>]|{phrase.name}(好|熟)了(吗|没有|没)[<pause>]"
    takes: [还剩多久, 鸡蛋还有几分钟]
    not: 还有几天

  how_long:
    say: 多久|多长时间|多少时间|(几|多少)(分钟|分|秒钟|秒)|好久
    takes: 几分钟
    not: 几天

  snooze:
    say:
      - "[不行|不想起][<pause>][太困了|好困|困死了][<pause>][让|容|叫][<us>][还|想|要][想|要](再[让<us>]|多)[多](睡|眯|躺|赖)[个|上|它]({length}|[一][小]会[儿])[觉][<pause>]"
      - (小睡|贪睡|稍后提醒|稍后再响|等会再响|待会再响)[{length}][<pause>]
    takes: ["再睡{五分钟:length}", 让我再眯会儿]
    not: 再睡不着

  nap:
    say: "[<us>][想|要|先|去][要|去](睡|眯|午睡|午休)[个]{length}[的][午觉|觉][<pause>]"
    takes: "我眯{二十分钟:length}"
    not: "我睡了{八小时:length}"

  # A length of time that is set, with no noun: 蒸鱼定个八分钟.
  bare_timer:
    say: "[{phrase.name}](定|设|设置|设定)[一][个]{length}[的][<pause>]|(计|掐)[一][个]{length}的(时|表)|[倒]数{length}"
    takes: "蒸鱼定个{八分钟:length}"
    not: "蒸鱼{八分钟:length}"

  # 我明天几点起.
  when_to_rise:
    say: "[<us>|你][{time}][<us>|你][是|要|该|得]几点[钟](起床|起来|起|叫<us>[起床]|响)[来着][<pause>]|[<us>|你][刚才](定|设)(的|了|在)[是]几点[的][<pause>]"
    takes: "我{明天:time}几点起"
    not: 你几点睡

  wish_to_rise:
    say: "[<us>][想|要|得|打算|准备][要][<repeat>][<time>](想|要|得|必须|打算|准备)[在]<time>(起床|起来|起)[<pause>]|[<us>](想|要|得|打算|准备)[要][在][<repeat>]<time>+(起床|起来|起)[<pause>]"
    takes: "我想{明早七点:time}起床"
    not: "他{七点:time}起床"

  agenda:
    say: "[<us>]<time>[<us>][还|都](有|有没有|要做|要干|得干)[些][什么|啥|哪些](事情|事儿|事|什么|啥)[要做|要办][吗|呢|没有|没][<pause>]"
    takes: "我{今天:time}还有什么事"
    not: "{今天:time}有什么菜"

  # Of something that a reminder has been set for.
  when_is_it:
    say: "[<us>](什么时候|啥时候|几点)[钟][该|要|去]{phrase.name}[<pause>]"
    takes: 我几点吃药
    not: 几点

  will_you:
    say: (会|会不会)<cue>
    takes: 会提醒我
    not: 提醒我

  # To have back what has just been cancelled.
  restore:
    say: "[算了|不对|哎呀|等等][<pause>][还是|先]((别|不|不要|不用)(取消|删除|删|关|跳过)[了]|[把它](恢复|改回来|加回来)[它|刚才][的][<noun>]|(删|取消)错了)[<pause>]"
    takes: [算了别取消, 恢复刚才的闹钟]
    not: 取消

  # The same again, at another time: 再定一个八点的.
  another:
    say: (<verb=create>|<short_verb=create>|来|加|添)[一]个(<time>+|<length>)[的][<pause>]<end>
    takes: "定一个{八点:time}的"
    not: 定一个蛋糕

  # 六点太早了，六点半吧.
  too_early:
    say: "[不行][<pause>][<time>]((太|有点|有点儿)(早|晚)[了]|[再](早|晚)[一]点[儿]|来不及[了]|不行|起不来)[<pause>][还是]{time}[<pause>]"
    takes: "太早了，{六点半:time}"
    not: 太早了

  # 明天九点再叫我 is in place of that day's alarm, and 再叫我一次 beside it.
  not_until:
    say: <time>再<cue>[<waking>][<pause>]<end>
    takes: "{九点:time}再叫我"
    not: "{九点:time}再叫我一次"

  # Like the one just set: 八点再叫我一次, 后天也一样.
  likewise:
    say: 再|也
    takes: 也
    not: 还

  so_too:
    say: "[那]<time>也(是|一样|要|这样|照旧|定|定一个|来一个|叫|响)[一样|一次][的][<pause>]"
    takes: "{后天:time}也一样"
    not: "{后天:time}也行"

  from_now_on:
    say: "[以后]<repeat>[都](这样|一样|如此|这个点[儿]|这个时间)[<cue>][<pause>]"
    takes: "{每天:repeat}都这样"
    not: "{每天:repeat}都忙"

  # After a cancellation, these ask to have it back. 不要了 does not.
  unknown_day:
    say: 那[一]天|当天
    takes: 那天
    not: 今天

  # 提前半小时再提醒我一次 wants a second reminder, and not that the first is moved.
  ringing_once_more:
    say: (再|也|先)<cue>
    takes: 再提醒我
    not: 提醒我

  repeat_instead:
    say: "[算了][<pause>][就|要|以后]{repeat.rule}[都][要|这样|响|叫我|提醒我]"
    takes: ["{每天:repeat}都要", "算了就{工作日:repeat}"]
    not: "{每天:repeat}跑步"

  never_mind:
    say: 算了|撤销|撤回|当我没说|改主意|<restore>
    takes: 算了
    not: 不要了

  # The correction names what the reminder is about: 不对，是吃药.
  renaming:
    say: 是|改|换
    takes: 是
    not: 不对

  all_of_them:
    say: 全部|所有|全都|<start>都|(两|三|几|俩)[个]都|全删|一起
    takes: 两个都
    not: 一个

  # Talk about alarms, and other uses of their words.

  not_a_request:
    say:
      - 怎么<!fine>|咋<!fine>|如何|为什么|为啥|为何|多少钱|(放|在)哪|找不(到|着)|什么意思|是什么东西|<noun>[的][<word>][<word>][<word>](方法|技巧|功能|模式|铃声|音量|声音|电池|坏)
      - (买|修|卖)[了][一][个|只|台][新][的]<noun>|谢[谢][你|您][的]<noun>|<noun>(得|的)(对|是|好)|<start><noun>是什么<end>
      - (友情|温馨|特别|郑重)<noun>|<noun=reminder><someone_else>[的]<end>|<noun>(大家|各位|观众|您|市民|广大|消费者|乘客|司机)|<noun=clock>[都|已经|一直](响了|没响|又响|在响|不响了)<!then_an_order>
      - 发[<word>][<word>][<word>][<word>](邮件|短信|微信)<!as_an_errand>
    takes: [怎么, 买个闹钟, 温馨提醒]
    not: 定个闹钟

  then_an_order:
    say: "[<text>](<verb=cancel>|<verb=off>|关|停|别|再|吗|没)"
    takes: ，关掉
    not: 半天

  fine:
    say: 样
    takes: 样
    not: 设

  as_an_errand:
    say: "[<text>](的|<cue>)"
    takes: 的
    not: 吧

  already_set:
    say: (<verb=create>|<short_verb=create>|上)[好](了|过)<text><noun>[了][<pause>]<end>|(<verb=create>|<short_verb=create>)[好](了|过)<noun>[了][<pause>]<end>
    takes: 定了个闹钟
    not: 定个闹钟

  # 记一下，宝宝两点吃的退烧药 is a record of what has happened.
  noted_as_done:
    say: <time>(吃|喝|喂|打|量|测|换|交|付|睡|醒|到|走)(的|了|过)
    takes: "{两点:time}吃的"
    not: "{两点:time}的会"

  # After a cue: 你提醒我了.
  thanks_for_it:
    say: (了|过|的)<!more_to_it>
    takes: 了
    not: 了解

  more_to_it:
    say: 解|时候|来|去|生日|马路|节|年|一会|会
    takes: 解
    not: 吧

  # Who calls, if it is not the assistant: 妈妈叫我回家.
  called_by:
    say: "[刚才|刚刚|你]<person>[们][总是|总|老是|老|又|也|都|就|还|会|没|刚才|刚|要]|[<text>](刚才|刚刚|已经|没有|没|从不|总是|老是|让<person>)"
    takes: 医生又
    not: 开会

  # Words before the request that say why it is made.
  reason:
    say:
      - <start>[<pause>](<us>|<person>)<word>|<start>(因为|怕|锅里|炉子|灶上|烤箱|微波炉|洗衣机|水|火)
      - <start>[再|先|去|在|正]<errand_verb>|<word>(了|着|呢)|(在|要|得|有)<word>|<errand_verb><end>|的事
    takes: [我煮, 再睡]
    not: 小王

  errand_verb:
    say: 煮|蒸|烤|炖|泡|烧|熬|煲|焖|腌|吃|喝|去|接|送|买|取|拿|交|做|洗|写|看|睡|眯|躺|歇|午睡|休息|敷|练|玩|跑|充|开会|上课|上班|考试|运动|锻炼|刷牙|跳绳|平板支撑
    takes: 炖
    not: 烦

  # A reason that also says what the reminder is for: 我要去接孩子，四点提醒我.
  errand:
    say: "[<us>][还|一会儿|一会|待会|等会][要|得|在|正在]<!resting><errand_verb>[<text>]"
    takes: 我要去接孩子
    not: 我太累

  resting:
    say: "[去](睡|眯|躺|歇|休息)"
    takes: 去睡
    not: 去接

  # How things are, which is nothing to be reminded of: 今天太累了.
  state:
    say: (太|很|好|有点|有点儿|特别|挺)(累|困|晚|忙|早)|了<end>|(没|不)(睡|用上|上班|上学|想)|(休息|放假|请假|有事|生病|自己起|不在家)<end>|那么早|懒觉|早起<end>|起不来|<start><resting>[一会儿|一会|会儿|会|觉|个]<end>
    takes: 太累
    not: 开会

  for_what:
    say: (给|为|替){text.content}
    takes: 给鸡蛋
    not: 鸡蛋

  # An appliance's own timer is the home's: 定时两小时后开空调.
  switching:
    say: 开|关|任务|<verb=open>|<verb=off>|空调|风扇|热水器|电饭煲|度
    takes: 关闭
    not: 煮蛋

  writing:
    say: 加|记|写|删|<verb=create>|<verb=cancel>
    takes: 添加
    not: 看看

  # What it is for may tell morning from evening.

  of_the_morning:
    say: 起床|<summon=wake>|起来|早起|早(饭|餐|安|操|读|班|点|自习)|晨|上班|上学
    takes: 早饭
    not: 晚饭

  of_the_evening:
    say: 晚(饭|餐|安|会|自习)|睡觉|下班|放学|午(睡|休|觉)|夜宵|洗脚|泡脚
    takes: 放学
    not: 上学

  # What is not supported.

  on_a_condition:
    say: 如果|要是|假如|万一|一旦|的话
    takes: 要是
    not: 要

  after_an_event:
    say: (前|后)[的]<length>|(上|下)一天|第二天|次日
    takes: "后{十分钟:length}"
    not: "{十分钟:length}"

  unclear_time:
    say: <time>(<digit>+(<summon>|的|<end>)|点<!point_to>)|不是[,]<time>|早[中]<time>
    takes: "{八点:time}五"
    not: "{八点:time}五个人"

  point_to:
    say: 外卖|餐|菜|名|咖啡|奶茶|个|眼药|蜡烛|蚊香
    takes: 外卖
    not: 半

  with_an_end:
    say: (连续|持续|连着)(<length>|<time>)|除了|除外|为止|直到
    takes: 除了
    not: 连续

  other_repeat:
    say: 每|的日子|隔(天|周)|(单|双)周|工作日|节假日|休息日|重复<digit>+次
    takes: 隔天
    not: 重复

  repeating:
    say: 重复
    takes: 重复
    not: 每天

  # 撤销 alone takes back what was just done, which may have been a change.
  taking_back:
    say: <start>[算了][<pause>]撤销<end>
    takes: 撤销
    not: 取消
