# The web app. Those that stand on a button, a tab or a field are read as Markdown.

web_opening: {zh: 正在打开项目，第一次需要一点时间…, en: Opening the project. The first time takes a moment…}
web_cannot_open: {zh: 项目无法打开, en: The project cannot be opened}
web_ask_the_owner: {zh: 请联系管理员。, en: Please tell the owner.}
web_see_the_log: {zh: 原因已写入日志。, en: The cause is in the log.}
web_failed: {zh: 出错了, en: Something went wrong}
web_project: {zh: 项目, en: Project}
web_my_data: {zh: 我的数据, en: My data}
web_page_chat: {zh: 对话, en: Chat}
web_page_upload: {zh: 上传, en: Upload}
web_page_catalog: {zh: 数据目录, en: Catalog}
web_page_review: {zh: 审核, en: Review}
web_page_status: {zh: 状态, en: Status}
web_delete: {zh: 删除, en: Delete}
web_checking: {zh: 正在检查…, en: Checking…}

web_sign_in: {zh: 登录, en: Sign in}
web_sign_in_help: {zh: 请使用管理员发给你的密钥。, en: Use the key that the owner gave you.}
web_token: {zh: API 密钥或 JWT, en: API key or JWT}
web_sign_in_refused: {zh: 无法登录, en: You are not signed in}
web_signed_in_as: {zh: "{user}（角色：{role}）", en: "{user}, in the role {role}"}
web_sign_out: {zh: 退出登录, en: Sign out}

# Chat
web_promise: {zh: 用中文或英文提问，每个数字都可以追溯到依据。, en: Ask in English or Chinese. Every figure can be traced to its evidence.}
web_invented: {zh: 这是示例项目，数据均为虚构。, en: " This is a sample, and its data is invented."}
web_placeholder: {zh: 输入你的问题, en: Ask a question}
web_mode: {zh: 模式, en: Mode}
web_mode_auto: {zh: 自动, en: Auto}
web_mode_data: {zh: 数据查询模式, en: Data queries}
web_mode_chat: {zh: 自由对话模式, en: Free chat}
web_new_conversation: {zh: 新对话, en: New conversation}
web_really_delete: {zh: 确定删除这个对话, en: Delete it for good}
web_stop: {zh: 停止, en: Stop}
web_stopped: {zh: 已停止。, en: Stopped.}
web_busy: {zh: 模型正忙或仍在启动，请稍后再问。, en: The model is busy or still starting. Please ask again shortly.}
web_not_answered: {zh: "没能回答：{cause}", en: "No reply was made. {cause}"}
web_ask_again: {zh: 再问一次, en: Ask again}
web_model_starting: {zh: 模型正在启动；第一次需要下载约 3 GB。, en: " The model is starting. The first time, it downloads about 3 GB."}
web_show_evidence: {zh: 查看依据, en: Show the evidence}
web_evidence_model: {zh: 依据（回答由模型撰写，已核对）, en: "Evidence (a model wrote the reply, and code checked it)"}
web_evidence_plain: {zh: 依据（回答由程序生成）, en: Evidence (code wrote the reply)}
web_too_many_rows: {zh: "超过 {limit} 行，无法下载。请缩小范围。", en: "More than {limit} rows cannot be downloaded. Narrow the question."}
web_too_much_for_excel: {zh: 行数或单元格长度超出 Excel 的上限，请下载 CSV。, en: Excel cannot hold so many rows or so long a cell. Download the CSV file.}
step_pick_tools: {zh: 正在理解问题…, en: Reading the question…}
step_sql_tool: {zh: 正在查询数据…, en: Querying the tables…}
step_forecast_tool: {zh: 正在预测…, en: Forecasting…}
step_analysis_tool: {zh: 正在分析…, en: Analysing…}
step_other_tool: {zh: "正在调用 {tool}…", en: "Calling {tool}…"}
step_rag_tool: {zh: 正在查找文档…, en: Searching the documents…}
step_weather_tool: {zh: 正在查询天气…, en: Looking up the weather…}
step_chat_tool: {zh: 正在思考…, en: Thinking…}
step_write_reply: {zh: 正在组织回答…, en: Writing the reply…}

