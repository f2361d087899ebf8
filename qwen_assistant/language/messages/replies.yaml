# Replies that code writes. {name} is filled in.

failed_part: {zh: "关于“{part}”：{reason}", en: "On “{part}”: {reason}"}
day_not_found: {zh: 没能确定是哪一天，所以无法回答。, en: "I could not tell which day that is, so I cannot answer."}
too_many_parts: {zh: "一次最多回答 {limit} 个问题，这个请另外再问。", en: "I take at most {limit} parts at a time. Please ask this one by itself."}
wrong_call: {zh: "没能完成查询：{cause}", en: "I could not look that up. {cause}"}
tool_broke: {zh: "{tool} 出错了，原因已写入日志。", en: "{tool} failed. The cause is in the log."}

# Tables
read_only:
  zh: 我只能查询数据，不能新增、修改或删除。数据没有任何改动。
  en: I can only read the data, not add to it, change it or delete it. Nothing was changed.
no_tables: {zh: 这个项目没有可供查询的数据表。, en: This project has no tables to query.}
data_lacks_words:
  zh: 数据中没有找到关于{words}的信息，所以无法回答。
  en: I found nothing on {words} in the data, so I cannot answer that.
no_reasons:
  zh: 我能给出数字，但给不出原因。可以按类别或按天拆开看，或者和上一期比一比。
  en: I can give figures, but not the reasons for them. Try breaking the figure down by kind or by day, or comparing it with the period before.
data_lacks_subject: {zh: 没有看出这个问题要查哪项数据。, en: I could not tell which data this question is about.}
data_lacks_answer: {zh: "现有数据无法回答这个问题。{reason}", en: "The data does not hold the answer. {reason}"}
data_holds: {zh: "可以查询的有：{fields}。", en: " What I can look up: {fields}."}
no_documents:
  zh: 没有找到能回答这个问题的资料，这个项目也没有文档可查。
  en: I found nothing that answers this, and the project has no documents to search.
needs_model:
  zh: 没能把这个问题直接转成查询，需要模型来编写，但目前没有可用的模型。可以换个简单的问法，说清指标、范围和时间。
  en: I could not turn this into a query. That needs a model, and none is available. Try naming the measure, the filters and the period plainly.
needs_stronger_model:
  zh: 当前的小模型无法为这个问题写出可靠的查询，所以不给出数字。可在应用的“设置”里，或用 DASHSCOPE_API_KEY 换用更强的模型。
  en: The small model in use cannot write a query for this that I can trust, so I give no figure. Connect a stronger one on the app's Settings page, or set DASHSCOPE_API_KEY.
tool_needs_model: {zh: 这个工具需要参数，或者一个能读懂问题的模型。, en: "This tool needs its arguments, or a model to read the question."}
model_failed: {zh: "这个问题需要模型，但模型不可用：{cause}", en: "This question needs a model, which failed: {cause}"}
no_query: {zh: 没能为这个问题写出可用的查询。, en: I could not write a working query for this question.}
last_error: {zh: "最后的错误：{cause}", en: " The last error: {cause}"}
query_failed: {zh: "查询没有完成：{cause}", en: "The query did not finish: {cause}"}
name_not_stored:
  zh: 数据中没有“{name}”。最接近的是：{candidates}。
  en: "“{name}” is not in the data. Nearest to it: {candidates}."
which_name: {zh: "“{name}”指的是哪一个：{candidates}？", en: "Which do you mean by “{name}”: {candidates}?"}
name_read_as: {zh: "“{written}”按“{stored}”查询。", en: "“{written}” was read as “{stored}”."}
period_outside_data:
  zh: 没有{period}的数据：现有数据的范围是{held}。
  en: There is no data for {period}. The data runs from {held}.
period_partly_held:
  zh: 现有数据的范围是{held}，没有覆盖整个期间。
  en: The data runs from {held}, so it covers only part of that period.
