# Where a reminder ends in a longer sentence, and several reminders in one.

rules:
  # A new request begins after these, whatever came before.
  firm_joint:
    say: "[<pause>](<aside>|对了)|<pause><?side_question>"
    takes: ，顺便
    not: 然后

  side_question:
    say: "[再][<phrase>](天气|下雨|几点了|星期几|礼拜几|周几|几号)[<phrase>][<pause>]<end>"
    takes: 现在几点了
    not: 买菜

  # After a cue these go on with the errand, unless another reminder follows.
  loose_joint:
    say:
      - "[<pause>](然后|还有<!how_much>|并且|接着)[再]"
      - "[<pause>|之后|后]再<?new_order>|<pause>再"
    takes: [，然后, ，再]
    not: 和

  how_much:
    say: 哪|什么|啥|几|多
    takes: 几
    not: 明天

  new_order:
    say: <verb=create>|<short_verb=create>|加|<summon=remind>
    takes: 定
    not: 叫

  # 定个闹钟把灯关了, but not 定个闹钟把我叫醒.
  order_after_noun:
    say: "[<pause>](再<!summon>|<?disposal>)"
    takes: 再
    not: 响

  disposal:
    say: 把<!us_or_it>
    takes: 把
    not: 把我

  us_or_it:
    say: 我|它|<noun>|时间
    takes: 它
    not: 灯

  # Another request, before the reminder: 关灯定个七点的闹钟.
  other_request:
    say:
      - <start>[请|先](<verb=open>|<verb=off>|关|开<!attending>|播放|放|把<text>(开|关|调|<verb=open>|<verb=off>))|几|怎么样|多少
      - (帮我|给我|麻烦)(送|拿|来|叫个|叫辆|打扫)
    takes: [关, 把灯打开]
    not: 把闹钟

  attending:
    say: 会|车|学|饭|班
    takes: 会
    not: 灯

  # The 提醒 of 关闭限速提醒 is a warning that a car gives.
  switched_feature:
    say: (<verb=open>|<verb=off>)<feature_word><feature_word>+<noun=reminder><!us>
    takes: 关闭限速提醒
    not: 关闭开会的提醒

  feature_word:
    say: <!no_feature><word>
    takes: 限
    not: 的

  no_feature:
    say: 的|个|<pause>|<time>|<repeat>|<length>|<noun>|所有|全部
    takes: 的
    not: 速

  # All that leads up to a second cue: 八点提醒我吃药九点再提醒我开会.
  run_up:
    say: "[<repeat>]<time>+[的时候|左右|以后|之后][再|也|<urging>]<end>"
    takes: "{九点:time}再"
    not: 再

  # Several times for one errand.
  time_list:
    say: <time><further_time>+
    takes: "{七点:time}和{八点:time}"
    not: "{七点:time}"

  further_time:
    say: "[的][一个|一次][,][和|跟|与|及|以及|、|还有|或者|或][每天|一个|再定一个]<time>"
    takes: "和{八点:time}"
    not: 和

  listing:
    say: 和|跟|与|及|、|还有|一个|一次
    takes: 和
    not: ，

  each:
    say: 各|分别|都|(两|三|四|俩)(个|次)
    takes: 分别
    not: 一个

  morning_and_evening:
    say: 早<time>
    takes: "早{晚八点:time}"
    not: "{早八点:time}"

  # Where a reminder begins, after another request.
  own_opening:
    say: "[再][(<verb=create>|<short_verb=create>)[一][个]][<repeat>][<time>+|<length>][的|的时候|左右][再|<urging>]<end>"
    takes: "定个{七点:time}的"
    not: 灯

  ending_one:
    say: <verb=cancel>|<verb=off>|删|<move>
    takes: 取消
    not: 定个
