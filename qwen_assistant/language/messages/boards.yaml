# Pins
board_full: {zh: "一个看板最多放 {limit} 项。请先移除一项。", en: "A board holds at most {limit} pins. Remove one first."}
pin_gone: {zh: 这一项已经不在看板上了。, en: That pin is no longer on the board.}
pin_title_blank: {zh: 标题不能为空。, en: A title cannot be blank.}
pin_nothing: {zh: 这个回答没有可以重新计算的数字。, en: This answer has no figures that can be worked out again.}
pin_needs_model:
  zh: 不用模型无法再次得出这个回答。请用一个完整的问题单独问一次，再固定。
  en: This answer cannot be worked out again without a model. Ask for it alone, in one whole question, and pin that.
approval_unnamed:
  zh: 从问题里读不出这些日期，所以它们无法随时间变化。想让它变化，请在问题里写明期间，如“上周”。
  en: Its days cannot be read from the question, so they cannot move with the calendar. For that, ask with a period such as “last week”.
approval_follow_up:
  zh: 这个追问的日期无法随时间变化。
  en: The days of this follow-up cannot move with the calendar.
pin_previous_period: {zh: 前一期, en: the period before}
pin_last_year_period: {zh: 去年同期, en: a year earlier}
pin_fixed_days: {zh: "固定日期：{days}。这一项不随时间变化。", en: "Fixed days: {days}. This pin does not move with the calendar."}
pin_period_unread: {zh: 它的问题在今天读不出期间。, en: Its question names no period that exists today.}
pin_outdated:
  zh: 它的查询已无法运行：用到的表或列不在了、变了，或者这个角色看不到。
  en: "Its query no longer runs: a table or column that it uses is gone, has changed, or is hidden from this role."
pin_failed: {zh: 出现了意外的错误，原因见日志。, en: It met an unexpected error. The log has the cause.}
pin_evidence: {zh: 依据与 SQL, en: Evidence and SQL}
pin_broken: {zh: "暂无数字：{cause}", en: "No figures: {cause}"}
pin_owner_only: {zh: 只有负责人可以这样做。, en: Only the owner may do this.}
pin_not_for_role:
  zh: "角色 {role} 看不到这一项的数字：它用到了该角色不能看的内容，或者该角色没有这些行。"
  en: "The role {role} gets no figures from this pin: it names something that the role may not see, or the role has no such rows."

# Thresholds
threshold_above: {zh: "{name}高于 {limit}", en: "{name} above {limit}"}
threshold_below: {zh: "{name}低于 {limit}", en: "{name} below {limit}"}
threshold_crossed: {zh: "已越过阈值：{threshold}。", en: "The threshold is crossed: {threshold}."}
threshold_summary: {zh: "{crossed}{rows}。", en: "{crossed} {rows}."}
threshold_row: {zh: "{name}：{figure}", en: "{name}: {figure}"}
threshold_more_rows: {zh: "另有 {count} 行", en: "and {count} more"}
threshold_not_a_number: {zh: 阈值须为数字，如 12000 或 0.5。, en: "A threshold must be a number, such as 12000 or 0.5."}
threshold_no_figure: {zh: 这一项现在没有可设阈值的数字。, en: This pin has no figure to set a threshold on just now.}
threshold_too_many_rows:
  zh: "阈值最多检查 {limit} 行，这一项更多。请固定一个范围更小的问题。"
  en: "A threshold watches at most {limit} rows, and this pin has more. Pin a narrower question."
threshold_period_running:
  zh: 它的期间还没结束，数字总会先偏低。“低于”请用在已结束的期间上，如“昨天”或“上周”。
  en: Its period is not over, so its figures always start low. Set “below” on a period that is over, such as yesterday or last week.

# The briefing
brief_title_day: {zh: "{name}日报：{days}", en: "{name}: daily briefing, {days}"}
brief_title_week: {zh: "{name}周报：{days}", en: "{name}: weekly briefing, {days}"}
brief_title_month: {zh: "{name}月报：{days}", en: "{name}: monthly briefing, {days}"}
brief_title_stale: {zh: （数据未更新）, en: " (the data is stale)"}
brief_alert_title: {zh: "{name}提醒：{pin}", en: "{name}: alert on “{pin}”"}
brief_stale:
  zh: "数据未更新：{tables}只到{day}。此后的日子是没有数据，不是下降。"
  en: "The data is stale: the last day in {tables} is {day}. The days since are missing, which is not a fall."
brief_stale_instead:
  zh: "本期没有数据，所以概览和异常部分改用最近有数据的一期：{days}。"
  en: "With no data for this period, the overview and what is odd are of the latest that has any: {days}."
brief_overview: {zh: 概览, en: Overview}
brief_pins: {zh: 看板, en: Pins}
brief_odd: {zh: 异常与变化, en: "What is odd, and why"}
brief_anomalies: {zh: 异常的日子, en: Odd days}
brief_change: {zh: 变化出在哪里, en: Where it changed}
brief_change_of: {zh: "{name}的变化出在哪里", en: "Where {name} changed"}
brief_nothing_else_odd: {zh: 除上述变化外，没有别的异常。, en: "Apart from the change above, no day stands out."}
brief_see_below: {zh: "见下文“{title}”。", en: "See “{title}”, below."}
brief_forecast: {zh: 预测, en: Forecast}
brief_sql: {zh: 所用的 SQL, en: The SQL behind it}
brief_nothing: {zh: 这个项目还没有表格，看板上也没有内容。, en: This project has no tables and no pins yet.}
brief_plain_heading: {zh: "【{title}】", en: "== {title} =="}
brief_footer:
  zh: "{day}按角色 {role} 可见的数据算出，未使用语言模型。"
  en: "Worked out on {day} from what the role {role} may see, with no language model."
