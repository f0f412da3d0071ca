"""The Jinja shells and the JavaScript that they arrange."""
