# Charts on request, and why one is declined.

chart_switch: {zh: 图表类型, en: Kind of chart}
chart_save: {zh: 保存图片, en: Save picture}
chart_kind_line: {zh: 折线图, en: Line}
chart_kind_column: {zh: 柱状图, en: Columns}
chart_kind_bar: {zh: 条形图, en: Bars}
chart_kind_pie: {zh: 饼图, en: Pie}
chart_kind_stacked: {zh: 堆叠图, en: Stacked}
chart_kind_two_axes: {zh: 双轴图, en: Two axes}
chart_a_line: {zh: 折线图, en: a line}
chart_a_column: {zh: 柱状图, en: columns}
chart_a_bar: {zh: 条形图, en: bars}
chart_a_pie: {zh: 饼图, en: a pie}
chart_a_stacked: {zh: 堆叠图, en: a stacked chart}
chart_a_two_axes: {zh: 双轴图, en: a chart with two axes}
chart_a_other: {zh: 这种图, en: that kind of chart}

chart_shares: {zh: "{name}的占比", en: "Shares of {name}"}
chart_as_parts: {zh: "{caption}。按各项互不包含绘制", en: "{caption}. Drawn as if none is a part of another"}
chart_axes: {zh: "左轴：{left}；右轴：{right}", en: "Left: {left}. Right: {right}"}
chart_figures: {zh: 各项数值, en: the figures}

chart_declined: {zh: "没有画成{chart}：{reason}。", en: "Not drawn as {chart}: {reason}."}
chart_why_unknown:
  zh: 可以画的有折线图、柱状图、条形图、饼图、堆叠图和双轴图
  en: the kinds are line, columns, bars, pie, stacked and two axes
chart_why_no_figures: {zh: 结果里没有可以比较的数值, en: the result has no figures to compare}
chart_why_one_figure: {zh: 只有一个数值，无从比较, en: "there is one figure, and nothing to compare it with"}
chart_why_not_in_time:
  zh: 这些行不是先后的期间，连线会显示出并不存在的趋势
  en: "the rows are not periods in time, so it would show a trend where there is none"
chart_why_picked_periods:
  zh: 这些期间是按数值挑出来的，连线会被误看成趋势
  en: "these periods were picked by their figures, so it would pass for a trend"
chart_why_cut:
  zh: 结果只保留了前面的行，画出来会被误看成全部
  en: "only the result's first rows are held, and they would pass for all of it"
chart_why_not_the_whole:
  zh: 结果只是排名或筛选出的一部分，画出来会被误看成全部
  en: "the rows are only some of the groups, and they would pass for the whole"
chart_why_does_not_add_up:
  zh: "无法确认“{name}”各行能相加成一个整体，平均值、比率和去重计数都不能相加"
  en: "“{name}” is not known to add up to a whole, as averages, rates and distinct counts do not"
chart_why_negative: {zh: 有负数，而负数不能画成整体的一部分, en: "some figures are negative, so they are no parts of a whole"}
chart_why_periods_apart:
  zh: 相互对比的两个期间不是同一个整体的组成部分
  en: periods that are compared are no parts of one whole
chart_why_nothing_to_stack:
  zh: 需要第二个分组，或者几个单位相同、可以相加的指标
  en: "that needs a second grouping, or several measures of one unit that add up"
chart_why_needs_two_measures: {zh: 需要一个分组和两个指标, en: that needs one grouping and two measures}
chart_why_one_unit:
  zh: 这些指标单位相同，用两个刻度会歪曲它们的大小关系
  en: "the measures have one unit, and two scales would distort how they compare"
chart_why_rows_overlap:
  zh: 有几行会落在同一个位置，互相遮挡
  en: "several rows would fall in one place, and hide each other"
chart_why_too_many_slices:
  zh: "共 {count} 项，超过 {limit} 项就分不清了"
  en: "it would have {count} slices, and more than {limit} cannot be told apart"
chart_why_too_many_series:
  zh: "共 {count} 个系列，超过 {limit} 个就分不清了"
  en: "it would have {count} series, and more than {limit} cannot be told apart"
chart_why_too_many_columns:
  zh: "共 {count} 根柱子，超过 {limit} 根就看不清了"
  en: "it would have {count} columns, and more than {limit} cannot be read"
chart_none: {zh: 这条回答没有图表。, en: This answer has no chart.}
chart_no_font:
  zh: 这台机器没有中文字体，PNG 里的汉字会变成方框。请保存为 .svg，或安装中文字体。
  en: This machine has no Chinese font, so a PNG would show boxes. Save it as .svg, or install one.
