"""The folder of layouts, and the page that shows it."""
