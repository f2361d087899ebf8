"""Stand-ins for OpenWeather and Open-Meteo, with invented readings. They refuse what the services' docs refuse."""

from datetime import date, datetime, timedelta
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

from tests.support.http import LoopbackServer

NOW = datetime.fromisoformat("2026-03-31T02:00Z")


def town(name, local_name, latitude, zone, region, country, code, population, feature="PPL"):
    names = {"name": name, "zh": local_name, "admin1": region, "country": country, "country_code": code}
    place = {"latitude": latitude, "longitude": 10, "timezone": zone, "feature_code": feature}
    return names | place | ({"population": population} if population else {})


# Each has a latitude of its own, by which a test can tell which was asked for.
TOWNS = [
    town("Beijing Village", "北京", 1, "Asia/Shanghai", "Chongqing", "China", "CN", None),
    town("Beijing", "北京市", 2, "Asia/Shanghai", "Beijing", "China", "CN", 19_000_000, "PPLC"),
    town("Hangzhou", "杭州", 3, "Asia/Shanghai", "Zhejiang", "China", "CN", 9_000_000),
    town("Paris", "巴黎", 4, "Europe/Paris", "Île-de-France", "France", "FR", 2_000_000, "PPLC"),
    town("Paris", None, 5, "America/Chicago", "Texas", "United States", "US", 25_000),
    town("New York", "纽约", 6, "America/New_York", "New York", "United States", "US", 8_000_000),
    town("Suzhou", "苏州", 7, "Asia/Shanghai", "Jiangsu", "China", "CN", 6_000_000),
    town("Suzhou", None, 8, "Asia/Shanghai", "Anhui", "China", "CN", 1_000_000),
    town("France", "法国", 9, "Europe/Paris", "", "France", "FR", 67_000_000, "PCLI"),
    town("France", None, 10, "America/Chicago", "Iowa", "United States", "US", 40),
    town("Pago Pago", None, 11, "Pacific/Pago_Pago", "Eastern", "American Samoa", "AS", 11_000),
    town("Kiritimati", None, 12, "Pacific/Kiritimati", "Line Islands", "Kiribati", "KI", 5_000),
    town("Helsinki", None, 13, "Europe/Helsinki", "Uusimaa", "Finland", "FI", 650_000, "PPLC"),
]


def reading(time, celsius, description="clear sky", rain=None):
    kelvin = celsius + 273.15
    return {
        "dt": int(time.timestamp()),
        "main": {"temp": kelvin, "temp_min": kelvin, "temp_max": kelvin, "pressure": 1015, "humidity": 60},
        "weather": [{"id": 800, "main": "Clear", "description": description, "icon": "01d"}],
        "wind": {"speed": 5, "deg": 90},
        **({"rain": {"3h": rain}} if rain else {}),
    }


class _Service(LoopbackServer):
    def __init__(self):
        self.now = NOW
        self.status = 200
        self.hangs = False
        self.drips = False
        # Sent in place of every reply.
        self.body = None
        self.asked = []

    @property
    def paths(self):
        return [path for path, _ in self.asked]

    def handle(self, request):
        url = urlsplit(request.path)
        query = {name.lower(): ",".join(values) for name, values in parse_qs(url.query).items()}
        self.asked.append((url.path, query))
        if self.hangs:
            self.closing.wait()
        elif self.drips:
            request.send(200, b" ", {"Content-Length": 10_000})
            while not self.closing.wait(0.01):
                request.wfile.write(b" ")
        elif self.status != 200:
            request.send(self.status, {"cod": self.status, "message": f"failed: {request.path}"})
        elif self.body is not None:
            request.send(200, self.body)
        else:
            try:
                request.send(*self.reply(url.path, query))
            except (KeyError, ValueError) as error:
                request.send(400, {"error": True, "reason": repr(error)})


