"""The settings in a project's YAML files, one module per section."""
