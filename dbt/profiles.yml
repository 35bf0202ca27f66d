# Each build runs in a copy of this folder inside a new generation of the marts. The paths are relative so
# that they are the same for every build, which lets dbt reuse what it has parsed.
eval_platform:
  target: generation
  outputs:
    generation:
      type: duckdb
      path: ../marts.duckdb
      threads: 2
      config_options:
        # Any DuckDB client from 1.0 on can open the file.
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
        autoload_known_extensions: false
        memory_limit: "{{ env_var('EVAL_PLATFORM_MARTS_MEMORY', '1GB') }}"