class WeatherServer(_Service):
    """OpenWeather. Its key is a free one until `has_one_call` is set."""

    key = "0123weatherkey4567"

    def __init__(self):
        super().__init__()
        self.slots = [reading(self.now + timedelta(hours=1 + 3 * n), 4 + n % 8) for n in range(40)]
        self.has_one_call = False

    def reply(self, path, query):
        is_free = path in ("/data/2.5/weather", "/data/2.5/forecast", "/geo/1.0/direct")
        if query["appid"] != self.key or not (is_free or (self.has_one_call and path.startswith("/data/3.0/"))):
            return 401, {"cod": 401, "message": "Invalid API key."}
        if path == "/geo/1.0/direct":
            return 200, [self._found(t) for t in TOWNS[1:] if query["q"].lower() in (t["name"].lower(), t["zh"])]
        zone = ZoneInfo(next((t["timezone"] for t in TOWNS if t["latitude"] == float(query["lat"])), "Asia/Shanghai"))
        local = self.now.astimezone(zone)
        place = {"coord": {"lat": float(query["lat"]), "lon": float(query["lon"])}}
        place |= {"id": 1, "name": "Somewhere", "timezone": int(local.utcoffset().total_seconds())}
        if path == "/data/2.5/weather":
            return 200, reading(self.now, 11, "mist") | place | {"cod": 200}
        if path == "/data/2.5/forecast":
            return 200, {"cod": "200", "cnt": len(self.slots), "list": self.slots, "city": place}
        if path == "/data/3.0/onecall":
            return 200, {"timezone": zone.key, "daily": [self._day(local.replace(hour=12), n) for n in range(8)]}
        if path == "/data/3.0/onecall/day_summary":
            day = date.fromisoformat(query["date"])
            degrees = {"min": 273.15 + 3, "max": 273.15 + day.day}
            rain = {"total": 6.4 * (day.day % 2)}
            return 200, {"date": str(day), "units": "standard", "temperature": degrees, "precipitation": rain}
        return 404, {"cod": 404, "message": "Internal error"}

    def _found(self, town):
        names = {"name": town["name"], "local_names": {"zh": town["zh"]} if town["zh"] else {}}
        return names | {"lat": town["latitude"], "lon": 10, "state": town["admin1"], "country": town["country_code"]}

    def _day(self, noon, offset):
        day = reading(noon + timedelta(offset), 0, "moderate rain")
        degrees = {"day": 290, "min": 273.15 + offset, "max": 293.15 + offset}
        return {"dt": day["dt"], "weather": day["weather"], "temp": degrees, "rain": 7.5, "pop": 0.8, "uvi": 4.2}


class OpenMeteoServer(_Service):
    """A day's highest temperature is its day of the month. It rains on odd days."""

    def __init__(self):
        super().__init__()
        self.is_imperial = False
        # By ISO date, the variables that are null.
        self.nulls = {}
        # With a key it is the paid service, on the Standard plan until `has_archive` is set.
        self.key = None
        self.has_archive = False
        self.wet_code = 61

    def reply(self, path, query):
        if self.key and "apikey" not in query:
            return 401, {"error": True, "reason": "API key required. Please add &apikey= to the URL."}
        if self.key and query["apikey"] != self.key:
            return 400, {"error": True, "reason": "The supplied API key is invalid."}
        if self.key and path == "/v1/archive" and not self.has_archive:
            return 403, {"error": True, "reason": "This endpoint needs a higher plan."}
        if path == "/v1/search":
            key = "zh" if query["language"] == "zh" else "name"
            found = [t | {"name": t[key]} for t in TOWNS if (t[key] or "").lower() == query["name"].lower()]
            return 200, {"results": found} if found else {}
        # With no time zone, its days are GMT's.
        local = self.now.astimezone(ZoneInfo(query.get("timezone", "GMT")))
        if abs(float(query["latitude"])) > 90 or abs(float(query["longitude"])) > 180:
            raise ValueError("no such place")
        first, last = self._range(path, query, local.date())
        days = [first + timedelta(n) for n in range((last - first).days + 1)]
        daily = {name: [self._value(name, day) for day in days] for name in query["daily"].split(",")}
        reply = {"daily": {"time": list(map(str, days)), **daily}, "daily_units": self._units(daily)}
        if "current" in query:
            now = {name: self._value(name, local.date()) for name in query["current"].split(",")}
            reply |= {"current": {"time": f"{local:%Y-%m-%dT%H:%M}", **now}, "current_units": self._units(now)}
        return 200, reply

    def _range(self, path, query, today):
        if path == "/v1/archive":
            first, last = date.fromisoformat(query["start_date"]), date.fromisoformat(query["end_date"])
            if not date(1940, 1, 1) <= first <= last <= today or "probability" in query["daily"]:
                raise ValueError("out of the allowed range")
            return first, last
        past, ahead = int(query.get("past_days", 0)), int(query.get("forecast_days", 7))
        if path != "/v1/forecast" or past > 92 or ahead > 16 or "start_date" in query:
            raise ValueError("out of the allowed range")
        return today - timedelta(past), today + timedelta(ahead - 1)

    def _value(self, name, day):
        is_wet = day.day % 2
        value = {
            "weather_code": self.wet_code if is_wet else 0,
            **{"temperature_2m": 9, "temperature_2m_min": -5, "temperature_2m_max": day.day},
            **{"precipitation": 0.2 * is_wet, "precipitation_sum": 2.54 * is_wet},
            "precipitation_probability_max": 70 if is_wet else 5,
            **{"wind_speed_10m": 8, "wind_speed_10m_max": 16.09344},
            **{"relative_humidity_2m": 55, "relative_humidity_2m_mean": 65, "uv_index": 1.5, "uv_index_max": 6},
        }[name]
        in_unit = {"°F": value * 1.8 + 32, "inch": value / 25.4, "mp/h": value / 1.609344}
        return None if name in self.nulls.get(str(day), ()) else in_unit.get(self._units([name])[name], value)

    def _units(self, names):
        units = {"temp": ("°C", "°F"), "precipitation_p": ("%", "%"), "prec": ("mm", "inch"), "wind": ("km/h", "mp/h")}
        return {name: next((u[self.is_imperial] for k, u in units.items() if name.startswith(k)), "") for name in names}
