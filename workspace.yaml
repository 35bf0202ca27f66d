# Loads the demo in demo/, or the project that EVAL_PLATFORM_PROJECT names.
load_from:
  - python_module:
      module_name: eval_platform.defs.build
      attribute: defs
      location_name: eval_platform
