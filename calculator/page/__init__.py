"""The calculator page. Its state is a flat set of named texts: the form’s fields, and the link’s parameters."""
