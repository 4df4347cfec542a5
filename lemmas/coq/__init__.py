"""The plain statements, written by hand in Coq, with their glue and witnesses."""
