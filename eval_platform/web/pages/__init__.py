"""One module per page. Each is found and mounted by `web.extensions`."""
