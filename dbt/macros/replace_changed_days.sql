{#
  The pre-hook of a mart that grows day by day.

  The source of a daily table holds only the partitions that changed since the last build, so only an
  incremental model may read it. This deletes those days, and the model appends them again. Every other
  model reads such data through ref().

      {{ config(materialized='incremental', incremental_strategy='append',
                pre_hook="{{ replace_changed_days('verdicts') }}") }}
#}
{% macro replace_changed_days(table_name) %}
  {% if is_incremental() %}
    delete from {{ this }} as mart
    using read_parquet('snapshot/changed_days.parquet') as changed
    where changed.table_name = '{{ table_name }}' and changed.agent = mart.agent and changed.day = mart.day
  {% endif %}
{% endmacro %}
