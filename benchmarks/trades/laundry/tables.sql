-- All rows here are invented.
CREATE TABLE branches AS SELECT * FROM (VALUES
('B01','Alder Street','North','Tessa Whitlock',11,6400,DATE '2014-03-17'),
('B02','Foundry Row','North','Marcus Oyelaran',7,3950,DATE '2019-09-09'),
('B03','College Hill','North','Priya Raman',5,3100,DATE '2023-08-21'),
('B04','Harbor Point','South','Dale Kowalczyk',13,7250,DATE '2016-06-06'),
('B05','Magnolia Park','South','Renee Baptiste',6,3600,DATE '2021-02-15'),
('B06','Union Depot','East','Hector Salcedo',9,5800,DATE '2018-11-05'),
('B07','Kingfisher Plaza','East','Joanne Tran',4,2750,DATE '2024-05-13'),
('B08','Quarry Road','West','Owen Pruitt',3,2200,DATE '2022-10-03'),
('B09','Juniper Heights','West','Farah Haddad',8,4700,DATE '2020-01-27')
) t(branch_id,branch_name,region,manager_name,staff_count,monthly_rent,opened_on);
CREATE TEMP MACRO r(i,s,n) AS (('0x'||substr(md5(i::VARCHAR||'-'||s||'-laundry'),1,8))::BIGINT%n)::INT;
CREATE TABLE services AS SELECT * FROM (VALUES
('S1','Shirt Press','Laundry',4.25,2),
('S2','Bed Linen','Laundry',9.50,2),
('S3','Comforter Wash','Laundry',32.00,4),
('S4','Suit Clean','Dry Cleaning',22.50,3),
('S5','Dress Clean','Dry Cleaning',17.75,3),
('S6','Coat Clean','Dry Cleaning',26.00,4),
('S7','Hemming','Alterations',15.00,5),
('S8','Zipper Replacement','Alterations',24.00,6),
('S9','Leather Care','Specialty',68.00,10),
('S10','Rug Wash','Specialty',95.00,12)
) t(service_id,service_name,category,list_price,promised_days);
CREATE TABLE orders AS
WITH a AS (SELECT i, DATE '2025-01-01'+floor(532*pow((i+r(i,'d',30))/12030,0.9))::INT d,
 [1,1,1,1,2,2,3,3,4,4,4,4,4,5,5,6,6,6,7,8,9,9,9][1+r(i,'b',23)] b,
 [1,1,1,1,1,1,2,2,2,3,3,4,4,4,4,5,5,5,6,6,7,7,8,9,10][1+r(i,'s',25)] s,
 [0,0,0,0,0,0,0.10,0.10,0.15,0.20][1+r(i,'x',10)] x
 FROM range(12000) t(i)),
b AS (SELECT *, CASE WHEN s=1 THEN 3+r(i,'q',12) WHEN s=2 THEN 2+r(i,'q',7) WHEN s>=9 THEN 1+r(i,'q',5)//4 ELSE 1+r(i,'q',3) END q FROM a),
c AS (SELECT b.*, (q*list_price*(0.95+r(i,'m',200)/1000))::DECIMAL(10,2) g FROM b JOIN services ON service_id='S'||s)
SELECT 'T'||(500001+i) order_id, d order_date, 'B0'||b branch_id, 'S'||s service_id,
 'C'||(10001+floor(2400*pow(r(i,'u',10000)/10000,1.6))::INT) customer_id,
 ['Counter','Counter','Counter','Counter','Counter','Home Pickup','Home Pickup','Locker'][1+r(i,'c',8)] channel,
 ['Card','Card','Card','Card','Cash','Cash','Mobile Wallet','Mobile Wallet','Gift Voucher'][1+r(i,'p',9)] payment_method,
 r(i,'e',100)<14 is_express,
 q item_count,
 (g*x)::DECIMAL(10,2) discount_given,
 (g-(g*x)::DECIMAL(10,2))::DECIMAL(10,2) amount_paid
FROM c ORDER BY i;
CREATE TABLE machine_repairs AS
WITH a AS (SELECT i, [1,1,1,1,2,2,2,3,3,4,5][1+r(i,'rm',11)] m FROM range(532) t(i))
SELECT 'R'||(7001+i) repair_id, DATE '2025-01-01'+r(i,'rd',532) repair_date, 'B0'||(1+r(i,'rb',9)) branch_id,
 ['Washer','Dryer','Steam Press','Boiler','Conveyor'][m] machine_type,
 ['Brightline Mechanical','Brightline Mechanical','Corvin & Sons','Corvin & Sons','Tri-County Service','Spinwell'][1+r(i,'rv',6)] contractor,
 ((2+r(i,'rh',70))/2)::DECIMAL(5,1) downtime_hours,
 ([130,105,90,310,160][m]*(0.4+r(i,'rc',1500)/1000))::DECIMAL(10,2) repair_cost
FROM a ORDER BY i;
