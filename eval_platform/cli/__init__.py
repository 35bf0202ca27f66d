"""The command line. Commands import the heavy libraries late, so that it starts quickly."""
