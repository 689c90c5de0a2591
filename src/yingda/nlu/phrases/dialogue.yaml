# Replies to a question, and ways to take back or change what was said.
# A reply is matched without its punctuation and its courtesy.

data:
  cancelled: 好的，已取消。
  left_as_it_is: 好的，那就保持不变。
  all_right: 好的。
  nothing_undone: 我没有取消任何事。请说要取消的是什么。
  misunderstood: 抱歉，我理解错了，请换个说法。
  take_your_time: 好的，不着急。
  choices: 可以选{choices}。
  some_choices: 可以选{choices}等。
  suggestion: 那就{choice}，可以吗？
  yours_to_say: 这个得您来定。
  another_time: 那先这样，想好了再叫我。
  not_a_value: 抱歉，我没听明白。
  be_firm: 这件事要再确认一下，请说“确认”或者“取消”。
  cannot_undo: 刚才那件事已经办了，我撤不回来。
  nothing_said: 我刚才还没说什么呢。
  which_one: 请说“第一个”或者“第二个”。
  changed: 好的，换成{value}。
  what_then: 抱歉，那应该是什么？

rules:
  particle:
    say: 啊|吧|呀|啦|哦|噢|喔|嘞|呐|哈|呗|咯|哟|滴|哒|嘛|呃|哎|诶|谢谢[你|您]|麻烦[你|您][了]
    takes: 吧
    not: 吗

  firm_yes:
    say: 确认|确定|肯定|没错|同意
    takes: 确认
    not: 好

  yes_word:
    say:
      - <firm_yes>[了|的]
      - 嗯|恩|是[的|这样]|对[的|头|了]|好[的|了]|行[的|了]|可以[的|了]|可|要[的|得]|需要|中|成|得嘞|得行|哎哎|欸|行嘞|妥[了]|ok[的|了]|okay|yes|欧克
      - 没问题|冇问题|冇错|没毛病|没啥问题|当然|继续|正确|必须的|对没错|就是|不错|挺好|敢情好|很好|没有问题|不用改[了]|不改了
      - 就(这样|这个|这些|它|这么办|这么定|这么着|按这个[来|办]|酱|是这个|要这个)[了]|先这样|这样就(行|可以|好)[了]
      - 你说(得|的)对|听你的
    takes: [对的, 就这个, 要得]
    not: 不对

  # Verbs that tell the assistant to go ahead, whatever the question was.
  go_ahead:
    say: (下单|出票|支付|付款|去结算|结算|提交|办理|执行|安排|开始|预约|预订|搞|弄|办|订|定|买|来|做|整|约|挂|寄|交|报|转|发|送|派)[上去|上|了|好|下来]
    takes: 下单
    not: 取消

  bare_good:
    say: 好|行|是
    takes: 好
    not: 办

  around_yes:
    say: <particle>|那|就|请|我|你<!bare_good>|快|赶紧|直接|帮我|给我|现在|马上|一下|了|的|它|都
    takes: 那
    not: 不

  "yes":
    say: "[<around_yes>+](<yes_word>|<go_ahead>)[<more_yes>+]"
    takes: [嗯对对对, 行就这样, 确认支付, 那就下单吧]
    not: [好贵, 是吗, 我, 你好]

  more_yes:
    say: <yes_word>|<go_ahead>|<around_yes>
    takes: 好的
    not: 不

  # Said beside a yes, these show that more than a yes is meant.
  reservation:
    say: 退|撤|删|取消|但|不|别|没|甭|改|换|等|先|再|还|另|加|少|多|只|要是|如果|就是|可是|算了|太|贵|错|想想|看看|问问|考虑|商量|下次|改天|回头
    takes: 但
    not: 快点

  # After a yes, they add nothing to it.
  urging:
    say: (快|赶紧|赶快|尽快|抓紧|早)[点|点儿|些|一点][<word>][<word>]|<word>[<word>]吧|<!reservation>[<phrase>](麻烦|辛苦|谢谢|多谢)[<phrase>]
    takes: [快点来, 麻烦你了孩子]
    not: 太慢

  no_word:
    say: 不是[的|这个|这样|这个意思]|不对|不行|不好|不可以|不确认|不同意|不|否|别|错了|没有|no|搞错了|弄错了|说错了|听错了|理解错了
    takes: 不对
    not: 对

  "no":
    say: "[嗯|啊|哦|哎|呃|你|我]<no_word>[<more_no>+]"
    takes: [不对不对, 不是的]
    not: 不知道

  more_no:
    say: <no_word>|<particle>|了|你|我
    takes: 啊
    not: 好

  cancel_word:
    say:
      - (算了|取消[掉]|退出|撤销|撤回|作废|放弃|拉倒|不用|不要|不需要|不必|没事[儿]|不想要|不了|甭了)[了]
      - (不|别|不想|不用|不要|甭)<word>了
      - (不|别|不想|不用)(办理|预约|预订|下单|麻烦|提醒|设置|折腾)[了]
      - (不|别)(开|关|设|定|弄|查|问|办|订|买)
      - (下次|改天|回头|以后|晚点|等会儿|等会|待会儿|待会)再(说|来|办|弄|看|讲)|下次吧|改天吧|当我没说|我改主意了|再说吧
      - 取消(订单|预约|预订|这个|这单|操作|刚才的)
    takes: [算了, 不订了, 改天再说]
    not: 取消闹钟

  before_cancel:
    say: 嗯|哦|啊|哎|唉|呃|那|就|还是|先|我|暂时|今天|这次|这个|帮我|给我|都|不|不是|好|行|等等|等一下|<particle>
    takes: 还是
    not: 要

  one_cancel:
    say: "[<before_cancel>+]<cancel_word>[<particle>+]"
    takes: 那还是算了吧
    not: 那还是

  cancel:
    say: <one_cancel>+
    takes: 算了不要了
    not: 不要拿铁

  # A cancellation with its reason: 算了我回家商量商量, 哦端上来了那不退了.
  calls_off:
    say:
      - <start><before_cancel>*(算了|拉倒|不用了|不要了|不了|别别|别<word>别|先别|先不|不需要了|取消吧)
      - 别<word>了|不[用]<!result><word>了<end>|(那|就|先|还是|我)(不|别|不用|不想)<word>[<word>]了|(不用|不要|算)了<end>|(改天|下次|下回|回头|等会儿|待会儿)再(说|打|来|办|弄|买)|不用<word>[<word>]了|不在这[儿|里]<word>了|保留|留着
    takes: [哎别别, 那不退了]
    not: 别的

  # Hesitation with more words: 条码在哪儿呢我看看.
  stalls:
    say: <start>[你|先|哎|啊|哦|呃|嗯](等等|等一下|等下|等会|稍等|让我|别急|我想想|我看看|我找找|我问问|我查查)|(我|让我)(想想|看看|找找|问问|查查|翻翻|瞅瞅|看一下|想一下|找一下)<end>|来着<end>
    takes: 我看看
    not: 看看

  # These fit the shape of a cancellation, but say something else.
  no_cancel:
    say: <start><!given_up>[<text>](不(对|改|换|错|变|加|急)了|不用(改|换)了)
    takes: 不改了
    not: 不要了

  given_up:
    say: "[那|还是]算了"
    takes: 算了
    not: 那

  wait_word:
    say:
      - (等|稍等|等等|等我)[一下|下|一会儿|会儿|一会|会|一等|片刻|一分钟]
      - "[让|容]我[先|再](想|看|找|查|问|瞅|考虑|确认|翻|算|商量)(想|看|找|查|问|瞅|考虑|翻|算|商量|一下|下|一想|一看|一眼)[<phrase>(<pause>|<end>)]"
      - 想想|想一下|看看|看一下|看下|别急|不急|慢着|且慢|先别急|还没想好|我还没想好|没想好|那个|这个|呃|嗯|额|唔|就是|怎么说呢|多少来着|什么来着|叫啥来着
    takes: [等一下, 我想想, 我问问我老婆]
    not: 我想去

  thinking_first:
    say: "[嗯|呃|啊|哦|那个|等一下|等等][<pause>+][让|容]我[先|再](想|看|找|查|瞅|翻|算)(想|看|找|查|瞅|翻|算|一下|下|一想|一看|一眼)(啊|哈|<pause>)[<pause>+]"
    takes: [我想想，, 让我看一下啊]
    not: 我想去

  that_day:
    say: (那|这)[一]天<!of_the_sky>|当天|那[个]时候
    takes: [那天, 那时候]
    not: 那天气呢

  of_the_sky:
    say: 气|儿
    takes: 气
    not: 是

  more_wait:
    say: <wait_word>|<particle>|你|先|再|好的|好|但是|不过
    takes: 等等
    not: 机场

  wait:
    say: "[你|先|好的|好|但是|哎|啊|哦]<wait_word>[<more_wait>+]"
    takes: 等一下我看看啊
    not: 等一下送到1208

  wants_choices:
    say:
      - "[我][也|还](不知道|不清楚|不记得|不确定|不太清楚|忘了|记不清|记不得|不晓得)[了][<phrase>]"
      - "[你们|你|这里|这儿][都|还](有|能选|可以选|能办|可选)(哪些|什么|啥|哪几种|哪几个|几种|哪几样)[<word>][<word>][<word>][可以选|可选|能选][的][呢]"
      - "[有][什么|啥|哪些](选择|选项|推荐)[的][吗]"
    takes: [不知道, 都有什么口味]
    not: 知道

  leaves_it_to_us:
    say:
      - "[我][<any_choice>](都行|都可以|都好|都成|也行)|[我](无所谓|随便|随意)[来|选|挑|给我来][一个|个|一杯|一份|<any_choice>][都行|都可以|就行]"
      - "[你|您][给我|帮我](推荐|选|挑)(一下|一个|个|下)|(你|您)[来](定|决定|选|挑|推荐|看着办|看着来|做主)|听你的|哪个好|看着办"
    takes: [随便, 哪个都行, 你帮我选一个]
    not: 随便看看

  any_choice:
    say: 哪个|哪种|什么|啥|怎么|咋
    takes: 哪个
    not: 这个

  repeat:
    say:
      - "[什么|啥|啊][<not_heard>][你][能|可以|麻烦|请][再|重新](说|讲|念|报)(一遍|一次|一下|遍)[好][吗]"
      - "[<not_heard>][你][再]重复[一下|一遍|一次|下][刚才的[话]]"
      - <not_heard>
      - "[<phrase>](再|重新)(说|讲|念|报)一(遍|次)"
      - "[啊]你说(啥|什么)[<phrase>]"
      - "[你][刚才|刚刚|刚](说|讲)[的][是|了](什么|啥)[来着]"
      - 什么|啥
    takes: [再说一遍, 没听清再说一遍, 你刚才说什么]
    not: 说吧

  not_heard:
    say: "[我][刚才|刚刚](没|没有|没太)(听清[楚]|听见|听到|听懂|听明白|记住)|听不清[楚]"
    takes: 我没听清
    not: 听清了

  ordinal:
    say:
      - "[就|要|选|我要|我选|来|就要|那就][{backwards}]第{phrase.place}(个|种|项|款|条|家|位)[好了]"
      - "[就|要|选|我要|我选|来|就要|那就]{first}(那个|那种|一个|一种|一样|个|的|的那个)[好了]"
      - "[就|要|选|我要|我选|来|就要|那就]{last}(那个|那种|一个|一种|一样|个|的|的那个)[好了]"
    takes: [第一个, 就最后一个]
    not: 一个

  backwards:
    say: 倒数
    takes: 倒数
    not: 正数

  first:
    say: 前面|头|前|最前面|开头
    takes: 前面
    not: 后面

  last:
    say: 最后|后面|后|最后面|末尾
    takes: 最后
    not: 前面

  # Corrections, matched in the text as it stands.

  oh:
    say: 啊|哦|噢|呃|哎呀|哎|诶|唉|嗯
    takes: 哦
    not: 不

  wrong_word:
    say: 不对|不是|[我](说|搞|弄|记|看|念|报|读|写)错了|[你]听错了|错了|不不[不]|等等|等一下|等下|不好意思|抱歉
    takes: 我说错了
    not: 不

  more_wrong:
    say: <wrong_word>|<oh>|<pause>|不<pause>|算了
    takes: ，
    not: 是

  # In the middle of a sentence. A bare 不 counts only when a pause or an 哦 sets it off.
  takes_back:
    say:
      - (<pause>|<oh>)[<pause>][<oh>](不对|[我](说|搞|弄|记|看|念|报|读)错了|错了|不不[不]|算了)[<more_wrong>+]
      - (<pause>|<oh>)[<pause>][<oh>](不是|不)(<pause>|不是)[<more_wrong>+]
      - (不是不是|不对不对)[<more_wrong>+]
      - <oh>(不是|不<!refused_thing>)[<more_wrong>+]
      - <pause>[<oh>](等等|等下|等一下)<pause>[<more_wrong>+]
      - <pause>[<oh>][<pause>]<!plain_or>(还是|改成|换成|改为|改到|应该是)<!end>
    takes: [，啊不对，, ，不，, 哦不]
    not: [不对, ，不要]

  refused_thing:
    say: 要|用|行|能|好|想|会|知|了|错
    takes: 要
    not: 去

  plain_or:
    say: 还是<phrase>(呢|\?)
    takes: 还是周五呢
    not: 还是周五吧

  # With no pause before it, 不对 may be about something else: 账单不对怎么办.
  may_take_back:
    say: (不对|说错了|看错了)[<more_wrong>+]
    takes: 不对
    not: 不

  now_instead:
    say:
      - "[我][说的|要的|想要的|指的][应该|其实]是"
      - "[那][还是|就][帮我|给我][把它](改|换|变)(成|到|为|做|个|一下)"
      - 还是|要不|那就|我要|我说
    takes: [是, 还是换成, 改成]
    not: 不是

  # A turn that corrects the one before.
  correction:
    say:
      - "[<more_wrong>+]不是{phrase.old}[<pause>+][而]是{text.new}"
      - "[<more_wrong>+]不(要|是){phrase.old}[了]<pause>+(要|<now_instead>){text.new}"
      - "[<more_wrong>+]是{phrase.new}[<pause>+]不是{phrase.old}"
      - "[<more_wrong>+][<phrase>]<!start>把{phrase.old}(改|换)(成|到|为){text.new}"
      - "[<more_wrong>+]不<word>{phrase.old}了[<pause>](改|换)[成|到|为|去]{text.new}"
      - "[<oh>][<pause>](<wrong_word>|不<pause>|(算了|拉倒)[吧])[<more_wrong>+][<now_instead>]{text.new}"
      - "[<yes_word>][<pause>][不过|但是][<oh>][<pause>][能|可以|能不能]<changing>{text.new}"
      - "<phrase>(<pause>|吧)[那][就|还是][帮我|给我](改|换)(成|到|为){text.new}"
    takes: [不对，是卧室的, 不是八点，是九点, 改成中杯]
    not: 打开卧室的

  # After two things, it makes them one question.
  comparing:
    say: 区别|差别|不同|不一样|一样吗|差在|差多少|比[一]比|比较|对比|相比|比起来|哪(个|款|种|一个|家|边)|选哪
    takes: [区别, 哪个]
    not: 多少钱

  # A correction that names the slot.
  restating:
    say:
      - "[<more_wrong>+][那个|我的|我]{phrase.name}[写|说|搞|弄|填](错了|不对)[<pause>+][应该](是|叫|写|改成|换成|改为){text.new}"
      - "[<more_wrong>+][把][那个|我的|我]{phrase.name}(改成|改为|改到|换成|写成|应该是|是){text.new}"
    takes: [地址错了，是建设路86号, 名字改成王芳]
    not: 地址错了

  # Before figures that replace only the end of a long number.
  last_figures:
    say: (最后|末尾|结尾|尾号|尾数|后<word>位)[<word>(位|个数|个)][应该][是|改成]<end>
    takes: [最后是, 后四位]
    not: 最后的晚餐

  between_objects:
    say: 和|跟|以及|、
    takes: 和
    not: 或者

  change_nothing:
    say: 天|一|药|货|钱|班|密码
    takes: 天
    not: 周六

  changing:
    say: "[那][还是|就|我想|我要][帮我|给我](改|换)(成|到|为|做|个)|[那][还是|就](改|换)<!change_nothing>|还是|要不|我说的是|应该是"
    takes: 换成
    not: 改天

  # A question that names only what differs from the last one.
  follow_up:
    say:
      - "[那么|那|还有][<pause>][要是|如果是]{phrase.new}(呢|嘞|咧|又怎么样|怎么样|如何)"
      - 再<word>[一](个|张|份|杯|件|次|遍|下){phrase.new}的
      - (那么|那){phrase.new}
    takes: [那游泳池呢, 明天呢]
    not: 游泳池

  tail:
    say: "[好了|就行|就好|得了|吗|呢]<end>"
    takes: 好了
    not: 八点

  # Between the things of a list.
  and:
    say: "[<pause>](和|跟|与|及|以及|还有|还要|再加|再来|再要|加上|外加|加|另外)[再][要|来]|<pause>"
    takes: [和, ，还有]
    not: 或者

  each_of_them:
    say: 各|都|分别
    takes: 分别
    not: 别

  # A request for the thing that was just asked about.
  taking_it_up:
    say: <start>[行|好|好的][<pause>]那[就|我]<!pointing_at>|(要|买|拿|订|来|就)(这个|它)
    takes: [那就, 要这个]
    not: 那个

  pointing_at:
    say: 个|边|里|儿|啥|什么
    takes: 个
    not: 拿

  # In a slot's question.
  asks_the_hour:
    say: 几点
    takes: 几点
    not: 哪天

  # In an answer of ours, before what the user may have meant.
  suggesting:
    say: 是不是想说
    takes: 是不是想说
    not: 试试说

  unpaused:
    say: <!pause><!wanted><word>
    takes: 加
    not: ，

  wanted:
    say: 要|是|就|了
    takes: 要
    not: 加

  # Just before a value that is not wanted.
  denied:
    say: (不要|不是|不想要|不想|不喝|不吃|不去|不用|不选|别|除了)[<unpaused>]<end>
    takes: 不要
    not: 要

  # Between two values for one slot, of which the second is meant.
  settles_on:
    say: (一共|总共|共|合计|那就|还是|就|那|改|换|改成|换成|只要)[是|要|来|拿]<end>
    takes: 那就
    not: 和

  # After the value that is meant.
  is_settled:
    say: "[的](吧|就好|就行|就够|好了|得了)"
    takes: 就够
    not: 和

  # In the middle of a reply: what follows is the new value.
  turns_to:
    say: (改|换)(成|到|为)|还是|只要|那就|就要
    takes: 改到
    not: 改

  # After a number: one part of a party. 两个大人一个小孩 are three people.
  of_a_party:
    say: (个|位|名)<party_member>
    takes: 个大人
    not: 个位子

  party_member:
    say: 大人|成人|小孩[儿|子]|孩子|儿童|老人|小朋友|宝宝|娃
    takes: 小孩
    not: 人

  more:
    say: 多|加|添
    takes: 加
    not: 减

  fewer:
    say: 少|减|去掉|退
    takes: 减
    not: 加

  none:
    say: "[我|我们](没有|没带|不带|没|零)[<word>][<word>][<word>]"
    takes: 没带孩子
    not: 有

  # Before a name, and no part of it: 去那个萧山机场.
  searching:
    say: 那个啥|那个|呃
    takes: 那个
    not: 那里

  # After a name, and no part of it: 我的围巾好像丢了.
  hedge:
    say: (好像|好象|可能|应该|大概|似乎|估计|不小心|刚才|刚刚|已经)[是|给]<end>
    takes: 好像
    not: 围巾

  written_thing:
    say: 字|作|真|生|实
    takes: 字
    not: 青

  # Around a reply that is free text: 就叫小白吧.
  surname_opening:
    say: "[我|本人]免贵[<pause>][姓]|[我|本人|他|她]姓<!of_a_full_name>|[就|你|您][可以](叫|喊|称呼)我"
    takes: [免贵姓, 我姓]
    not: 我叫

  of_a_full_name:
    say: 名
    takes: 名
    not: 王

  after_a_name:
    say: <pause>|(就行|就好|就可以|好了)[了]<end>
    takes: [，, 就行]
    not: 王

  # 时间推迟半小时, 再往前一天
  shifting:
    say: "[还是|那|那就][再][把][时间|日期][再](<putting_off>|{bringing_forward.earlier})[个]{text.length}"
    takes: [时间推迟半小时, 再往前一天]
    not: 半小时

  putting_off:
    say: 推迟|推后|延后|往后[推|挪|延]|晚
    takes: 往后推
    not: 提前

  bringing_forward:
    say: 提前|往前[提|挪]|早
    takes: 往前
    not: 推迟

  asks_a_name:
    say: 贵姓|姓什么|姓名|<start>名字<end>|怎么称呼|您的名字|你的名字|叫什么
    takes: 贵姓
    not: 书名

  reply_opening:
    say:
      - "[对|想起来了][<pause>][我|我们|那|就](就是|是|就叫|叫|我要|想要|要|想|因为|在|就在|写上|写成|写<!written_thing>|填)"
      - "[我的|我]<word>[<word>](名|名字|名称|址|由|因)(是|叫|就是)|[他|她][小名|名字]叫|好像是|应该是|可能是|大概是|名字(是|叫)|想起来了[<pause>]"
    takes: 我叫
    not: 小白
