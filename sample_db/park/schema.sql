CREATE TABLE visit_flow (
    visit_date DATE NOT NULL,
    entry_time TIMESTAMPTZ NOT NULL,
    exit_time TIMESTAMPTZ,
    gate VARCHAR NOT NULL,
    ticket_type VARCHAR NOT NULL
);

CREATE TABLE ticket_sales (
    sale_date DATE NOT NULL,
    ticket_type VARCHAR NOT NULL,
    channel VARCHAR NOT NULL,
    quantity INTEGER NOT NULL,
    amount DECIMAL(14, 2) NOT NULL
);

CREATE TABLE rides (
    ride_name VARCHAR PRIMARY KEY,
    zone VARCHAR NOT NULL,
    setting VARCHAR NOT NULL,
    min_height_cm INTEGER NOT NULL,
    duration_minutes INTEGER NOT NULL,
    seats INTEGER NOT NULL
);
