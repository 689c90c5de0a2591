# A sentence is shown to a skill only if it has one of these, so that no other sentence loads the skill's phrases.
# When you add a phrase to a skill, see that one of its words is here.

rules:
  datetime:
    say: 几|哪|啥|何|吗|嘛|多少|多久|多长|多大|什么|时间|时差|报[个|下|一下]时|看[下|一下|看|一眼](表|钟)|日期|历|是不是|还是|是否|有没有|吧|假|班|休|没
    takes: 几
    not: 灯

  # A date question has one of these as well.
  calendar:
    say: 天|日|号|月|年|周|星期|礼拜|点|时|节|历|假|初|今|明|昨|午|晚|九|伏|多久|好久|多会|多咱|属|座|班|休|表|钟
    takes: 号
    not: 灯

  schedule:
    say:
      - 提醒|提示|闹|响|叫|喊|催|醒|招呼|唤|通知|日程|备忘|行程|事项|事宜|安排|计划|待办|计时|定时|倒数|告诉我|跟我说
      - 让我忘|记|备注|日历|个钟|个表|的表|的钟|个点|设|创建|取消|开启|睡|眯|分钟|小时|秒|还(剩|有|要|差|得)|到了没|几点[钟]起|(定|设)(的|了)[是]几点|起床|起来|点起|掐|(什么|啥)事|提个|计个|好了没|好了吗|熟了|(做|干)(什么|啥)|恢复
    takes: 闹
    not: 灯

  weather:
    say: 气|雨|雪|风|雾|霾|晴|阴|云|温|度|冷|热|暖|凉|冻|暑|晒|晾|湿|燥|伞|衣|穿|雹|雷|戴|套|预报|紫外|日出|日落|降水|沙尘|太阳|pm2|天(儿|咋|怎|好|如何|黑|亮)|外(面|边|头)|洗车|适合|适宜|出海|爬山|晨练|口罩|墨镜|潮|结冰|零下|能见|霜|星星|最(高|低)|收(衣|被)
    takes: 雨
    not: 灯

  player:
    say: 停|声|音|首|曲|歌|放|播|唱|听|吵|闹|静|续|嘴|说|讲|念|默|回应|叨|啰|乐|循环|奏|响|小点|轻点|专辑|摇滚|民谣|爵士|来(点|些|个|一|段)|重来|嘘|温柔|轻|嗓门
    takes: 首
    not: 灯

  figure:
    say: 0|1|2|3|4|5|6|7|8|9|零|一|二|两|俩|三|四|五|六|七|八|九|十|百|千|万|亿|半
    takes: 七
    not: 灯

  calculator:
    say:
      - <figure>[<text>](加|减|乘|除<!apart_from>|折|倍|次方|次幂|平方|立方|阶乘|开方|开根|平均|平分|摊|分给|分成|人分|aa|涨|吃了|卖了|给了|走了|拿走|买了|来了|降<!lowering>|跌|增长|提高|花|用了|扣|去掉|半价|(的|之)(和|差|积|商|一半)|%的|分之几|分之多少|+|-|*|/|^|x|×|÷|−)
      - <figure>[<text>](多少<!calendar_word>|<unweekly>几<!calendar_word>|多大|多远|多长|多重|多高|多久|多快|换|转成|哪个大|谁大|的[<figure>+](分之|成|%))
      - <figure>几|(多少|几)<!calendar_word><text>(是|等于|有|为|合)<figure>|换算|分之<figure>+的|进率|怎么换|根号|√
    takes: [三加, 一斤等于多少]
    not: [二十六度, 十月一号是星期几]

  unweekly:
    say: <!week_word><word>
    takes: 于
    not: 期

  week_word:
    say: 期|周|拜|初
    takes: 期
    not: 于

  apart_from:
    say: 了|湿|夕|霜|雾
    takes: 了
    not: 以

  lowering:
    say: 温|雨|水
    takes: 温
    not: 价

  calendar_word:
    say: 号|点|月|日|岁|年
    takes: 号
    not: 克

  lists:
    say: 清单|列表|单子|名单|购物|采购|买菜单|待办|todo|备忘|便签|小本|记|备注|买(什么|啥|哪|些|点)|没买|要买
    takes: 清单
    not: 灯

  emergency:
    say:
      - 救|来人|叫人|喊人|sos|help|紧急|人命|车祸|地震|困在|困住|在电梯|掉(水|河|湖|井)|落水|120|110|119|幺二零|幺幺|一二零|一一|医院
      - 摔|跌|滑倒|晕|昏|绊|滚下|抽|厥|人事|意识|呼吸|心跳|知觉|脉搏|不醒|休克|倒在|倒地|喘|透不|不来气|窒息|噎|卡住|喉咙|嗓子|气管
      - 胸|心口|心脏|癫痫|梗|中风|溢血|白沫|嘴歪|半边|血|触电|溺水|中毒|骨折|伤|被|羊水|误|起不来|不起来|动不了|磕|撞|烫|要生|紫|没气|没反应|肚子|着了|火(越|太|好|大)|错药|吞|农药|电池|硬币|消毒液|洁厕|鼠药|瓶药|眠药|不行了
      - 着火|起火|失火|火警|火灾|消防|烧起|烧着|(冒|是|多|的|黑|浓)烟|爆炸|煤气|燃气|然气|化气|瓦斯|警|偷|贼|坏人|歹徒|劫|杀|有人|有个|陌生人|丢|走失
      - 轻生|跳楼|割腕|生命|不想活|活不|活着|死|一了百了
    takes: 救
    not: 灯

  # 那明天呢: a question that may lean on the one before.
  follow_up:
    say: 呢|那|怎么样|如何
    takes: 呢
    not: 灯

  # 计时停一下 does not end the timer. The reminders' own rules never see 一下.
  stops_for_a_moment:
    say: 停(一下|一停|一会|会儿|下<end>)|(先|暂时)[给我]停
    takes: 停一下
    not: 停掉

  # A story may give the reason for a request: 我刚煮上鸡蛋，八分钟后叫我. These stories do not.
  for_someone_else:
    say:
      - <start><kin_address>[啊|呀](<pause>|你|咱|我们)|(啊|呀|哈|吧|哦)[<pause>]<kin_address><end>
      - <start>(观众|听众|各位|同学们|朋友们|女士们|亲们|家人们|欢迎收)
      - <start>[那|刚才|刚刚|昨天|今天|然后][我|我们|你](<someone_else>|<kin_address>|<relative>+|老师|医生|老板|领导)[刚才|刚刚|刚|就|又|还|总|老][跟我|对我|对他|对她](说|讲|问|喊道|叫道)<!speech>
      - (说|讲|问|喊)[道](:|“|")|<start>(听说|据说|据报道)|你(再|要是|如果|敢)<phrase>[<pause>]我就
    takes: [老公你, 他说, 我妈刚才说]
    not: 我妈在睡觉

  # Speaking that quotes nothing, or whose quotation has ended: 妈妈说只能看一集，半小时后叫我.
  speech:
    say: 话|课|电话|故事|<!pause><word><word><word><phrase><pause><word>
    takes: 话
    not: 要
