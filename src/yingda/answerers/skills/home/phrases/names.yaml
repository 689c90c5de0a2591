# Names, which no vocabulary can list in full. The words in the slot `name` become one word.

rules:
  any_device:
    say: <device>|<variety>|<appliance>|<named>|<guessed>
    takes: [灯, 台灯, 电脑]
    not: 客厅

  any_place:
    say: <room>|<place>|<area>
    takes: [客厅, 楼上]
    not: 灯

  part:
    say: <unknown>|<everyday>|<direction>|<function>|<mode>|<sensed>|<sensation>|<chore>|<hue>
    takes: [榨, 智能]
    not: 打开

  felt:
    say:
      - "[怎么|咋]<degree>+{direction.what}"
      - "[怎么|咋]<degree>+{sensation.what}"
      - "({direction.what}|{sensation.what})(死[我|人]|坏了|得(慌|很|不行|要命|要死|受不了))"
      - (不|别|不要)(那么|这么|太){direction.too}
      - "[什么都|啥都|什么也|啥也]{unseen.what}"
      - "<me>(好|很)怕{sensation.what}|<me>怕{sensation.what}"
    takes: [太热, 有点闷, 冷死我, 啥都看不见]
    not: 热

  felt_name:
    say: "{felt.name}"
    takes: 太热
    not: 热

  # These are other words by themselves, but may stand inside a name: 热风对流, 少儿频道.
  inside_a_name:
    say: 对|用|将|儿|上|下|吹|烧|放|打|地|升|降|加|减|调|调节|开|点
    takes: 对
    not: 把

  mode_part:
    say: <part>|<colour>|<level>|<number>|<length>|<occasion>|<person>|<variety=freezer>|<clock_word>|夜灯
    takes: 烘干
    not: 空调

  mode_words:
    say: <mode_part>(<mode_part>|<inside_a_name>)*<kind_of_mode>+
    takes: [温馨模式, 热风对流功能]
    not: 模式

  ends_a_name:
    say: <any_device>|<any_place>|<of>|<comma>|<softener>|<to>|<switch>|<question>|<favour>|<attribute>|<kind_of_mode>
    takes: 的
    not: 蒸

  within_a_name:
    say: <!ends_a_name><word>
    takes: 蒸
    not: 的

  any_mode:
    say: <within_a_name>+<kind_of_mode>+
    takes: 抽水提醒功能
    not: 空调模式

  mode_name:
    say: "(<to>|进入|开启){any_mode.name}|{mode_words.name}"
    takes: 温馨模式
    not: 空调模式

  channel_words:
    say:
      - <network>[-]<number>[台|套|频道]
      - <number>[号](台|套|频道)
      - (<part>|<network>|<person>|上)(<part>|<inside_a_name>)*(<channel_ending>|频道|台)
      - 电影频道|新闻频道
    takes: ["中央{一:number}台", 湖南卫视, 少儿频道]
    not: 中央

  channel_name:
    say: (<to>|<using>|<taking>|<adjust>|<switch>|播放)[<softener>]{channel_words.name}<!any_device>
    takes: 到湖南卫视
    not: 湖南卫视

  # What a device is switched to, when it is nothing that we know.
  free_words:
    say: <mode_part>*(<unknown>|<everyday>|<device=setTopBox>)(<mode_part>|的|档|挡|风)*
    takes: [羽绒洗, 果蔬档, 机顶盒]
    not: 制冷

  free_value:
    say: <any_device>[<text>]((<adjust=set>|<taking>|开)<to>|来个){free_words.name}(<tag>|<softener>|<comma>|<yes_no>|不|<end>)
    takes: 洗衣机调成羽绒洗
    not: 洗衣机调成快洗

  # A value with such an ending is surely a mode.
  programme:
    say: <text>(洗|煮|烤|蒸|炖|档|挡|风|光)
    takes: 羽绒洗
    not: 新的

  room_words:
    say:
      - (<person>|<unknown>+)[的|那](房间|屋|屋里|房|<room>)
      - (大|小)<room>
      - <number>(楼|层)|<number>号(<room>|房间)
      - <part>+(室|房|间|厅|区|院|廊|馆|园)
      - <part>+(旁边|旁|边|头|口|顶|角|上|下|前面|后面)<of>
    takes: [爸妈卧室, 小卧室, 试衣间, 沙发旁边的]
    not: 卧室

  room_name:
    say: "{room_words.name}<of>*<every>*<of>*(<any_place>|<any_device>|<attribute>|<part><part>|<switch>|<every>)"
    takes: 试衣间的灯
    not: 试衣间

  guessed_words:
    say:
      - (<part>|<any_device>)*<part>[将|地|用](机|器|仪|炉|锅|煲|壶|柜|箱|扇|阀|泵|椅|帘|毯|闸|灶|秤|系统|装置|龙头)
      - <attribute>(器|仪|计)
      - (智能|电动|电|自动|家用)<part>*(盆|棒|宝|拍|桶|架|罩|镜|床|枕|垫|罐|杯|筒|刀|框|桌|刷|钟)[子]
    takes: [小型榨油机, 智能垃圾桶]
    not: 机

  guessed_name:
    say: "{guessed_words.name}"
    takes: 麻将机
    not: 麻将

  device_words:
    say:
      - (<number>号|电)<any_device>|(前|后)<device=lock><?whether>
      - <!more>(<part>|<any_device>)+<any_device>
    takes: [智能声控灯, 冰箱冷藏室]
    not: [灯, 更多灯光]

  whether:
    say: <question=whether>
    takes: 了吗
    not: 了

  more:
    say: 更多|多
    takes: 更多
    not: 智能

  device_name:
    say: "{device_words.name}"
    takes: 小米智能插座
    not: 插座

  numbered:
    say: <any_device><number>[号]
    takes: "筒灯{2:number}"
    not: 筒灯

  numbered_name:
    say:
      - "{numbered.name}(<attribute>|<switch>|<adjust>|<of>|<state>|<favour>)"
      - <switch><any_place>*<of>*{numbered.name}(<tag>|<comma>|<end>)
    takes: ["筒灯{2:number}亮度", "打开筒灯{2:number}"]
    not: "空调{26:number}度"

  # Whatever is switched in a room is a device.
  fitting_words:
    say: <part>+
    takes: 滴灌
    not: 灯

  fitting:
    say:
      - <switch>[<softener>]<room><of>{fitting_words.name}(<tag>|<end>)
      - <marker=object><room><of>{fitting_words.name}[<favour>]<switch>
    takes: [关闭花园的滴灌, 把卫生间的换气关]
    not: 关闭花园的灯

  detail_words:
    say: (<part>|<judging>|<told>|<person>|<feeling>|<using>|<colour>|<me>|<one_of>)+的
    takes: 新买的
    not: 客厅的

  detail_name:
    say: (<marker=object>|<switch>|<adjust>|<pronoun>)[<done>|<softener>]{detail_words.name}<any_place>*<any_device>
    takes: 把新买的加湿器
    not: 把加湿器

  mine:
    say: <me>[的]
    takes: 我的
    not: 他的

  running:
    say: "[还|正在]<state>的"
    takes: 开着的
    not: 开着

  how_many:
    say: <number>[个|台|盏|扇]
    takes: "{两:number}个"
    not: 个

  former_value:
    say: (从|由)(<colour>|<number>[<unit>]|<mode>)
    takes: 从白色
    not: 白色

  # These change nothing: 关掉 我 卧室的灯, 把 开着的 灯关掉, 从白色 变成黄色.
  idle_words:
    say:
      - (<marker>|<switch>|<adjust>)[<done>|<softener>]{mine.name}(<any_place>|<any_device>)
      - (<marker>|<switch>|<every>|<any_place>){running.name}<any_device>
      - "{former_value.name}<adjust>"
      - "{how_many.name}<any_place>*<of>*<any_device><every>"
      - "{waiting.name}(<time>|<length>)"
    takes: [关掉我卧室, 把开着的灯, 从白色变]
    not: 我空调

  waiting:
    say: 等|等到|过|再过
    takes: 过
    not: 从

  bolt:
    say: 锁
    takes: 锁
    not: 门

  locking:
    say:
      - "{bolt.name}<any_place>*<of>*(<device=door>|<variety=door>|<named>)"
      - (<device=door>|<variety=door>|<named>)(<every>|<adverb>)*{bolt.name}<question=whether>
    takes: [锁门, 门都锁了吗]
    not: 门锁

  # In 能把门锁了吗, the 锁 has been read as a part of the name. What is left of the verb stands for it.
  lock_please:
    say: (<modal>|<please>)<favour>*<marker=object><any_place>*<of>*{any_device.lock}{whether.name}
    takes: 能把门锁了吗
    not: 门锁了吗

  # 电视继续, 扫地机回家.
  going_on:
    say: (<device=tv>|<device=speaker>){go_on.name}(<tag>|<softener>)*<end>
    takes: 电视继续
    not: 电视继续开着

  running_for:
    say: (<device=fan>|<variety=fan>|<device=airControl>)<adverb>*{blowing.name}[<softener>]<length>
    takes: "风扇吹{一小时:length}"
    not: 风扇吹风

  blowing:
    say: 吹|转
    takes: 吹
    not: 开

  go_on:
    say: 继续
    takes: 继续
    not: 接着

  going_home:
    say: (<device=cleaningRobot>|<device=mower>|<named>){homeward.name}(<tag>|<softener>)*<end>
    takes: 扫地机回家
    not: 我回家

  homeward:
    say: 回家|回来|返回
    takes: 回家
    not: 出门

  brewing:
    say: (煮|泡|冲|做|磨|准备|制作)(<number>|<bit>|<softener>|<unknown>|<direction>|<degree>|<sensation>|<question=amount>)*<drink>+
    takes: [冲咖啡, 泡杯浓咖啡]
    not: 咖啡

  tint:
    say: (变|调|<to>){hue.name}(<done>|<bit>|<softener>|<tag>|的|<end>)
    takes: 变红
    not: 红

  cooking:
    say: (煮|熬|做|煲|炖|蒸|焖)(<bit>|<softener>|上|锅|碗|米|白|小米)*{dish}
    takes: 熬点粥
    not: 粥

  dish:
    say: 粥|稀饭|饭|汤
    takes: 粥
    not: 菜

  cooking_name:
    say: <device=riceCooker>(<adverb>|<favour>|<please>|<timing_word>|开始)*{cooking.name}
    takes: 电饭煲熬点粥
    not: 熬点粥

  brewing_name:
    say: "{brewing.name}"
    takes: 泡咖啡
    not: 喝咖啡

  # Only a sentence with one of these is searched for times.
  clock_sign:
    say: <clock_word>|<number>(点|:|分<!fraction_end>|天|号|月)
    takes: [明天, "{七:number}点"]
    not: 一点

  fraction_end:
    say: 之
    takes: 之
    not: 钟
