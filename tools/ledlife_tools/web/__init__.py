"""Builds and serves the page. `app` is the part that runs in the browser."""
