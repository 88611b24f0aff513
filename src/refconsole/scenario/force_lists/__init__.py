"""A force list is a spreadsheet of units. This package reads and writes them."""
