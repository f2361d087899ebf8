# What the owner is told of a draft: of an import's, and of a model's.
rules_more: {zh: "还有 {count} 条，见数据目录。", en: "and {count} more, in the catalog"}
names_more: {zh: "另外 {count} 个", en: "and {count} more"}

described:
  zh: "模型起草了 {descriptions} 条说明、{synonyms} 个同义词和 {metrics} 个指标，都已标为草稿，请过目。"
  en: "Drafted by the model, and marked so in the catalog. Descriptions: {descriptions}; synonyms: {synonyms}; metrics: {metrics}."
described_nothing: {zh: 模型没有补充任何内容。, en: The model added nothing to the catalog.}
rejected: {zh: "未采用：{subject}{draft}，{reason}", en: "Not kept: {subject}{draft}: {reason}"}
rejected_unreadable: {zh: 模型的回复无法读取, en: the model's reply could not be read}
rejected_too_long: {zh: 太长, en: it is too long}
rejected_not_borne_out: {zh: "数据不支持“{detail}”", en: "the rows do not bear out “{detail}”"}
rejected_private_value: {zh: "它写出了 {detail} 的取值，而有的角色不能看", en: "it gives a value of {detail}, which not every role may see"}
rejected_not_a_name: {zh: 不像是名称, en: it is not a name}
rejected_name_taken: {zh: "这也是 {detail} 的名称", en: "it names {detail} too"}
rejected_name_is_a_value: {zh: "这是 {detail} 的一个取值", en: "it is a value of {detail}"}
rejected_name_is_a_word: {zh: 这个词在问题里另有意思, en: the word means something else in a question}
rejected_not_a_formula: {zh: 不是一张表上的汇总公式, en: it is not a plain aggregate over one table}
rejected_does_not_run: {zh: "无法运行：{detail}", en: "it does not run: {detail}"}
rejected_not_sensible: {zh: "结果是 {detail}", en: "it gives {detail}"}
rejected_guessed_code: {zh: "{detail} 的代码含义未知", en: "what the codes of {detail} mean is not known"}
rejected_counts_lines: {zh: "数的是明细行，而不是 {detail}", en: "it counts lines, and not each {detail} once"}
rejected_adds_a_level: {zh: "{detail} 不能按天相加", en: "{detail} is not added over days"}
rejected_adds_repeats: {zh: "{detail} 在多行上重复", en: "{detail} is repeated on several rows"}
rejected_adds_a_ratio: {zh: "{detail} 是比率，应由分子和分母算出", en: "{detail} is a ratio, to be worked out from its parts"}
rejected_adds_across: {zh: "{detail} 有不能相加的几类", en: "{detail} is of kinds that are kept apart"}
rejected_adds_a_label: {zh: "{detail} 不是数量", en: "{detail} is not a measure"}
rejected_adds_a_value: {zh: "{detail} 不能相加", en: "{detail} does not add up"}
