"""The log book as something to print or post. Any thread may run all of it but `dialog`."""
