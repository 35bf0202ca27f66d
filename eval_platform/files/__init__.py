"""Reading files as people save them (encodings, tables, dates and YAML), and replacing them safely."""
