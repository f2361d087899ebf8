-- Invented rows. `calendar` holds each day up to yesterday, with China's holidays and make-up working days.

CREATE TEMP TABLE visits AS
WITH crowds AS (
    SELECT day, (
        900
        * [0.55, 0.70, 0.78, 1.05, 1.15, 1.00, 1.50, 1.60, 0.90, 1.20, 0.72, 0.60][month(day)]
        * CASE WHEN is_holiday THEN 2.7 WHEN NOT is_workday THEN 1.8 WHEN isodow(day) = 5 THEN 1.1
               WHEN isodow(day) = 2 THEN 0.88 ELSE 0.96 END
        * (0.88 + 0.24 * chance(day, 0, 1))
    )::INTEGER AS visitors
    FROM calendar
)
SELECT
    day,
    (9 * 3600 + 7 * 3600 * chance(day, n, 2) ** 2.5)::INTEGER AS entered,
    (2 * 3600 + 6 * 3600 * chance(day, n, 3))::INTEGER AS stayed,
    chance(day, n, 4) < 0.03 AS exit_missed,
    CASE WHEN chance(day, n, 5) < 0.6 THEN '南门' WHEN chance(day, n, 5) < 0.87 THEN '东门' ELSE '北门' END AS gate,
    CASE WHEN chance(day, n, 6) < 0.58 THEN '成人票' WHEN chance(day, n, 6) < 0.82 THEN '儿童票'
         WHEN chance(day, n, 6) < 0.94 THEN '学生票' ELSE '长者票' END AS ticket_type,
    CASE WHEN chance(day, n, 7) < 0.55 THEN '小程序' WHEN chance(day, n, 7) < 0.85 THEN '旅行社' ELSE '售票窗口' END AS channel
FROM (SELECT day, unnest(range(visitors)) AS n FROM crowds);

INSERT INTO visit_flow
SELECT
    day,
    timezone('UTC', day + to_seconds(entered - 8 * 3600)),
    CASE WHEN NOT exit_missed THEN timezone('UTC', day + to_seconds(least(entered + stayed, 21 * 3600) - 8 * 3600)) END,
    gate,
    ticket_type
FROM visits;

-- The prices are those of documents/tickets.md.
INSERT INTO ticket_sales
SELECT day, ticket_type, channel, count(*), count(*) * price
FROM visits
JOIN (VALUES ('成人票', 399), ('儿童票', 249), ('学生票', 319), ('长者票', 199)) AS prices (ticket_type, price) USING (ticket_type)
GROUP BY day, ticket_type, channel, price
ORDER BY ALL;

INSERT INTO rides VALUES
    ('飞龙过山车', '冒险谷', '室外', 140, 3, 24),
    ('极速跳楼机', '冒险谷', '室外', 140, 2, 16),
    ('海盗船', '冒险谷', '室外', 120, 4, 40),
    ('峡谷漂流', '水世界', '室外', 120, 8, 36),
    ('激流勇进', '水世界', '室外', 110, 5, 20),
    ('摩天轮', '星光广场', '室外', 0, 18, 144),
    ('星际影院', '星光广场', '室内', 100, 12, 120),
    ('碰碰车', '童话镇', '室内', 110, 5, 30),
    ('旋转木马', '童话镇', '室内', 0, 4, 48),
    ('森林小火车', '童话镇', '室外', 0, 10, 60);
