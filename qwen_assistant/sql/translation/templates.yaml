# dialects -> what is wanted -> how those dialects say it. :x is the argument, and :text the same as text.

postgres:
  hour: "EXTRACT(HOUR FROM :x)"
  quarter: "EXTRACT(QUARTER FROM :x)"
  number or null: "CASE WHEN :text ~ '^ *[-+]?([0-9]{1,30}[.]?[0-9]*|[.][0-9]+) *$' THEN CAST(:text AS NUMERIC) END"
  # A failed cast would fail the query, so this admits real days only.
  moment or null: &real_day "CASE WHEN :text ~ '^ *[1-9]([0-9]{3}-?((0[1-9]|1[0-2])-?(0[1-9]|1[0-9]|2[0-8])\
    |(0[13-9]|1[0-2])-?(29|30)|(0[13578]|1[02])-?31)|[0-9](0[048]|[2468][048]|[13579][26])-?02-?29)\
    ([ T]([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?)? *(Z|[-+][01][0-9](:?[0-5][0-9])?)? *$' \
    THEN :text END"
  day of digits or null: *real_day

# MariaDB too, which has no REGEXP_LIKE.
mysql:
  week: "DATE_SUB(DATE(:x), INTERVAL WEEKDAY(:x) DAY)"
  month: "DATE_SUB(DATE(:x), INTERVAL (DAYOFMONTH(:x) - 1) DAY)"
  quarter start: "DATE_ADD(MAKEDATE(YEAR(:x), 1), INTERVAL (QUARTER(:x) - 1) QUARTER)"
  year: "MAKEDATE(YEAR(:x), 1)"
  day: "DATE(:x)"
  # A plain cast reads 'n/a' as 0.
  number or null: >-
    CASE WHEN REGEXP_INSTR(:text, '^ *[-+]?([0-9]{1,30}[.]?[0-9]*|[.][0-9]+) *$') > 0
    THEN CAST(:text AS DECIMAL(60, 20)) END
  moment or null: "REPLACE(:text, 'Z', '+00:00')"
  # MariaDB's cast drops an offset without a word. It is taken off here, as a time: +05:30 becomes 053000.
  moment with an offset: >-
    COALESCE(CASE WHEN REGEXP_INSTR(:text, ':[0-9.]+ *(Z|[-+][0-9:]{2,5})$') > 0 THEN FROM_UNIXTIME(
    TIMESTAMPDIFF(SECOND, '1970-01-01', CAST(REGEXP_REPLACE(:text, ' *(Z|[-+][0-9:]+)$', '') AS DATETIME))
    - TIME_TO_SEC(CAST(RPAD(REPLACE(REGEXP_SUBSTR(REPLACE(:text, 'Z', '+00'), '[-+][0-9:]+$'), ':', ''), 7, '0') AS SIGNED))
    ) END, CAST(REPLACE(:text, 'Z', '+00:00') AS DATETIME))
  # The mean of the two middle values of a sorted list.
  median: >-
    (CAST(SUBSTRING_INDEX(SUBSTRING_INDEX(GROUP_CONCAT(:x ORDER BY :x), ',', (COUNT(:x) + 1) DIV 2), ',', -1) AS DOUBLE)
    + CAST(SUBSTRING_INDEX(SUBSTRING_INDEX(GROUP_CONCAT(:x ORDER BY :x), ',', COUNT(:x) DIV 2 + 1), ',', -1) AS DOUBLE))
    / 2

mysql starrocks:
  iso weekday: "(DAYOFWEEK(:x) + 5) % 7 + 1"
  day of digits or null: ":text"

starrocks:
  number or null: "CAST(:x AS DOUBLE)"
  moment or null: ":text"

trino:
  moment or null: "REPLACE(:text, 'T', ' ')"
  day of digits or null: "TRY(DATE_PARSE(:text, '%Y%m%d'))"
  # Its own percentiles are approximate. Nulls sort last.
  median: >-
    (CAST(ELEMENT_AT(ARRAY_SORT(ARRAY_AGG(:x)), GREATEST((COUNT(:x) + 1) / 2, 1)) AS DOUBLE)
    + ELEMENT_AT(ARRAY_SORT(ARRAY_AGG(:x)), COUNT(:x) / 2 + 1)) / 2