period_not_over: {zh: "数据只到{day}。", en: "The data only goes up to {day}."}
ties: {zh: 其中有并列的名次。, en: Some of these tie.}
care_needs_model: {zh: 仔细核对需要较强的模型，所以这次按平常的方式回答。, en: "Several writers need a capable model, so this was answered in the usual way."}
word_guessed: {zh: "数据目录里没有“{word}”，它的意思是推测的。", en: "“{word}” is not in the catalog, so its meaning was guessed."}
weak_writer: {zh: 这条查询由小模型生成，请核对 SQL。, en: A small model wrote this query; please check the SQL.}
label_count_alone: {zh: 数量, en: count}
label_count: {zh: "{name}数量", en: "number of {name}"}
label_records: {zh: "{name}记录数", en: "number of {name} records"}
label_sum: {zh: "{name}合计", en: "total {name}"}
no_rows: {zh: 没有符合条件的记录。, en: No rows match.}
no_value: {zh: 无数据, en: no data}
on_day: {zh: "{days}，", en: "On {days}, "}
from_days: {zh: "{days}，", en: "From {days}, "}
for_periods: {zh: "{days}，", en: "For {days}, "}
figure_is: {zh: "{name}为 {value}", en: "the {name} is {value}"}
figure_was: {zh: "{name}为 {value}", en: "the {name} was {value}"}
figures_come_to: {zh: "{name}为 {value}", en: "{name} came to {value}"}
figure_against: {zh: "{now}，{before}，{change}", en: "{now} and {before}: {change}"}
figure_rose: {zh: "多 {amount}（{percent}）", en: "{amount} more ({percent})"}
figure_fell: {zh: "少 {amount}（{percent}）", en: "{amount} less ({percent})"}
figure_held: {zh: 持平, en: no change}
row_against: {zh: "{label} {now} 对 {before}，{change}", en: "{label} {now} against {before}, {change}"}
figure_in_whole: {zh: "{part}，{whole}，占 {percent}", en: "{part} and {whole}: a share of {percent}"}
figures_of: {zh: "{label}的{figures}", en: "for {label}, {figures}"}
sentence: {zh: "{words}。", en: "{words}."}
headed: {zh: "{subject}：{words}。", en: "{subject}: {words}."}
in_period: {zh: "{subject}（{period}）", en: "{subject} ({period})"}
in_year: {zh: "{year}年", en: "{year}"}
with_details: {zh: "{label}（{details}）", en: "{label} ({details})"}
the_name: {zh: "{name}", en: "the {name}"}
one_record: {zh: 查到一条记录, en: one record matches}
period_note: {zh: "统计期间：{periods}。", en: "Period: {periods}."}
row_count: {zh: "共 {total} 行。", en: "There are {total} rows in all."}
row_of: {zh: "{label} {value}", en: "{value} for {label}"}
rows_of: {zh: "{name}分别为：{rows}", en: "{clause}"}
other_rows: {zh: "还有{rows}。", en: "Also: {rows}."}
rows_by: {zh: "按{labels}看", en: "by {labels}"}
measure_by: {zh: "按{labels}看{name}", en: "{name} by {labels}"}
is: {zh: "是{rows}", en: "is {rows}"}
are: {zh: "是{rows}", en: "are {rows}"}
rows_ranked:
  zh: "共 {count} 项，最高的{highest}{following}；最低的{lowest}"
  en: "of the {count}, the highest {highest}{following}; the lowest {lowest}"
rows_following: {zh: "，其次是{rows}", en: ", followed by {rows}"}
rows_alike: {zh: "共 {count} 项，都是 {value}", en: "{value} for each of the {count}"}
rows_start: {zh: "共 {count} 项，排在前面的是{rows}", en: "{count} rows, starting with {rows}"}
rows_titled: {zh: "{rows}等 {count} 项", en: "{count} rows, starting with {rows}"}
rows_end: {zh: "，最后是{rows}", en: ", and ending with {rows}"}
rows_total: {zh: "合计：{totals}。", en: " In all: {totals}."}
changes_range: {zh: "共 {count} 项，差额的两端是：", en: "of the {count}, the two extremes of the change are "}
changes_start: {zh: "共 {count} 项，排在前面的是：", en: "the {count} rows start with "}
names_all: {zh: "共有 {count} 个：{rows}", en: "there are {count}: {rows}"}
names_first: {zh: "共有 {count} 个，排在前面的是{rows}", en: "there are {count}, starting with {rows}"}
records_all: {zh: "共有 {count} 条记录：{rows}", en: "there are {count} records: {rows}"}
records_first: {zh: "共有 {count} 条记录，排在前面的是{rows}", en: "there are {count} records, starting with {rows}"}
series_of_days: {zh: "{count} 天有记录", en: "{count} days on record"}
series_of_months: {zh: "{count} 个月有记录", en: "{count} months on record"}
series_of_periods: {zh: "{count} 期有记录", en: "{count} periods on record"}
series_total: {zh: "{span}，合计 {total}", en: "{total} in all, over {span}"}
series_ends: {zh: "最高 {highest}，最低 {lowest}", en: " The peak was {highest} and the low {lowest}"}
series_last: {zh: "，最近为 {last}", en: "; the last was {last}"}
change: {zh: "{first}的{name}相比{second}：{percent}。", en: "{name}, {first} against {second}: {percent}."}
no_change: {zh: 无法计算变化率, en: the change cannot be computed}

