"""What is shown in a browser or on paper, made from the games' views."""
