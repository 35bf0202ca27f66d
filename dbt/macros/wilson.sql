{# One end of the 95% Wilson interval of hits out of total: `sign` is '-' or '+'. Null when total is 0. #}
{% macro wilson(hits, total, sign) -%}
  case when {{ total }} > 0 then greatest(0, least(1, round(
    (
      {{ hits }} + 1.920729
      {{ sign }} 1.959964 * sqrt({{ hits }} * ({{ total }} - {{ hits }}) / {{ total }} + 0.960365)
    ) / ({{ total }} + 3.841459), 6
  ))) end
{%- endmacro %}
