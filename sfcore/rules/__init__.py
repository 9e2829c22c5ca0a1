"""One module a topic. A rule never rolls: it asks its dice source."""
