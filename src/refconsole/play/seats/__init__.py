"""Playing from phones: who may do what, and each declaration on its way to becoming a step."""
