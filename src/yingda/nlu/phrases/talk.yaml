# What people say around a request, and what turns a request into something else.
# These are the only lists of courtesy words: every skill reads a sentence through them.

data:
  # Words that a skill's phrase file can leave out anywhere in a sentence, with `skip: filler mark`.
  skip:
    filler: >-
      一下 一下子 一下下 一哈 给我 帮我 给俺 帮俺 帮忙 替我 麻烦 麻烦你 那个啥 那啥 那个 赶紧 赶快 顺便 嗯 呃 啊 呀 吧 呗 啦 哦 喔 哟 嘞 哇 咯 诶
    mark: ', . ! ? ; ~ 。 … “ ” "'
  # Characters that turn a request into another one, so a near match may neither drop nor add them.
  decisive: 不别没甭勿开关停高低大小上下增减加前后左右冷热快慢买卖进出0123456789零二两三四五六七八九十百

rules:
  pause:
    say: ",|.|!|?|;|:|~|、|。|…"
    takes: ，
    not: 的

  hesitation:
    say: 嗯|呃|哎呀|哎|诶|唉|喂|嘿|嗨|哦|噢|啊|那个啥|那啥|那什么|那个|就是说|就是|哦对|对了|话说
    takes: 那个啥
    not: 那边

  # A name that is given to an assistant. Its own name, and one that is said twice, are found by the code.
  assistant_name:
    say:
      - 小(艺|爱|度|飞|应|智|布|微|云|美|娜|冰)[同学]
      - 天猫精灵|siri|alexa|olly|机器人<pause>|小助手|助手<pause>|管家<pause>
    takes: [小爱同学, 小艺]
    not: 小区

  greeting_first:
    say: 你好|您好|哈喽|hello|hi<pause>|打扰一下|打扰了|不好意思|劳驾|借问|(师傅|同志|大夫|老板|小伙子|姑娘|美女|帅哥)<pause>
    takes: 不好意思
    not: 好

  please:
    say:
      - (请|烦请|敬请|恳请|麻烦|劳烦|有劳|劳驾|拜托|辛苦)(你|您)
      - 烦请|麻烦|劳烦|有劳|拜托
      - 请<!please_object>
      - "[你|您](能不能|可不可以|能否|可否|是否可以|方不方便)"
      - "[你|您](能|可以|方便)(帮|给|替|为)我"
      - "[你|您](帮我|替我|为我)<!relative>"
      - "[你|您](帮个忙|帮帮忙|帮忙)"
      - 赶紧|赶快|快点儿|快点|顺便
    takes: [烦请, 麻烦您, 你能不能, 帮我, 请]
    not: [帮, 能]

  a_room:
    say: 厅|房|卧
    takes: 厅
    not: 气

  please_object:
    say: 假|客<!a_room>|柬|帖|求|[个|一天|两天|三天|半天|病|事|年]假
    takes: 病假
    not: 打开

  relative:
    say: 妈|爸|老婆|老公|儿子|女儿|孩子|爷|奶|姥|哥|姐|弟|妹|朋友|同事|们
    takes: 老婆
    not: 打开

  may_i_ask:
    say:
      - (请问|请教|借问)[一下|下<!after_xia>]
      - "[我][想|要|就](问|咨询|打听|了解)[你|您](一下|下<!after_xia>|问|一声)"
      - 我想(问|知道|咨询)
      - "[你|您](告诉我|跟我说一下|跟我说说)"
    takes: [请问一下, 我想知道, 问一下]
    not: 问题

  # The 下 of 请问下周三 and 请问下雨吗 is no courtesy.
  after_xia:
    say: 一(首|个|班|次|站|场|周)|个|周|星期|礼拜|月|次|午|雨|雪|班
    takes: 周
    not: 明天

  opener:
    say: <may_i_ask>|<greeting_first>|<please>|<assistant_name>|<hesitation>|<pause>
    takes: 请问
    not: 打开

  openers:
    say: <opener>+
    takes: 小艺，麻烦你帮我
    not: 小艺打开

  closer:
    say:
      - (好不好|行不行|可不可以|可以不可以|可以不|成不成|中不中|可好)[呢]|(可以|好|行|成)(吗|么|嘛)|<pause>(好不|行不|可以不)
      - (谢谢|多谢|感谢|麻烦|辛苦|拜托)(你|您)[了|啦]|谢谢[了|啦]|多谢|谢了|谢啦|(麻烦|辛苦|拜托)(了|啦)
      - 吧|啊|呀|哈|啦|呗|哦|喔|嘛|哟|嘞|哇|咯|来着
      - <pause>(快点|赶紧|赶快|快)[儿|的]
      - <pause>
    takes: [好吗, 谢谢你, 来着]
    not: 了吗

  closers:
    say: <closer>+<end>
    takes: 吧，谢谢
    not: 的

  # Words that may be left over without any doubt about the rest.
  light_word:
    say:
      - <opener>|<closer>
      - 给我|给俺|帮俺|我想要|我想|我要|我需要|我们|咱们|咱|可以|能够|能否|这个|这儿|这里|这边|你们|然后|还有|另外
      - 马上|立刻|立即|现在|尽快|一下子|一下|一个|一点儿|一点|一些|稍微|直接|还是|那么
      - 额|那|你|您|我|俺|能|把|将|再|先|就|的|了|个|吗|儿|呢|也|还|些|是|想|要|给|得|啥的
    takes: 一下
    not: 空调

  # What a template may do without, and pass over in a sentence.
  filler:
    say:
      - <may_i_ask>|<greeting_first>|<please>|好不好|行不行|可以吗|好吗|行吗|好么|谢谢你|谢谢|多谢|吧|啊|呀|呢|哈|啦|呗|哦|嘛|哟|喔
      - 给我|我想要|我想|我要|我需要|可以|能够|那个|这个|就是|然后|马上|立刻|现在|分别|一下子|一下|一个
      - 嗯|呃|额|哎|诶|喂|那|你|您|我|能|把|将|再|先|就|的|了|个|吗|儿
    takes: 一下
    not: 要

  # A reason, which may stand before or after a request.
  reason:
    say:
      - 因为<phrase><end>
      - "[<phrase>](太<phrase>了|(有|好)点[儿]<phrase><end>|好(热|冷|暗|黑|亮|吵|闷|饿|渴|困|累)|死了|(看|听|睡|受|走)不(清|见|到|着|了|动)[了])"
      - (我|我们|天)<phrase>了|[<phrase>](没|用|喝|吃)完了|<phrase>坏了
    takes: [太暗了, 我饿了]
    not: 打开

  # Asking whether or how, and telling what happened, are not the request itself.
  another_act:
    say: 了吗|了没|着吗|过吗|怎么|怎样|如何|为什么|为啥|取消|昨天|刚才|已经|如果|要是|几点|多少|多久|什么时候|啥时候|哪
    takes: 了吗
    not: 吗

  denying:
    say: (不|别|没|甭|勿)<!result>
    takes: 别
    not: 不见

  result:
    say: 清|见|到|着|了|动|完|成|住|开了|上了|下了|起
    takes: 见
    not: 开

  # 查下 is 查一下, and 来一杯拿铁 is 来拿铁.
  measure:
    say: "[一](下|杯|份|首|张|条|本|件|只|瓶|碗|款|段|部|点|些)"
    takes: 一杯
    not: 两杯

  # 租辆电动车 and 买台电视 start with a verb, and name no device.
  verb_and_measure:
    say: (租|买|借|订|叫|修|换|拿|送|退|要|找)[一|两](个|台|辆|部|把|只|套|盏)
    takes: 租辆
    not: 台灯

  # Moods. The first that holds is the sentence's.

  someone_else:
    say: 他|她|他们|她们|人家|有人|别人|大家|观众|那人|那个人
    takes: 他们
    not: 其他

  kin_address:
    say:
      - 老公|老婆|媳妇|亲爱的|宝贝|宝宝|儿子|闺女|妈妈|爸爸|妈|爸|爷爷|奶奶|姥姥|姥爷|哥们儿|哥们|兄弟|老伴儿|老伴|孩子们|老头子|老婆子|丫头|儿砸|乖乖|宝儿|孙子
      - <word>(总|经理|老师|哥|姐)
    takes: [老公, 王总]
    not: 老板娘

  past:
    say: 昨天|昨晚|昨儿|前天|上次|上回|上周|上个月|去年|以前|之前|那天|那次|那时候|当时|当年|小时候|曾经|前几天|前两天|前年|头年|早先|原来|那会儿|那阵子|前阵子|昨儿个|上礼拜|上星期
    takes: 昨天
    not: 明天

  did:
    say: (<past>|已经|刚刚|刚才|前两年)[<phrase>](了|过|不着)
    takes: 昨天刚充了
    not: 昨天的

  kin_last:
    say: 老公|老婆|媳妇|亲爱的|宝贝|儿子|闺女|妈|爸|老头子|老伴儿
    takes: 老婆
    not: 灯

  # With its 喂, which the core of a sentence leaves out.
  on_the_phone:
    say: <start>喂[<pause>][<kin_address>][<pause>](我|我们)(到|在|已经|马上|快到|刚|<phrase>了)|<start>喂[<pause>]<kin_address>[啊|呀]<pause>
    takes: 喂，我们到
    not: 喂，开灯

  not_to_us:
    say:
      - <start><kin_address>[啊|呀](<pause>(你|咱|我们|把|别|快|过来|去)|你|您|去把|咱|我们|别|快来|过来|我(到|在|跟|先))
      - 你<phrase>[<pause>]<kin_last><end>
      - <start>(老|小)<word>[<pause>]你(家|们家)
      - <start>你[先](去|看着|拿着|坐着|等着)[<phrase>]<pause>我(来|去)|<start><kin_address>快看
      - <start>(老公|老婆|媳妇|亲爱的|妈妈|爸爸|妈|爸|老伴儿|老伴|老头子)[啊|呀]<pause>
      - <start>(来来来|干杯|大家)
      - <start>(观众|听众|各位|同学们|朋友们|女士们|欢迎收)
      - <start>我(跟|和|给)你(说|讲)
      - <start>(你(猜|看啊|知道吗|知道不|听我说|别说)|听说|据说|据报道|我记得|我发现|我觉得|我以为|我还以为|我梦见|说实话)
    takes: [老公你, 我跟你说]
    not: 老公的

  speakers_own:
    say: 我[们](<relative>|同学|闺蜜|邻居|爱人|媳妇|老伴|对象|室友|老板|领导|家<word>)[<word>]
    takes: 我同学
    not: 我的

  story:
    say:
      - <not_to_us>
      # Told of others, or of the past
      - <start><someone_else>[们][刚才|刚刚|刚|已经|都|也|又|就|总是|老是|每天|经常|在|正在]<phrase>(了|过|着|呢)
      - <start>(<someone_else>|我<relative>[<word>]|<kin_address>)(说|讲|问|告诉我|跟我说)
      - <start>[我|我们|你]<past>[我|我们|你][<phrase>](了|过|的时候|挺|真|特别|好|很)
      - <start>(我|我们)(刚才|刚刚|刚|已经|早就|都)<phrase>(了|过)
      - <start>(我|我们)[<phrase>]过[<phrase>]了<end>
      - <start>[<speakers_own>][那个|也]<past>[<phrase>](了|过)
      - <start>(我|我们)(以前|原来|之前|当年)
      - <start><speakers_own>[也|都|就|还|已经](说|讲|做的|买的|<past>)
      - <start><phrase>(就|已经|早|都)<word>[<word>]过了<end>
      - <start><phrase>(刚才|刚刚)[已经]<phrase>(走|好|完|过)了<end>
      - <start>(早知道|哇|隔壁<phrase>了<end>|刚才那个|下回|下次|全场|等<phrase>(再|就)(来|买|办|订))
      - <start>(我|我们)(年轻|小)(那会儿|的时候|时候)
      - <start>[<phrase>](我|我们)[拿回去|回去|回家]自己<word>|<start><phrase>(太|真)<phrase>了吧<end>|<start>这个<phrase>[还]挺<phrase>的<end>
      - <start><speakers_own>[<phrase>](天天|每天|最爱|总是|经常|已经|昨儿|刚)
      - <start>(我|我们)(经常|平时|一般|从来|从不|总是|很少|习惯|喜欢|不喜欢|最喜欢|爱|讨厌)
      - <start><phrase>(还是|就是|都是)(<past>|在这[儿|里])[<phrase>]的[<word>][<word>]<end>|<start><phrase>(以前|原来|之前)都[是]
      - <start><phrase>我<past>(已经|就|刚)<phrase>了<end>|<start><past>那(家|个|次|回)|比(这|你们)[儿|里|边](贵|便宜|好|差)
      - <start><someone_else>[们](每次|每回|总是|老是|天天|经常|一直|最)|<start><past><phrase>那(回|次)
      - <start>[<phrase>]我[<phrase>]已经<word>[<word>]好了<end>
      # A verdict on something, which asks for nothing
      - <start>(刚才|刚刚|<past>)(那|的|你们)<phrase>(真|太|有点|挺|好|很)<!a_level><word>[<word>][了]<end>
      - <start><phrase>(好|真|太|挺|这么)(贵|便宜|好喝|好吃|好看|漂亮|难喝|难吃)[了]<end>
      # A threat
      - 你(再|要是|如果|敢)<phrase>[<pause>]我就
    takes: [老公你, 他关上了, 我昨天订了, 我跟你说]
    not: [老公的, 我要]

  # 刚才的声音太大了 wants it changed.
  a_level:
    say: 大|小|高|低|快|慢|亮|暗|早|晚|响|吵|冷|热
    takes: 大
    not: 脏

  # 我借了三体 tells what happened, and asks for nothing. The rule ends at the 了, and `told_object` must follow.
  telling:
    say: (我|他|她)[们]<!intending><already>*<told_letter>[<told_letter>](了|过)
    takes: [我借了, 他们刚才预订过]
    not: [我要借了, 我们先走了]

  told_object:
    say: <object_letter><object_letter>
    takes: 三体
    not: 它吧

  intending:
    say: 们|要|想|快|该|得|先
    takes: 想
    not: 借

  already:
    say: 刚|才|都|也|又|已经
    takes: 已经
    not: 要

  told_letter:
    say: <!wish_or_pause><word>
    takes: 借
    not: 想

  wish_or_pause:
    say: 要|想|<pause>
    takes: 要
    not: 借

  object_letter:
    say: <!last_word><word>
    takes: 书
    not: 吧

  last_word:
    say: 吧|啊|<pause>
    takes: 吧
    not: 书

  # A question about doing something, which is not a request to do it.
  asking:
    say:
      - 什么|啥|怎么|怎样|咋|如何|为何|干嘛|干吗|哪|谁|多少|多久|多长|多远|多大|多高|多贵|是否|何时|何处
      - 几(点|个|号|楼|天|月|岁|位|层|间|块|折|种|时|分|年|次|回|趟|路|度|档)|(星期|礼拜|周|初|第|等于|是|得)几
      - 是不是|有没有|要不要|会不会|用不用|需不需要|该不该|贵不贵|好不好<!end>|在不在|对不对|算不算|收不收|能不能<!end>|几号<end>
      - 是<phrase>还是
      - (还要|要|收|加)钱<end>
      - (吗|么|没有|没|不|否)[啊|呀|呢|<pause>]<end>
    takes: [几点, 吗, 怎么]
    not: 几瓶

  # These hold a question word and ask nothing.
  no_question:
    say: 不知道<word>[<word>](哪|谁)|(我们|咱们|他们|这|那|好|十|前|过|多办|多拿|多给|多放|来|拿|买|要|加)几(个|天|位|张|瓶|份|本|件)<!asked_unit>|不知道(谁|哪|怎么|咋|什么|啥)|什么的|啥的|没什么|没啥|(什么|啥|哪儿|哪里|怎么|咋)[<word>](都|也)
    takes: [什么的, 不知道谁]
    not: 几个

  asked_unit:
    say: 钱|钟头|小时|啊|呀|<end>
    takes: 钱
    not: 人

  how_or_why:
    say: 怎么|怎样|咋|如何|为什么|为啥|为何|什么时候|啥时候|几点|多少|多久|多长时间|是不是|(了|着|过)(吗|么|没)|要不要|需不需要|用不用
    takes: 了吗
    not: 吗

  # Words that cannot follow 您是要.
  no_deed:
    say: <asking>|了|不|没|我|<start>要
    takes: 了
    not: 退房

  # Asking whether something is allowed: 带狗行不行.
  asks_leave:
    say: (行不行|可以吗|行吗|行不|可不可以|成不成|可以不|\?|(能|可以的|不会|没事|不收|免费)[<phrase>]吧)[啊|呀][<pause>]<end>
    takes: 行不行
    not: 好吗

  # One speaks so to a companion, and not to a counter.
  to_a_companion:
    say: 你<!of_service><word>
    takes: 你去
    not: 你们

  of_service:
    say: 们|好|能|可|帮|给|把|替|先|再|快|看|带我|领我|知道|告诉|跟我|说|叫|让|这|有|是|<pause>
    takes: 帮
    not: 去

  over_here:
    say: 来|去|户|期
    takes: 来
    not: 了

  # After a verb: it has been done.
  done:
    say: (好|走|完)了|过<!over_here>
    takes: 好了
    not: 了

  wants:
    say: (帮|给我|给俺|替我)<!got_done>|麻烦|请<!treated>|我想|我要|想要|我得|我来|需要|赶紧
    takes: 帮
    not: 了

  got_done:
    say: "[我]<word>[<word>]((好|完|过)了<last_word>*<end>|过一)"
    takes: 改签好了
    not: 改签

  treated:
    say: 了|过|假
    takes: 了
    not: 开

  # The marks of a remark about the world, as against a wish.
  remark:
    say: 他|她|它|<!is_it>是|很|挺|确实|不过|而且|因为|所以|虽然|据说|听起来|看起来|著名|有名|获得|过<!over_here>|那里|那儿|还可以|也可以|知道
    takes: 他
    not: 我

  is_it:
    say: 是(不是|吗|的|几|多少|哪|什么|啥|怎么|咋|否)
    takes: 是几
    not: 是他

  pointing:
    say: 这里|那里|这儿|那儿|这边|那边
    takes: 那儿
    not: 那个

  charging:
    say: "[要|还要|得](收|加|掏|付|算|交|花|给钱)|要钱"
    takes: 收
    not: 问

  supposing:
    say: 的话|要是|如果|假如|万一
    takes: 的话
    not: 要

  not_wanted:
    say: 别<!not_a_refusal>|甭|不用|不必|不想|不需要|不要|用不着|不是(来|要)|就免了|不卖|不<!result><word>[<word>]了
    takes: [不用, 不补了]
    not: 不亮

  no_need:
    say: 别|甭|不(用|必|想|需|要|是)|用不着
    takes: 不用
    not: 不吃

  # Just before a verb: 别给我取消, 没坏.
  right_after_a_no:
    say: (别|不用|不要|不|没|没有|甭|不是来|不想)[给我|再|是]<end>
    takes: 别给我
    not: 能

  nothing_wrong:
    say: 没(坏|破|丢|问题|毛病|事)|找到了|找着了|修好了|又好了
    takes: 没破
    not: 没电

  no_fault:
    say: 不(用|要|修|来|补|办|报|麻烦)
    takes: 不修
    not: 不亮

  complaint:
    say: (怎么|咋|为什么|为啥|是不是)[<phrase>](不|没|坏|还|又|老|总)|(坏|丢|不见|找不到|没|不)[<phrase>](怎么办|咋办|咋整|怎么回事|咋回事)
    takes: [怎么一点都不, 丢了咋办]
    not: 怎么走

  # 能不能帮我打开音响 is a request, though it has the form of a question.
  polite_request:
    say:
      - <start>[<openers>][你|您|你们](能不能|可不可以|能否|可否|方不方便)
      - (能|可以|方便)[再|先](帮|给|替|为|把|麻烦)|能不能(过来|上来|来个|派)
      - (帮我|帮忙|给我|麻烦|请<!question_word>)<text>(好吗|行吗|可以吗|好么|成吗|好不|行不)
    takes: [能不能, 可以帮]
    not: 能吗

  question_word:
    say: 问|教
    takes: 问
    not: 开

  refusal:
    say: 不要|不用|不必|不许|不准|不想|不需要|无需|用不着|不打算|先不|暂不|暂时不|别<!not_a_refusal>|甭|不可以|不能
    takes: [不要, 别]
    not: 不错

  not_a_refusal:
    say: 人|的|墅|忘|让我忘|处|名|针|扭
    takes: 忘
    not: 开

  negation:
    say:
      - <start>[我|我们|你|您][今天|明天|今晚|现在][先|千万|暂时|还是|可|就|都|也]<refusal>
      - <start>(我|我们)[今天|明天|今晚|现在][先|暂时|还是|就|也]不<phrase>了
      - <start><phrase>(不用|不要|不需要|不必|别<!not_a_refusal>|甭|先不|就不)[<phrase>]了(<end>|<pause>)
      - <start>(我|我们)不(是来|是要|想)
      - <start><phrase>(先别|先不要|先不用|千万别|就别|可别)
    takes: [不要, 我不退房了, 今天不用打扫了]
    not: 我不知道

  opens_by_refusing:
    say: <lead_in>*<refusal>
    takes: 我先不要
    not: 我要

  opens_by_cancelling:
    say: <lead_in>*(取消|撤销)
    takes: 我想取消
    not: 我想

  lead_in:
    say: 你|我|我们|先|千万|暂时|现在|今天|还是|那|就|算了|给我|要|想|<pause>
    takes: 暂时
    not: 不

  undoing:
    say: 取消|撤|退|删|除|关|停|销|不(要|想|用|去|来)
    takes: 撤
    not: 订

  condition:
    say: <start>(如果|要是|假如|假设|万一|若是|倘若|一旦)
    takes: 如果
    not: 要

  # At an open microphone, what no skill understands is answered only if it is put like this.
  for_an_assistant:
    say:
      - <start>[<hesitation>|<pause>](<assistant_name>|<may_i_ask>|<greeting_first>|<please>|早上好|早安|晚上好|晚安|谢谢|再见|拜拜)
      - <start>[你|您][再|先|快|来|重新|继续|接着|随便|简单](<speech_act>|<device_act>)
      - <start>(把|给我|替我|为我|告诉我|跟我|陪我|教我|提醒我|叫我|用英语|用英文|继续|接着|然后呢|后来呢|还有呢)
      - <start>我[也|还|就|现在|今天|有点|好|很|太](想|要|需要|该|饿|渴|困|累|冷|热|无聊|难过|开心|心情|睡不着|不舒服|回来了|出门了)
      - <start>(你|您)[真|好|太|还|都|也](是|会|能|叫|有|喜欢|觉得|知道|认为|几岁|多大|棒|笨|傻|聪明|厉害)
      - <start>给<phrase>(发|打)[个|条|一个|一条](短信|消息|微信|邮件|电话)
      - 帮我|告诉我|提醒我|叫醒我|给我(讲|说|查|找|放|唱|推荐|介绍|写)|[查|介绍|解释|推荐|翻译|说|讲]一下<end>
      # Questions
      - <start>(什么|为什么|为啥|怎么|怎样|如何|谁|哪|几|多少|有没有|有什么|有哪些|是不是|能不能|可不可以)
      - (吗|?)[<pause>]<end>|<start>[那]<word>[<word>][<word>][<word>]呢[<pause>]<end>
      - (什么|啥|怎么|怎样|咋|如何|哪|谁|多少|多久|多长|多远|多大|多高|是不是|有没有|会不会|要不要|能不能|几(点|个|号|楼|天|月|岁|度)|(星期|周|等于|是)几)
    takes: [帮我, 讲个, 我想, 吗, 几点]
    not: [昨天, 记者了解到]

  speech_act:
    say:
      - (讲|说|念|读|背|唱|写|编|画|算|查|搜|找|看|问|来|换|放|播|做|出)(一|个|首|段|点|下|些|几|两)
      - 讲讲|说说|算算|查查|看看|聊聊|讲故事|讲笑话|唱歌|介绍|解释|推荐|翻译|总结|查询|查看|搜索|查找|计算|朗读|播报|背诵
    takes: [讲个, 介绍]
    not: 说明

  device_act:
    say:
      - 打开|关闭|关掉|开启|播放|暂停|停止|取消|删除|清除|设置|添加|显示|发送|保存|打电话|拨打|呼叫|导航|预订|预约
      - (开|关|调|定|订|叫|送|发)(一|个|下|灯|到|点|条|短信|消息|邮件)
    takes: [打开, 订个]
    not: 开发

  # 几点 goes with what follows it: 图书馆几点关门 is one question, not a question and an order.
  leans_on_next:
    say: (几点|几点钟|什么时候|啥时候|什么时间|何时|哪天|几号|周几|星期几|怎么|怎样|如何|咋|为什么|为啥|谁|在哪|哪里|哪儿|多久|是否|能否)[才|能|会|要|可以|该]<end>
    takes: 几点
    not: 几点了

  # Where one request may end and another begin.
  joint:
    say:
      - "<pause>+[<connective>+]"
      - <connective>+
    takes: [，然后, 顺便]
    not: 和

  # In speech with no pauses. A cut here stands only if both sides are understood.
  soft_joint:
    say: 还有<!asked_amount>|再<!ends_soon>|以及
    takes: 还有
    not: 有

  # It opens a further request, and takes nothing back.
  one_more:
    say: "[<openers>][我|我们](再|还要|还想|还得|还有|另外|顺便|也要|也来|也给|外加|加上)"
    takes: [再, 我还要]
    not: 还是

  ends_soon:
    say: <word>[<word>][<word>]<end>
    takes: 续吗
    not: 叫一辆出租车

  asked_amount:
    say: 多|几|没|吗|空|位|票|啥|什么|哪
    takes: 多
    not: 你

  # A last clause that asks about all that went before it.
  what_now:
    say: "[那|这|我][可|该|应该](咋办|怎么办|咋整|怎么弄|行不行|行吗|可以吗|行不|有事吗|没事吧)[啊|呀|呢]"
    takes: 这可咋办
    not: 怎么走

  question_end:
    say: (在哪儿|在哪里|在哪|怎么走|多少钱|吗|呢)
    takes: 在哪儿
    not: 好

  connective:
    say: 然后|顺便|并且|接着|另外<!charging>|还有就是|同时|再帮我|再给我|再问一下|再问下|对了|再告诉我
    takes: 另外
    not: 后

  # Only a sentence with one of these is searched for a correction or a repair.
  second_thought:
    say: 不|错|算了|改|换|还是|应该是|说的是|取消|撤|别|甭|等|抱歉|没事|作废|放弃|拉倒|再说|没说
    takes: 错
    not: 对

  # The same, if no skill understands the words so far.
  may_trail_off:
    say:
      - (给|请|在|是|从|往|去|到|成|为|的|地|个|首|后|前|比|用|对|向|关于|有关|一下|能不能|可不可以|我|你)[<pause>]<end>
      - (想|要|听|看|问|知道|告诉我|打开|关闭|关掉|开|关|播放|放|设置|调|查|查询|取消|删除|定|订|温度|音量|亮度)[<pause>]<end>
      - (乘以|除以|加上|减去|乘|加|减|等于)[<pause>]<end>
      - <start>[<openers>](把|将|如果|要是|因为|虽然|除了)<phrase>[<pause>]<end>
    takes: [的, 打开, 帮我把卧室灯, 乘以, 除了客厅灯]
    not: 灯

  # The speaker has not finished.
  trailing_off:
    say:
      - (把|将|帮我|帮忙|麻烦|和|跟|还有|然后|再|并且|以及|或者|而且|但是|因为|如果|顺便|另外|那个|就是|呃|嗯|不对|不是|应该是)[<pause>]<end>
      - (我想|我要|想要|想听|提醒我|查一下|定个|来个|(定|设|来|放)一(个|首)|(调|设|改|换)(到|成|为)|百分之)[<pause>]<end>
    takes: [然后, 提醒我, 调到]
    not: 灯
