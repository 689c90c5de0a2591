# Questions about how things are now, as against questions about devices in general; and replies to our own questions.

rules:
  asking:
    say: <question>|<yes_no>|<look>|(<state>|<mode>)还是|<state>不<end>|多少电|人呢|<state>[的|<done>]<tag>
    takes: [多少, 吗, 查]
    not: 开着

  # 空调怎么开, 空调开多少度合适 and 空调能制热吗 are for a manual.
  in_general:
    say:
      - <how>|<judging>|<when>|<if>|<prodding>|<told=past>|<later>|<time>|<clock_word>|<quote>|<other_request>|<third>|<not><!end>
      - <adjust>(<!to><!done><!of><word>|<end>)|开(多少|几)度|<want><switch>
      - (<chore>|<function>|<any_device>)<want><question=remaining>|<being>[<text>]状态<end>
      - 有<question=which>(<kind_of_mode>|<attribute>|<unit>)
    takes: [怎么, 合适, 有哪些颜色]
    not: 多少

  # 食堂开门了吗 asks about opening hours.
  opening_hours:
    say: (<any_place>|<unknown>|<everyday>|<appliance>|<guessed>)[<adverb>](开|关)<done>*门
    takes: 餐厅开门
    not: 门开

  about_state:
    say:
      - <state>|<attribute>|<sensed>|<question=state>|<question=degrees>|<question=remaining>|<question=which><kind_of_mode>|<question=amount><unit>
      - (<switch>|<function>|热|凉|锁|好|完|熟)[好][<done>|的|上](<question=whether>|<yes_no>|<end>)
      - (<switch>[<target_word>+]|<device=lock>)<question=whether>
      - <question=whether>[<text>](<switch>|<function>|<mode>)
      - (是|在)[<adverb>](<switch>|<function>|<mode>|<styled>|<chore>|转|洗|吹|放|响)
    takes: [开着, 关了吗, 多少度]
    not: 好看吗

  # Without one of these, 热水器的水温是多少 may be a question for its manual.
  of_the_present:
    say: <adverb=now>|<state>|<done>|<any_place>|<question=whether>|<question=state>|<question=remaining>|<look>
    takes: [现在, 开着]
    not: 多少

  stray_word:
    say: <unknown>|<everyday>|<foreign>|<person>
    takes: 图
    not: 灯

  # Such a question is about the whole home, wherever the speaker stands.
  surveying:
    say: <question=which>|<question=count>|<question=amount><any_device>|<start><adverb>*(有|<question=whether>)<any_device>
    takes: [哪些, 有灯, 多少灯]
    not: 多少度

  who_is_in:
    say: (<any_place>|<adverb>|<every>|<look>|有)*(谁|几个人|<question=count>[人]|<question=which>人|大家|人<every>)<every>*<adverb>*(<sensed=presence>|在<place=home>)(<yes_no>|<tag>|<complement>)*
    takes: [谁在家, 大家都在家吗]
    not: 谁在哭

  # The 锁 of 前门锁了吗 is read as a part of the name.
  locked_yet:
    say: "[<text>]<any_device><question=whether>[<tag>]"
    takes: 门锁了吗
    not: 门锁

  detecting:
    say: 检测到|探测到|感应到|监测到
    takes: 检测到
    not: 有

  # 客厅热吗
  how_warm:
    say: <adverb>*(<room>|<area>|<place=inside>)<of>*<adverb>*((冷|热)(<yes_no>|不[冷|热]))[<tag>|<complement>]
    takes: [客厅热吗, 屋里冷不冷]
    not: 客厅热

  what_is_on:
    say: (<any_place>|<adverb>|<is>|<and>|<look>|<of>)*(<question=which>|<question=whether>)[东西]<adverb>*[是]<state>(<of>|<done>|<yes_no>|<complement>|<tag>)*
    takes: 家里还有什么没关
    not: 什么

  contents:
    say: <of>[<text>](<is>|<question=whether>|<and>|存放)|过期|食物|食材
    takes: 里有
    not: 温度

  whereabouts:
    say: 在(哪|哪里|哪儿|家|什么)|人呢|回来|到家|哪个<unknown>
    takes: 在哪
    not: 在

  # Delayed commands

  timer_thing:
    say: (<target_word>|<timing_word>|<switch>|<me>|任务|刚才|设|定|设置)*
    takes: 空调的定时
    not: 怎么

  cancelling:
    say: 取消|删除|删掉|删|撤销|清除|清空|去掉|撤
    takes: 取消
    not: 打开

  cancel_timer:
    say:
      - (<please>|<favour>|<adverb>|<want>|<me>)*<cancelling>[<softener>|<complement>]{timer_thing.what}(<done>|<tag>)*
      - (<please>|<favour>|<adverb>)*[把]{timer_thing.what}(<favour>|<please>)*(<cancelling>|不要了|不用了)(<done>|<complement>|<tag>|<softener>)*
      - (<please>|<favour>|<adverb>)*(不用|不要|别){timer_thing.what}<done>[<tag>]
    takes: [取消定时关灯, 把空调的定时取消]
    not: 取消怎么

  list_timers:
    say:
      - (<please>|<look>|<me>|<adverb>|<target_word>|<and>|<is>|<question>|<done>|设|定|设置|<softener>)+{timer}(任务|<done>|<question>|<yes_no>|<is>|<complement>|<tag>)*
      - "{timer}[任务](<is>|<and>)<question=which>"
      - (<target_word>|<adverb>|<and>|<want>)*(<when>|<question=remaining>)[会|才][自动]{switch}<target_word>*[<tag>]
    takes: [有哪些定时任务, 空调什么时候关]
    not: 定时关灯

  # Sentences that lean on the one before

  other_one:
    say: (<adverb>|<and>|<marker=object>|是|<want>)*(<any_place>|<any_device>|<of>|<pronoun>)+(<adverb>|<want>|呢|一样|是|<tag>)*
    takes: [厨房的呢, 还有电视, 卧室的也要]
    not: 厨房的打开

  # 太高了，二十六吧
  another_number:
    say: "[<feeling>[<done>]][<comma>]<adverb>*{amount.value}[<tag>|<softener>]"
    takes: "那就{26:number}度吧"
    not: 度

  as_well:
    say: 也|还有|呢|一样
    takes: 呢
    not: 是

  called_off:
    say: (<adverb>|<retraction>|<comma>)*(<retraction>|取消[定时]|(不用|别|不要|不)(<switch>|<adjust>|<timer>)<done>)(<tag>|<done>|<softener>)*
    takes: [算了, 不用关了]
    not: 关了

  # Just after a command has been set for later.
  how_long_yet:
    say: "[<pronoun>](还有|还要|还剩|还得)(多久|多长时间|几分钟)[才|就][<switch>][<tag>|<softener>|<yes_no>]"
    takes: [还有多久关, 还要几分钟]
    not: 多久

  # Just after a light's colour has been set. Otherwise it is for the air conditioner.
  warmer_light:
    say: "[再|还要|稍微][调]{warm_or_cold.way}(一点|点|一些|些)[<tag>|<softener>]"
    takes: 再暖一点
    not: 再亮一点

  warm_or_cold:
    say: 暖|冷
    takes: 暖
    not: 热

  all_of_them:
    say: (<every>|<number>个|<want>|是|的|<done>|<tag>|<softener>|<complement>|{switch})+
    takes: [都关了, 全部]
    not: 卧室

  choice:
    say: (是|就|<want>|<me>|我说|的|<marker>)*{text.name}(的|<pronoun>|<tag>|<softener>|<done>|{switch})*
    takes: 卧室的
    not: ""
