# A command is a verb with known words on both sides, in any order: 帮我把客厅的灯 | 关 | 了吧.
# What stands outside those words is its context: see context.yaml.

rules:
  target_word:
    say: <any_place>|<any_device>|<every>|<of>|<pronoun>|<one_of>|<detail>|<rest>|<attribute>|<kind_of_mode>|<scene_word>|<media>|<power_supply>|<ground>|东西
    takes: [客厅, 灯, 所有]
    not: 打开

  value_word:
    say: <number>|<half>|<unit>|<level>|<colour>|<mode>|<function>|<styled>|<station>|分之|华氏
    takes: [最大, 红色, 制冷]
    not: 灯

  timing_word:
    say: <time>|<length>|<later>|<timer>|<clock_word>
    takes: [一会儿, 定时]
    not: 现在

  verb:
    say: <switch>|<adjust>|<chore>|<docking>|[回到|跳到]<playback>|(<taking>|打)<to>|<keeping>(<half>|<bit>)|<taking>(<colour>|<styled>|<mode>|<level>|<station>)|<using><station>
    takes: [打开, 调高, 拉到, 吹热风]
    not: 吹

  # What stands for the verb in 温度低一点, 空调26度 and 我想要蓝色的灯.
  no_verb:
    say:
      - "{direction.at}[声|声儿][个](<bit>|来点|<number><unit>)|(更|更加){direction.at}"
      - (<any_device>|<attribute>|<any_place>|<want>|用|<start>)(<adverb>|<want>|<to>|<of>|<favour>|<please>)*{value_word.at}
      - <any_device>{timer.at}
      - "{lighting.at}[<softener>]<device=light>"
      - <marker>[<text>]{state.at}|(先|<favour>|<not>[再]){state.at}
    takes: [低一点, 空调制冷, 想要蓝色, 先开着]
    not: 灯开着

  lighting:
    say: 亮
    takes: 亮
    not: 暗

  opening_word:
    say:
      - (给|帮)<person>|<target_word>|<value_word>|<timing_word>|<please>|<favour>|<modal>|<marker>|<adverb>|<prodding>|<not>|<being>|<to>
      - "[<me><adverb>*]<want>|<me>(让|叫)你|<start>告诉我|往<direction>|往上|往下|快[点|点儿]|一点"
    takes: [帮她, 把, 我想, 不要]
    not: [了, 他]

  opening:
    say: <!of><opening_word>*<end>
    takes: 把客厅的灯
    not: 的灯

  # A negation ends at its 了: 别扫了 回去充电.
  instead:
    say: <done><adverb>*<verb>
    takes: 了回去充电
    not: 了吧

  # And so does a report: 灯忘关了 帮我关一下.
  afresh:
    say: <done>(<please>|<favour>|<adverb=hurry>|快)+<verb>
    takes: 了快关
    not: 了吧

  for_a_while:
    say: <switch=turnOn><length>(就|再)[自动]<switch=turnOff>(<done>|<tag>|<complement>)*
    takes: "开{一小时:length}就关"
    not: 开就关

  then_switch:
    say: 就[自动]<switch>
    takes: 就关
    not: 就行

  closing:
    say: (<target_word>|<value_word>|<timing_word>|<verb>|<direction>|<to>|<bit>[转|吹]|来点|<done>|<softener>|<complement>|<tag>|好<tag>|着|<!then_switch><adverb>|<favour>|<please>|状态|(在|去)<any_place>|(去|得)<!done>)*
    takes: 到最亮吧
    not: 我要

  # A clause that only goes on with the command beside it: 十分钟后，关灯; 空调开制热，二十八度.
  lead_in:
    say: (<target_word>|<timing_word>|<adverb>|<marker>|<please>|<favour>|<tag>|<softener>)+
    takes: [客厅的灯, 好的]
    not: 开灯

  sequel:
    say:
      - <lead_in>
      - (<attribute>|<adjust>|<to>|<adverb>|<want>|开)*<value_word>(<attribute>|<adjust>|<to>|<value_word>|<kind_of_mode>|<tag>|<softener>)*
    takes: [卧室的, 制冷, 风速最大]
    not: 开灯

  one_spared:
    say: "[<pronoun>](<any_place>*[<of>][<pronoun>]<any_device>|<any_place>+[<of>])"
    takes: 卧室的灯
    not: 电视客厅

  spared:
    say: <one_spared>(<and><one_spared>|<variety>)*
    takes: 卧室和书房的灯
    not: 关灯

  left_alone:
    say: <not>(<switch>|<adjust>|动|管|碰|拉)|保持不变
    takes: [不要动, 别开]
    not: 不要

  exception:
    say:
      - <start>{spared}[<adverb>](<left_alone>|<keeping>|<state>)[<done>][<comma>][把]{rest.kept}
      - <except>{spared}[<besides>|<left_alone>][<comma>]
      - "{spared}(以外|之外|除外)"
      - "[<comma>][就|只]<keeping>[<done>]{spared}[<comma>]"
    takes: [除了卧室, 卧室以外, 除了台灯，]
    not: 卧室的灯

  # After the command: 把灯都关了，台灯别关.
  late_exception:
    say:
      - "[<comma>][<but>|<and>]{spared}<adverb>*(<left_alone>|不用|不要|<retraction>|<keeping>)(<done>|<tag>|<softener>)*[[<comma>](<me>|<person>|<third>)<idle_word>+]<end>"
      - "[<comma>][<but>]不(包括|含|算){spared}(<done>|<tag>)*<end>"
    takes: [，台灯别关, 但是卧室的留着, 不包括卧室]
    not: 台灯别关太早

  idle_word:
    say: <!verb><word>
    takes: 书
    not: 打开

  but:
    say: 但是|但|不过|只是|就|只有
    takes: 不过
    not: 还有

  amount:
    say: "[{fahrenheit_first.fahrenheit}]{number}[分之{number.share}][{unit}|{tenths}]|{half}"
    takes: ["{26:number}度", "{三:number}分之{一:number}", "{五:number}成", 一半]
    not: 度

  fahrenheit_first:
    say: 华氏
    takes: 华氏
    not: 度

  tenths:
    say: 成
    takes: 成
    not: 到

  # The direction is only its purpose.
  switching_for:
    say: <switch=turnOn>(<softener>|<any_place>|<of>)*<any_device><softener>*<direction>(<direction>|<bit>|<softener>|<tag>)*
    takes: 打开取暖器暖和暖和
    not: 开空调

  adjustment:
    say: <attribute>(<adverb>|<adjust=set>|<switch>|<favour>)*(<direction>|<adjust=increase>|<adjust=decrease>)
    takes: 风速调小
    not: 风速

  # These stop what is playing or moving. They do not switch it off.
  halting:
    say: 暂停|停|停下|停止|停一停|停掉
    takes: 暂停
    not: 关闭

  # From the verb on, these describe a device.
  describing:
    say:
      - <switch>(<done>|<complement>)*的<!direction>[<text>]
      - <switch><target_word>*<any_device>的
      - <verb>[<to>]<number><unit>的<any_device>
      - <switch><target_word>*<direction>[<done>]|<verb>得
    takes: [打开的空调, 开电视的, 开机慢]
    not: 打开空调

  # 关了空调 is a command, as against 空调关了.
  done_then_object:
    say: <switch=turnOff><done><text>
    takes: 关了空调
    not: 开了空调

  has_done:
    say: <done>|锁了
    takes: 了
    not: 吧

  urging:
    say: <please>|<favour>|<marker=object>|<marker=causing>|<adverb=hurry>|<want>|<modal>|<every>|<rest>|<time>|<length>|给|快|也|先|就
    takes: [把, 快]
    not: 已经

  # 空调可以 调到18度吗 may be about what the machine can do.
  device_can:
    say: <start>(<target_word>|<adverb>)*<any_device>(<target_word>|<adverb>)*<modal>(<adverb>)*<end>
    takes: 空调可以
    not: 可以把空调

  # After their subject and with nothing else, these as often tell what a thing does.
  happening:
    say:
      - 升高|降低|增加|减少|提高|减小|增大|增强|减弱|升|降|灭|熄|停|熄灭|[停止|开始](工作|运行|运转)
      - (上升|上涨|下降|变暗|变亮|变大|变小|达)[<!bit><text>]
    takes: [升高, 变暗, 停止工作]
    not: 调高

  # 空调开26度省电; 空调自动关闭
  remarking:
    say: <number>[<unit>]<mode=eco><end>|<any_device>自动<switch>|<one_of>|<start>(室内|室外|室温|水温|<any_place>)[温度|湿度][现在]<number>
    takes: [空调自动关闭, 一盏]
    not: 空调关闭

  # 空调别开了 may ask to stop it.
  enough:
    say: (<marker=causing>|<target_word>)*<any_device><adverb>*<not><adverb>*(<switch=turnOn>|<chore>|<state=turnOn>)<done>[<tag>]
    takes: 空调别开了
    not: 别开空调了

  wanting_use:
    say: "[<me>]<adverb>*<want>(看|看会|看会儿|吹|吹会儿)[<softener>|<later>|<bit>]<any_place>*<of>*<any_device>[<done>][<tag>]"
    takes: [我想看电视, 我要吹空调]
    not: 我想买电视

  done_using:
    say: "[<me>]<adverb>*(不|不想|不需要|不用)[看|吹|用|听]<any_place>*<of>*<any_device>[<done>][<tag>]|<target_word>+[<me>]<not>(看|吹|用|听|转|烧|放)<done>[<tag>]|<target_word>+(不要了|不用了)[<tag>]"
    takes: [我不看电视了, 电视不看了]
    not: 我不买电视了

  done_with_mode:
    say: "[让]<target_word>+(别|不要|不用)[再]{function}<done>[<tag>]"
    takes: 风扇别摇头了
    not: 空调不制冷了

  scene_name:
    say: <start>[全屋](离家|回家|观影|影院|会客|起床|晚安|就寝|用餐|聚会|安防|布防|安全|杀菌)模式
    takes: 离家模式
    not: 睡眠模式

  # A mode that only some appliance has.
  appliance_work:
    say: 烘|焙|烤|蒸|煮|炖|煲|洗|冻|鲜|果蔬|烘焙|烘干|脱水|甩干|快洗|煮饭|煮粥|煲汤|炖汤|保温|解冻
    takes: 脱水
    not: 制冷

  # A request of a known device, though not all of its words are known. Chat might claim to have done it.
  unclear_request:
    say:
      - (<please>|<favour>|<marker=object>|<marker=causing>|<modal>)[<text>]<any_device>[<text>](<verb>|<value_word>|<direction>|<taking>)
      - (<please>|<favour>|<want>|<start><adverb>*)(<switch>|<adjust>)<to>*<softener>*<any_place>*<of>*<any_device>(<of>|<attribute>|<value_word>|<end>|<tag>)
      - <start><target_word>*<any_device>[<text>](<adjust>|<taking>)[<text>](<to>|<bit>|<value_word>|<softener>|<tag>|<end>)
      - <start><target_word>*<any_device>[<text>](<value_word>|<direction>)[<text>](<bit>|<softener>|<tag>)
      - (<please>|<favour>|<modal>|<want>|<start>)<adjust>[<text>]<any_device>
      - (<please>|<favour>|<modal>)(让|在|用|试试)<any_device><text>
      - <timer>[<text>]<any_device>
      - (<please>|<favour>|<modal>|<start>)<adjust>[<text>](<attribute=color>|<attribute=brightness>)
      - (<please>|<favour>|<modal>|<want>|<marker=causing>|<start><adjust>)[<text>](<device=light>|<variety=light>|光)[<text>](<colour>|<hue>|<direction>|<attribute=color>)
      - (<please>|<favour>|<modal>|<want>|<adjust>)[<text>](<colour>|<hue>|<direction>)[<text>](<device=light>|<variety=light>)(<tag>|<end>)
      - <start>(<please>|<favour>|<adverb>|<modal>|<me><want>)*(<switch>|<adjust>)[<me>]<any_place>[<text>]<any_device>(<tag>|<yes_no>|<end>)
    takes: [把灯来个浪漫的那种吹, 调整灯光, 洗衣机水位调高一点]
    not: 洗衣机坏了

  # An urgent order at the end of a complaint: 谁让你开电视的快关上.
  outburst:
    say: (快[点|点儿]|<adverb=hurry>|<please>|<favour>)[把它]{switch}(<done>|<softener>|<tag>|<complement>)*<end>|{switch}<done>(<switch><done>|<tag>)<end>
    takes: 快关上
    not: 关上

data:
  # The attribute that a character of a verb, a direction or a level implies: 调亮, 最热.
  implied:
    brightness: 亮暗柔黑眼
    temperature: 温热暖冷凉冻烫
    volume: 声响吵
  # To turn an air conditioner "up" is to make it work harder, which in summer is not warmer.
  of_the_fan: 档挡级风快慢强弱大小轻
  # Other words for a mode.
  same_modes: {粥: 煮粥, 稀饭: 煮粥, 饭: 煮饭, 汤: 煲汤, 炖汤: 煲汤, 甩干: 脱水, 快速洗: 快洗, 排气: 换气, 排风: 换气, 通风: 换气}
  # Modes that are switched on and off by themselves.
  swinging: 摇头 摆头 摆风 扫风 左右扫风 上下扫风 左右摆风 上下摆风
