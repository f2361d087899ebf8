# Why a query is not approved
approval_no_sql: {zh: 这条反馈没有 SQL。, en: It has no SQL.}
approval_thumb_down: {zh: 这条反馈是差评。, en: It is a thumb down.}
approval_no_feedback: {zh: 这条反馈已经不在了。, en: That feedback is no longer there.}
approval_no_database: {zh: 这个项目还没有表格。, en: This project has no database.}
approval_no_question: {zh: 请先写出问题。, en: Write the question first.}
approval_leans:
  zh: 这个问题要靠前面的问题才能看懂。请改成一个完整的问法。
  en: The question leans on an earlier one. Give it a wording that stands alone.
approval_no_table:
  zh: 这条 SQL 没有读取提问者的角色能看的表。每个数字都必须来自表格。
  en: The SQL reads no table that the role may see. Every figure must come from one.
approval_writes: {zh: 只允许读取，而这条语句会改动数据。, en: "Only reading is allowed: the statement would change data."}
approval_too_costly:
  zh: 这条查询超出了时间、内存或行数的限制。请缩小范围。
  en: The query goes past the limit on time, memory or rows. Narrow it.
approval_bad_syntax: {zh: "SQL 在“{name}”附近有语法错误。", en: "The SQL has a syntax error near “{name}”."}
approval_bad_text: {zh: SQL 有语法错误。请检查引号和括号。, en: The SQL has a syntax error. Check its quotes and brackets.}
approval_bad_column:
  zh: "这条查询无法运行：没有“{name}”这一列，或者这个角色看不到它。"
  en: "The query does not run: there is no column “{name}” that the role may see."
approval_bad_table:
  zh: "这条查询无法运行：没有“{name}”这张表，或者这个角色看不到它。"
  en: "The query does not run: there is no table “{name}” that the role may see."
approval_bad_function: {zh: "不允许使用函数 {name}。", en: "The function {name} is not allowed."}
approval_bad_one_query: {zh: 请只写一条 SELECT 查询。, en: "Give one query at a time, and only a SELECT."}
approval_does_not_run: {zh: "这条查询无法运行。数据库的原话：{detail}", en: "The query does not run: {detail}"}
approval_slots_differ:
  zh: "问题里的占位符要和 SQL 里的一致。这条 SQL 需要：{slots}"
  en: "The question must have its SQL's slots: {slots}"
approval_slots_unused:
  zh: 问题里有占位符，SQL 里却没有。{{period}} 对应 $start 和 $end。
  en: The question has slots, and the SQL has none. {{period}} goes with $start and $end.
approval_trial_slots:
  zh: 试运行只会填入 {{period}} 和 {{n}}。其余的在核准时检查。
  en: Only {{period}} and {{n}} are filled for a trial. Approving it checks the rest.
approval_stale_today:
  zh: SQL 里写着提问当天的日期，以后会过时。请改用 current_date。
  en: The SQL holds the day that it was asked on, and would grow stale. Write current_date in its place.
approval_stale_short:
  zh: SQL 的日期没到问题的期间结束就停了，以后会过时。请把首尾两天写成 $start 和 $end。
  en: The SQL stops before the question's period ends, and would grow stale. Write $start and $end for its first and last day.
approval_stale_no_end:
  zh: SQL 没有截止日期，以后的数据也会被算进来。请补上最后一天。
  en: The SQL has no last day, so it would grow stale as later rows are counted. Give it one.
approval_stale_clock:
  zh: SQL 用到了当前时刻，无法固定在那几天。请写出日期。
  en: The SQL reads the time of day, so it would grow stale. Write its dates out.

# Why the owner is asked about a period
approval_other_date:
  zh: "无法确定 SQL 里的日期 {date} 是否随“{words}”变化。"
  en: "It is not clear that the date {date} in the SQL follows from “{words}”."
approval_number:
  zh: "无法确定 SQL 里的数字 {number} 是否随“{words}”变化。"
  en: "It is not clear whether the number {number} in the SQL depends on “{words}”."
