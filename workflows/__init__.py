"""The steps of project.yml that are not kojamo commands. Run them from a clone."""
