"""From results to text and files. It reads nothing but results."""
