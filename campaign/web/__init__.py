"""What pages and the API share: middleware, request schemas, forms and responses."""
