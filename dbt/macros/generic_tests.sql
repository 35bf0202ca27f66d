{# The model has one row for each combination of these columns, and none of them is null. #}
{% test grain(model, columns) %}
  select {{ columns | join(', ') }}
  from {{ model }}
  group by all
  having count(*) > 1 {% for column in columns %} or {{ column }} is null {% endfor %}
{% endtest %}

{# The condition is true of every row. #}
{% test holds(model, condition) %}
  select agent from {{ model }} where ({{ condition }}) is not true
{% endtest %}
