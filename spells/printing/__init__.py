"""Printing: documents as plain data, the typesetter that makes PDFs of them, and the catalogue's printouts."""
