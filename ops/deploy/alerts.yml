# docs/monitoring.md says what to do about each alert.
groups:
  - name: cellbraid
    rules:
      - alert: CellbraidDown
        expr: up{job="cellbraid"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Cellbraid does not answer

      - alert: CellbraidNotConsuming
        expr: cellbraid_consuming == 0 or cellbraid_kafka_silence_seconds > 60
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Samples are not being read from Kafka

      - alert: CellbraidIngestionStalled
        expr: min_over_time(cellbraid_consumer_lag_records[15m]) > 0 and increase(cellbraid_records_total[15m]) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Records are waiting, and none has been handled for 15 minutes

      - alert: CellbraidLagGrowing
        expr: min_over_time(cellbraid_consumer_lag_records[15m]) > 100 and deriv(cellbraid_consumer_lag_records[15m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Records have come faster than they are stored for half an hour

      - alert: CellbraidActorRestartLoop
        expr: increase(cellbraid_restarts_total[10m]) > 3
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.actor }} actors keep restarting

      - alert: CellbraidProcessRestartLoop
        expr: changes(process_start_time_seconds{job="cellbraid"}[30m]) > 2
        labels: {severity: critical}
        annotations:
          summary: The process keeps restarting

      - alert: CellbraidRejections
        expr: increase(cellbraid_rejections_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: Requests were rejected in the last hour ({{ $labels.reason }})

      # Loss is mostly found at the start, before the first scrape, when a counter shows no increase.
      - alert: CellbraidRecordsLost
        expr: increase(cellbraid_records_lost_total[1h]) > 0 or (cellbraid_records_lost_total > 0 and process_uptime_seconds < 3600)
        labels: {severity: critical}
        annotations:
          summary: Kafka dropped records before they were stored

      - alert: CellbraidFitFailed
        expr: cellbraid_projects{phase="failed"} > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A project's fit has failed

      - alert: CellbraidVerdictWorsened
        expr: cellbraid_project_verdict > min_over_time(cellbraid_project_verdict[1d])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The verdict of project {{ $labels.project }} has worsened

      - alert: CellbraidDamagedFile
        expr: increase(cellbraid_damaged_files_total[1h]) > 0
        labels: {severity: critical}
        annotations:
          summary: A stored file failed its checksum

      - alert: CellbraidDiskLow
        expr: cellbraid_disk_free_bytes / cellbraid_disk_size_bytes < 0.1 or cellbraid_disk_full == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The state folder's disk is nearly full