brief_kind_day: {zh: "日报 {start}", en: "Daily briefing for {start}"}
brief_kind_week: {zh: "周报 {start} 起", en: "Weekly briefing from {start}"}
brief_kind_month: {zh: "月报 {start} 起", en: "Monthly briefing from {start}"}
brief_kind_alert: {zh: "阈值提醒 {start}", en: "Threshold alert for {start}"}

# The Board page
web_page_board: {zh: 看板, en: Board}
web_board_help: {zh: 固定的回答，每次打开都重新计算。你固定的只有你能看到。, en: "Pinned answers, worked out afresh each time. Only you see the ones that you pin."}
web_board_help_owner:
  zh: 固定的回答，每次打开都重新计算。与你同角色的人都能看到，简报里也有。
  en: Pinned answers, worked out afresh each time. Everyone in your role sees them, and they go into its briefings.
web_board_empty: {zh: 看板还是空的。在对话里点回答下面的“固定到看板”。, en: "The board is empty. In the chat, press Pin under an answer."}
web_board_empty_starters:
  zh: 看板还是空的。在对话里点回答下面的“固定到看板”，或者从这些开始：
  en: "The board is empty. In the chat, press Pin under an answer, or start with these:"
web_board_unchanged: {zh: 这项改动没有保存, en: That change was not made}
web_briefing_day: {zh: 日报, en: Daily briefing}
web_briefing_week: {zh: 周报, en: Weekly briefing}
web_briefing_month: {zh: 月报, en: Monthly briefing}
web_pin: {zh: 固定到看板, en: Pin}
web_pin_all: {zh: 全部固定, en: Pin them all}
web_pinned: {zh: 已固定到看板。, en: Pinned to the board.}
web_not_pinned: {zh: 没有固定, en: Not pinned}
web_pin_for_days: {zh: "只固定{days}", en: "Pin it for {days} only"}
web_pin_no_figures: {zh: 暂无数字, en: No figures}
web_pin_up: {zh: 上移, en: Move up}
web_pin_down: {zh: 下移, en: Move down}
web_pin_edit: {zh: 编辑, en: Edit}
web_pin_title: {zh: 标题, en: Title}
web_pin_save: {zh: 保存, en: Save}
web_pin_remove: {zh: 从看板移除, en: Remove from the board}
web_pin_roles: {zh: 也给这些角色看, en: Also show it to these roles}
web_pin_no_roles: {zh: 无, en: None}
web_pin_roles_help: {zh: 他们会看到标题和 SQL，数字只来自他们能看的行。, en: "They see its title and SQL, with figures from their own rows only."}
web_threshold_column: {zh: 提醒的指标, en: Alert on}
web_threshold_direction: {zh: 条件, en: When it is}
web_threshold_above: {zh: 高于, en: above}
web_threshold_below: {zh: 低于, en: below}
web_threshold_limit: {zh: 阈值, en: Threshold}
web_threshold_help: {zh: 提醒发给这个角色的简报收件方。留空则不提醒。, en: An alert goes to whoever gets this role's briefings. Leave it blank for none.}
web_threshold_help_unsent:
  zh: 越过阈值时看板会标出。要收到提醒，请在 assistant.toml 的 [briefings] 中添加收件方。
  en: The board marks a crossed threshold. To be sent an alert, add a recipient under [briefings] in assistant.toml.
web_threshold_set: {zh: "阈值：{threshold}", en: "Threshold: {threshold}"}

# The Status page
web_deliveries: {zh: 简报与提醒, en: Briefings and alerts}
web_recipient: {zh: "{name}：{by}，角色 {role}，{when}", en: "{name}: by {by}, in the role {role}, {when}"}
web_by_email: {zh: 邮件, en: email}
web_by_dingtalk: {zh: 钉钉, en: DingTalk}
web_by_feishu: {zh: 飞书, en: Feishu}
web_by_wecom: {zh: 企业微信, en: WeCom}
web_by_slack: {zh: Slack, en: Slack}
web_every_day: {zh: 每天, en: daily}
web_every_week: {zh: 每周, en: weekly}
web_every_month: {zh: 每月, en: monthly}
web_sent_at: {zh: "{periods} {at} 发送", en: "{periods} at {at}"}
web_sent_by_command: {zh: 由 brief --send 发送, en: whenever brief --send runs}
web_delivery: {zh: 内容, en: What}
web_delivery_time: {zh: 时间, en: When}
web_delivery_sent: {zh: 已发送, en: Sent}
web_delivery_sending: {zh: 正在发送, en: Being sent}
web_delivery_failed: {zh: 失败, en: Failed}
web_delivery_unconfirmed: {zh: 未确认, en: Unconfirmed}
web_delivery_interrupted: {zh: 发送它的进程中途停止了。, en: The process that was sending it stopped.}
web_delivery_problem_failed: {zh: "发给 {name} 的消息失败了", en: "A message to {name} failed"}
web_delivery_problem_unconfirmed:
  zh: "发给 {name} 的消息可能没有全部送达。brief --send --again 可以重发"
  en: "A message to {name} may not have arrived whole. brief --send --again sends it again"
web_delivery_problem_unset: {zh: "无法发送给 {name}", en: "Nothing can be sent to {name}"}
