-- A number in [0, 1) that depends only on a day, an item and a salt, so a day's rows never change.
-- Written out because DuckDB's own hash() may change between versions.
CREATE TEMP MACRO scramble(x) AS (xor(x, x >> 16) * 73244475) & 4294967295;
CREATE TEMP MACRO chance(day, item, salt) AS
    scramble(scramble(((day - DATE '1970-01-01')::BIGINT * 2654435761 + item::BIGINT * 40503 + salt::BIGINT * 2246822519) & 4294967295))
    / 4294967296;
