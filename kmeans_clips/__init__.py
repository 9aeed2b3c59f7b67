"""The application: settings, tables, writers, the course build, pages and commands."""
