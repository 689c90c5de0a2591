# Questions about the weather: a topic, and perhaps a place and a time, in any order.
#
# Other words may stand beside them (明天去爬山会下雨吗) only if something ties the sentence to a forecast.

given: time place

data:
  # Each topic with its `subfocus`. Of several in one sentence, the earliest here decides.
  topics:
    air: 空气质量
    ultraviolet: 紫外线
    sunrise: 日出日落
    humidity: 湿度
    snow: 雪
    rain: 雨
    wind: 风
    clothes: 穿衣
    temperature: 温度
    sky: 天气
    outing: 天气

rules:
  topic:
    say: "{air}|{ultraviolet}|{sunrise}|{humidity}|{snow}|{rain}|{wind}|{clothes}|{temperature}|{sky}|{outing}"
    takes: 下雨
    not: 雨果

  air:
    say: 空气<!other_air>[质量]|雾霾|有霾|pm2[.5]|污染指数|戴[不戴]口罩
    takes: 空气质量
    not: 空气炸锅

  other_air:
    say: 湿|净|炸|开关|循环|清新剂
    takes: 湿
    not: 好

  ultraviolet:
    say: 紫外线|[涂|擦|抹]防晒[霜|露]|晒不晒|(会|很|太)晒<!a_washing>|[戴|带][着](太阳镜|墨镜)
    takes: 涂防晒霜
    not: 晒被子

  a_washing:
    say: 被|衣|黑|干|图
    takes: 被
    not: 吗

  sunrise:
    say: 日出|日落|太阳[几点|什么时候](下山|落山|升起)|天(黑|亮)
    takes: 日落
    not: 太阳

  humidity:
    say: "[空气|相对]湿度|潮湿|潮不潮|干燥|回南天"
    takes: 空气湿度
    not: 湿疹

  snow:
    say: (下不下|下|有没有|有|降|场)[大|小|中|暴|雨夹]雪[量]|(大|小|暴|雨夹)雪|雪(天|大|多厚|停|快停|下)|暴风雪|积雪|(铲|扫)雪
    takes: [下不下雪, 大雪]
    not: 雪碧

  rain:
    say:
      - (下不下|下|落|有没有|有|没有|没|降|场)[特大|大|小|中|暴|阵|雷阵|雷|毛毛][暴]雨[量]|(大|小|暴|阵|雷|梅)雨|降水[量]
      - 雨(天|量|水|大|小|停|还|下|快停|[什么|啥]时候|几点)|[下|有]冰雹|打雷|暴风雨|雷暴|(要不要|用不用|该|得)收(衣服|被子)
      - (带不带|带|打|拿|用|要)[着|上][把|个][雨]伞|[穿|带|件]雨(衣|鞋|靴|伞|具)
    takes: [落雨, 带把伞]
    not: 雨果

  wind:
    say: (刮|有没有|有|起|大|台|几级|啥|什么)[大|台]风<!other_wind>|[偏](东|南|西|北)风|风(力|向|速|大|多大|小|天)|沙尘[暴]|龙卷风|飓风
    takes: [刮大风, 风大]
    not: 有风扇

  other_wind:
    say: 扇|格|险|景|味|采|水|俗|范|度|情|筝|光
    takes: 扇
    not: 吗

  clothes:
    say:
      - 穿衣|(加|添|减)[件|点]衣[服]|穿[点|件|些](什么|啥|多少|多厚|几件|几层)|(多|少)穿|穿[太](厚|薄|多|少)|几层衣服
      - (穿|带|戴|加|件)[着|上|不着][个|件|条|双|些|点][厚实|厚|薄|保暖|冬季|冬天][的]<garment>
    takes: [穿什么, 带件厚外套]
    not: 穿越

  garment:
    say: 长袖|短袖|半袖|羽绒服|毛衣|外套|大衣|风衣|夹克|秋衣|秋裤|毛裤|棉衣|棉袄|棉裤|裙子|短裤|凉鞋|靴子|雪地靴|手套|围巾|帽子|衣服|衣裳|衬衫|卫衣|t恤
    takes: 秋裤
    not: 书包

  temperature:
    say:
      - "[最](高|低)温[度]|气温|温度|温差|(多少|几|好多)[摄氏]度<!other_degree>|降温|升温|回暖|零下|最(高|低)[是|有]多少<end>|寒潮|冷空气|热浪|(有|下|降|起|结)霜|霜冻"
      - (冷不冷|热不热|凉不凉|冻不冻|暖和|温暖|寒冷|炎热|凉爽|凉快|中暑|闷热|结冰|上冻)|(会|很|太|多|更|最|变|要|挺|点|天)(冷|热)<!other_heat>
      - (冷|热)(吗|么|不|嘛|吧|还是)
    takes: [多少度, 冷不冷, 天冷]
    not: 几度电

  other_degree:
    say: 电|酒
    takes: 电
    not: 啊

  other_heat:
    say: 门|闹|情|心|点|爱|播|烈|销|血|卖|衷|线|水|饭|菜|一下|漠|静|清|淡|酷|场|笑话|知识|饮
    takes: 门
    not: 吗

  sky:
    say:
      - 天气|气象|预报|能见度|天[儿|空|色][是](咋样|怎么样|怎样|如何|好不好|好|晴朗|晴|阴[沉沉]|暖和|温暖)
      - 晴朗|晴空|晴天|阴天|阴沉|(能|会|放|转)晴|(有|起|大|下|这)雾|多云|(出|有|有没有)太阳<!other_sun>|看(到|见|得到|得见)星星|(啥|什么)天[儿]<end>
    takes: [天咋样, 出太阳]
    not: 天空

  other_sun:
    say: 能|镜|系|伞
    takes: 能
    not: 吗

  # What one does only in good weather.
  outing:
    say:
      - (适合|适宜|宜|能|可以|好)[不适合|不能][去|出去](洗车|晒被子|晒衣服|晾衣服|晾被子|晨练|跑步|爬山|钓鱼|出门|出行|出游|出海|野餐|露营|放风筝|户外运动|海边|海滩|烧烤|骑车|骑行|徒步|散步|遛弯|遛狗|划船|滑雪|踢球|郊游|踏青)
      - 气候|(外面|外边|外头)(怎么样|咋样|如何)
    takes: 适合洗车
    not: 洗车

  # These are about the weather wherever they stand, and are a question even when they stand alone.
  plain_topic:
    say: 天气|气温|空气质量|紫外线|穿衣指数|降水|降雨|降雪|预报|室外温度
    takes: 气温
    not: 温度

  heading:
    say: <plain_topic>[量|预报|情况|状况|状态|详情|报告|指数|变化|<time>|<pause>][<pause>]<end>
    takes: 天气情况
    not: 天气真好

  questioning:
    say:
      - <whether>|<tell>|呢|?|怎|咋|如何|多少|好多|多(大|高|冷|热|厚|暖)|几|啥|什么|哪天|(播放|打开)[<phrase>]<plain_topic>|播放<phrase>情况|我[<time>](该|需要)|强不强|要不要|用不用|需不需要
      - 会不会|能不能|能否|下不下|带不带|戴不戴|冷不冷|热不热|凉不凉|冻不冻|潮不潮|晒不晒|大不大|好不好|高不高|适不适|该不该|不了<end>
    takes: 会不会
    not: 真好

  # With none of these, a bare 明天下雨 is taken for a question, as speech has no question mark.
  comment:
    say: 真|好|太|很|挺|极|了|点|死|不错|正在|得|别|记得|要|会|将|你|又
    takes: 真
    not: 下雨

  # What ties a sentence to a forecast, besides a time.
  of_the_forecast:
    say: <outdoors>|近<word><word>[<word>]|现在|目前|当前|最近|近期|出门|出去|(这|那)(几|两)(天|日)|待会|等会|一会|这会|稍后|正在|接下来|未来|今后|白天|天(冷|热)
    takes: 待会
    not: 历来

  outdoors:
    say: 天气|气温|预报|外(面|边|头)|(室|户)外
    takes: 外头
    not: 里头

  # 天冷吗 is not about a room.
  of_the_sky:
    say: 天|雾|霾|口罩|降温|出门
    takes: 天
    not: 屋

  will_it:
    say: (会|要|该|得|用|能|可以|必要)[不<word>|因为](下|刮|带|拿|穿|戴|涂|擦|有)
    takes: 会不会下
    not: 下

  # What may stand around the topic.
  idle:
    say:
      - <tell>|<emphasis>|<whether>|<of_the_forecast>|[循环|继续]播放|打开|良好|比较|较|(东|南|西|北)(边|部|方)|跟
      - 什么时候|啥时候|怎么样|怎样|咋样|如何|什么样[子]|什么|啥|哪天|几点|几级|多少|多(大|高|久|厚)|时间
      - 情况|状况|状态|详情|指数|质量|等级|强度|水平|变化|概率|几率|可能[性]|预计|预测|预警|警报|最新|实时|厚度|摄氏|度数|左右|超过|以上|以下
      - 需不需要|需要|有必要|适合|适宜|合适|严重|厉害|觉得|看起来|好像|持续|出现|下次|衣服|衣裳
      - (这|那)(边|里|儿)|当地|本地|附近|[所在]地区|市区|家里|上班|上学|下班|放学|回家|路上
      - 会|不|没|有|该|用|在|很|太|真|挺|偏|大|小|强|高|低|好|多|度|级|停|下|天|快|又|着|都
    takes: [怎么样, 那边]
    not: 月球

  # Indoors and appliances are the home's. Songs, lessons and stories are no questions about today.
  not_ours:
    say:
      - 室内<!outside>|屋|房间|客厅|餐厅|卧室|书房|厨房|车里|车内|空调|烤箱|水箱|冰箱|热水|暖气|暖风|地暖|净化器|加湿器|水温|体温|油温
      - 家里[现在][的](温度|湿度|空气|多少|几度|冷|热)|(设|调)(置|定|到|成|为|高|低)|打开<!a_forecast>|关(闭|掉|上)|开(开|启)
      - 歌|曲|音乐|电(影|视|台)|剧|视频|广播|一首|(想|要)听|收(看|听)|邮件|短信|微信|提醒|闹钟|《|小说
      - 为什么|为啥|原理|形成|英(语|文)|翻译|什么是|意思|作文|诗|造句|怎么(写|读|说|办|了|回事)|谁|哪[一]年|历史|定义|气象局
      - (冬|夏|春|秋)(天|季)<!garment>|年平均|(沸|熔)点|等于|华氏<phrase>摄氏|摄氏<phrase>华氏|发烧|取暖
    takes: [空调, 为什么, 收看]
    not: 外面

  outside:
    say: 外
    takes: 外
    not: 温

  a_forecast:
    say: "[<phrase>]天气"
    takes: 汕头的天气
    not: 灯

  # 大雪 and 雨水 are solar terms too, but only when their date is asked.
  asks_a_date:
    say: 哪[一]天<!will>|节气|几(月|号)|(周|期|拜)几
    takes: 几号
    not: 几度

  will:
    say: 会|下|有
    takes: 会
    not: 是

  # A place that is not in the table stands where one would: the 浏阳 of 浏阳明天的天气.

  before_place:
    say: <tell>|<time>|<pause>|播放|打开|现在|那|的|我|你
    takes: 查一下
    not: 浏阳

  named_place:
    say: "{phrase.name}[(那|这)(边|里|儿)][的][<time>|现在|最近][的][会不会|有没有|是不是|会|是|要|在][什么]<end>"
    takes: "浏阳{明天:time}的"
    not: ，

  ranked:
    say: <unknown>+(市|县|区|州|旗|盟|镇)
    takes: 乌有县
    not: 县

  no_place:
    say: 城市|市区|地区|这|那|哪|本|当|我|你|家乡|老家|南方|北方|平均|体感|昼夜|空气|每|一|七日|约会|今|明|去
    takes: 老家
    not: 浏阳

  # The reply to 要查哪个城市.
  city_reply:
    say: "[我][们][就][是|在|住在|查|要查|看|要]{phrase.name}[这边|这里|这儿][的][天气]"
    takes: 我在北京
    not: ，