# Upload
web_upload_help: {zh: 先预览，确认之后才会改动项目。, en: You see a preview first. Nothing changes until you import.}
web_upload_beside_sample:
  zh: 文件会放进你自己的项目“我的数据”，与示例分开。先预览，确认之后才导入。
  en: Files go to “My data”, a project of your own beside the sample. You see a preview before you import.
web_tab_tables: {zh: 表格, en: Tables}
web_tab_documents: {zh: 文档, en: Documents}
web_choose_tables: {zh: CSV、Excel、JSON、Parquet、DuckDB 或 SQLite 文件, en: "CSV, Excel, JSON, Parquet, DuckDB or SQLite files"}
web_choose_documents: {zh: PDF、Word、Markdown、文本、HTML 或表格文件, en: "PDF, Word, Markdown, text, HTML or spreadsheet files"}
web_too_many_files: {zh: "一次最多上传 {limit} 个文件。", en: "Upload at most {limit} files at a time."}
web_same_name: {zh: "有两个文件都叫 {name}，请去掉一个。", en: "Two files are named {name}. Remove one."}
web_bad_name:
  zh: "请给 {name} 改名：文件名不能以 . 或 ~ 开头，不能含控制字符，最长 200 字节。"
  en: "Rename {name}. A name has at most 200 bytes and no control character, and does not start with . or ~."
web_reading_options: {zh: 读取选项, en: Reading options}
web_automatic: {zh: 自动, en: Automatic}
web_option_repeats: {zh: 表中已有的行也追加, en: Add even the rows that it has already}
web_option_table: {zh: 表名, en: Table name}
web_option_sheet: {zh: 只读这个工作表, en: Only this sheet}
web_option_encoding: {zh: 编码, en: Encoding}
web_option_header_row: {zh: 表头所在行, en: Row of the headings}
web_option_date_order: {zh: 日期顺序, en: Order of dates}
web_option_decimal: {zh: 小数点, en: Decimal mark}
web_option_missing: {zh: 表示空值的词, en: Words for no value}
web_option_totals: {zh: 像是合计的行, en: Rows like totals}
web_option_blanks: {zh: 空白的名称, en: Blank labels}
web_option_layout: {zh: 表格的布局, en: Layout of the sheets}
web_type_text: {zh: 文本, en: text}
web_type_number: {zh: 数字, en: number}
web_type_date: {zh: 日期, en: date}
web_type_moment: {zh: 时间, en: time}
web_type_flag: {zh: 是/否, en: yes or no}
web_will_added: {zh: "{name}：新表，共 {rows} 行。", en: "{name}: a new table. Rows: {rows}."}
web_will_replaced: {zh: "{name}：将替换同名的表，共 {rows} 行。", en: "{name}: will replace the table of that name. Rows: {rows}."}
web_will_appended: {zh: "{name}：将追加 {read} 行，之后共 {rows} 行。", en: "{name}: rows to add: {read}, making {rows}."}
web_done_added: {zh: "已导入 {name}，共 {rows} 行。", en: "Imported {name}. Rows: {rows}."}
web_done_replaced: {zh: "已替换 {name}，共 {rows} 行。", en: "Replaced {name}. Rows: {rows}."}
web_done_appended: {zh: "已向 {name} 追加 {read} 行，共 {rows} 行。", en: "Added to {name}. Rows: {read} more, making {rows}."}
web_inferred_join: {zh: "推断出的关联：{join}", en: "Inferred join: {join}"}
web_standing_filter: {zh: "{table} 中已删除的行不参与回答：{condition}", en: "Deleted rows of {table} are left out of every answer: {condition}"}
web_inferred_totals:
  zh: 合计将按以下规则计算。导入后可在“数据目录”的“合计规则”里逐条修改。
  en: Totals will be made as follows. After the import, you can change each under Catalog, Totals.
