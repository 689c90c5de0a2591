# Questions about the calendar and the clock.
#
# A sentence counts if nothing is left of it without its times, its question words and its `idle` words, in any
# order. So 国庆节是哪天 is answered, and 张三的生日是哪天 is left to others.

given: time

data:
  # Each kind of question with its intent. Of several in one sentence, the earliest here decides.
  intents:
    holiday: HOLIDAY
    elapsed: DAYSUNTIL
    until: DAYSUNTIL
    how_many_weekdays: HOWMANYDAYS
    how_many_days: HOWMANYDAYS
    nth_day: WHATORDINAL
    nth_week: WHATORDINAL
    next_term: WHATFESTIVAL
    next_festival: WHATFESTIVAL
    festival_after: WHATFESTIVAL
    term: WHATFESTIVAL
    nine: WHATFESTIVAL
    festival: WHATFESTIVAL
    star_sign: WHATYEAR
    age: WHATYEAR
    leap_year: WHATYEAR
    leap_month: WHATYEAR
    animal: WHATYEAR
    year: WHATYEAR
    time_difference: WHATTIME
    clock: WHATTIME
    weekday: WHATWEEK
    date: WHATDATE
    when: WHATDATE
    the_time: WHATTIME
    lunar: WHATDATE

rules:
  what:
    say: 什么|啥子|啥|嘛|哪一个|哪一些|哪个|哪些|何
    takes: 哪个
    not: 几

  how_many:
    say: 几|多少|好多
    takes: 多少
    not: 哪

  week:
    say: 星期|礼拜|周
    takes: 礼拜
    not: 月

  # The kinds of question.

  ask:
    say:
      - "{holiday}|{elapsed}|{until}|{how_many_weekdays}|{how_many_days}|{nth_day}|{nth_week}|{next_term}"
      - "{next_festival}|{festival_after}|{term}|{nine}|{festival}|{star_sign}|{age}|{leap_year}|{leap_month}"
      - "{animal}|{year}|{time_difference}|{clock}|{weekday}|{date}|{when}|{the_time}|{lunar}"
    takes: 星期几
    not: 星期

  holiday:
    say:
      - (放|休|有)<how_many>天假|(放|休息|休)<how_many>天|放假[安排|时间]|[<coming>](假期|小长假|长假)[安排]
      - (怎么|咋)(放|调休|休)[假]|放不放假|上不上(班|学)|休不休息|调休|补班|休息日|休息|工作日|上班|上学
    takes: [放几天假, 上不上班]
    not: 放歌

  stretch:
    say: <how_many>[个](天|日子|<week>|月|小时|钟头|分钟|秒)|多长时间|多少时间|多久|好久
    takes: 几个星期
    not: 几号

  elapsed:
    say: "[已经|已]过(去了|去|了)<stretch>"
    takes: 过去几天
    not: 过几天

  until:
    say:
      - (还有|还剩下|还剩|还要过|还要|还得|还差|再有|再过|剩下|剩|相隔|间隔|隔了|相差|差)[了]<stretch>[才|就][能][到|过]
      - 多久
    takes: [还有几天, 还要多久才到]
    not: 有几天

  how_many_weekdays:
    say: <how_many>个<time>
    takes: 几个{星期五:time}
    not: 几个人

  how_many_days:
    say: <how_many>天
    takes: 多少天
    not: 哪天

  nth_day:
    say: 第<how_many>天
    takes: 第几天
    not: 第二天

  nth_week:
    say: 第<how_many>[个]<week>
    takes: 第几周
    not: 周几

  coming:
    say: (下|最近的|最近|接下来的|接下来)[一][个]
    takes: 下一个
    not: 上一个

  next_term:
    say: <coming>节气
    takes: 下个节气
    not: 节气

  next_festival:
    say: <coming>[传统]节[假]日|(快|快要|马上|要)[到|过]<what>节[日]
    takes: [下一个节日, 快到什么节]
    not: 节日

  festival_after:
    say: (过完|过了|之后|过后|以后|后面)[了][<time>][以后|之后][就|该][是|过|到]<festival>
    takes: "过完{元宵节:time}是什么节"
    not: 过完年

  term:
    say: <what>节气|节气
    takes: 什么节气
    not: 节日

  nine:
    say: "[第]几(九|伏)|数九|(进|入)(九|伏)了"
    takes: 几九
    not: 三九

  festival:
    say:
      - <what>[重要|特殊|特别|大型|传统|法定][的](节假日|节日|节|纪念日)|<what>(重要|特殊|特别)[的]日子
      - <how_many>个节[假]日|(是|有)节[假]日|过节
    takes: [什么节, 哪些传统节日]
    not: 节日

  star_sign:
    say: <what>(星座|座)|星座
    takes: 什么星座
    not: 座

  age:
    say: 多大[年纪|岁数]|<how_many>[周]岁
    takes: 多少岁
    not: 多高

  leap_year:
    say: 闰年|平年
    takes: 闰年
    not: 闰月

  leap_month:
    say: 闰[<how_many>]月
    takes: 闰几月
    not: 闰年

  animal:
    say: <what>(生肖|属相)|生肖|属相|属<what>|是(鼠|牛|虎|兔|龙|蛇|马|羊|猴|鸡|狗|猪)年<whether>
    takes: 属啥
    not: 属于

  year:
    say: (<what>|哪一|哪|二零几几|20几几|几几|<how_many>)年[份]<!month_too>
    takes: [什么年, 哪一年]
    not: 明年

  month_too:
    say: 哪|几
    takes: 几
    not: 年

  time_difference:
    say: 时差[是|有][<stretch>]|<what>时区
    takes: 时差几个小时
    not: 差

  clock:
    say: <how_many>点[钟|儿][几分|多]|报[个|下|一下]时[间]|看[下|一下|看|一眼](表|钟)<end>|现在[是|都]<what>(时间|时候|时辰)|<what>(时间|时候|时辰)了
    takes: [几点钟, 现在是什么时间]
    not: 什么时间

  weekday:
    say: <week>几
    takes: 礼拜几
    not: 几周

  date:
    say: <how_many>(号|日|年|月份|月)|初几|日期
    takes: 多少号
    not: 几个

  when:
    say: <what>(时候|时间|月份|月|日子)|哪[一](天|日|年|月)|何时|几时|多会儿|多咱
    takes: [哪天, 啥时候]
    not: 时候

  the_time:
    say: 时间
    takes: 时间
    not: 时候

  lunar:
    say: 农历|阴历|旧历|老历|阳历|公历
    takes: 阴历
    not: 日历

  # What may stand around a question.

  idle:
    say:
      - <coming><?time>|<tell>|<emphasis>|<whether>|<what>|<how_many>|<linking>
      - "[用|打开]日历[表][上]|[时]钟上|[中国|我国]传统[节日]|(中国|我国|咱们)[的]<?of_china>|国际<?time>|<word>族|佳节|一般|通常|每年|答案|[我]忘[记]了"
      - (一|本|这)(周|年)(中|里)|本月|同一天|分别|一共|总共|一年|已经|那天|这天|那边|那里|当地|本地|标准|时区|对于|来说
      - (换算|转换|转|换)[成|为]|对应|出生|生人|[出]生的[人|宝宝|孩子|小孩]|的人|进[入]<?time>|<start><born_one>|[要|用]不(要|用)|需不需要|开始
    takes: [查一下, 转换成]
    not: 生日

  # Whose birthday it is makes no difference: 我儿子2015年的属什么.
  born_one:
    say: (我|俺)[们|家][的](<relative>+|宝宝|闺女|孙子|孙女|娃|老伴)[是]<time>[的|出生|生][的][<time>][是](<animal>|<age>|<star_sign>)
    takes: "我儿子{2015年:time}属啥"
    not: "我儿子{明天:time}几号"

  of_china:
    say: <lunar>|<time>
    takes: 农历
    not: 现在

  linking:
    say: 距离|之间|离|到|从|跟|和|与|有|在|都|又|该|才|过|用|里|快|让|这
    takes: 离
    not: 去

  # However one is urged to look or to tell, the question is the same: 悄悄告诉我, 拿手机搜一下.
  lead_in:
    say: "{phrase.manner}<tell>[我|他|她]|<tell>(他|她)"
    takes: 悄悄告诉我
    not: 悄悄

  no_manner:
    say: <time>|<ask>|<what>|几|哪|开|关|调|放|(不|别|没)[用|要|有|想]<end>
    takes: 别
    not: 快

  # Words before a question that make it someone's or something's own: 张三的生日, 德国的儿童节.
  owner:
    say: (的|下|上|个)<end>|<someone_else>|生日|发行|上映|成立|是<end>|在<end>|于<end>
    takes: 的
    not: 赶紧

  looks_ahead:
    say: 还有|还剩|还要|还得|还差|再有|再过|下一个|下个|下次|下一次
    takes: 还有
    not: 已经

  beyond_the_next:
    say: 下下[一](个|次)<time>
    takes: "下下个{春节:time}"
    not: "下个{春节:time}"

  names_lunar:
    say: 农历|阴历|旧历|老历|初几
    takes: 初几
    not: 阳历

  # 明天放假 only tells.
  about_a_holiday:
    say: <whether>|<tell>|<how_many>|怎么|咋|安排|时间|不放|不上|不休|用不用|要不要|需不需要
    takes: 怎么
    not: 放假

  # The calendar does not know when a business works.
  opening_hours:
    say: 你们|这里|这儿|这边
    takes: 你们
    not: 我们

  by_now:
    say: 现在|已经|到<time>了|<time>了(吗|没|吧)|有<time>了
    takes: "到{十二点:time}了"
    not: "是{十二点:time}"

  between:
    say: 离|到
    takes: 离
    not: 有

  # With no day named, these show that some other day or somebody's own time is meant.
  another_day:
    say: (那|这|哪)[一]天|(你|我)(是|在|的|们)|(是|在)(哪|多少|几)|<start><!emphasis><word>[<word>][<word>][<word>]的(日期|时间)|时间(是什么时候|呢)
    takes: [那天, 我们]
    not: 现在

  the_present:
    say: 现在|当前|目前|此刻|这会儿|眼下
    takes: 现在
    not: 那天

  # 你有时间吗 and 时间过得真快 do not ask what time it is.
  spare_time:
    say: (有|没|要|点|找|看|个)[什么|啥]时间[<pause>|吗|么]<!end>|(有|没|要|点|找)[什么|啥]时间|时间(到|过)|(具体|大概)[的]时间
    takes: 有时间
    not: 北京时间

  next_holiday:
    say: <what>(时候|时间)[才|能]放假|<coming>(假期|小长假|长假)|<until>放假|哪天放假
    takes: [什么时候放假, 下一个假期]
    not: 明天放假

  # Somewhere that the table of places lacks, known only by how its name ends.
  time_elsewhere:
    say:
      - "[<tell>][我][在]{far_place}[那边|那里][的][时间]现在[的时间|时间][是](<clock>|<what>时间|多少)[了]"
      - "[<tell>][我]现在[在]{far_place}[那边|那里][的][时间][是](<clock>|<what>时间)[了]"
    takes: [海得拉巴现在几点, 现在老家几点]
    not: 航班现在几点

  far_place:
    say: <!not_far><unknown>[<phrase>](部|国|州|省|市|县|岛|乡|家|时区|标准时间|洲|亚|斯|尔|兰|巴|堡|顿|城|拉|特|达|尼)
    takes: 中西部
    not: 比赛

  not_far:
    say: 超|夜|商|大家|人家|你|他|她|这|那
    takes: 超
    not: 老

  # Between two times.

  and:
    say: 和|跟|与|、|还有|[,]还是
    takes: 还是
    not: 是

  is:
    say: 是|在
    takes: 是
    not: 和

  which_of:
    say: <whether>|哪[一](天|个)是
    takes: 哪天是
    not: 哪天

  same_day:
    say: 同一天
    takes: 同一天
    not: 一天

  # A day that is named for what happens on it: 15号发工资是星期几; 后天要考试，那天是几号.
  occasion:
    say:
      - "{text.before}<pause>{phrase.question}[<pause>]"
      - "[{phrase.lead}]<time><occasion_word>+{is_what}"
    takes: ["{15号:time}发工资是星期几", "{后天:time}考试，那天是几号"]
    not: "{后天:time}几号"

  occasion_word:
    say: <!no_occasion><unknown>
    takes: 发
    not: 的

  no_occasion:
    say: 的|是
    takes: 的
    not: 发

  is_what:
    say: 是<text>
    takes: 是周几
    not: 周几

  that_day:
    say: 那天|那一天
    takes: 那天
    not: 哪天

  # Festivals.

  festival_name:
    say: <unknown>+(节|纪念日|独立日)
    takes: 土豆节
    not: 土豆

  no_festival:
    say: 我的|们的|季节|环节|细节|章节|调节|情节|关节|音节|字节|这个
    takes: 季节
    not: 土豆节

  # Each country has its own day for these.
  national:
    say: 儿童|教师|国庆|劳动|母亲|父亲|感恩|青年|建军|建党|植树|元旦|成人|妇女|警察|记者|医师|光复
    takes: 儿童
    not: 圣诞

  the_west:
    say: 西方|国外|外国
    takes: 西方
    not: 北方
