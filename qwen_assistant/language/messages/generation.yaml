# What code says about a generated query. {name} is filled in.

uncertain_lone:
  zh: 这个结果没有得到其他查询的印证，不一定可靠，请核对 SQL。
  en: No other query confirmed this result, so it is uncertain; please check the SQL.
uncertain_disputed:
  zh: 为这个问题写出的查询结果不一致，这个结果不一定可靠，请核对 SQL。
  en: The queries written for this question disagreed, so this result is uncertain; please check the SQL.
uncertain_doubted:
  zh: 这条查询可能与问题不完全相符，结果不一定可靠，请核对 SQL。
  en: The query may not do just what was asked, so this result is uncertain; please check the SQL.
question_too_long:
  zh: 这个问题和它用到的表超出了模型的上下文长度（context_tokens）。
  en: The question and its tables do not fit the model's context (context_tokens).
spending_limit:
  zh: "还没写出可用的查询，就用完了这个问题的额度：{cause}"
  en: "No working query was written in time. {cause}"

chosen_agreed: {zh: "{total} 个候选中有 {votes} 个结果相同。", en: "{votes} of {total} candidates gave this result."}
chosen_lone: {zh: "{total} 个候选中只有这一个给出此结果。", en: "Of {total} candidates, only this one gave this result."}
chosen_empty: {zh: 结果为空，无法用来比较候选。, en: "The result is empty, so it cannot tell candidates apart."}
judge_said: {zh: "评审意见：{reason}", en: " The judge: {reason}"}
judge_not_content: {zh: "评审没有认可任何候选：{reason}", en: " The judge accepted no candidate: {reason}"}

trace_title: {zh: 查询的生成过程, en: How the query was made}
database_down: {zh: "现在连不上数据库，所以查不了。请稍后再试。", en: "The database cannot be reached just now, so I cannot look that up. Please try again shortly."}
