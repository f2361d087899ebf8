# How measures add up: what the owner is told of the catalog, and what the review says of a total.
rule: {zh: "{table}：{line}", en: "{table}: {line}"}
rule_unsure: {zh: "{table}：{line}（不确定，请核对）", en: "{table}: {line} (unsure; please check)"}
rule_counted_by: {zh: "同一个“{columns}”有多行，按“{columns}”计数", en: "several rows share one {columns}, so that is what is counted"}
rule_once_per: {zh: "“{columns}”按每个“{values}”只算一次", en: "{columns}: counted once for each {values}"}
rule_level: {zh: "“{columns}”取每个“{values}”的最后一个值，不按天相加", en: "{columns}: the last value of each {values}, not a sum over days"}
rule_level_alone: {zh: "“{columns}”取最后一个值，不按天相加", en: "{columns}: the last value, not a sum over days"}
rule_ratio: {zh: "多行的“{columns}”按 {values} 计算，不取平均", en: "{columns} of several rows is {values}, not an average"}
rule_apart_by: {zh: "“{values}”不同的“{columns}”不相加", en: "{columns}: not added across different {values}"}
rule_signed: {zh: "“{columns}”的正数（收）和负数（支）分开算", en: "{columns}: what comes in and what goes out (negative) are kept apart"}
rule_left_out: {zh: "“{columns}”为“{values}”的行不计入合计", en: "rows whose {columns} is {values} are left out of totals"}
rule_total_values: {zh: "“{columns}”为“{values}”的行是其他行的合计，不再相加", en: "rows whose {columns} is {values} are totals of the others, and are not added to them"}

no_figure: {zh: "这样算出的数字会是错的，所以不给出：{cause}。", en: "I give no figure, since it would be wrong: {cause}."}
mind_that: {zh: "请注意：{cause}。", en: "Mind that {cause}."}
not_checked: {zh: "没能核对是否存在这种情况：{cause}。", en: "I could not check whether {cause}."}
fan_out: {zh: "关联后“{table}”的一行会被重复计算", en: "a row of {table} is counted once for each row that is joined to it"}
credited_whole: {zh: "整个“{table}”的“{name}”被全部算到了其中一部分明细上", en: "a whole record's {name} ({table}) is credited to only some of its lines"}
repeated_on_lines: {zh: "同一个“{key}”的“{name}”写在它的每一行上，会被重复计算", en: "{name} is written on each line of one {key}, and is taken once a line"}
level_summed: {zh: "“{name}”是某一时点的数，却被按天相加", en: "{name} is a figure on one day, and is added up over several"}
ratio_averaged: {zh: "“{name}”是比率，却没有按它的分子和分母重新计算", en: "{name} is a ratio, and is not worked out from the totals of its parts"}
lines_counted: {zh: "数的是明细行，而一个“{key}”有多行", en: "lines are counted, of which one {key} has several"}
lines_averaged: {zh: "这是每个明细行的平均值，不是每个“{key}”的", en: "this is the average of a line, not of a whole {key}"}
values_mixed: {zh: "“{label}”不同的“{name}”被放在了一起，可以只问其中一种，或按它分开问", en: "{name} is not kept apart by {label}; ask for one {label}, or by {label}"}
signs_mixed: {zh: "“{name}”里的收入和支出被加在了一起", en: "what came in and what went out are added together in {name}"}
total_row_added: {zh: "“{name}”为{values}的行是合计，却和它的分项加在了一起", en: "the rows for {values} are totals, and are added to their own parts"}
rows_lost: {zh: "“{table}”中对不上“{other}”的行会被漏掉", en: "rows of {table} that match no row of {other} are lost"}
void_rows_kept: {zh: "状态为{values}的记录也算在内", en: "records marked {values} are included"}
amounts_merged: {zh: "“{name}”相同的不同记录被当成了一条", en: "different records with the same {name} are counted as one"}
last_row_by_chance: {zh: "同一天有多条记录，取到的“{name}”未必是最后一条的", en: "a day has several rows, and the {name} shown may not be that of its last"}
unchecked: {zh: "当前角色看不到核对“{name}”的合计所需的列", en: "this role cannot see the columns that a total of {name} is checked by"}

total_rows_left_out: {zh: "“{name}”为{values}的行是其他行的合计，没有重复计入。", en: "The rows for {values} are totals of the others, and are not counted again."}
unmatched_not_included: {zh: "“{table}”中对不上“{other}”的行不在其中。", en: "Rows of {table} that match no row of {other} are not included."}
void_row: {zh: "未计入“{table}”中的 {count} 条记录（{reasons}）。", en: "Left out: {count} record of {table} ({reasons})."}
void_rows: {zh: "未计入“{table}”中的 {count} 条记录（{reasons}）。", en: "Left out: {count} records of {table} ({reasons})."}
void_rows_by_key: {zh: "未计入“{table}”中的 {count} 笔（按{key}计；{reasons}）。", en: "Left out: {count} in {table}, counted by {key} ({reasons})."}
void_rows_uncounted: {zh: "未计入“{table}”中的这些记录：{reasons}。", en: "Left out: any records of {table} that are marked {reasons}."}
void_rows_hidden: {zh: "“{table}”中已取消或测试的记录可能也算在内。", en: "Cancelled or test records of {table} may be included."}
unknown_label: {zh: 未知, en: unknown}
last_value: {zh: "“{name}”取最后一条记录的值，不按天相加。", en: "This is the last {name} recorded, not a sum over days."}
last_values: {zh: "“{name}”取每个“{things}”最后一条记录的值，不按天相加。", en: "This takes the last {name} recorded for each {things}, not a sum over days."}
ratio_of_sums: {zh: "“{name}”由“{parts}”的合计算出，不是各行的平均值。", en: "The {name} is worked out from the totals of {parts}, not averaged over rows."}
counted_once: {zh: "每个“{key}”的“{name}”只算一次。", en: "The {name} is counted once for each {key}."}
