"""This machine: folders, files' names, settings, safe writes, streams, text encodings and crash reports."""
