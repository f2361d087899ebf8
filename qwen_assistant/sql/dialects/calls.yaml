# dialect families -> kind of result -> name/number of arguments -> the same in DuckDB's SQL.
# :day2 is the second argument, converted to a date. A later section overrides an earlier one.

mysql starrocks hive:
  moment:
    date_add/2 adddate/2: ":moment1 + :interval2"
    date_sub/2 subdate/2: ":moment1 - :interval2"
    timestampadd/3: ":moment3 + :integer2 * CAST('1 ' || :unit1 AS INTERVAL)"
    add_months/2: ":moment1 + :integer2 * INTERVAL 1 MONTH"
    date_trunc/2: "DATETRUNC(:unit1, :moment2)"
    str_to_date/2 to_timestamp/2: "TRY_STRPTIME(:text1, :format2)"
    to_timestamp/1: ":moment1"
    now/0 sysdate/0: "CAST(CURRENT_TIMESTAMP AS TIMESTAMP)"
  date:
    date/1 to_date/1: ":day1"
    to_date/2 str2date/2: "CAST(TRY_STRPTIME(:text1, :format2) AS DATE)"
    last_day/1: "LAST_DAY(:day1)"
    curdate/0: "CURRENT_DATE"
  integer:
    datediff/2: "DATE_DIFF('day', :day2, :day1)"
    timestampdiff/3: "DATESUB(:unit1, :moment2, :moment3)"
    year/1: "YEAR(:moment1)"
    quarter/1: "QUARTER(:moment1)"
    month/1: "MONTH(:moment1)"
    day/1 dayofmonth/1: "DAY(:moment1)"
    hour/1: "HOUR(:moment1)"
    minute/1: "MINUTE(:moment1)"
    second/1: "SECOND(:moment1)"
    dayofyear/1: "DAYOFYEAR(:moment1)"
    dayofweek/1: "ISODOW(:moment1) % 7 + 1"
    dayofweek_iso/1: "ISODOW(:moment1)"
    weekday/1: "ISODOW(:moment1) - 1"
    weekofyear/1 week_iso/1: "WEEKOFYEAR(:moment1)"
    to_days/1: ":day1 - DATE '1970-01-01' + 719528"
    unix_timestamp/0: "CAST(FLOOR(EPOCH(CURRENT_TIMESTAMP)) AS BIGINT)"
    unix_timestamp/1: "CAST(FLOOR(EPOCH(CAST(:moment1 AS TIMESTAMPTZ))) AS BIGINT)"
    unix_timestamp/2: "CAST(EPOCH(CAST(TRY_STRPTIME(:text1, :format2) AS TIMESTAMPTZ)) AS BIGINT)"
    find_in_set/2: >-
      CASE WHEN :text1 || :text2 IS NOT NULL THEN COALESCE(LIST_POSITION(STR_SPLIT(:text2, ','), :text1), 0) END
    ndv/1 multi_distinct_count/1: "COUNT(DISTINCT :any1)"
    floor/1: "CAST(FLOOR(:number1) AS BIGINT)"
    ceil/1 ceiling/1: "CAST(CEIL(:number1) AS BIGINT)"
    bitand/2: ":integer1 & :integer2"
    bitor/2: ":integer1 | :integer2"
    cardinality/1: "ARRAY_LENGTH(:any1)"
  number:
    pmod/2: "(:number1 % NULLIF(:number2, 0) + :number2) % NULLIF(:number2, 0)"
    percentile/2 percentile_approx/2 percentile_approx/3: "QUANTILE_CONT(:number1, :any2)"
    std/1 stddev/1: "STDDEV_POP(:number1)"
    variance/1: "VAR_POP(:number1)"
  text:
    date_format/2: "STRFTIME(:moment1, :format2)"
    from_unixtime/1: "STRFTIME(TO_TIMESTAMP(:number1), '%Y-%m-%d %H:%M:%S')"
    from_unixtime/2: "STRFTIME(TO_TIMESTAMP(:number1), :format2)"
    dayname/1: "DAYNAME(:moment1)"
    monthname/1: "MONTHNAME(:moment1)"
    substr/2 substring/2: "SUBSTRING(:text1, :integer2)"
    substring_index/3: >-
      ARRAY_TO_STRING(CASE WHEN :integer3 < 0 THEN STR_SPLIT(:text1, :text2)[(:integer3):]
      ELSE STR_SPLIT(:text1, :text2)[1:(:integer3)] END, :text2)
    split_part/3: "SPLIT_PART(:text1, :text2, :integer3)"
    regexp_extract/2: "REGEXP_EXTRACT(:text1, :text2, 1)"
    regexp_extract/3: "REGEXP_EXTRACT(:text1, :text2, :integer3)"
    get_json_object/2 get_json_string/2: "JSON_EXTRACT_STRING(TRY_CAST(:text1 AS JSON), :text2)"
    repeat/2: ""

