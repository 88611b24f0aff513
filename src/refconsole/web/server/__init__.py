"""The web server of `serve`. It shows the pages, and passes what phones send on to the console."""
