"""A local judge for any contest."""
