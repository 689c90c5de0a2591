# Lists and memos. A sentence that names a list must have a word of the `lists` trigger.

data:
  titles: {shopping: 购物清单, todo: 待办清单, memo: 备忘录}
  # A request in full, as history and the device are told it.
  sentences:
    ADD: 把{things}加到{list}
    REMOVE: 把{things}从{list}里删掉
    UNDO: 撤销对{list}的修改
  # A reply whose name starts with a list's is for that list alone.
  replies:
    what_to_add: 要往{list}里加什么？
    memo_what_to_add: 要记什么？
    what_to_remove: 要从{list}里删掉什么？
    added: 已把{things}加到{list}。
    memo_added: 记下了：{things}。
    already_there: "{list}里已经有{things}了。"
    memo_already_there: 这条已经记过了。
    too_long: 太长了，没有记下。一条最多{most}个字。
    full: "{list}满了，没有加上。最多{most}项，请先删掉一些。"
    empty: "{list}是空的。"
    has: "{list}里有{count}项：{things}。"
    memo_has: 备忘录里有{count}条：{things}。
    has_many: "{list}里有{count}项，最近的{most}项是：{things}。"
    found: "{list}里有{things}。"
    memo_found: 你让我记过：{things}。
    not_there: "{list}里没有{things}。"
    memo_not_there: 备忘录里没有关于{things}的记录。
    removed: 已从{list}里删掉{things}。
    memo_removed: 已删掉这条备忘：{things}。
    which: 有几项都对得上：{things}。要删哪一项？
    confirm_clear: "{list}里有{count}项，确定要清空吗？"
    cleared: "{list}已清空。"
    restored: 已把{things}{more}放回{list}。
    more: 等
    unchanged: "{list}没有变。"
    too_many_lists: 清单太多了，没有加上。最多{most}个，请先清空一个。
    lists: 你有这些清单：{lists}。
    no_lists: 你还没有清单。可以说“把牛奶加到购物清单”。

