walk:
  zh: "从{start}到{end}步行 {metres} 米，约 {minutes} 分钟。路线：{route}。"
  en: "{start} to {end}: {metres} m on foot, about {minutes} min. Route: {route}."
order:
  zh: "从{start}出发，最省路的顺序是：{route}。全程步行 {metres} 米，约 {minutes} 分钟，不含排队和停留。"
  en: "The shortest order (start: {start}) is {route}. That is {metres} m on foot, about {minutes} min without queues or stops."
leg: {zh: "- {start}到{end}：{metres} 米", en: "- {start} to {end}: {metres} m"}
assumed_start: {zh: "您没有说起点，这里按从{start}出发计算。", en: "You gave no starting point, so I assumed one: {start}."}
needs_start:
  zh: 请告诉我您从哪里出发，例如“从{example}到{end}怎么走”。
  en: Where are you starting from? Ask, for example, “How do I get from the {example} to the {end}?”
same_place: {zh: "起点和终点都是{end}。", en: "The start and the end are both {end}."}
unknown: {zh: "地图上没有“{name}”。", en: "“{name}” is not on the map. "}
suggestions: {zh: "您是想找{places}吗？", en: "Did you mean {places}?"}
all_places: {zh: "地图上有：{places}。", en: "The map has: {places}."}
too_many: {zh: "一次最多安排 {limit} 个地点。", en: "I can order at most {limit} places at a time."}
or: {zh: 或, en: " or "}
comma: {zh: 、, en: ", "}
