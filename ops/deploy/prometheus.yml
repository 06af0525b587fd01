# Scrapes a Cellbraid service on this machine, and loads the alerts beside this file.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: cellbraid
    static_configs:
      - targets: ["127.0.0.1:8080"]
