"""A loopback stand-in for Open-Meteo's two services, with weather that a test writes."""

import json
import threading
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import cos, pi
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

RAIN = {"precipitation": 1.5, "precipitation_probability": 80, "weather_code": 63}
SNOW = RAIN | {"snowfall": 1.0, "weather_code": 73}
_STAMPED_AT_THE_END = {*SNOW, "wind_gusts_10m"}


def _fair_weather(at):
    """Dry, from 6°C at 03:00 to 14°C at 15:00."""
    temperature = round(10 - 4 * cos((at.hour - 3) * pi / 12), 1)
    return {
        "temperature_2m": temperature,
        "apparent_temperature": temperature - 1,
        "relative_humidity_2m": 70,
        "wind_speed_10m": 16.1,
        "wind_direction_10m": 225,
        "wind_gusts_10m": 32.2,
        "uv_index": max(0, 4 - abs(at.hour - 12)),
        "is_day": int(7 <= at.hour < 18),
        "precipitation_probability": 0,
        "precipitation": 0.0,
        "snowfall": 0.0,
        "weather_code": 2,
    }


def village(name, country_code, admin1, admin2="", population=None, latitude=50.19):
    found = {"name": name, "latitude": latitude, "longitude": -5.5678, "population": population}
    found |= {"country_code": country_code, "admin1": admin1, "admin2": admin2}
    return {key: value for key, value in found.items() if value}


class OpenMeteo:
    def __init__(self, now):
        self.now = now
        self.address = ""
        self.zone = "Europe/London"
        self.villages = []
        self.requests = []
        """(path, parameters)"""
        self.failure = None
        """(status, body), given in place of any answer."""
        self.free = threading.Event()
        """Answers wait while it is clear."""
        self.free.set()
        self._spells = []

    @property
    def settings(self):
        return {"forecast_url": self.address, "geocoding_url": self.address}

    def bring(self, start, hours, weather):
        """From a time on the place's clock, such as "03-10 14"."""
        opens = datetime.strptime(f"{self.now.year}-{start}", "%Y-%m-%d %H")
        self._spells.append((opens, opens + timedelta(hours=hours), weather))

    def _read(self, name, stamp):
        at = datetime.fromtimestamp(stamp, ZoneInfo(self.zone)).replace(tzinfo=None)
        weather = _fair_weather(at)
        for opens, closes, spell in self._spells:
            weather |= spell if opens <= at < closes else {}
        return weather[name]

    def forecast(self, asked):
        assert (asked["timeformat"], asked["timezone"]) == ("unixtime", "auto")
        local = self.now.astimezone(ZoneInfo(self.zone))
        # The real one counts from midnight by today's offset, through any change of the clocks.
        midnight = int(local.timestamp()) - local.hour * 3600 - local.minute * 60
        stamps = [midnight + 3600 * hour for hour in range(24 * int(asked["forecast_days"]))]
        hourly = {
            name: [self._read(name, at - 3600 * (name in _STAMPED_AT_THE_END)) for at in stamps]
            for name in asked["hourly"].split(",")
        }
        current = {
            name: self._read(name, local.timestamp()) for name in asked["current"].split(",")
        }
        return {
            "timezone": self.zone,
            "utc_offset_seconds": int(local.utcoffset().total_seconds()),
            "current": {"time": int(local.timestamp()), "interval": 900, **current},
            "hourly_units": {"time": "unixtime"},
            "hourly": {"time": stamps, **hourly},
        }

    def search(self, asked):
        name = asked["name"].casefold()
        results = [found for found in self.villages if found["name"].casefold().startswith(name)]
        return {"generationtime_ms": 0.5} | ({"results": results} if results else {})


@contextmanager
def serve_open_meteo(now):
    service = OpenMeteo(now)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            asked = dict(parse_qsl(url.query))
            service.requests.append((url.path, asked))
            service.free.wait()
            answer = {"/v1/forecast": service.forecast, "/v1/search": service.search}[url.path]
            status, body = service.failure or (200, json.dumps(answer(asked)).encode())
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.address = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.free.set()
            server.shutdown()
