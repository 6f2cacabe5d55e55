# A match between two bots, with its metrics: docker compose -f docker/compose.yaml up --build
# It has no secret, so its ports are published to this machine only.
name: phalanx

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-bot: &bot
  <<: *confined
  image: phalanx
  pull_policy: never
  entrypoint: [phalanx, join, "daemon:7777", --bot, --seat]
  healthcheck:
    disable: true
  depends_on:
    daemon:
      condition: service_healthy

services:
  daemon:
    <<: *confined
    image: phalanx
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      PHALANX_SCENARIO: /usr/share/phalanx/scenarios/skirmish_1k.toml
      PHALANX_WAIT_FOR: "2"
      PHALANX_RECORD: /data/match.phx
      PHALANX_FORCE: "true"  # each run replaces the last one's recording
      PHALANX_RESULT: /data/result.json
      PHALANX_LINGER: "5"  # for Prometheus to scrape the final figures
    ports: ["127.0.0.1:7777:7777", "127.0.0.1:7778:7778"]
    volumes: ["matches:/data"]

  red:
    <<: *bot
    command: [red]

  blue:
    <<: *bot
    command: [blue]

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.42.0
    command: [--config.file=/etc/prometheus/prometheus.yml, --storage.tsdb.path=/prometheus]
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus.yml:/etc/prometheus/prometheus.yml:ro", "metrics:/prometheus"]

volumes:
  matches:
  metrics:
