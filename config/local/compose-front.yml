# The front's ports without and with PYRAMID_DOMAIN. docker-compose.yml extends one of the two.
services:
  front:
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 120s

  front-public:
    ports:
      - 443:8000
      - 80:8080
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8080/readyz')"]
      interval: 10s
      start_period: 120s
