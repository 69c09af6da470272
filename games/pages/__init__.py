"""The pages. Each gathers what its template shows; changes go through the JSON routes."""
