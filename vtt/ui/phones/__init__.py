"""The GM's side of the phones: letting them in, their pictures, and what they ask."""