web_import: {zh: 导入, en: Import}
web_step_read: {zh: 正在读取文件…, en: Reading the files…}
web_step_describe: {zh: 正在整理数据目录…, en: Drafting the catalog…}
web_step_index: {zh: 正在建立索引…, en: Indexing the values…}
web_not_imported: {zh: 没有导入, en: Not imported}
web_ask_about_it: {zh: 去提问, en: Ask about it}
web_document_new: {zh: "{name}：共 {count} 段。", en: "{name}. Passages: {count}."}
web_document_replaces: {zh: "{name}：将替换同名的文档，共 {count} 段。", en: "{name} will replace the document of that name. Passages: {count}."}
web_document_skipped: {zh: "{name} 无法读取，不会导入", en: "{name} cannot be read, and is left out"}
web_documents_and_roles:
  zh: 每个角色都能看到这些文档，除非 assistant.toml 另有限制。
  en: Every role will see these, unless assistant.toml limits its documents.
web_documents_added:
  zh: 已导入 {count} 个文档。现在共有 {documents} 个文档、{passages} 段。
  en: "Documents imported: {count}. In all: {documents}, with {passages} passages."

# Catalog
web_catalog_help:
  zh: 告诉助手你们怎么称呼这些数据。每次修改都先在数据上检查，通过才保存。
  en: Tell the assistant what your people call things. Each edit is tried on the tables before it is saved.
web_tab_columns: {zh: 表和列, en: Tables}
web_tab_totals: {zh: 合计规则, en: Totals}
web_tab_metrics: {zh: 指标, en: Metrics}
web_tab_knowledge: {zh: 业务知识, en: Knowledge}
web_tab_file: {zh: 整个文件, en: Whole file}
web_no_tables: {zh: 这个项目还没有数据表。, en: This project has no tables yet.}
web_table: {zh: 表, en: Table}
web_column: {zh: 列, en: Column}
web_to_edit: {zh: 要修改的项, en: Edit}
web_the_table: {zh: 这张表本身, en: The table itself}
web_name_in_replies: {zh: 回答里的名称, en: Name in replies}
web_name_zh: {zh: 中文回答里的名称, en: Name in Chinese replies}
web_name_en: {zh: 英文回答里的名称, en: Name in English replies}
web_synonyms: {zh: 同义词, en: Synonyms}
web_synonyms_help:
  zh: 提问时可以用的其他叫法，用逗号分开。回答里的名称不变。
  en: Other words that questions may use, separated by commas. The name in replies stays.
web_description: {zh: 说明, en: Description}
web_unit: {zh: 单位, en: Unit}
web_measure: {zh: 这一列的数字, en: Its numbers}
web_measure_none: {zh: 是编号或类别, en: Are ids or codes}
web_measure_sum: {zh: 可以相加，如金额, en: "Add up, as amounts do"}
web_measure_value: {zh: 不能相加，如单价, en: "Do not add up, as prices"}
web_value_names: {zh: 各个代码在回答里的名称，每行一个代码, en: "What replies call its codes, one code a line"}
web_values: {zh: 取值的同义词，每行一个取值, en: "Synonyms for its values, one value a line"}
web_values_example: {zh: 存储的值 = 叫法，叫法, en: "stored value = word, word"}
web_personal: {zh: 个人信息：不把它的取值作为示例发给模型, en: "Personal: its values are not shown to a model as examples"}
web_personal_help:
  zh: 问题里写到的值和查询结果仍会发给模型。要完全隐藏这一列，请使用看不到它的角色。
  en: A value that a question names, or a result holds, is still sent. To keep the column from someone altogether, give them a role that hides it.
web_metric: {zh: 指标, en: Metric}
web_new_metric: {zh: 新指标, en: A new metric}
web_formula: {zh: 公式（SQL）, en: Formula (SQL)}
web_metric_needs_name: {zh: 请给指标起个名称，中文或英文都可以。, en: "Give the metric a name, in either language."}
web_metric_needs_formula: {zh: 请写出指标的公式，如 sum(列名)。, en: "Give the metric a formula, such as sum(column)."}
web_knowledge: {zh: 模型编写查询时需要知道的事，每行一条, en: "What a model should know when it writes a query, one fact a line"}
web_save: {zh: 检查并保存, en: Check and save}
web_reload: {zh: 放弃修改, en: Discard my edits}
web_saved: {zh: 已检查并保存，从下一个问题起生效。, en: Checked and saved. It applies from the next question.}
web_not_saved: {zh: 没有保存, en: Not saved}

