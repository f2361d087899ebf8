# Why an edit of the catalog was not saved. A {detail} is the database's or a library's own, in English.

cannot_save_in: {zh: "无法保存到 {folder}（{cause}）。请检查这个文件夹是否可写。", en: "Nothing can be saved in {folder}: {cause}."}

metric_syntax:
  zh: "指标“{name}”无法计算：公式“{formula}”写得不完整或有误。请检查括号、引号和运算符。"
  en: "The metric '{name}' does not run: “{formula}” is incomplete or miswritten. Check its brackets, quotation marks and operators."
metric_wide_mark:
  zh: "指标“{name}”无法计算：公式里不能用“{mark}”。请用半角的 ( ) , + - * / 和引号；列名里有它时，用半角双引号括起列名。"
  en: "The metric '{name}' does not run: a formula cannot have “{mark}”. Use ( ) , + - * / and straight quotation marks, and put a column's name that has it in double quotes."
metric_unknown_function:
  zh: "指标“{name}”无法计算：不能这样使用函数 {function}。常用的有 sum、avg、count、min 和 max。"
  en: "The metric '{name}' does not run: the function {function} cannot be used so. The usual ones are sum, avg, count, min and max."
metric_unknown_column:
  zh: "指标“{name}”无法计算：表 {table} 没有“{column}”这一列。它的列有：{columns}"
  en: "The metric '{name}' does not run: {table} has no column “{column}”. Its columns are: {columns}"
metric_not_the_stored_name:
  zh: "指标“{name}”无法计算：公式里要写列的原名。请把“{column}”改成 {stored}。"
  en: "The metric '{name}' does not run: a formula takes a column's stored name. Write {stored} for “{column}”."
metric_adds_text:
  zh: "指标“{name}”无法计算：{column} 存的是文字，不能求和或求平均。要数个数，请用 count。"
  en: "The metric '{name}' does not run: {column} holds text, which has no sum or average. To count it, use count."
metric_adds_dates:
  zh: "指标“{name}”无法计算：{column} 存的是日期，不能求和或求平均。"
  en: "The metric '{name}' does not run: {column} holds dates, which have no sum or average."
metric_nested_totals:
  zh: "指标“{name}”无法计算：sum、avg 这类汇总不能套在另一个汇总里。"
  en: "The metric '{name}' does not run: one total, such as sum or avg, cannot stand inside another."
metric_loose_column:
  zh: "指标“{name}”无法计算：{column} 每行都有一个值，也需要汇总，如 sum({column})。"
  en: "The metric '{name}' does not run: {column} has a value in each row, so it needs a total too, such as sum({column})."
metric_not_a_total:
  zh: "指标“{name}”必须把多行汇总成一个数，如 sum(a) / count(*)。"
  en: "The metric '{name}' must be one figure over many rows, such as sum(a) / count(*)."
metric_refused: {zh: "指标“{name}”无法计算。数据库给出的原因：{detail}", en: "The metric '{name}' does not run: {detail}"}

name_in_use: {zh: "“{name}”已经是 {other} 的叫法，请换一个。", en: "“{name}” is already a name of {other}. Choose another."}
name_too_long: {zh: "“{name}”太长，名称最多 {limit} 个字符。", en: "“{name}” is too long. A name has at most {limit} characters."}
name_is_a_list:
  zh: "“{name}”里有几个名称。这里只填一个，其余的请填在“同义词”里。"
  en: "“{name}” is several names. Give one here, and the rest under Synonyms."
name_not_chinese:
  zh: "“{name}”里没有汉字，请把它填在英文回答的名称或同义词里。"
  en: "“{name}” has no Chinese character. Give it as the name in English replies, or as a synonym."
name_not_english:
  zh: "“{name}”里有汉字，请把它填在中文回答的名称或同义词里。"
  en: "“{name}” has Chinese characters. Give it as the name in Chinese replies, or as a synonym."
bad_value_line: {zh: "“{line}”应写成：存储的值 = 叫法，叫法", en: "Write “{line}” as: stored value = word, word"}

catalog_changed:
  zh: 你打开之后，catalog.yaml 又被改过。请复制你的修改，再重新载入。
  en: catalog.yaml has been changed since you opened it. Copy your edit, and reload it.
catalog_shared_anchor:
  zh: 这一项和另一项共用 YAML 锚点，请直接修改 catalog.yaml 的文本。
  en: That entry shares a YAML anchor with another. Edit the text of catalog.yaml instead.
catalog_bad_yaml:
  zh: "catalog.yaml 第 {line} 行附近写法有误，请检查缩进、引号、括号和重复的键。（{detail}）"
  en: "catalog.yaml cannot be read near line {line}. Check its indents, quotation marks, brackets and repeated keys. ({detail})"
catalog_unknown_key: {zh: "catalog.yaml 里不能有“{key}”这个键，请检查拼写。", en: "catalog.yaml: unknown key '{key}'. Check its spelling."}
catalog_missing_key: {zh: "catalog.yaml 缺少“{key}”。", en: "catalog.yaml lacks '{key}'."}
catalog_bad_value: {zh: "catalog.yaml 里“{key}”的值不对。（{detail}）", en: "catalog.yaml: '{key}' has a wrong value. {detail}."}
catalog_unreadable: {zh: "catalog.yaml 无法读取。（{detail}）", en: "{detail}"}
catalog_unknown_name: {zh: "数据目录或某个角色用到了“{name}”，但没有这张表或这一列。", en: "{detail}"}
catalog_not_a_date:
  zh: "表 {table} 的日期列“{column}”存的不是日期，也没有写明日期格式（date_format）。"
  en: "The date_column of {table}, '{column}', is no date and has no date_format."
catalog_bad_filter:
  zh: "表 {table} 的固定筛选条件无法运行。（{detail}）"
  en: "The standing filter of {table} does not run: {detail}"
catalog_does_not_fit: {zh: "这样修改之后，有查询或条件无法在数据上运行。（{detail}）", en: "{detail}"}
