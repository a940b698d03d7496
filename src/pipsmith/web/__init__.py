"""The tables in the browser, and the JSON API that they act through."""
