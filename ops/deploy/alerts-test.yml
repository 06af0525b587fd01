# Each alert is quiet while things are well and fires once they are not: promtool test rules alerts-test.yml
rule_files:
  - alerts.yml

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="cellbraid",instance="a"}', values: 1x10 0x10}
    alert_rule_test:
      - {alertname: CellbraidDown, eval_time: 10m}
      - alertname: CellbraidDown
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, job: cellbraid}
            exp_annotations:
              summary: Cellbraid does not answer

  - interval: 1m
    input_series:
      - {series: 'cellbraid_consuming{instance="a"}', values: 1x10 0x10}
      - {series: 'cellbraid_kafka_silence_seconds{instance="a"}', values: 1x20}
    alert_rule_test:
      - {alertname: CellbraidNotConsuming, eval_time: 14m}
      - alertname: CellbraidNotConsuming
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Samples are not being read from Kafka

  - interval: 1m
    input_series:
      - {series: 'cellbraid_consumer_lag_records{instance="a"}', values: 5x50}
      - {series: 'cellbraid_records_total{instance="a"}', values: 0+1x20 20x30}
    alert_rule_test:
      - {alertname: CellbraidIngestionStalled, eval_time: 30m}
      - alertname: CellbraidIngestionStalled
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Records are waiting, and none has been handled for 15 minutes

  - interval: 1m
    input_series:
      - {series: 'cellbraid_consumer_lag_records{instance="a"}', values: 900-30x30 0+50x50}
    alert_rule_test:
      - {alertname: CellbraidLagGrowing, eval_time: 50m}
      - alertname: CellbraidLagGrowing
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Records have come faster than they are stored for half an hour

  - interval: 1m
    input_series:
      - {series: 'cellbraid_restarts_total{instance="a",actor="worker"}', values: 0x5 1x15 2+1x10}
    alert_rule_test:
      - {alertname: CellbraidActorRestartLoop, eval_time: 15m}
      - alertname: CellbraidActorRestartLoop
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, actor: worker}
            exp_annotations:
              summary: The worker actors keep restarting

  - interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="cellbraid",instance="a"}', values: 0x10 600x10 1200 1260 1320x5}
    alert_rule_test:
      - {alertname: CellbraidProcessRestartLoop, eval_time: 20m}
      - alertname: CellbraidProcessRestartLoop
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, job: cellbraid}
            exp_annotations:
              summary: The process keeps restarting

  - interval: 1m
    input_series:
      - {series: 'cellbraid_rejections_total{instance="a",reason="input"}', values: 0x10 1x10}
    alert_rule_test:
      - {alertname: CellbraidRejections, eval_time: 9m}
      - alertname: CellbraidRejections
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, reason: input}
            exp_annotations:
              summary: Requests were rejected in the last hour (input)

  - interval: 1m
    input_series:
      - {series: 'cellbraid_records_lost_total{instance="a"}', values: _x10 7x10}
      - {series: 'process_uptime_seconds{instance="a"}', values: _x10 10+60x10}
    alert_rule_test:
      - {alertname: CellbraidRecordsLost, eval_time: 5m}
      - alertname: CellbraidRecordsLost
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Kafka dropped records before they were stored

  - interval: 1m
    input_series:
      - {series: 'cellbraid_projects{instance="a",phase="failed"}', values: 0x10 1x10}
    alert_rule_test:
      - {alertname: CellbraidFitFailed, eval_time: 10m}
      - alertname: CellbraidFitFailed
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, phase: failed}
            exp_annotations:
              summary: A project's fit has failed

  - interval: 1m
    input_series:
      - {series: 'cellbraid_project_verdict{instance="a",project="blood"}', values: 2x10 0x10 1x10}
      - {series: 'cellbraid_project_verdict{instance="a",project="always-ambiguous"}', values: 1x32}
    alert_rule_test:
      - {alertname: CellbraidVerdictWorsened, eval_time: 21m}
      - alertname: CellbraidVerdictWorsened
        eval_time: 29m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, project: blood}
            exp_annotations:
              summary: The verdict of project blood has worsened

  - interval: 1m
    input_series:
      - {series: 'cellbraid_disk_free_bytes{instance="a"}', values: 50x10 9x10}
      - {series: 'cellbraid_disk_size_bytes{instance="a"}', values: 100x21}
    alert_rule_test:
      - {alertname: CellbraidDiskLow, eval_time: 10m}
      - alertname: CellbraidDiskLow
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: The state folder's disk is nearly full

  - interval: 1m
    input_series:
      - {series: 'cellbraid_damaged_files_total{instance="a"}', values: 0x10 1x10}
    alert_rule_test:
      - {alertname: CellbraidDamagedFile, eval_time: 9m}
      - alertname: CellbraidDamagedFile
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: A stored file failed its checksum
