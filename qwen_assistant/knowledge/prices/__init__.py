"""What a party pays, added up in code from the prices that the documents give."""