web_describe: {zh: 让模型起草说明、同义词和指标, en: "Have a model draft descriptions, synonyms and metrics"}
web_describe_help:
  zh: 模型会看到表名、列名和少量取值，但看不到个人信息。草稿先用数据核对；你写的内容不会被改动。
  en: The model sees the names and a few values, but no personal ones. Each draft is checked against the rows, and nothing that you wrote is changed.
web_describing: {zh: 模型正在起草，可能需要几分钟…, en: The model is drafting. This may take a few minutes…}
web_not_described: {zh: 没有起草, en: Nothing was drafted}
web_marked_as_drafted: {zh: "{name}（草稿）", en: "{name} (drafted)"}
web_drafted_help: {zh: 这一项有模型起草的内容。请过目；保存之后就不再标为草稿。, en: A model drafted some of this. Go over it; saving takes the mark off.}

web_no_rules: {zh: 这张表没有特别的规则：每一行都计入合计。, en: "This table has no special rule: every row counts in its totals."}
web_switch_off: {zh: 关闭, en: Switch off}
web_rule_to_edit: {zh: 设置或修改规则, en: Set or change a rule for}
web_unsure_help: {zh: 这条规则只是推测。如果没错，请保存以确认。, en: "This is a guess. If it is right, save it to confirm it."}
web_nothing_chosen: {zh: 无, en: None}
web_counted_by: {zh: 如果几行同属一单，按哪一列计数, en: "Where several rows make one order or the like, count by"}
web_kind_of_total: {zh: 多行如何合成一个数, en: How several rows make one figure}
web_kind_sum: {zh: 相加, en: Add them up}
web_kind_value: {zh: 不相加，如单价, en: "Do not add them, as with prices"}
web_kind_once_per: {zh: 每单只算一次，如每行重复的订单金额, en: "Count it once for each order or the like, whose lines repeat it"}
web_kind_level: {zh: 取最后一个值，如库存、余额, en: "Take the last value, as with stock or a balance"}
web_kind_ratio: {zh: 由分子和分母算出，如比率, en: "Work it out from its parts, as with a rate"}
web_once_per: {zh: 每个什么只算一次, en: Once for each}
web_shared_by: {zh: 它属于整单而不是某一行，单号是, en: "It belongs to a whole order or the like, whose id is"}
web_levels_of: {zh: 每个什么各有一个值（整张表通用）, en: "The last value of each (for the whole table)"}
web_ordered_by: {zh: 按哪些列分先后（整张表通用）, en: "Earlier and later are told by (for the whole table)"}
web_ratio_now: {zh: "现在的算法：{formula}。要修改，请在下面选择。", en: "It is now {formula}. To change that, choose below."}
web_ratio_top: {zh: 分子, en: Divide}
web_ratio_less: {zh: 分子要减去（可不选）, en: Less (optional)}
web_ratio_bottom: {zh: 分母, en: By}
web_apart_by: {zh: 这些列的取值不同时不相加，如币种, en: "Never add it across different values of (such as a currency)"}
web_its_sign: {zh: 正负号（收和支）, en: Its sign (money in and out)}
web_left_out: {zh: 这些取值的行不计入合计，如已取消, en: "Leave out of totals the rows with these values (such as cancelled)"}
web_total_values: {zh: 这些取值的行本身是其他行的合计, en: Rows with these values are themselves totals of other rows}
web_needs_once_per: {zh: 请选择按哪一列只算一次。, en: Choose the column that it is counted once for.}
web_needs_order: {zh: 请选择分先后的列，如日期。, en: "Choose a column that tells earlier from later, such as a date."}
web_needs_parts: {zh: 请选择分子和分母。, en: "Choose what to divide, and by what."}
web_ratio_misfit: {zh: "这样算不出表中存的 {column}。", en: "That does not give the {column} that the rows hold."}

web_country: {zh: 国家或地区（节假日和工作日）, en: Country (for holidays and working days)}
web_time_zone: {zh: 时区（一天的起止）, en: Time zone (for when days begin and end)}

# Review
web_review_help:
  zh: 核准一条查询之后，同样的问题就直接用它回答。
  en: Once you approve a query, it answers that question from then on.
