"""What each hand is worth while cards are still to come."""
