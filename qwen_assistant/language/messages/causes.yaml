# Why something failed. A message that ends in _plain is for visitors, and names no host, variable, path or setting.

# For anybody, by the kind of failure.
cause_model: {zh: 模型暂时不可用。, en: The model is not available just now.}
cause_query_too_costly: {zh: 查询超出了数据库的限制，请缩小范围再问。, en: It went past a limit of the database. Try a narrower question.}
cause_query_refused: {zh: 这条查询无法执行。, en: The query could not be run.}
cause_store: {zh: 对话记录暂时无法读取或保存。, en: Conversations cannot be read or saved just now.}
cause_busy: {zh: 现在提问的人太多，请稍后再问。, en: Too many questions are under way. Please ask again shortly.}
cause_usage: {zh: 按现在的问法做不到，请换个说法或期间。, en: It cannot be done as asked. Try another wording or period.}
cause_other: {zh: 出了点问题。, en: Something went wrong.}
cause_quoted: {zh: "{cause}原始信息：{detail}", en: "{cause} Its own message: {detail}"}
cause_settings: {zh: "相关设置：{names}。", en: " Settings to check: {names}."}

# Databases
database_too_old:
  zh: "数据库 {address} 是 {product} {found}，需要 {needed} 或更新的版本。请升级它，或者把数据表导出成文件再导入。"
  en: "The database {address} is {product} {found}, and {needed} or newer is needed. Upgrade it, or export its tables and import the files."
file_in_use:
  zh: "{file} 正被其他程序打开，或者是只读的。请先在那里关闭它，再试一次。"
  en: "{file} is open in another program, or is read-only. Close it there, and try again."

# Replies
model_failed_plain: {zh: "这个问题需要模型。{cause}", en: "This question needs a model. {cause}"}
needs_stronger_model_plain:
  zh: 我无法为这个问题写出可靠的查询，所以不给出数字。可以换个简单的问法。
  en: I cannot write a query for this that I can trust, so I give no figure. Try a simpler wording.
documents_unreachable_plain: {zh: 文档暂时无法查询，请稍后再试。, en: The documents cannot be searched just now. Please try again later.}
add_on_failed_plain: {zh: "工具“{server}”没能给出结果。", en: "The tool “{server}” gave no result."}

# Questions
question_is_empty: {zh: 问题是空的。, en: The question is empty.}
question_over_limit:
  zh: "问题有 {length:,} 个字符，上限是 {limit:,} 个。"
  en: "The question has {length:,} characters; the limit is {limit:,}."
server_stopping: {zh: 服务正在关闭，请稍后再问。, en: "The server is shutting down."}

# Models
model_silent:
  zh: 模型正忙或没有响应，所以这次回答没有用到它（server.patience_seconds）。
  en: "{service} is busy or silent, so the reply went on without it (server.patience_seconds)."
model_silent_plain: {zh: 模型正忙或没有响应，所以这次回答没有用到它。, en: "The model is busy or silent, so the reply went on without it."}
model_not_ready:
  zh: 模型仍在下载或启动，所以这次回答没有用到它。
  en: "{service} is still being downloaded or started, so the reply went on without it."
model_not_ready_plain: {zh: 模型仍在启动，所以这次回答没有用到它。, en: "The model is still starting, so the reply went on without it."}
model_calls_spent:
  zh: "这个问题已达到 {limit:,} 次模型调用的上限（models.max_calls_per_question）。"
  en: "The question reached its limit of {limit:,} model calls (models.max_calls_per_question)."
model_tokens_spent:
  zh: "这个问题已达到 {limit:,} 个 token 的上限（models.max_tokens_per_question）。"
  en: "The question reached its limit of {limit:,} tokens (models.max_tokens_per_question)."
model_spent_plain: {zh: 这个问题已达到模型用量的上限。, en: The question reached its limit on the model's use.}

# Queries
query_out_of_time: {zh: "查询超过了 {seconds:g} 秒的时限，已停止。", en: "The query was stopped at the limit of {seconds:g} s."}
query_out_of_memory: {zh: "查询超过了 {size:,} MB 的内存上限，已停止。", en: "The query was stopped at the memory limit of {size:,} MB."}
query_over_row_limit:
  zh: "结果超过了 {limit:,} 行的上限，请缩小范围。"
  en: "The result has more than the limit of {limit:,} rows. Add a filter or a LIMIT."
query_no_connection: {zh: 数据库的连接都在使用中，请稍后再试。, en: Every connection to the database is busy. Try again shortly.}

# The store
store_damaged:
  zh: "存储 {store} 已损坏，无法使用（{detail}）。它保持原样：请从备份恢复，或把它移走以重新开始。"
  en: "The store {store} cannot be used: {detail}. It is left as it is. Restore it from a backup, or move it away to begin an empty one."
store_unwritable:
  zh: "存储 {store} 无法写入（{detail}）。请检查权限和磁盘空间，或设置 QWEN_ASSISTANT_STORE_URL。"
  en: "The store {store} cannot be written: {detail}. Put that right, or set QWEN_ASSISTANT_STORE_URL."
store_too_new:
  zh: "存储 {store} 的版本是 {version}，而本程序最高只能读取版本 {latest}。"
  en: "The store {store} is of version {version}; this release reads up to version {latest}."

# The chat page
web_waiting: {zh: "等待中：{question}", en: "Waiting: {question}"}
web_token_refused: {zh: 密钥或令牌无效、已过期或已被撤销。, en: "The key or token is wrong, out of date or revoked."}
