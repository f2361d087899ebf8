# Upload: the readers' common notes, in plain words
web_note: {zh: "{place}：{text}", en: "{place}: {text}"}
web_note_column: {zh: "{place} 的“{column}”列", en: "{place}, column “{column}”"}
web_note_titles: {zh: "第 {rows} 行在表头上方，不算作数据：{text}。", en: "What is above the headings is left out (row {rows}): {text}."}
web_note_totals: {zh: "第 {rows} 行是合计或小计，不导入，以免重复计算。", en: "Totals are left out (row {rows}), so that nothing is counted twice."}
web_note_total_differs:
  zh: "第 {rows} 行的合计与各行相加的结果不一致。请检查是否缺了行，或者混有小计。"
  en: "The total in row {rows} is not the sum of the rows. Look for a missing row or a subtotal."
web_note_footnotes: {zh: "第 {rows} 行是备注，不算作数据：{text}。", en: "Remarks are left out (row {rows}): {text}."}
web_note_header_rows: {zh: "第 {rows} 行合起来作为表头。", en: "Rows {rows} together make the headings."}
web_note_header_again: {zh: "第 {rows} 行是重复的表头，不算作数据。", en: "Repeated headings are left out (row {rows})."}
web_note_empty_rows: {zh: "跳过了 {count} 个空行。", en: "Empty rows are left out ({count})."}
web_note_empty_sheet: {zh: 这个工作表是空的，不导入。, en: "The sheet is empty, so it is left out."}
web_note_hidden_sheet:
  zh: 这个工作表是隐藏的，不导入。需要的话，在“读取选项”的“只读这个工作表”里填它的名字。
  en: The sheet is hidden, so it is left out. To read it, name it in “Only this sheet” under Reading options.
web_note_notes_sheet:
  zh: 这个工作表是说明文字，不导入。需要的话，在“读取选项”的“只读这个工作表”里填它的名字。
  en: The sheet holds remarks, so it is left out. To read it, name it in “Only this sheet” under Reading options.
web_note_sheets_joined:
  zh: "{names} 合成了一张表。要分开，请在“读取选项”里把“表格的布局”选为“保持原样”。"
  en: "{names} become one table. To keep them apart, set “Layout of the sheets” under Reading options."
web_note_unnamed: {zh: "没有名字的列暂时叫作 {names}。", en: "Columns with no heading are called {names}."}
web_note_encoding:
  zh: "如果预览里有乱码，请在“读取选项”里另填“编码”（现在是 {name}）。"
  en: "If the preview has garbled letters, give another “Encoding” than {name} under Reading options."
web_note_no_value: {zh: "有 {count} 格写着 {text}，当作没有填。", en: "Cells that say {text} count as empty ({count})."}
web_note_text:
  zh: "因为有 {text} 这样的内容，这一列只能当作文字，不能计算。请改正它；如果它表示没有填，请写进“读取选项”的“表示空值的词”。"
  en: "It is kept as text and cannot be computed with, because of {text}. Correct that, or add it to “Words for no value” under Reading options."
web_note_day_first: {zh: 日期按“日/月/年”读取，与这张表以前的文件一样。, en: "Its dates are read day first, as in the table's earlier files."}
web_note_month_first: {zh: 日期按“月/日/年”读取，与这张表以前的文件一样。, en: "Its dates are read month first, as in the table's earlier files."}
web_note_unit:
  zh: "标题里写的单位是“{unit}”。导入后请在“数据目录”里核对各列的单位。"
  en: "The title gives the unit {unit}. After importing, check each column's unit under Catalog."
web_note_matched: {zh: "文件里的 {new} 就是表里的 {old}。", en: "The file's {new} is the table's {old}."}
web_note_new_columns: {zh: "新增的列：{names}。", en: "New columns: {names}."}
web_note_lost_columns: {zh: "不再有这些列：{names}。", en: "It no longer has the columns {names}."}
web_note_empty_earlier: {zh: "以前的行没有 {names}，留空。", en: "The earlier rows have no {names}, which stays empty in them."}
web_note_empty_new: {zh: "文件里没有 {names}，新的行里留空。", en: "The file has no {names}, which stays empty in the new rows."}
web_note_repeats_kept: {zh: "有 {count} 行与表里已有的行完全相同，两份都保留。", en: "Some rows ({count}) equal rows that the table has. Both are kept."}
web_note_counter:
  zh: "“{name}”每次导出都重新编号，所以按日期更新：文件涉及的那些天以文件为准。"
  en: "{name} starts again in each export, so the file's days are replaced by its rows."
web_note_kept_before: {zh: "文件从 {at} 才开始，当天更早的 {count} 行保留。", en: "The file begins at {at}, so that day's earlier rows stay ({count})."}
web_note_kept_after: {zh: "文件到 {at} 就结束了，当天更晚的 {count} 行保留。", en: "The file ends at {at}, so that day's later rows stay ({count})."}
web_note_options: {zh: 沿用了上次导入时的“读取选项”。, en: The Reading options of its last import are used again.}
web_note_other_file: {zh: "原来是 {old} 的数据，现在换成 {new} 的。", en: "It held {old}, and now holds {new}."}
web_note_respelt:
  zh: "有 {count} 行的 {names} 与表里的只差开头的 0、大小写或空格，按表里的写法处理。"
  en: "In some rows ({count}), {names} differs from the table's only in leading zeros, case or spaces. The table's spelling is kept."
web_note_older:
  zh: "{name} 以前导入过，之后又有更新的文件。再导入会抹掉后来的更正，所以表保持不变。"
  en: "{name} was imported before, and later files since. It would undo their corrections, so the table is left as it is."
