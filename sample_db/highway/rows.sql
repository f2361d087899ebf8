-- Invented rows. `calendar` holds each day up to yesterday, with China's holidays and make-up working days.

CREATE TEMP MACRO deleted_if(condition) AS CASE WHEN condition THEN TIMESTAMP '2001-06-30 18:00:00' END;

INSERT INTO bss_company VALUES
    ('C1', '赣北分公司', 'GS01', NULL),
    ('C2', '赣东分公司', 'GS02', NULL),
    ('C3', '赣南分公司', 'GS03', NULL),
    ('C4', '赣西分公司', 'GS04', NULL),
    ('C5', '赣中分公司', 'GS05', deleted_if(true));

INSERT INTO bss_section_route VALUES
    ('R1', '昌九段', '福银高速', NULL),
    ('R2', '梨温段', '沪昆高速', NULL),
    ('R3', '温沙段', '福银高速', NULL),
    ('R4', '泰赣段', '大广高速', NULL),
    ('R5', '昌金段', '沪昆高速', NULL),
    ('R6', '旧昌樟段', '沪昆高速', deleted_if(true));

-- `size` scales an area's trade and traffic. State 2 is closed. The last area is deleted, and would rank first.
CREATE TEMP TABLE areas (n, name, company, route, size, stalls, state, is_deleted) AS VALUES
    (1, '庐山', 'C1', 'R1', 1.50, 9, 1, false),
    (2, '三清山', 'C2', 'R2', 1.42, 8, 1, false),
    (3, '南城', 'C2', 'R3', 1.35, 7, 1, false),
    (4, '永修', 'C1', 'R1', 1.05, 6, 1, false),
    (5, '鹰潭', 'C2', 'R2', 1.12, 6, 1, false),
    (6, '南丰', 'C2', 'R3', 0.72, 4, 1, false),
    (7, '泰和', 'C3', 'R4', 0.95, 5, 1, false),
    (8, '遂川', 'C3', 'R4', 0.80, 4, 1, false),
    (9, '宜春', 'C4', 'R5', 1.08, 6, 1, false),
    (10, '萍乡', 'C4', 'R5', 0.90, 5, 1, false),
    (11, '万安', 'C3', 'R4', 0.60, 3, 2, false),
    (12, '新余', 'C4', 'R5', 0.65, 3, 2, false),
    (13, '樟树', 'C4', 'R6', 2.60, 10, 1, true);

INSERT INTO bss_service_area
SELECT printf('A%02d', n), name || '服务区', printf('FW%03d', n), company,
       CASE WHEN size >= 1.1 THEN '中心服务区' ELSE '普通服务区' END, state, deleted_if(is_deleted)
FROM areas;

INSERT INTO bss_section_route_area_link SELECT route, printf('A%02d', n) FROM areas;

-- 永修 has five deleted stalls besides its own, enough to put it first.
CREATE TEMP TABLE stalls AS
SELECT areas.*, k, kind, takings, spend, name || label AS stall, n * 100 + k AS item,
       is_deleted OR k > stalls AS stall_is_deleted
FROM areas
JOIN (VALUES
    (1, '便利店', '南区便利店', 2600, 24), (2, '餐饮', '南区餐厅', 3400, 38), (3, '小吃', '小吃铺', 1200, 15),
    (4, '便利店', '北区便利店', 2300, 23), (5, '餐饮', '北区餐厅', 3000, 36), (6, '特产', '特产店', 1500, 85),
    (7, '餐饮', '面馆', 1700, 26), (8, '饮品', '咖啡店', 1100, 22), (9, '餐饮', '快餐店', 2100, 32),
    (10, '小吃', '粽子铺', 900, 12), (11, '饮品', '茶饮店', 800, 16)
) AS kinds (k, kind, label, takings, spend) ON k <= stalls OR n = 4;

INSERT INTO bss_branch
SELECT printf('B%04d', item), stall, printf('A%02d', n), kind, deleted_if(stall_is_deleted) FROM stalls ORDER BY item;

CREATE TEMP TABLE days AS
SELECT day, [1.10, 1.25, 0.90, 0.98, 1.02, 0.92, 1.12, 1.15, 0.95, 1.08, 0.88, 0.86][month(day)]
            * CASE WHEN is_holiday THEN 2.1 WHEN NOT is_workday THEN 1.25 ELSE 1.0 END AS busyness
FROM calendar;

-- On the 15th of each month one of 遂川's reports is keyed in 300 times too large, deleted, and sent again.
INSERT INTO bss_business_day_data
SELECT printf('D%s%04d%d', strftime(day, '%Y%m%d'), item, factor), day, name || '服务区', stall,
       wx + zfb + cash, wx, zfb, cash, greatest(1, (total / spend)::INTEGER),
       CASE WHEN stall_is_deleted OR factor > 1 THEN day + INTERVAL 23 HOUR END
FROM (
    SELECT *, factor * takings * size * busyness * (0.8 + 0.4 * chance(day, item, 1)) AS total,
           (total * (0.55 + 0.1 * chance(day, item, 2)))::DECIMAL(19, 2) AS wx,
           (total * (0.24 + 0.06 * chance(day, item, 3)))::DECIMAL(19, 2) AS zfb,
           (total - wx - zfb)::DECIMAL(19, 1) AS cash
    FROM days, stalls, (VALUES (1), (300)) AS errors (factor)
    WHERE state = 1 AND (factor = 1 OR (item = 801 AND day(day) = 15))
)
ORDER BY day, item, factor;

INSERT INTO bss_car_day_count
SELECT printf('V%s%02d%d%d', strftime(day, '%Y%m%d'), n, k, factor), day, printf('A%02d', n), car_type,
       (factor * vehicles * size * busyness * (0.85 + 0.3 * chance(day, n * 100 + k, 4)))::INTEGER,
       CASE WHEN is_deleted OR factor > 1 THEN day + INTERVAL 23 HOUR END
FROM days, areas,
     (VALUES (1, '小客车', 2400), (2, '货车', 900), (3, '大客车', 120), (4, '危化品车', 25)) AS types (k, car_type, vehicles),
     (VALUES (1), (100)) AS errors (factor)
WHERE state = 1 AND (factor = 1 OR (n = 6 AND k = 1 AND day(day) = 15))
ORDER BY day, n, k, factor;
