"""An invented florist's exports, with an order's total on each of its lines, cancelled orders, stock and a rate."""

import random

PHONE = "13900001111"


def write_florist(folder):
    rng, lines = random.Random(1), ["order_id,day,customer_name,phone,product,status,quantity,unit_price,order_total"]
    for order in range(1, 41):
        status = rng.choice(["Paid", "Paid", "Paid", "Cancelled", "Void"])
        items = [(name, rng.randint(1, 5), price) for name, price in [("Rose", 4), ("Tulip", 3), ("Lily", 7)]]
        items = rng.sample(items, rng.randint(2, 3))
        total = sum(quantity * price for _, quantity, price in items)
        head = f"A{order:04},2026-02-{order % 28 + 1:02},Quentin {order % 7},{PHONE}"
        lines += [f"{head},{name},{status},{quantity},{price},{total}" for name, quantity, price in items]
    stock = ["day,product,stock"]
    stock += [f"2026-02-{day:02},{name},{rng.randint(5, 90)}" for day in range(1, 11) for name in ("Rose", "Lily")]
    ads = ["day,clicks,signups,conversion_rate"]
    for day in range(1, 11):
        clicks, signups = rng.randint(100, 900), rng.randint(5, 60)
        ads.append(f"2026-02-{day:02},{clicks},{signups},{100 * signups / clicks:.2f}")
    for name, rows in {"orders": lines, "inventory": stock, "ads": ads}.items():
        (folder / f"{name}.csv").write_text("\n".join(rows) + "\n", encoding="utf-8")
    return [folder / f"{name}.csv" for name in ("orders", "inventory", "ads")]