web_tab_feedback: {zh: 反馈, en: Feedback}
web_tab_unanswered: {zh: 未答出的问题, en: Unanswered}
web_tab_approved: {zh: 已核准, en: Approved}
web_no_feedback: {zh: 没有待审核的反馈。, en: No feedback is waiting.}
web_no_unanswered: {zh: 没有未答出的问题。, en: No question has gone unanswered.}
web_no_approved: {zh: 还没有核准过查询。, en: No query has been approved yet.}
web_asked_by: {zh: "{day}，{user}（角色：{role}）", en: "{day}, by {user} in the role {role}"}
web_thumb_down: {zh: 提问的人认为这个回答不对。, en: Whoever asked thought the answer wrong.}
web_question: {zh: 问题, en: Question}
web_slots_help:
  zh: 要适用于任何期间，问题里写 `{{period}}`，SQL 里写 `$start` 和 `$end`。
  en: To cover any period, write `{{period}}` in the question, and `$start` and `$end` in the SQL.
web_approve: {zh: 核准, en: Approve}
web_try_sql: {zh: 试运行, en: Try it}
web_dismiss: {zh: 忽略, en: Dismiss}
web_withdraw: {zh: 撤销核准, en: Withdraw}
web_needs_sql: {zh: 请先写出回答这个问题的 SQL。, en: Write the SQL that answers it first.}
web_marked_wrong:
  zh: 用户认为这条查询是错的。请修改 SQL；如果它确实正确，再点一次“核准”。
  en: A user marked this query as wrong. Mend the SQL, or press Approve again if it is right.
web_trial_rows: {zh: "“{question}”的结果，最多显示 {count} 行。", en: "For “{question}”. At most {count} rows are shown."}
web_approved: {zh: 已核准，从下一个问题起生效。, en: Approved. It applies from the next question.}
web_not_approved: {zh: 没有核准, en: Not approved}
web_dismissed: {zh: 已忽略。, en: Dismissed.}
web_withdrawn: {zh: 已撤销核准。这条查询留在“反馈”里，可以再次核准。, en: "Withdrawn. The query is kept under Feedback, to approve again or dismiss."}

# Status
web_status_help: {zh: 正在使用的模型和服务。, en: The models and services in use.}
web_status_project: {zh: "{name}；角色 {role}；今天是 {today}", en: "{name}; role {role}; today is {today}"}
web_access: {zh: 访问, en: Access}
web_access_local: {zh: 仅限本机，无需登录, en: "This machine only, with no sign-in"}
web_access_tokens: {zh: 凭 API 密钥或 JWT 登录, en: Sign-in by API key or JWT}
web_part: {zh: 部分, en: Part}
web_in_use: {zh: 正在使用, en: In use}
web_none: {zh: 无, en: None}
web_averages_only: {zh: 无，只有往年平均值, en: None; averages of past years only}
web_part_picker: {zh: 选择工具的模型, en: Model that picks tools}
web_part_sql_writer: {zh: 编写 SQL 的模型, en: Model that writes SQL}
web_part_judge: {zh: 评判 SQL 的模型, en: Model that judges SQL}
web_part_summarizer: {zh: 撰写回答的模型, en: Model that writes replies}
web_part_embedding: {zh: 向量模型, en: Embedding model}
web_part_model: {zh: 模型, en: Model}
web_part_project: {zh: 项目, en: Project}
web_part_tables: {zh: 数据表, en: Tables}
web_part_documents: {zh: 文档, en: Documents}
web_part_weather: {zh: 天气服务, en: Weather service}
web_part_added_tools: {zh: 附加工具, en: Added tools}
web_part_store: {zh: 对话和反馈的存储, en: Store}
web_check: {zh: 逐项检查, en: Try each one}
web_state: {zh: 结果, en: State}
web_detail: {zh: 详情, en: Detail}
web_state_ok: {zh: 正常, en: Works}
web_state_limited: {zh: 受限, en: Limited}
web_state_failed: {zh: 失败, en: Fails}
web_ask_carefully: {zh: 仔细核对, en: Check with care}
web_ask_carefully_help:
  zh: 再问一次：分别写出几条查询，比较它们的结果。会慢一些。
  en: Asks again, with several queries written apart and their results compared. It takes longer.
