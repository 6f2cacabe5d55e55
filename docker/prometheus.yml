# For compose.yaml. A match lasts minutes, so the usual minute between scrapes is too long.
global:
  scrape_interval: 2s

scrape_configs:
  - job_name: phalanx
    static_configs:
      - targets: ["daemon:7778"]
