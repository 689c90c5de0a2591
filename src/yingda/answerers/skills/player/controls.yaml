# Short orders to the speaker itself.
#
# The rules see a sentence without its courtesy and its light words (see `light_word` in talk.yaml), so
# 能不能把你的音量再调大一点 is matched as 音量调大, and 不要放了 as 不放. Write them in that form.

data:
  # Each order with the one that takes it back.
  opposites:
    pause: replay
    replay: pause
    next: past
    past: next
    volume_plus: volume_minus
    volume_minus: volume_plus
    mute: unmute
    unmute: mute
  # Each order as a sentence that says it.
  sentences:
    pause: 暂停
    replay: 继续播放
    next: 下一首
    past: 上一首
    volume_plus: 大声点
    volume_minus: 小声点
    volume_max: 音量最大
    volume_min: 音量最小
    volume_select: 音量调到{volume}
    mute: 静音
    unmute: 取消静音
    repeat: 再放一遍
    loop: 单曲循环
    random: 随机播放
    order: 顺序播放

rules:
  # The slots are the values of `insType`. The first six are the vendor's, whose `replay` resumes.
  instruction:
    say:
      - "{volume_select}|{volume_max}|{volume_min}|{unmute}|{mute}|{volume_plus}|{volume_minus}"
      - "{loop}|{repeat}|{next}|{past}|{replay}|{pause}|{random}|{order}"
    takes: 音量调大
    not: 音量

  command:
    say: "[<urge>+]<instruction>[<again>+]"
    takes: [快停停, 让音乐停]
    not: 停车

  urge:
    say: 快|让|使|暂时|需|好|行|更|稍|略微|点击
    takes: 快
    not: 不

  again:
    say: <bit>|快
    takes: 点
    not: 灯

  bit:
    say: 点点|点|一丢丢|丢丢|一会|会|下|一哈
    takes: 点
    not: 半

  music:
    say: "[刚才][这首|首|这|当前|正在放][背景](音乐|歌曲|歌|曲子)|这首|刚才首|播放"
    takes: 这首歌
    not: 电视

  speaker:
    say: 音箱|扬声器|喇叭|[音乐]播放器|音频|媒体|系统|设备|自己
    takes: 喇叭
    not: 电视

  sound:
    say: 音量|声音|声量|声道|响度|动静|嗓门|声|音
    takes: 动静
    not: 音乐

  volume:
    say: "[所有|当前|整体|主][<speaker>|<music>|说话|讲话][所有]<sound>[大小|级别|水平|设置|控制][都]|[所有]<speaker>|<music>"
    takes: 音箱音量
    not: 电视音量

  turn:
    say: 调整|调节|设置|设定|调|设|开|放|弄|整|搞|拧|变|改|关
    takes: 拧
    not: 看

  raise:
    say: <turn>(大|高|响)|加大|加高|增大|增加|增强|提高|提升|升高|上调|(往|向)(上|大|高)[里|处](调|加|开)|(调|加)上(去|来)
    takes: 往上调
    not: 调小

  lower:
    say: <turn>(小|低|轻|弱)|减小|减少|减弱|减低|缩小|降低|压低|下调|(往|向)(下|小|低)[里|处](调|减|降)|(调|降)下(去|来)
    takes: 关小
    not: 调大

  digit:
    say: 0|1|2|3|4|5|6|7|8|9|零|一|二|两|三|四|五|六|七|八|九|十|百
    takes: 五
    not: 点

  step:
    say: <bit>|[百分之]{number.by}[{notches}|{tenths}|%]
    takes: 两档
    not: 档

  notches:
    say: 档|挡|格|级
    takes: 格
    not: 成

  volume_plus:
    say:
      - <volume>[(太|有点|忒|好|这么)<too_soft>][更|需|快](<raise>|大大|大|高|加|响|响亮|<turn><to>(高|大))[<step>]
      - <raise>[<step>]<volume>[<step>]|<volume>(太|有点|忒|好|这么|不够)<too_soft>|<volume>不够(大|响)
      - "[说话|讲话|说|讲|念|唱|<turn>][更]大(声[<bit>]|<bit>声[音]|音量)[跟|和][说话|说|讲|念|唱]|响亮|响<bit>|(抬高|放开)嗓门"
      - "[说话]太小声|听不(太清|清|见|到)[楚][声音|说话|[在]说(什么|啥)]"
    takes: [音量调大, 调高两档音量, 大点声, 声音太小]
    not: 声音太大

  too_soft:
    say: 小|低|轻
    takes: 轻
    not: 大

  too_loud:
    say: 大|高|响|吵
    takes: 响
    not: 小

  volume_minus:
    say:
      - <volume>[(太|有点|忒|好|这么)<too_loud>][更|需|快](<lower>|小小|小|低|减|降|轻|<turn><to>(低|小)|柔和)[<step>]
      - <lower>[<step>]<volume>[<step>]|<volume>(太|有点|忒|好|这么)<too_loud>
      - "[说话|讲话|说|讲|念|唱|<turn>][更](小|轻|低)(声[<bit>]|<bit>声[音]|音量)[跟|和][说话|说|讲|念|唱]|轻点[说|讲|说话]|[说话|声音]温柔<bit>"
      - "[说话](太|别|别这么|不)大声|(太|好|真|有点)(吵|响)|吵死[人]|震耳朵|安静点"
    takes: [音量调低, 小点声, 声音太大, 吵死]
    not: 声音太小

  to:
    say: 到|成|为|至|在
    takes: 到
    not: 的

  volume_max:
    say: <volume>[<raise>|<turn>|加][<to>](最大|最高|最响|满|顶)[级|档|挡|格|声]|[<turn>][<to>]最大(音量|声音|声)
    takes: 音量开到最大
    not: 最大

  volume_min:
    say: <volume>[<lower>|<turn>|减|降][<to>](最小|最低|最轻)[级|档|挡|声]|[<turn>][<to>]最小(音量|声音|声)
    takes: 最小声
    not: 最小

  volume_select:
    say:
      - <volume>[<turn>][<to>]<level>|<volume>(<raise>|<lower>|加|减|降|升)<to><level>
      - (<raise>|<lower>)<volume><to><level>|<turn><sound>[<to>]<level>
    takes: [音量调到五十, 调高音量到七成]
    not: 音量调高两档

  level:
    say: "{half}|[百分之]{number}[%|{tenths}][大小|左右]"
    takes: 30%
    not: 最大

  number:
    say: <digit>+
    takes: 五十
    not: 半

  half:
    say: 一半|中等|中间
    takes: 一半
    not: 五十

  tenths:
    say: 成
    takes: 成
    not: 档

  mute:
    say:
      - "[<volume>][<turn>[<to>]|开启|打开|启动|进入|保持|切换到](静音|消音|安静模式)[模式|按钮|设置|<volume>]"
      - (关掉|关闭|关)([<speaker>][所有]<sound>|扬声器|喇叭)|([<speaker>][所有]<sound>|扬声器|喇叭)[都](关掉|关闭|关上|关)
    takes: [音箱静音, 声音关]
    not: 取消静音

  unmute:
    say: (取消|解除|关闭|关掉|退出|别|不)[<volume>]静音[模式]|静音[模式](取消|解除|关闭|关掉|关)|(打开|恢复|开)(<sound>|音频)|<sound>(打开|恢复|开开)
    takes: [取消静音, 恢复声音]
    not: 静音

  stop:
    say: 暂停|停止|停下来|停下|停掉|停住|停
    takes: 停下来
    not: 停车

  pause:
    say:
      - <stop>+[<music>|唱歌|唱|放歌|说话][<music>]|(关掉|关闭|关上|关|退出|结束)<music>|<music>(<stop>|关掉|关闭|关上|关)
      - (别|不用|不|甭)(放|唱|播放|播|念|吵|闹|读)[<music>]|(别|甭|不许|不|停止)(说话|说|讲话|讲|出声|发声|发出[任何]声音|作声|吭声|回应|叨叨|啰嗦)
      - 不听[<music>]|闭嘴|住嘴|[保持|说话]安静|保持沉默|嘘|静一静|静静|消停[<bit>]|安静时间
    takes: [停停停, 别唱, 音乐关掉, 闭嘴]
    not: 关灯

  replay:
    say: (继续|接着|恢复)(播放|播|放|唱|听)[刚才][<music>]|(继续|恢复)<music>|<music>继续|继续|开始(播放|放)|(继续|恢复)[播放](歌单|播放列表)
    takes: 接着放
    not: 接着

  next:
    say:
      - "[播放|放|听|来|切换|切|跳|换|继续][到]下[面][一](首|曲)[歌曲|歌]"
      - (换|切)[一][首|别|其他](歌曲|歌|音乐)[听]|换[一](首|曲)[别][听]|(跳过|不听|换掉)(这首|这)[歌曲|歌]|跳过[<music>]|(这首[歌]|这歌)(跳过|换掉|切|不好听)
    takes: [下一首, 换首歌, 跳过]
    not: 换台

  past:
    say: "[重播|播放|放|听|来|切换|切|跳|换|回|返回|退回|倒回][到|回](上|前|前面|刚才)[一](首|曲)[歌曲|歌]"
    takes: 回到上一首
    not: 上一集

  repeat:
    say:
      - (重播|重放|重新播放|重新放|从头[开始](播放|放))[<music>][一遍|一次]
      - "[<music>][重新](放|唱|听|播放|播)(一遍|一次|遍)[<music>]|<music>来(一遍|一次)|次播放<music>"
    takes: [放一遍, 重播这首歌]
    not: 说一遍

  loop:
    say: "[<music>][开启|打开|<turn><to>]单曲循环[播放|模式][<music>]|(循环|重复|一直)(播放|放)[<music>]|循环这首[歌]"
    takes: 单曲循环
    not: 循环

  random:
    say: "[开启|打开|<turn><to>|切换到]随机(播放|放|模式)|打乱[播放]顺序"
    takes: 随机播放
    not: 随机

  order:
    say: "[<turn><to>|切换到][按]顺序(播放|放)|列表循环"
    takes: 顺序播放
    not: 顺序

  # Words that are an order only if nothing else takes them.
  vague:
    say: 继续|跳过|静静|听不(太清|清|见|到)[楚]|轻点|不(说|讲|放|闹)
    takes: 继续
    not: 暂停

  # Beside another order, this is only its reason: 太吵了，别唱了.
  complaint:
    say: "[<text>](太|有点|好|真|忒)<text>|吵死[人]|听不<text>"
    takes: 太吵
    not: 别唱

  # An order that is plainly for the player, so that other words beside it are worth a question.
  plain:
    say: 音量|静音|(大|小)(声|点声)|安静点|别说话|不说话|闭嘴|停止播放|(<raise>|<lower>)(声音|<speaker>)|下一首|上一首|暂停播放|继续播放|声音(<raise>|<lower>|大点|小点)
    takes: 音量
    not: 停

  # Why it is wanted: 孩子在睡觉，声音小一点.
  reason:
    say:
      - 睡|休息|电话|开会|会议|作业|学习|看书|上课|工作|邻居|扰民|头疼|头痛|耳朵|耳背|半夜|太晚|有人(敲门|来)|说(话|事)
      - 吵|烦(死|人|<end>)|听不|听见|听到|听清|听够|听腻|听过|听完|难听|不好听|好听|喜欢|[<volume>](太|有点)(大|小|响|高|低)
    takes: 睡
    not: 电视

  somebody:
    say: <someone_else>|<relative>|邻居|楼上|隔壁
    takes: 他
    not: 我

  forbidding:
    say: (别|不|不用|不许|不准|甭|没|没有)[<turn>]<end>
    takes: 别
    not: 吵

  # A reason names no other machine.
  appliance:
    say: 电视|空调|灯|风扇|手机|电脑|平板|投影|收音机|广播|导航|闹钟|铃声|洗衣机|油烟机|扫地|客厅|卧室|书房|厨房|车
    takes: 电视
    not: 孩子

  # For a while: 静音十分钟.
  lasting:
    say: "[在][接下来|未来](<digit>+[半](秒钟|秒|分钟|小时|钟头|天)|半(小时|天|分钟)|小时|一段时间|一阵)[内|里]|[一直|直]到<text>(点|天|上|午)[半]<end>"
    takes: [二十分钟, 到明天]
    not: 二十

  # After an order, in so many words.

  more:
    say: "[<turn>|往]({up}|{down})[<bit>]"
    takes: 调大点
    not: 调

  up:
    say: 大|高|加|不够(大|响)|太(小|轻)
    takes: 大
    not: 小

  down:
    say: 小|低|减|太(大|响)
    takes: 小
    not: 大

  other_level:
    say: "[<turn>][<to>]{level}"
    takes: 调到三十
    not: 调到三十度

  other_song:
    say: 换[别|掉]|下|不好听|不喜欢[这首|这][歌]|难听|来别
    takes: 换
    not: 上

  song_before:
    say: 上|回去|刚才
    takes: 上
    not: 下

  enough:
    say: 关掉|关|关上|关闭|够
    takes: 关
    not: 开

  # The rules below see the sentence as it was said.

  # 音乐停了 and 我把声音调小了 only tell.
  told:
    say:
      - <start>(我|我们|他|她)[已经|刚才|刚|都](把|静音|暂停|调|关|停)<text>了<end>|<start>我(静音|暂停|停|不说)了<end>
      - <start>[音乐|歌|声音|音量][已经|又|都|终于|突然|就](停|暂停|安静|静音|小|大|变小|变大)了<end>
      - (了|着|过)(吗|么|没有|没)[<pause>]<end>|怎么|为什么|为啥|咋|是不是|多少|几
    takes: [音乐停了, 了吗]
    not: 把音乐停了

  a_little:
    say: (一点|一些|些)[儿]<end>
    takes: 一点
    not: 一下
