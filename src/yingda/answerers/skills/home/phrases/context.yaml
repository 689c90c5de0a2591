# What stands before and after a command: its reason, its purpose, a condition, or a sign that it is no command.

rules:
  grounds:
    say:
      - "[<text>]<feeling>[<text>]"
      - <text><done>[<tag>|<softener>]|<complaint>
      - "[<me>|<person>]<timing_word>*<adverb>*<want><text>|(为了|因为)<text>"
      - (<me>|<person>|<any_place>|外面|外头|天|天气|空气|太阳|阳光|地上)(<adverb>|<of>)*(在|正在|<is>|没有|没|<not>|<degree>|<occasion>|<using>|怕|说)[<text>]
      - "[<text>](没人|有点|有点儿|<sensation>)[<text>]|[<me>]<occasion>|[<me>]<not>(<using>|用|吹)[<text>]"
    takes: [汤炖好了, 我要写论文, 房间有异味, 家里没人, 奶奶说冷]
    not: [小明回到家, 他]

  # Beside a command that is plainly for us, any statement will do for a reason: 关了吧 没啥好看的.
  remark:
    say: "[<text>](<is>|没|没有|<not>|该|<done>|<degree>|<sensation>)[<text>]"
    takes: [有蚊子, 该起床了]
    not: 蚊子

  # Words that may change what a command means.
  bearing:
    say: <switch>|<adjust>|<value_word>|<any_device>|<room>|<if>|<later>|<except>|<besides>|<retraction>|<third>|<foreign>|<yes_no>
    takes: 之后
    not: 蚊

  # Then it is a correction, which the dialogue deals with.
  bearing_after_retraction:
    say: <retraction>[<text>](<any_device>|<any_place>|<value_word>|<time>)
    takes: 不对制热
    not: 算了

  complaint:
    say: "[<how>]<target_word>+[<how>]<adverb>*<state>[<complement>]"
    takes: 厨房灯咋还亮着呢
    not: 灯咋开

  # Grounds that need no pause after them.
  ended_grounds:
    say: "[<text>](<feeling>|<done>|<sensation>|不用了|不要了)[<tag>|<softener>]|为了<text>|<me>(<timing_word>|<want>|<adverb>)*<occasion>|<complaint>|<any_place>没人"
    takes: 天黑了
    not: 下雨

  not_done:
    say: <!done><word>
    takes: 走
    not: 了

  # Such a clause tells what somebody did.
  narration:
    say:
      - <start><third><not_done>+<end>
      - <start>(<!me><!done><word>)+(走|跑|冲)(进|到|回)<not_done>*<end>
      - 回到<not_done>*<end>|起身|转身|只见|随后|于是|接下来|最后一步|第<number>步
      - <start>[<me>]<told=past>
    takes: [他脱外套, 昨天]
    not: 他睡着了

  only_a_teller:
    say: (<me>|<third>|<told>|<person>|<how>|<adverb>)*(<me>|<third>|<told>|<person>|<how>)
    takes: [我昨天, 妈]
    not: 太热了

  # What follows is to be said, sent or played, not done.
  relaying:
    say: <quote>[<person>|<third>|<me>|<done>|<unknown>]<end>|<other_request>
    takes: [告诉爸爸, 例如]
    not: 说冷

  talking:
    say: <how>|<judging>|<when>|<yes_no>|<question=amount>|<question=degrees>|<question=which>|<question=remaining>|是不是|是否|了吗|了没
    takes: [怎么, 费电]
    not: 没

  # Directly before a verb, these say who does it or that it was done.
  doer:
    say: <me>|<third>|<person>|<told>|<is>|<question=whether>|<quote>|<using>|<foreign>|<not>
    takes: [他, 已经, 没]
    not: 重

  another_order:
    say:
      - <start>(<please>|<favour>|<adverb>|<marker>|<modal>|<target_word>)*(<switch>|<adjust>)<!done><not_done>*<end>
      - <marker=object><text>(<switch>|<adjust>)|<other_request>|<start><attribute><text>
      - <number><unit><end>
    takes: [再开窗, 播放]
    not: 太热了

  condition:
    say: <if=opening>|<if=closing><!any_device>
    takes: [如果, 的时候]
    not: 太热了

  # 冷了 再 关空调
  only_then:
    say: <start>(就|才|再<target_word>*<marker>*<target_word>*<end>)
    takes: [就, 再]
    not: 快

  threshold:
    say: <attribute>(<to>|<adjust><to>|达<to>)<number>[<unit>]<adverb>*[自动]<end>
    takes: "温度到{30:number}度"
    not: 温度

  taken_back:
    say:
      - "[<text>]<retraction>[<text>]"
      - <adverb>*<not>(<adverb>|<marker>)*[<switch>|<adjust>](<done>|<tag>|<softener>)*
      - 取消|停|停止
    takes: [算了, 别开了, 不]
    not: 别让雨进来

  work:
    say: >-
      煮|烧|热|做|烤|蒸|炖|榨|充|烘|晒|暖|净|吸|玩|泡|跑|按|驱|晾|洗|照|炸|炒|煎|熬|煲|焖|温|磨|搅|擦|熨|烫|浇|抽|排|祛|省|制|冻|冲|练|学|写|透|散|通|吹|打|除|遮|挡|通通风|取暖|放松|锻炼|办公|运动|过滤|加湿|除菌|除臭|凉快|暖和|降温
    takes: 烤
    not: 见

  purpose:
    say:
      - "[好|准备|去|来](<work>|<using>|<look>|<occasion>|<sensation>)[<text>]"
      - (<me>|<third>|<person>)(<adverb>|<later>)*(<want>|<using>|<look>|<occasion>|<feeling>|<not>|去|在|好)[<text>]
      - (别|不要)(让|再)<text>|(别|不要|免得|省得)<text><done>|(免得|省得)<text>|<not>(<using>|用|吹)<done>
      - 让<!pronoun><text>|<want>(<work>|<using>|<occasion>)[<text>]
    takes: [透透气, 我要写论文, 别让雨进来, 不看了]
    not: [见山, 要关窗]

  # 开灯睡觉 对眼睛不好
  verdict:
    say: <judging>|<how>|<when>|<yes_no>|<question=amount>|<question=remaining>|不好|<mode=eco>|<is>|<prodding>|<outcome>
    takes: [有助于, 多久]
    not: 睡觉

  looking:
    say: (<look>|<me><look>)<text>
    takes: 看看谁来了
    not: 谁来了

  # 卧室太热了，开空调 is about the bedroom.
  where_it_is:
    say: (<start>|<me>在)<adverb>*<timing_word>*{room_or_area.place}<of>*(<end>|<feeling>|<attribute>|<any_device>|<is>|没人|<degree>)
    takes: 我在卧室
    not: 我要去卧室

  room_or_area:
    say: <room>|<area>
    takes: 卧室
    not: 屋里

  # 冰箱上有个盒子，帮我打开 is not about the fridge.
  beside_a_device:
    say: <any_device>(的<unknown>|上|旁|边|下|<of>(有|<unknown>))
    takes: 冰箱上
    not: 冰箱坏

  hint:
    say: (<me>|<any_place>|<any_device>|<attribute>|<of>|<adverb>|<pronoun>|<comma>|感觉|觉得|开得|开的|今天|<time>|光|空气|让|<want>|<ground>|上)*{feeling}[<done>][<tag>|呢][[<comma>](<feeling>[字|字儿|东西|路][<done>]|(别|不要)[把<person>](<sensation>|<direction>)(着|到|坏)[<person>][<done>]|<me>[<degree>](害怕|怕|受不了|难受|睡不着)[<done>])]
    takes: "客厅{太暗:feeling}了"
    not: "他{太热:feeling}了"

  bare_hint:
    say: <me>{direction.what}[<done>]|<any_place>({direction.what}|{sensation.what})<done>
    takes: 我冷
    not: 他冷

  wanting_light:
    say: (<please>|<favour>|<me>|<want>|<taking>|来)+(更多|<bit>)*(<device=light>|光|亮)[<tag>]
    takes: 我需要更多灯光
    not: 我买灯

  announcement:
    say:
      - (<me>|咱|咱们)(<adverb>|<want>|去|该|(带|<and>)<person>)*{occasion}[<errand>][去][<done>][<tag>]
      - (<adverb>|<want>|该)*{occasion}<done>[<tag>]
      - (是时候|准备){occasion}[<done>]
      - <?good_night>{occasion}[<done>][<tag>]
    takes: [我要睡觉了, 我出门了, 睡觉了]
    not: [他睡觉了, 睡觉]

  errand:
    say: 遛弯[儿]|遛狗|溜达|散步|买菜|买东西|逛街|吃饭|办事[儿]|锻炼|跑步|玩[儿]
    takes: [遛弯儿, 买菜]
    not: 看看

  good_night:
    say: <occasion=good_night>
    takes: 晚安
    not: 睡觉

  thirst:
    say: (<please>|<favour>|<modal>|<me>|<adverb>|<want>|<taking>|来|喝)+(<number>|<bit>|<softener>|<unknown>|<direction>|<sensation>)*<drink>[<favour>][<yes_no>|<tag>]
    takes: 我想喝杯咖啡
    not: 咖啡

