# How measures add up: what the owner is told of the catalog, and what the review says of a total.
rule: {zh: "{table}：{line}", en: "{table}: {line}"}
rule_unsure: {zh: "{table}：{line}（不确定，请核对）", en: "{table}: {line} (unsure; please check)"}
rule_counted_by: {zh: "同一个{columns}有多行，按{columns}计数", en: "several rows share one {columns}, so that is what is counted"}
rule_once_per: {zh: "{columns}按每个{values}只算一次", en: "{columns}: counted once for each {values}"}
rule_level: {zh: "{columns}取每个{values}的最后一个值，不按天相加", en: "{columns}: the last value of each {values}, not a sum over days"}
rule_level_alone: {zh: "{columns}取最后一个值，不按天相加", en: "{columns}: the last value, not a sum over days"}
rule_ratio: {zh: "多行的{columns}按 {values} 计算，不取平均", en: "{columns} of several rows is {values}, not an average"}
rule_apart_by: {zh: "{values}不同的{columns}不相加", en: "{columns}: not added across different {values}"}
rule_signed: {zh: "{columns}的正数（收）和负数（支）分开算", en: "{columns}: what comes in and what goes out (negative) are kept apart"}
rule_left_out: {zh: "{columns}为 {values} 的行不计入合计", en: "rows whose {columns} is {values} are left out of totals"}
rule_total_values: {zh: "{columns}为 {values} 的行是其他行的合计，不再相加", en: "rows whose {columns} is {values} are totals of the others, and are not added to them"}
