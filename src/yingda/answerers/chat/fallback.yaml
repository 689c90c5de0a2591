# What is said when nothing has understood a sentence, and there is no reply model.
# The user hears these, so none names a setting or claims an action.

data:
  replies:
    unknown: 抱歉，这个我还不会。
    unanswered: 抱歉，这个问题我还答不上来。
    not_found: 资料里没有找到这个问题的答案。
    near: 你是不是想说{}？
    try: 你可以试试说{}。
    or: 或者
    nod: 好的，有需要再叫我。
    thanked: 不客气。
    negation: 好的，那我不做任何操作。
    story: 嗯，我听着呢。
    not_for_us: 嗯，需要我的时候请叫我。
    numbers: 遇到紧急情况，请先保证安全，再打电话：急救120，报警110，火警119。
  # The first rule that is found anywhere in the sentence gives the reply.
  cannot:
    telephone: 抱歉，我不能打电话，也不能发消息。
    translate: 抱歉，我还不会翻译。
    exchange: 抱歉，我查不了汇率。
    market: 抱歉，我查不了行情和价格。
    news: 抱歉，我查不了新闻和比赛结果。
    tickets: 抱歉，我查不了车次和航班，也不能订票。
    route: 抱歉，我不能导航，也查不了路况。
    order: 抱歉，我不能替你下单、叫车或者付款。
    parcel: 抱歉，我查不了快递。
    find_phone: 抱歉，我没法帮你找手机，也不能让它响铃。
    find_thing: 抱歉，我不知道它放在哪儿。
    video: 抱歉，我不能播放视频。
    recipe: 抱歉，我还不会查菜谱。
    recite: 抱歉，这个我还没学会。
    compose: 抱歉，我还不会写文章，也不会画画。
    move: 抱歉，我不能走动。

rules:
  nod:
    say: <nodding>+
    takes: [嗯, 好的好的, 哦，知道了]
    not: 好贵

  thanking:
    say: "[<nod>][非常|十分|太|真是太|那就](谢谢|多谢|感谢|谢了|谢啦)[你|您][了|啦|啊|呀|哈][啊][<pause>+]"
    takes: 好的，谢谢你
    not: 谢谢用英语怎么说

  nodding:
    say: 哈|嗯|恩|哦|噢|喔|啊|呃|额|好|行|对|是|的|吧|嘞|呀|了|可以|知道|明白|收到|懂|ok|没错|没问题|这样|原来如此|那|我<?knowing>|<pause>
    takes: 嗯
    not: 不

  knowing:
    say: 知道|明白|懂
    takes: 知道
    not: 是

  refusing:
    say: 别(给我|叫|扔|退|换|加|关|开|取消|帮我|再|动|送|订|定|删)|(我|我们|咱|先|就)不(用|要|需要|买|办|退|挂|订|换|充|约)|不(用|必)|不(改签|续|退|补|换|买|办|要|洗|充值|订|约|借)了
    takes: [别取消, 我不退, 不续了]
    not: [别人, 走不动了]

  asks_whom_to_call:
    say: (急救|报警|火警|救护车|消防)[的]电话|(着火|起火|失火|火灾|地震|晕倒|触电|溺水|中毒|煤气泄漏|燃气泄漏|心梗|中风|噎住)[了][的时候|时][该|要|应该](怎么办|咋办|打)
    takes: [火警电话, 着火了怎么办]
    not: 前台电话

  telephone:
    say: (打|拨|回|接|挂|通)[一][个|下|通](电话|视频)|打给|拨打|拨号|<start>(呼叫|联系)|视频通话|(发|回)[一][个|条|封|下](短信|微信|消息|信息|邮件|语音)
    takes: [打个电话, 发条微信]
    not: 电话是多少

  language:
    say: (英|日|韩|法|德|俄|中|西班牙|外)(语|文)|汉语
    takes: 英语
    not: 语文

  translate:
    say: 翻译|<language>[里|中|单词](怎么|咋|如何|是什么|是啥|叫什么)|的<language><end>|译成
    takes: [英语怎么, 翻译]
    not: 英语课

  exchange:
    say: 汇率|美元|美金|欧元|日元|英镑|港币|港元|韩元|泰铢|卢布|澳元|加元|台币|新币
    takes: 美元
    not: 五元

  market:
    say: 股票|股价|股市|大盘|上证|基金|金价|油价|黄金[的]价格|比特币|彩票|双色球
    takes: 股价
    not: 屁股

  news:
    say: 新闻|头条|热搜|资讯|比分|赛程|谁赢了|比赛结果|(发生|有)[了](什么|啥)大事
    takes: 新闻
    not: 新鲜

  tickets:
    say: 高铁|火车票|的火车|(坐|的|趟|有|查|订|买)动车|车次|列车|航班|机票|的飞机|车票|订票
    takes: 高铁
    not: 发票

  route:
    say: 导航|路况|堵车|堵不堵|限行|限号|(坐|乘)(几路|几号线)
    takes: 导航
    not: 马桶堵了

  order:
    say: (点|叫|订)[一][个|份]外卖|(打|叫)[一][个|辆](车|出租车|滴滴|网约车)|(充|交)[点|一下]话费|转账|网购
    takes: [点个外卖, 叫辆车]
    not: 外卖

  parcel:
    say: (快递|包裹)[<phrase>](到哪|到了|什么时候|单号)|查[一下|下][我的](快递|物流)
    takes: 快递到哪
    not: 快递柜

  find_phone:
    say: 找[一下|下|找][我的|我]手机|手机[放|搁][在|去](哪|什么地方)|手机(找不到|找不着|不见|呢)
    takes: [找一下我的手机, 手机在哪]
    not: 手机

  find_thing:
    say: <start>我(的|把)<phrase>(在|放|搁|停|去)[在|到]哪|<phrase>(放|搁)[在|到]哪[儿|里][去]了
    takes: 我的钥匙放哪
    not: 厕所在哪

  video:
    say: (看|放|播放)[一][个|部|集|会儿|会](动画片|电影|电视剧|视频)
    takes: 看动画片
    not: 电影院

  recipe:
    say: 菜谱|食谱|的做法|(怎么|咋)(炒|炖|蒸|煮|烧|腌)|(肉|鱼|蛋|汤|菜|饭|面|虾|排骨|豆腐|鸡|鸡翅|饼)(怎么|咋)做
    takes: 肉怎么做
    not: 作业怎么做

  recite:
    say: <start>[给我|你|我想|我要](讲|背|朗诵|听)[<phrase>](故事|诗|笑话)<end>|<start>[给我](背|背诵|朗诵)[一](首|遍|下)
    takes: 讲个白雪公主的故事
    not: 事故

  compose:
    say: <start>[给我](写|画|编|作)[一](首|篇|封|幅|张|段)
    takes: 写一首
    not: 写字楼

  move:
    say: <start>(往|向)(前|后|左|右)(走|转|退|挪)|<start>(前进|后退|左转|右转|转个圈|跟我走|跟着我)
    takes: 往前走
    not: 往年
