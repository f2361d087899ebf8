CREATE TABLE bss_company (
    id VARCHAR NOT NULL,
    company_name VARCHAR NOT NULL,
    company_no VARCHAR NOT NULL,
    delete_ts TIMESTAMP
);

CREATE TABLE bss_service_area (
    id VARCHAR NOT NULL,
    service_area_name VARCHAR NOT NULL,
    service_area_no VARCHAR NOT NULL,
    company_id VARCHAR NOT NULL,
    service_area_type VARCHAR NOT NULL,
    service_state INTEGER NOT NULL,
    delete_ts TIMESTAMP
);

CREATE TABLE bss_branch (
    id VARCHAR NOT NULL,
    branch_name VARCHAR NOT NULL,
    service_area_id VARCHAR NOT NULL,
    classify VARCHAR NOT NULL,
    delete_ts TIMESTAMP
);

CREATE TABLE bss_business_day_data (
    id VARCHAR NOT NULL,
    oper_date DATE NOT NULL,
    service_name VARCHAR NOT NULL,
    branch_name VARCHAR NOT NULL,
    pay_sum DECIMAL(19, 4) NOT NULL,
    wx DECIMAL(19, 4) NOT NULL,
    zfb DECIMAL(19, 4) NOT NULL,
    rmb DECIMAL(19, 4) NOT NULL,
    order_sum INTEGER NOT NULL,
    delete_ts TIMESTAMP
);

CREATE TABLE bss_car_day_count (
    id VARCHAR NOT NULL,
    count_date DATE NOT NULL,
    service_area_id VARCHAR NOT NULL,
    car_type VARCHAR NOT NULL,
    customer_count INTEGER NOT NULL,
    delete_ts TIMESTAMP
);

CREATE TABLE bss_section_route (
    id VARCHAR NOT NULL,
    section_name VARCHAR NOT NULL,
    route_name VARCHAR NOT NULL,
    delete_ts TIMESTAMP
);

CREATE TABLE bss_section_route_area_link (
    section_route_id VARCHAR NOT NULL,
    service_area_id VARCHAR NOT NULL
);
