"""Pages, sheets and the report: templates over the views."""
