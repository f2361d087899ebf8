"""Works out the total price for a group, such as two adults and a child, from the prices in the documents."""
