"""The code behind the scripts: building, running, comparing, reporting and packaging."""