rules:
  shopping:
    say: (购物|采购|买菜|杂货|食品杂货|超市|买东西|要买|待买|购买)[的](清单|列表|单子|名单|单)|购物车
    takes: [购物清单, 买菜的单子]
    not: 清单

  todo:
    say: (待办|任务|要做|必做)[事项|的](清单|列表|单子)|待办事项|待办|todo
    takes: 待办清单
    not: 任务

  # Without 清单, these words also mean the reminders.
  agenda:
    say: 待办[事项]<!still_naming>
    takes: 待办事项
    not: 待办清单

  still_naming:
    say: 事项|[的](清单|列表|单子)
    takes: 清单
    not: 里

  memo:
    say: 备忘录|备忘|便签|记事本|笔记<!laptop>|小本本|小本子
    takes: 备忘录
    not: 笔记本

  laptop:
    say: 本
    takes: 本
    not: 里

  # A list that the user has named.
  own:
    say: <letter><letter>[<letter>][<letter>][<letter>][<letter>][的](清单|列表)
    takes: [旅游清单, 想看的列表]
    not: [播放列表, 清空旅游清单, 整理购物清单]

  letter:
    say: <!no_letter><word>
    takes: 旅
    not: 把

  no_letter:
    say:
      - <shopping>|<todo>|<memo>|<emptying>|<taking_off>|<pause>|<creating>|添加|加入|打开|查看|看看|显示|列出|一下|一个|一份|清单|列表
      - 把|将|到|进|从|往|在|给|的|我|你|这|那|个|了|吗|么|啥|哪|有|是|和|所有|全部|当前|以前|之前|新<?list_noun>
      - 播放|音乐|歌|曲|收藏|闹钟|提醒|联系|通讯|好友|频道|电台|节目|播客|设备|邮件
    takes: [删掉, 播放]
    not: 旅

  list_noun:
    say: "[的](清单|列表)"
    takes: 的清单
    not: 年

  creating:
    say: 新建|创建|建立
    takes: 新建
    not: 建材

  # These show that a list is the speaker's, and no shop's or hospital's: 我的旅游清单.
  mine:
    say: <start>(我|咱)
    takes: 我
    not: 费用

  lists:
    say:
      - "[<lead>+][<show>][我|我们|咱们][现在|一共][都|还](有|建了|建过|列了|列过|创建了|创建过)[些](什么|啥|哪些|哪几个|几个|多少个|多少)(清单|列表)[<ending>+]"
      - "[<lead>+]<show>[我][的](所有|全部)[的](清单|列表)[<ending>+]"
    takes: [我有哪些清单, 列出我的所有清单]
    not: 清单里有哪些

  list:
    say: "[我|我们|咱们|咱|咱家|家里|我家][的][那个|这个|那份|这份|整个](<shopping>|<todo>|<memo>|清单|单子|{own})[里面|里边|里头|上面|上边|上头|当中|里|上|中]"
    takes: [我的购物清单里, 清单上]
    not: 歌单

  # It is repeated, so none of its words may be made of others.
  lead:
    say: 请|麻烦|帮我|帮忙|顺便|你|您|给我|替我|我想|我要|我需要|再|先|就|那|还有|然后|另外|现在|能|能不能|可以|<pause>
    takes: 给我
    not: 别

  ending:
    say: 一下|下|去|来|吧|了吧|呗|好了|就行|吗|呢|<pause>
    takes: 一下
    not: 了

  put:
    say: (添加|加入|增加|加|添|放|记录|记|写|列|存|保存|补|补充|塞)[一下|下]
    takes: 添加
    not: 删

  taking_off:
    say: (删除|删|去|移除|移出|划|拿|勾|取消|清除|除|抹|撤)(掉|了|除|去|出去|下来|走)[了]|删除|移除|删|取消
    takes: [删掉, 划了]
    not: 去

  add:
    say:
      - "[<lead>+][在|往|给|向]{list}[<pause>][再|也|还|还要|帮我|给我]<put>[上|入|进|进去|一条|一项|一笔|一样][<pause>+][{text.things}][<ending>+]"
      - "[<lead>+][家里的|家里]{text.things}(没了|没有了|用完了|吃完了|喝完了|快没了|快用完了|不多了)[<pause>][<lead>+][把它]<put>(到|进|入|在|上){list}[<ending>+]"
      - "[<lead>+][家里|冰箱里][快](没有|没){text.things}了[<pause>][<lead>+][把它]<put>(到|进|入|在|上){list}[<ending>+]"
      - "[<lead>+][把|将]{text.things}[也|都|一起|一块][帮我|给我]<put>(到|进|入|在|至|上|进到){list}[<ending>+]"
      - "[<lead>+]<put>[上|入|一条|一项][{text.things}](到|进|至|在){list}[<ending>+]"
      - "[<lead>+]<put>(到|进|入|在){list}[<pause>+]{text.things}"
      - "[<lead>+](<creating>|建|列|写|添加|加|记|做)[一][个|条|份|张][新的|新]{list}[<pause>+][内容是|就写][{text.things}]"
      - "{list}(:|<pause>要买){text.things}"
    takes: [把牛奶加到购物清单, 购物清单里加上鸡蛋, 添加面包到我的购物清单]
    not: 购物清单里有什么

  note_it:
    say: (记|记录|备忘|备注)(一下|下来|下|一笔|一条|个事儿|个事|件事|一件事|个东西|点东西)|记住|记着|记好[了]|记上
    takes: [记一下, 记住]
    not: 记得

  a_purchase:
    say: "[要]买<text>"
    takes: 买鸡蛋
    not: 鸡蛋

  note:
    say:
      - "[<lead>+]<note_it>[啊|哈|呀|哦|喔][<pause>+][{text.things}]"
      - (帮我|给我|替我|你)记<!not_noting>[<pause>]{text.things}
      - "[<lead>+][把]<!pause>{text.things}(<pause>[<lead>+]|[你](帮我|给我|替我))<note_it>[<ending>+]"
      - "[<lead>+]把{text.things}(记下来|记下|记一下|记上)[<ending>+]"
      - "[<lead>+]{a_purchase.things}(记一下|记下来)[<ending>+]"
    takes: [帮我记一下，钥匙在鞋柜里, 车停在B2，帮我记住, 记一下]
    not: 我记住了

  # A question, or something that the assistant cannot see.
  no_note:
    say: (吗|了没|了没有)<end>|这首|请告诉我|提醒我
    takes: [吗, 这首]
    not: 钥匙

  not_noting:
    say: 得|不|住|性|错|忆|账|时|者|的|了|过|一下|下
    takes: 得
    not: 车

  # A note that belongs on the shopping list.
  buying:
    say: "[我|我们|家里][还][要|得|该|需要|记得|别忘了][去]买<!already>{text.things}"
    takes: 要买酱油和醋
    not: 买了酱油

  already:
    say: 了|过|的|好
    takes: 了
    not: 酱

  show:
    say: (查看|查询|检查|列|查|看|念|读|说|报|播报|显示|打开|列出|听|瞅|告诉我)[一][查|看|念|读|说|听|瞅][下|遍|一下|一遍]
    takes: [念一下, 看看]
    not: 删

  what:
    say: "[一共|总共|现在|目前][都|还][是|有|剩|剩下|写了|写着|记了|记着|列了|加了|存了|要买|需要买|记过][些|点](什么|啥|哪些|几样|几项|几条|几个|多少)[东西|内容|事|事儿|事情|项|条][没买|要买|没做|要做][的][了][呢]"
    takes: [都有什么, 还剩啥]
    not: 有牛奶

  read:
    say:
      - "[<lead>+][<show>][给我]{list}[的](<what>|有东西吗|是空的吗|[的](内容|东西)[<what>])[<ending>+]"
      - "[<lead>+]<show>[所有|全部][的]{list}[<ending>+]"
      - "[<lead>+][把]{list}[的内容|的东西][给我]<show>[出来|给我听|给我|给我看]<ending>*"
      - "[<lead>+][<show>][我][都|还]有(什么|啥|哪些|几条|几个|多少){list}[<ending>+]"
      - "{list}[呢]"
      - "[<show>][我|我们|咱们][今天|去超市|这次][都|还][有什么|有啥]{to_buy.list}[呢]"
      - "[<show>]{noted.list}[呢]"
    takes: [购物清单里有什么, 念一下购物清单, 我还要买什么, 我让你记了什么]
    not: 购物清单里加上鸡蛋

  to_buy:
    say: (要|需要|得)买[些|点](什么|啥|哪些)[东西]|[东西](没买|要买)[的][吗]
    takes: 要买什么
    not: 买什么好

  noted:
    say: "[我|你][之前|刚才|以前][都](让你|叫你|帮我|给我)[都](记|记录)(了|过|的|下了)[都][是|有][些](什么|啥|哪些)[东西|事|事儿|事情]|(我|你)[都](记了|记过)[些](什么|啥|哪些)"
    takes: 我让你记了什么
    not: 你记得什么

  find:
    say:
      - "[<lead>+][<show>]{list}[还](有没有|是不是有|是否有|记没记|加没加)[关于]{phrase.things}[的记录|的][<ending>+]"
      - "[<lead>+][<show>]{list}[还](有|记了|写了|加了)[关于]{phrase.things}[的记录|的][了](吗|么|没|没有)"
      - "[<lead>+]{phrase.things}(在不在|在|加到|加进){list}[了](吗|么|没|没有)|[<lead>+]{phrase.things}在不在{list}"
      - "[<lead>+][在|从]{list}(找|查|搜|搜索|查找)[一下|下|找|查][关于]{phrase.things}[的记录|的]"
      - "[<lead>+](找|查|搜|看)[一下|下|找|查|看]关于{phrase.things}的{list}"
    takes: [购物清单里有牛奶吗, 鸡蛋在不在清单上]
    not: 购物清单

  remove:
    say:
      - "[<lead>+]{text.things}[已经|我]<got>[<pause>][<lead>+][把它]从{list}<taking_off>[<ending>+]"
      - "[<lead>+][把|将]{text.things}[也|都](从|在){list}[给我|帮我|都]<taking_off>[<ending>+]"
      - "[<lead>+][把|将]{list}[的|关于]{text.things}[的][那条|那项|那个|这条][也|都][给我|帮我](<taking_off>|不要了|<got>|<finished>)[<ending>+]"
      - "[<lead>+](完成|做完|办完|买到|买好)[了]{list}[的]{text.things}[了][<ending>+]"
      - "[<lead>+][把|将]{list}[的]{text.things}(标记|标|设|设置)(为|成)[已](完成|买|购买)[<ending>+]"
      - "[<lead>+][从|在]{list}<taking_off>[{text.things}][<ending>+]"
      - "[<lead>+]<taking_off>{list}[的|关于]{text.things}[的][那条|那项|那个|这条][<ending>+]"
      - "[<lead>+]<taking_off>[关于]{text.things}[的][那条|这条|那个]{memo.list}[<ending>+]"
      - "[<lead>+]把[关于]{text.things}[的][那条|这条|那个]{memo.list}[给我|帮我]<taking_off>[<ending>+]"
    takes: [把鸡蛋从购物清单里删掉, 删除购物清单里的牛奶, 删掉钥匙那条备忘]
    not: 删除购物清单

  everything:
    say: "[的](所有|全部|一切)[的][东西|内容|项目|记录]|[的](东西|内容)"
    takes: 的所有东西
    not: 的牛奶

  emptying:
    say: (清空|清除|清掉|清理|清了|清零|清干净|删光|重置)[掉|了]
    takes: 清空
    not: 清单

  clear:
    say:
      - "[<lead>+](<emptying>|<taking_off>)[一下][所有|全部][的]{list}[<everything>][<ending>+]"
      - "[<lead>+][把|将][所有|全部][的]{list}[<everything>][全|都|全都|全部|统统][给我|帮我|给](<emptying>|<taking_off>|不要了|买完了|买齐了)[<ending>+]"
    takes: [清空购物清单, 把备忘录全删了]
    not: 删除购物清单里的牛奶

  # Things

  between_things:
    say: "[<pause>](和|跟|与|以及|还有|还要|再加上|再加|再来|加上|外加)<!in_a_name>|(,|、|;|。)"
    takes: [和, 、]
    not: 的

  # On a list of one's own, an entry may be a title: 战争与和平.
  one_title:
    say: 与|《
    takes: 与
    not: 和

  in_a_name:
    say: 牛[<pause>]<end>|田|面机
    takes: 田
    not: 牛奶

  before_thing:
    say: "[再|还|也][要|得]买[点儿|点|些|一些|一点|个]|一些|一点儿|一点|点儿|些|个|点<!snack>"
    takes: [买点, 一些]
    not: 两斤

  snack:
    say: 心|读|火
    takes: 心
    not: 盐

  amount:
    say: <numeral>+(公斤|斤|克|升|个|瓶|盒|包|袋|箱|桶|罐|条|根|把|块|只|支|双|卷|提|打|颗|棵|头|串|件|本|节|张|片|听|板)[半]
    takes: [两斤, 12个]
    not: 三文

  numeral:
    say: 0|1|2|3|4|5|6|7|8|9|一|二|两|三|四|五|六|七|八|九|十|百|半|几
    takes: 两
    not: 斤

  # The user has yet to say which.
  something:
    say: "[一|几][点|点儿|些|个|样|条|件|项|这个|那个](东西|事|事儿|事情|内容|项目)|这个|那个|它|这|那|这些"
    takes: 点东西
    not: 牛奶

  no_thing:
    say: 了|了吗|了没|了没有|没有|吗|我|什么|啥|<end>
    takes: 了吗
    not: 牛奶

  not_goods:
    say: 什么|啥|怎么|哪|谁|多少|多久|几点|吗|呢|分钟|小时|闹钟|提醒|打开|关闭|关掉|播放|了<end>|<start>(我|你|他|她)<!relative>|<start>[一]<numeral>*[个|次|遍|首|下|点]<end>|笑话|故事|问题
    takes: 分钟
    not: 牛奶

  refusing:
    say: <start>[我|你|先|千万](<refusal>|不|没|怎么|如何|为什么|谁|是不是|已经|刚)
    takes: 不要
    not: 不粘锅子

  by_place:
    say: 第{phrase.place}(个|条|项|样)|(最后|刚才|刚刚|最新|上)[的|那|记的|加的][一|那][个|条|项|样]
    takes: [第二条, 最后一个]
    not: 第一

  # Words that a memo need not have to be about something.
  slight:
    say: 我们|我家|咱家|家里|我|咱|的|那个|那把|那张|那本|那条|那|这个|这|把|关于|号码|号<end>
    takes: 的
    not: 钥匙

  # Sentences that name no list

  got:
    say: 买(好|到|完|过|回来)了|买了|不用买了|不买了|不要买了|别买了|不需要买了
    takes: 买好了
    not: 买

  finished:
    say: "[我](已经|已)(<got>|买|完成[了]|(做|办)(完|好)了)|完成[了]|(做|办)(完|好)了|搞定了"
    takes: [已买, 做完了]
    not: 没做完

  bought:
    say:
      - "[我]{text.things}[我][都][已经|刚|刚刚|先]<got>[<pause>][<lead>+][把它][<taking_off>]"
      - "[我][已经|刚|刚刚](买了|买好了|买到了|买好|买到|不用买|不买|别买){text.things}[了]"
    takes: [牛奶买好了, 不用买鸡蛋了]
    not: 我要买牛奶

  add_more:
    say:
      - "[对了|哦|那](还有|还要买|还得买|还要|再买|再加上|再加|再添|再记上|再来|加上|另外还有|另外|以及|和|顺便买|加){text.things}"
      - "[再][把]{text.things}也(加上|加进去|记上|写上|添上|要|要买|买|来点|加一下)"
      - "[再]把{text.things}(加上|加进去|记上|写上|添上)"
    takes: [还有鸡蛋, 面包也加上]
    not: 鸡蛋

  remove_more:
    say:
      - "[<lead>+][把]{text.things}[的][那条|那个|那项][也|都][给我|帮我](<taking_off>|不要了)[<ending>+]"
      - "[<lead>+](<taking_off>|不要){text.things}[那条|那个|那项][了][<ending>+]"
    takes: [把牛奶删掉, 去掉第二个]
    not: 牛奶

  read_it:
    say: "[那][现在][里面|上面|里边]<what>|[<lead>+](念|读|报)[一][念|读][下|遍][给我听]"
    takes: [现在都有什么, 念一遍]
    not: 有牛奶吗

  clear_it:
    say: "[<lead>+][把它|把它们][全|都|全都|全部]<emptying>[<ending>+]|[<lead>+](全|都|全都|全部)(<taking_off>|不要了|买完了|买好了|买齐了)[<ending>+]"
    takes: [清空, 都删了]
    not: 删了

  remember:
    say: "[你][还](记得|记不记得|知道|知不知道)|[<lead>+]<show>|我忘了|[我][之前|上次|刚才](让你|叫你)记[的|过的]"
    takes: 你还记得
    not: 记住

  asks_where:
    say:
      - "[<remember>][<pause>][我][把]{phrase.subject}[被我|让我|我][给][是][放|搁|停|藏|收|存|摆|塞|挂|落][在|到][了](哪|什么地方|啥地方|什么位置)[里|儿|个地方|个位置|一层|层][去][了|的][呢|吗]"
      - "[<remember>][<pause>]{phrase.subject}(去哪[儿|里]了|哪[儿|里]去了|呢|的位置|找不到了|找不着了)"
    takes: [我的钥匙放哪了, 我把车停在哪里了]
    not: 钥匙

  tells_where:
    say: 在|放|搁|停|藏|里|上|下|位
    takes: 在
    not: 是

  asks_how_many:
    say: "[<remember>][<pause>]{phrase.subject}[是|有|在|穿](多少|几|什么时候|啥时候|哪天|多大)[号|点|月几号|钱|码|楼|度][了|的][呢|吗]"
    takes: wifi密码是多少
    not: 密码

  tells_how_many:
    say: <numeral>|是
    takes: "8"
    not: 在

  asks_what:
    say:
      - "[<remember>][<pause>]{phrase.subject}(是|叫|对|借给|给)[了](什么|啥|谁|哪个)[名字|过敏][了|的][呢|吗]"
      - "[你][还](记得|记不记得){phrase.subject}[吗]"
    takes: [王老师叫什么, 你还记得我的车位吗]
    not: 王老师

  tells_what:
    say: 是|叫|对|借|给|在|<numeral>
    takes: 是
    not: 吃
