"""Requests that wait for the GM, and the queue that shows them."""
