"""What the page does. It runs on Pyodide, and all of it but `bridge` runs on a desktop too."""
