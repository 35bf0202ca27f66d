# The format of what is stored in this folder. Leave it as it is.
format_version: 1

# When Dagster's daemon looks for new or stale data, as a cron line.
schedule: "0 * * * *"
