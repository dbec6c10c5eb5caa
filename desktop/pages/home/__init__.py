"""Home: the page that the app opens on."""