mysql starrocks:
  integer:
    length/1: "STRLEN(:text1)"
    week/1: "CAST(STRFTIME(:moment1, '%U') AS INTEGER)"
    week/2: >-
      CASE (:integer2) WHEN 0 THEN CAST(STRFTIME(:moment1, '%U') AS INTEGER)
      WHEN 5 THEN CAST(STRFTIME(:moment1, '%W') AS INTEGER) WHEN 3 THEN WEEKOFYEAR(:moment1)
      ELSE (DAYOFYEAR(:moment1) - ISODOW(:moment1) + 10) // 7 END
    yearweek/1: >-
      CAST(STRFTIME(:day1 - CAST(ISODOW(:day1) % 7 AS INTEGER), '%Y%U') AS INTEGER)
    yearweek/2: "YEARWEEK(:moment1)"
  text:
    # Position 0 is before the text.
    substr/2 substring/2 mid/2: "CASE WHEN :integer2 = 0 THEN LEFT(:text1, 0) ELSE SUBSTRING(:text1, :integer2) END"
    substr/3 substring/3 mid/3: >-
      SUBSTRING(:text1, :integer2, CASE WHEN :integer2 = 0 OR :integer3 < 0 THEN 0 ELSE :integer3 END)

starrocks:
  integer:
    round/1: "CAST(ROUND(:number1) AS BIGINT)"
    date_diff/3: "DATESUB(:unit1, :moment3, :moment2)"
    get_json_int/2: "TRY_CAST(JSON_EXTRACT_STRING(TRY_CAST(:text1 AS JSON), :text2) AS BIGINT)"
  number:
    round/2: "ROUND(:number1, CAST(:integer2 AS INTEGER))"
    get_json_double/2: "TRY_CAST(JSON_EXTRACT_STRING(TRY_CAST(:text1 AS JSON), :text2) AS DOUBLE)"
  text:
    strleft/2: "LEFT(:text1, :integer2)"
    strright/2: "RIGHT(:text1, :integer2)"
    array_join/2: "ARRAY_TO_STRING(:any1, :text2)"

hive:
  date:
    date_add/2: "CAST(:day1 + :interval2 AS DATE)"
    date_sub/2: "CAST(:day1 - :interval2 AS DATE)"
    add_months/2: >-
      CASE WHEN :day1 = LAST_DAY(:day1) THEN LAST_DAY(:day1 + :integer2 * INTERVAL 1 MONTH)
      ELSE CAST(:day1 + :integer2 * INTERVAL 1 MONTH AS DATE) END
    trunc/2: "CAST(DATETRUNC(:unit2, :day1) AS DATE)"
  number:
    months_between/2: >-
      DATE_DIFF('month', :day2, :day1) + CASE WHEN :day1 = LAST_DAY(:day1) AND :day2 = LAST_DAY(:day2) THEN 0
      ELSE (DAY(:day1) - DAY(:day2)) / 31 END
  text:
    # Position 0 is the first.
    substr/3 substring/3: "SUBSTRING(:text1, CASE WHEN :integer2 = 0 THEN 1 ELSE :integer2 END, :integer3)"
