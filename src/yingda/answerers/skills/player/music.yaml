# Requests for music: a verb, and what to play before or after it.

given: title time

classes:
  surname: >-
    王 李 张 刘 陈 杨 黄 赵 吴 周 徐 孙 马 朱 胡 郭 何 林 高 罗 郑 梁 谢 宋 唐 许 韩 冯 邓 曹 彭 曾 肖 田 董 袁 潘 蒋 蔡 余 杜 叶 程 苏 魏 吕 丁
    任 沈 姚 卢 姜 崔 钟 谭 陆 汪 范 廖 贾 韦 付 邹 孟 熊 秦 邱 尹 薛 段 雷 侯 陶 黎 贺 顾 毛 郝 龚 邵 钱 严 戴 莫 孔 汤 萧 伍 齐 费 庾 卓 华 那
    朴 梅 屠 腾
  # Listed only so that their parts are not read as other words.
  whole_word: 通过

rules:
  manner:
    say: 按[照]顺序|顺序|随机|随便|随意|单曲<!looping>|一直|继续|重新|再次|开始|全部|只|挨个[儿]|接着|接下来|下面|下一(首|个)[歌]|快|立马
    takes: 随机
    not: 好听

  looping:
    say: 循环
    takes: 循环
    not: 播放

  amount:
    say: 一下|下<!not_an_amount>|[一|几|两](首|曲|支)<!of_a_tune>|[一](点|些|个|段)[儿<!musical>]
    takes: [一首, 点儿]
    not: 一生

  of_a_tune:
    say: 子|目
    takes: 子
    not: 歌

  not_an_amount:
    say: 一|雨|雪|山|个|载|去|来|午|班|课
    takes: 雨
    not: 歌

  # These verbs ask for something to be played, whatever it is.
  play:
    say:
      - (单曲循环|循环|重复)[播]放|单曲循环|播放<!not_played>|点播|(想|要|让我|让我们|准备|必须)[再|现在|随机]听[听]<!not_heard>
      - (放|来|唱|听|点|播|整|找|搜|选|弹|随机)(<songs>|一曲)|演奏<!not_played>
    takes: [播放, 想听, 来一首]
    not: 听说

  songs:
    say: "[一|几|两]首"
    takes: 几首
    not: 几个

  # These ask for music only if the sentence has a word for it: 来点摇滚, but not 来点醋.
  fetch:
    say: 打开|启动|切换到|转到|调出|开始|循环|搜索|搜寻|寻找|找到|<plays_outright>[听]|给我听[听]|访问|去到|激活|(来|找|搜|整|开|换)
    takes: 来
    not: 去

  # Opening a sentence, these need no such word either: 放小苹果.
  plays_outright:
    say: 放<!not_put>|(听|播|唱)<!not_heard>
    takes: 放
    not: 来

  not_played:
    say: 列表|清单|器|的|过|完|了|量|着|权|时间|家|记录|历史
    takes: 列表
    not: 音乐

  not_heard:
    say: 说<!singing>|[放]列表|不|得|到|见|起来|懂|清|过|完|了|的|着|出|上去|话|众|力|报<!end>|反调|<pause>
    takes: 见
    not: 歌

  singing:
    say: 唱
    takes: 唱
    not: 过

  # 放 also means to put, and to let go.
  not_put:
    say: <not_heard>|假|学|心|弃|松|大|在|手|开|下来|下去|哪|那|这儿|这里|屁|羊|牛|水|盐|糖|油|肆|鞭炮|烟花|风筝|进|入|回|好<!listening>
    takes: 假
    not: 歌

  listening:
    say: 听|运|汉|久
    takes: 听
    not: 了

  verb:
    say: "[<manner>+]({play}|{fetch})"
    takes: 随机来一首
    not: 随机

  musical:
    say: 歌<!not_a_song>|(名|神|舞|乐|金|单|琴|题|插|古|笛|筝|眠|篮)曲|曲(子|目)|音乐|(一|几|两|这|那|来|放|唱|听)首|专辑|播放列表|曲库|好听的<end>|<style>|(弹|演)奏|乐队|唱的|<soundtrack>
    takes: [歌, 专辑]
    not: 歌剧

  soundtrack:
    say: 原声[带|大碟]|配乐|(主题|片头|片尾|插)曲
    takes: 原声带
    not: 原著

  not_a_song:
    say: 剧|词|厅|星是|手是
    takes: 剧
    not: 曲

  style:
    say: 摇滚|民谣|爵士|说唱|嘻哈|电音|蓝调|布鲁斯|(古典|金属|交响|民|管弦|轻音|纯音)乐|钢琴曲|白噪音|rap
    takes: 民谣
    not: 流行

  genre:
    say:
      - 轻音乐|纯音乐|古典|摇滚|民谣|爵士|流行|说唱|嘻哈|电音|古风|乡村|蓝调|儿歌|民歌|红歌|老歌|情歌|舞曲|摇篮曲|催眠曲|白噪音
      - 钢琴|小提琴|吉他|古筝|二胡|琵琶|葫芦丝|萨克斯|交响|(英|粤|日|韩|法|俄|国|藏)(语|文)|闽南语|中文
    takes: 粤语
    not: 晴天

  # Films, programmes and talk are for others.
  not_music:
    say:
      - 电(影|视|台)|视频|片<!of_a_film>|动(画|漫)|剧|戏|结局|(直|转)播|综艺|花絮|赛|mv|演唱会|看|(主|出|导)演|演的
      - 节目|频(道|率)|广播|调频|fm|(艺|通|乐|事|育|歌)台|之声|主持|(收|回)(听|放)|(第|上|下)[<word>][<word>][<word>](集|季|期|章|话|部)
      - 路况|新闻|故事|笑话|相声|小品|小说|评书|书<end>|有声|播客|(古|首|唐)诗|诗(歌|词)|天气|邮件|录音|留言|冰箱|歌词|课文|英语听力
      - (你|他|她)[的](说|讲|意见|想法|话|声音|解释)|实话|真话|请(听|欣赏)|(购物|待办|我的)清单<end>|意思
    takes: [电影, 相声]
    not: 歌

  of_a_film:
    say: 头|尾
    takes: 头
    not: 子

  # Asked about, told of or refused, outside the title.
  no_request:
    say: 什么<!offer>|谁|哪|怎么|如何|正在|在(播|听|放|唱)|喜欢|爱听|经常|常常|平时|过|别<!other>|不要|不想|不用|不许|甭|没<!have>|会(唱|放)|他|她|获得|有人|可以去|推荐你|建议|值得
    takes: 喜欢
    not: 随便

  offer:
    say: 好听|[<word>][<word>](歌|音乐)
    takes: 好听
    not: 时候

  other:
    say: 的
    takes: 的
    not: 放

  have:
    say: 有<!not_heard>
    takes: 有
    not: 听

  # What may stand before the verb.
  preamble:
    say:
      - <manner>|<time>|从<phrase>(里|中|列表|歌单|音乐|开始)[面]|(用|在)<phrase>(音乐|上|里)
      - (打开|找到|寻找)<phrase>(并且|并)|是时候|是不是|命令|难得|很|好|有点|太|无聊|心情不好|睡不着|烦|累|闷
      - 让|为|给(孩子|宝宝|娃|大家|<relative>+)|有没有|有(什么|啥)|好听
    takes: [从歌单里, 给宝宝]
    not: 周杰伦

  for_later:
    say: 如果|要是|的话|的时候|等<phrase>|(结束|之|以|完|了|歌)后|结束|完这首|待会|等会|一会儿|过会
    takes: 以后
    not: 现在

  # What may follow the title.
  ending:
    say: (给(我|我们|孩子|宝宝)[听|欣赏][听|一下]|来听[听]|听[听|一下|一听]|一下|一会[儿]|[帮我|给我|请][开始]播放[一下]|这首(歌曲|歌|音乐)|可以[吗|不]|行吗|就行|出来|呢|吗|么|不|<pause>)<end>
    takes: 给我听
    not: 晴天

  # What stands between a title and the verb after it.
  before_verb:
    say: (<light_word>|这(首|个)(歌曲|歌)|这歌|按|有|打乱)<end>
    takes: 能不能
    not: 晴天

  before_title:
    say: 有没有|有(什么|啥)|有|<light_word><!short>
    takes: 有没有
    not: 晴天

  short:
    say: <word><end>
    takes: 英
    not: 晴天

  # The parts of what is to be played.

  any_song:
    say: "[的|唱的|里[面][的]][所有|全部|热门|经典|最新|新|好听][的](歌曲|歌儿|歌单|歌|音乐|曲子|曲目|曲|乐曲|乐|播放列表|曲库)[了]<end>|好听的<end>"
    takes: 的经典歌曲
    not: 的晴天

  by:
    say: "{text.artist}({sung}|的)"
    takes: 周杰伦的
    not: 周杰伦

  sung:
    say: 唱的|演唱的
    takes: 唱的
    not: 的

  name:
    say: <surname><word>[<word>]|<text>(乐队|乐团|组合|合唱团)
    takes: [周杰伦, 橡胶乐队]
    not: 挪威

  # In 欢快的歌 these stand where a name would.
  quality:
    say: 我|你|好听|喜欢|欢快|轻快|轻松|放松|安静|舒缓|轻柔|浪漫|伤感|悲伤|开心|快乐|热闹|喜庆|励志|治愈|经典|热门|年|适合|最|比较|一点|火|收藏|睡|别|其他|小孩|孩子|宝宝
    takes: 欢快
    not: 五月天

  album:
    say: 专辑({title}|{text.name})[里[面][的][<text>]]<end>
    takes: 专辑初爱里的歌
    not: 专辑

  label:
    say: 歌曲|歌<pause>|音乐<pause>|[歌]叫
    takes: 歌曲
    not: 歌声

  # 播放一首叫晴天的歌
  called:
    say: "[名|名字|歌名]叫[做|作]{text.song}的[那首](歌曲|歌|音乐|曲子)<end>"
    takes: 叫晴天的歌
    not: 晴天的歌

  # Talk about music, as against a request for it.

  a_song:
    say: <musical>[曲|儿|单]<end>|<title>|<surname><word>[<word>]的|(的|版)<end>
    takes: 周杰伦的
    not: 很好

  refused:
    say: (别|不|不要|不想|不用|没|没有|喜欢|爱|在|会|去|好|很|挺|值得|适合|能够|敢|难)<end>|(他|她)|获得|是
    takes: 不想
    not: 的歌

  remark:
    say: <start>(什么|啥|谁|哪)|怎么样|感觉<!end>|(吗|么)<pause>|(很|挺|真|特别|非常|超级|确实|肯定)(好|不错|棒|厉害)[听][的|了]<end>|知道<!title_goes_on>|是(谁|哪|什么)
    takes: 很好听
    not: 好听的歌

  title_goes_on:
    say: 我|不知道
    takes: 我
    not: 吗

  # Where something is put: 放桌上.
  locative:
    say: (里|上|下|边|面|头|儿|地|间|柜|包|起)[去]<end>|<start>(点|些|一点|一些)
    takes: 上
    not: 果

  # With no verb, these may ask for music: 爵士乐, 周杰伦的歌.
  music_alone:
    say: "[经典|来点]<genre>(乐|音乐|歌曲|歌)|[经典]<style>|[经典](儿|民|红|老|情)歌|<name>的(歌曲|歌)|<phrase>(播放列表|歌单)"
    takes: [轻音乐, 周杰伦的歌]
    not: 音乐

  closing_music:
    say: (<musical>|<genre>|<any_song>)[曲|儿|单|列表|乐]<end>|<title>|(歌曲|专辑)<word>|<start><end>
    takes: 歌曲
    not: 歌我不行
