# Scrapes a Cellbraid service on this machine, and loads the alerts beside this file.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: cellbraid
    # If the service has a token:
    # authorization: {credentials_file: /etc/prometheus/cellbraid-token}
    static_configs:
      - targets: ["127.0.0.1:8080"]
