"""What a claim says, apart from any proof or run."""
