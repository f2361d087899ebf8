# Drafted from the tables' names, comments and values. Correct what is wrong, and add under `names` the words
# that people use. `measure: sum` marks amounts that add up, `measure: value` numbers that do not.
version: 1
tables:
  lessons:
    date_column: day
    columns:
      day: {}
      pupil: {}
      phone: {}
      instrument: {}
      fee: {measure: sum}
