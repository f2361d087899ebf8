"""OpenWeather's free endpoints, with invented readings."""

from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from tests.support.http import LoopbackServer


def reading(time, celsius, description="clear sky", rain=None):
    kelvin = celsius + 273.15
    return {
        "dt": int(time.timestamp()),
        "main": {"temp": kelvin, "temp_min": kelvin, "temp_max": kelvin, "pressure": 1015, "humidity": 60},
        "weather": [{"id": 800, "main": "Clear", "description": description, "icon": "01d"}],
        **({"rain": {"3h": rain}} if rain else {}),
    }


class WeatherServer(LoopbackServer):
    key = "0123weatherkey4567"

    def __init__(self):
        self.now = datetime.fromisoformat("2026-03-31T02:00Z")
        self.slots = [reading(self.now + timedelta(hours=1 + 3 * n), 4 + n % 8) for n in range(40)]
        self.status = 200
        self.hangs = False
        self.asked = []

    def handle(self, request):
        url = urlsplit(request.path)
        query = {name.lower(): values[0] for name, values in parse_qs(url.query).items()}
        self.asked.append((url.path, query))
        place = {"id": 1, "name": "Somewhere", "coord": {"lat": float(query["lat"]), "lon": float(query["lon"])}}
        if self.hangs:
            self.closing.wait(30)
        elif query["appid"] != self.key or url.path not in ("/data/2.5/weather", "/data/2.5/forecast"):
            request.send(401, {"cod": 401, "message": "Invalid API key."})
        elif self.status != 200:
            request.send(self.status, {"cod": self.status, "message": f"failed: {request.path}"})
        elif url.path == "/data/2.5/weather":
            request.send(200, reading(self.now, 11, "mist") | place | {"cod": 200, "sys": {"country": "CN"}})
        else:
            request.send(200, {"cod": "200", "cnt": len(self.slots), "list": self.slots, "city": place})