approval_label:
  zh: "SQL 里的“{text}”指的是固定的日期，不会随“{words}”变化。"
  en: "“{text}” in the SQL names fixed days, which would not move with “{words}”."
approval_comparison:
  zh: "SQL 还用到了更早的日期，而问题没有说它们是否随“{words}”变化。"
  en: "The SQL also takes earlier days, and the question does not say that they move with “{words}”."
approval_no_dates: {zh: "SQL 里没有“{words}”的日期。", en: "The SQL holds no dates of “{words}”."}
approval_no_end:
  zh: "SQL 只有“{words}”的第一天，没有最后一天。"
  en: "The SQL has the first day of “{words}”, but no last day."
approval_several_periods:
  zh: 问题里有几个期间，它们不会一起变化。
  en: The question names several periods, which do not move together.
approval_holidays:
  zh: "每个期间的节假日都不同，而 SQL 只适用于“{words}”的。{function}(日期列) 适用于任何期间。"
  en: "Each period has its own holidays, and the SQL allows only for those of “{words}”. {function}(date column) holds for any."
approval_clock:
  zh: "SQL 既用了当前时刻，又写了“{words}”的固定日期或天数。"
  en: "The SQL reads the time of day, and also holds fixed parts of “{words}”."
approval_form:
  zh: "SQL 里“{words}”的写法无法换成其他期间。"
  en: "The way in which the SQL writes “{words}” cannot take another period."

# The Review page
web_period_unclear: {zh: 它适用于哪些日期？, en: Which days is it for?}
web_keep_or_edit:
  zh: 可以只为当时那几天核准；也可以在上面修改，让它适用于任何期间，再点“核准”。
  en: Keep it for the days that were asked about, or edit it above to hold for any period and press Approve.
web_edit_only:
  zh: 即使只用于这几天，它以后也会过时。请在上面修改，再点“核准”。
  en: Even for those days alone it would grow stale. Edit it above and press Approve.
web_how_to_slot:
  zh: 把问题里的期间写成 {{period}}；在 SQL 里，第一天写 $start，最后一天写 $end，天数写 $day_count。
  en: Write {{period}} in the question. In the SQL, write $start for its first day, $end for its last, and $day_count for its number of days.
web_keep_days: {zh: "只用于{days}", en: "Keep it for {days} only"}
web_holds_for_any: {zh: 适用于任何期间。, en: It holds for any period.}
web_holds_for_any_past: {zh: 适用于任何已经结束的期间。, en: It holds for any period that is over.}
web_holds_for_day: {zh: 适用于任何一天。, en: It holds for any one day.}
web_holds_for_week: {zh: 适用于任何一整周。, en: It holds for any whole week.}
web_holds_for_month: {zh: 适用于任何一整月。, en: It holds for any whole month.}
web_holds_for_quarter: {zh: 适用于任何一整个季度。, en: It holds for any whole quarter.}
web_holds_for_year: {zh: 适用于任何一整年。, en: It holds for any whole year.}
web_holds_for_words: {zh: "适用于“{words}”，不论哪天问。", en: "It holds for “{words}”, on whichever day that is asked."}
web_holds_for_days: {zh: "只适用于{days}。", en: "It holds for {days} only."}
web_their_reply: {zh: 当时的回答, en: The reply}
web_their_comment: {zh: 提问人的意见, en: Their comment}
web_reply_hidden:
  zh: 回答和意见可能含有你的角色看不到的数字，所以不显示。
  en: The reply and any comment may hold figures that your role cannot see, so they are not shown.

# The chat
web_comment: {zh: 哪里不对？（可不填）, en: What was wrong? (optional)}
web_send_comment: {zh: 发送意见, en: Send comment}
web_comment_kept: {zh: 谢谢，负责人会看到你的意见和这个回答。, en: "Thank you. The owner will see your comment, with this reply."}