# Documents
no_passages: {zh: 文档中没有找到与这个问题相关的内容。, en: I found nothing relevant in the documents.}
sources: {zh: "来源：{citations}", en: "Source: {citations}"}
on_page: {zh: "{source} 第 {page} 页", en: "{source}, page {page}"}
under_heading: {zh: "{place}《{heading}》", en: "{place}, “{heading}”"}
nearest_passage: {zh: "文档中最相关的是 {place}{remark}：", en: "The nearest passage is in {place}{remark}: "}
further_passage: {zh: "另见 {place}{remark}：", en: "See also {place}{remark}: "}
price_total: {zh: "合计 {total}：{charges}。", en: "The total is {total}: {charges}."}
charge: {zh: "{label} {count} × {price}{citation}", en: "{label} {count} × {price} {citation}"}
no_charge: {zh: "{count} 人免费{citation}", en: "{count} free {citation}"}
in_other_language: {zh: （原文为英文）, en: " (in Chinese)"}

# Chat
greeting: {zh: 你好！, en: Hello!}
offer: {zh: "我可以查：{things}。", en: " I can look up {things}."}
offer_tables: {zh: "数据表（{names}）", en: "the tables ({names})"}
offer_documents: {zh: 文档, en: the documents}
offer_weather: {zh: 天气, en: the weather}
try_asking: {zh: "比如可以问：{examples}", en: " For example: {examples}"}
thanks: {zh: 不客气！, en: You are welcome!}
farewell: {zh: 再见！, en: Goodbye!}
general:
  zh: 这个问题与你的数据无关，需要较强的模型才能回答，但目前没有。
  en: That is not about your data. Answering it needs a capable model, and none is available.
not_from_data: {zh: （以上回答来自模型的常识，不是来自你的数据。）, en: "(This comes from the model's general knowledge, not from your data.)"}
cannot_act:
  zh: 我只能回答问题，不能代为预订、购买或取消，也不能修改数据。
  en: I can only answer questions. I cannot book, buy or cancel anything, or change the data.
about_table: {zh: "- {name}{days}：{columns}", en: "- {name}{days}: {columns}"}
about_days: {zh: "（{days}）", en: " ({days})"}
about_more_tables: {zh: "另有 {count} 张表。", en: "There are {count} more tables."}
about_documents: {zh: "文档：{titles}", en: "Documents: {titles}"}
about_weather: {zh: "还可以查{place}的天气。", en: "I can also give the weather in {place}."}
about_meaning: {zh: "{name}：{meaning}", en: "{name}: {meaning}"}
about_unit: {zh: "单位为{unit}", en: "in {unit}"}
about_question: {zh: "刚才的问题：{question}", en: "The question was: {question}"}
about_result: {zh: "结果：{cells}", en: "Result: {cells}"}
about_source: {zh: "数据来自{name}。{description}", en: "It comes from {name}. {description}"}
about_left_out: {zh: "{name}中按固定条件排除的行（如已删除的）不计入。", en: "Rows of {name} that its standing filter excludes, such as deleted ones, are left out."}

# Questions back
ask_back: {zh: 你指的是哪一种？, en: "Which do you mean?"}
choices: {zh: "可选：{choices}。", en: " Choose from: {choices}."}
"yes": {zh: 是的, en: "Yes"}
may_i_run:
  zh: "这需要调用 {tool}，它可能会改动一些东西，参数是 {arguments}。要执行吗？"
  en: "That takes a call to {tool}, which may change something, with {arguments}. Shall I go ahead?"
column_unfilled: {zh: "数据里的“{name}”全是空的，所以无法回答。", en: "The data has no value at all for “{name}”, so I cannot tell."}
is_this_meant:
  zh: "我不确定理解得对不对。你是想查这个吗：{reading}？"
  en: "I am not sure that I have understood. Is this what you want: {reading}?"