data:
  # What to offer: the first command that has a device that is on, or else the first that has one that is off.
  remedies:
    冷 凉 冻: {running: 空调温度调高 取暖器温度调高 关闭风扇, idle: 打开空调制热 打开取暖器 打开地暖}
    热 闷热: {running: 空调温度调低 风扇风速调大, idle: 打开空调制冷 打开风扇}
    暗 昏暗 黑 黑乎乎 黑咕隆咚 看不清 看不见 看不清楚 瞅不见 瞅不清: {running: 灯调亮, idle: 打开灯}
    亮 明亮 刺眼 晃眼: {running: 灯调暗}
    干 干燥: {idle: 打开加湿器}
    湿 潮 潮湿: {running: 关闭加湿器, idle: 打开除湿机 打开空调除湿}
    闷: {idle: 打开新风 打开窗户 打开风扇}
    呛 臭: {idle: 打开油烟机 打开排气扇 打开空气净化器}
    晒: {running: 关闭窗帘}
    脏: {idle: 打开扫地机器人}
    # For an occasion that has no scene
    sleep: {running: 关闭所有的灯}
    away: {running: 关闭所有设备}
    wake: {idle: 打开窗帘}
    bath: {idle: 打开热水器}
    watch: {idle: 打开电视}
    coffee: {idle: 打开咖啡机}

  # A scene with one of these in its name is for that occasion.
  scenes:
    sleep: 晚安 睡眠 睡觉 就寝
    good_night: 晚安
    away: 离家 出门 外出
    home: 回家 到家
    wake: 起床 早安
